// Notices when a page's goal is reached, and fills its text with what was measured.

import type { Metrics, Settings, WorkedStep } from "../../pkg/lean/spiral_lab.js";
import { fixed, percent, whole } from "../format.ts";
import type { Goal, Measure, Page } from "../lessons/format.ts";
import type { Homework } from "./worked-step.ts";

export type Measured = Partial<Record<Measure, number>>;

export const MEASURES: Record<Measure, { label: string; write(value: number): string }> = {
  train: { label: "Training", write: (share) => percent(share) },
  validation: { label: "Validation", write: (share) => percent(share) },
  precision: { label: "Precision", write: (share) => percent(share) },
  recall: { label: "Recall", write: (share) => percent(share) },
  test: { label: "Test", write: (share) => percent(share) },
  loss: { label: "Loss", write: (loss) => fixed(loss) },
  step: { label: "Steps", write: whole },
  epoch: { label: "Epochs", write: whole },
  parameters: { label: "Parameters", write: whole },
  bias: { label: "Bias", write: (bias) => fixed(bias, 1) },
  shift: { label: "Shift", write: whole },
  shifted: { label: "Shifted", write: (share) => percent(share) },
  pointLoss: { label: "Point's loss", write: (loss) => fixed(loss) },
};

export const columnsOf = (page: Page): Measure[] => page.columns ?? ["train"];

export function measureRun({ train, validation, test, step, epoch }: Metrics, parameters: number): Measured {
  const quality = ({ accuracy, r2 }: Metrics["train"]) => accuracy ?? r2 ?? 0;
  return {
    train: quality(train),
    validation: quality(validation),
    test: quality(test),
    loss: train.loss,
    step,
    epoch,
    parameters,
  };
}

export function measurePoint({ layers, loss }: WorkedStep): Measured {
  return { bias: Math.abs(layers[0].weights.at(-1)?.[0] ?? 0), pointLoss: loss.total };
}

/** `worked` is the typed-in network, if there is one. */
export function isReached(goal: Goal, measured: Measured, stage = "", worked?: WorkedStep): boolean {
  const all = (bounds: Measured = {}, sign: number) =>
    Object.entries(bounds).every(
      ([name, bound]) => sign * ((measured[name as Measure] ?? Number.NaN) - bound) >= 0,
    );
  const wanted = goal.outputs?.flat();
  const given = worked?.layers.at(-1)?.values.flat();
  const areOutputsRight =
    !wanted ||
    (given?.length === wanted.length && given.every((value, at) => Math.abs(value - wanted[at]) < 1e-4));
  return all(goal.atLeast, 1) && all(goal.atMost, -1) && areOutputsRight && (goal.stage ?? stage) === stage;
}

/** Whether the form holds the numbers that the page's text is about. Some goals ask for them to change. */
export function hasPagesNumbers({ scene, goal }: Page, typed: Homework): boolean {
  if (!scene.homework || goal?.outputs) return true;
  return matches(scene.homework, goal?.atLeast?.step ? { ...typed, steps: 0 } : typed);
}

/** A page's outcome without the sentences that quote the screen: a measure, or a result of typed-in numbers. */
export function withoutQuotes({ scene, outcome }: Page): string {
  const quote = scene.homework ? /\{|\d\.\d/ : /\{/;
  const sentences = outcome.replace(/([.?]) /g, "$1\n").split("\n");
  return sentences.filter((sentence) => !quote.test(sentence)).join(" ");
}

export function fillIn(text: string, measured: Measured): string {
  return text.replace(/\{(\w+)\}/g, (_, name: Measure) => MEASURES[name].write(measured[name] ?? 0));
}

const isGroup = (value: unknown): value is Record<string, unknown> =>
  value instanceof Object && !Array.isArray(value);

/** Later settings win. Groups such as `data` are merged; lists are replaced. */
export function merged(...layers: Settings[]): Settings {
  const all: Record<string, unknown> = {};
  for (const [name, value] of layers.flatMap(Object.entries)) {
    all[name] = isGroup(value) && isGroup(all[name]) ? { ...all[name], ...value } : value;
  }
  return all;
}

/** Whether `actual` has everything that `wanted` names. */
export function matches(wanted: unknown, actual: unknown): boolean {
  if (!(wanted instanceof Object && actual instanceof Object)) return wanted === actual;
  if (Array.isArray(wanted) && wanted.length !== (actual as unknown[]).length) return false;
  return Object.entries(wanted).every(([name, value]) => matches(value, Reflect.get(actual, name)));
}
