// Where the tab's numbers come from: the training worker, or the full engine for typed-in ones.

import { useLayoutEffect } from "preact/hooks";
import { call } from "../../engine/client.ts";
import { callFull } from "../../engine/full.ts";
import { useQuery } from "../../engine/queries.ts";
import { mostDots, plane, probe, view } from "../../state/display.ts";
import { complain } from "../../state/notices.ts";
import {
  followedLayer,
  homework,
  nudgeSize,
  picks,
  point,
  solution,
  stageId,
  type WorkedStep,
} from "../../state/worked-step.ts";
import { listeners } from "../listeners.ts";
import { pointOnShow } from "./PointOnShow.tsx";

/** While the run plays, numbers that changed any faster could not be read. */
const READABLE_MS = 300;

const focus = () =>
  [
    point.value,
    picks.value as unknown as Uint32Array,
    followedLayer.value,
    stageId.value === "nudge" ? nudgeSize.value : null,
  ] as const;

/** The engine chooses afresh each time, so its choices are kept: the same weight is there after a step. */
function keepChoices({ layers }: WorkedStep): void {
  const kept = layers.flatMap((layer, at) => {
    const [row, column] = picks.peek().slice(2 * at);
    return row <= layer.input_count && column < layer.neurons ? [row, column] : [layer.row, layer.column];
  });
  if (kept.join() !== picks.peek().join()) picks.value = kept;
}

export function useRun() {
  const withBatch = stageId.value === "average" || stageId.value === "update";
  const answer = useQuery("worked_step", [...focus(), withBatch], { every: READABLE_MS }).value;
  const place = useQuery("point_place", answer ? [plane.value, answer.worked.point] : null, {
    every: Infinity,
  }).value;
  useLayoutEffect(() => answer && keepChoices(answer.worked), [answer]);
  useLayoutEffect(() => {
    pointOnShow.value = place?.length ? [place[0], place[1]] : null;
    return () => {
      pointOnShow.value = null;
    };
  }, [place]);
  useLayoutEffect(listenToPicture, []);
  return { answer, target: place?.[2] };
}

/** A click on the big picture, or Enter at the keyboard's probe, follows the nearest point. */
function listenToPicture(): () => void {
  const follow = (event: Event) => {
    const isChoice = !(event instanceof KeyboardEvent) || event.key === "Enter";
    if (!isChoice || !probe.value || !(event.target as Element).closest(".plot-area")) return;
    call("nearest_point", plane.value, view.value, ...probe.value, mostDots.value).then((nearest) => {
      point.value = nearest ?? null;
    }, complain);
  };
  const { on, stop } = listeners();
  on("click", follow);
  on("keydown", follow);
  return stop;
}

/** Keeps `solution` current. */
export function useHomework(): void {
  const args = [homework.value, ...focus()] as const;
  useLayoutEffect(() => {
    let isWanted = true;
    void callFull("solve_homework", ...args)
      .catch((error: Error) => error)
      .then((answer) => {
        if (!isWanted) return;
        solution.value = answer;
        // Mistakes are put right in the form.
        if (answer instanceof Error) stageId.value = "numbers";
      });
    return () => {
      isWanted = false;
    };
  }, [args[0], JSON.stringify(args.slice(1))]);
}
