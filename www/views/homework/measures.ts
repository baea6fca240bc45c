// Goals and scores as words.

import type { Goal, Measures } from "../../../pkg/full/spiral_lab.js";
import { fixed, percent, short, whole } from "../../format.ts";

type Name = keyof Measures;

/** What a teacher can ask for, in the order in which it is listed. */
export const BOUNDS: [name: Name, side: keyof Goal][] = [
  ["test", "atLeast"],
  ["train", "atLeast"],
  ["loss", "atMost"],
  ["parameters", "atMost"],
  ["step", "atMost"],
];

export const SIDES = { atLeast: "at least", atMost: "at most" };

export const isAccuracy = (name: Name, isNumberTarget: boolean): boolean =>
  !isNumberTarget && (name === "test" || name === "train");

export function measureName(name: Name, isNumberTarget: boolean): string {
  const quality = isNumberTarget ? "R²" : "accuracy";
  const names = { test: `test ${quality}`, train: `training ${quality}`, loss: "training loss" };
  return { ...names, parameters: "parameters", step: "steps" }[name];
}

const LIST = new Intl.ListFormat("en-US");
const isCount = (name: Name) => name === "parameters" || name === "step";
const boundsOf = (goal: Goal) => BOUNDS.filter(([name, side]) => goal[side]?.[name] !== undefined);

/** Such as "at least 95% test accuracy and at most 40 parameters". */
export function goalText(goal: Goal, isNumberTarget: boolean): string {
  const bounds = boundsOf(goal).map(([name, side]) => {
    const bound = goal[side]?.[name] ?? 0;
    const text = isAccuracy(name, isNumberTarget)
      ? `${short(100 * bound, 6)}%`
      : isCount(name)
        ? whole(bound)
        : short(bound, 6);
    return `${SIDES[side]} ${text} ${measureName(name, isNumberTarget)}`;
  });
  return LIST.format(bounds);
}

/** The scores that the goal is about, such as "96.3% test accuracy". */
export function scoreTexts(goal: Goal, scores: Measures, isNumberTarget: boolean): string[] {
  return boundsOf(goal).map(([name]) => {
    const score = scores[name];
    const write = isAccuracy(name, isNumberTarget) ? percent : isCount(name) ? whole : fixed;
    return `${score === undefined ? "no" : write(score)} ${measureName(name, isNumberTarget)}`;
  });
}

export const scoresText = (goal: Goal, scores: Measures, isNumberTarget: boolean): string =>
  LIST.format(scoreTexts(goal, scores, isNumberTarget));
