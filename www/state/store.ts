// What the page knows about the experiment. Views read these signals; only actions and frames write them.

import { computed, signal } from "@preact/signals";
import type { HiddenLayer, Range, Scores, Status } from "../../pkg/lean/spiral_lab.js";
import { catalog } from "../engine/client.ts";
import { cores } from "../engine/cores.ts";
import type { Catalog, Frame, Pace, Settings, Setup } from "../engine/protocol.ts";
import { watch } from "../engine/queries.ts";

/** Steps per second. At the default, the opening spiral takes about five seconds to learn. */
export const SPEEDS = [1, 3, 10, 30, 100, 200, 1000, 5000, Infinity];
const DEFAULT_SPEED = 100;

const latestSetup = signal<Setup | undefined>(undefined);
const latestStatus = signal<Status | undefined>(undefined);
/** Whether those two are of a lesson's run. It follows `isInLesson` by a frame. */
export const isLessonOnShow = signal(false);
/** Settings that the user has chosen and the engine has yet to confirm. */
export const draft = signal<Settings | null>(null);

/** The views appear only once this is true, so they can rely on everything below. */
export const ready = computed(() => Boolean(latestSetup.value && scores.value));
export const known = computed(() => catalog.value as Catalog);
export const setup = computed(() => latestSetup.value as Setup);
export const status = computed(() => latestStatus.value as Status);
export const settings = computed(() => draft.value ?? setup.value.settings);
export const scores = signal<Scores | undefined>(undefined);
watch(scores, "scores", [], { share: 0.08 });

/** The experiment came from TensorFlow Playground, so the page behaves as a worksheet for it expects. */
export const isPlayground = computed(() => Boolean(latestSetup.value?.settings.playground));

// `status` changes with every step. These change only when their own value does.
export const revision = computed(() => latestStatus.value?.revision);
export const hasBlownUp = computed(() => latestStatus.value?.diverged === true);
export const runId = computed(() => latestStatus.value?.run);

export const playing = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
export const speed = signal(DEFAULT_SPEED);
export const stopEpoch = signal<number | null>(null);
export const stepUnit = signal<"update" | "epoch">("update");
export const restartOnChange = signal(false);
const mayStep = signal(true);
/** The run has reached the epoch to stop at. */
export const isAtStop = signal(false);
export const isInLongStep = signal(false);
/** Playing, and not held up by a rest, a blow-up or the epoch to stop at. Or busy with a slow Step. */
export const running = computed(() => (playing.value && mayStep.value) || isInLongStep.value);

const pageVisible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => {
  pageVisible.value = !document.hidden;
});

/** `speed` counts steps, or in a Playground experiment epochs. */
const stepsPerSecond = computed(() => {
  if (!isPlayground.value) return speed.value;
  const { train_points, batch_size } = setup.value;
  return speed.value * (Math.ceil(train_points / batch_size) || 1);
});

export const pace = computed<Pace>(() => ({
  // Only a run with an epoch to reach is a job worth going on with out of sight.
  playing: playing.value && (pageVisible.value || stopEpoch.value !== null),
  stepsPerSecond: stepsPerSecond.value,
  stopEpoch: stopEpoch.value,
  ...cores,
}));

export function applyFrame(frame: Frame, isSettled: boolean): void {
  if (isSettled) draft.value = null;
  if (frame.setup) latestSetup.value = frame.setup;
  latestStatus.value = frame.status;
  isLessonOnShow.value = frame.isLesson === true;
  mayStep.value = frame.mayStep;
  isAtStop.value = frame.isAtStop;
  // A run that has stopped looks paused, so it is: no later change may start it by itself.
  if (frame.isAtStop && isSettled) playing.value = false;
  isInLongStep.value = frame.isInLongStep;
}

/** The valid range of a setting, by its path, such as `hidden.size`. */
export function rangeOf(path: string): Range {
  return known.value.ranges[path];
}

export const isDense = ({ kind = "dense" }: HiddenLayer): boolean => kind === "dense";
/** The layers that the Hidden size and Hidden layers sliders set. */
export const denseLayers = computed(() => settings.value.hidden.filter(isDense));

/** The activation of every hidden layer, unless they differ. */
export const commonActivation = computed(() => {
  const hidden = settings.value.hidden.filter(({ kind }) => !kind?.endsWith("pool"));
  const isShared = hidden.every((layer) => layer.activation === hidden[0].activation);
  return isShared ? hidden[0]?.activation : undefined;
});
