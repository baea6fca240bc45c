// Everything that the user can do to the run. An action that fails says why and changes nothing.

import { computed, type Signal } from "@preact/signals";
import type { Activation, DataKind, Edit, Feature, Intent } from "../../pkg/lean/spiral_lab.js";
import { call, command, engine, replaceRun } from "../engine/client.ts";
import type { Settings, Setup } from "../engine/protocol.ts";
import { inTurn } from "../engine/turns.ts";
import { markChanged } from "./experiments.ts";
import { gestureOf } from "./gesture.ts";
import { withHiddenSettings } from "./hidden-settings.ts";
import { isInLesson } from "./lessons.ts";
import { complain } from "./notices.ts";
import {
  draft,
  isAtStop,
  isDense,
  isInLongStep,
  isPlayground,
  known,
  pace,
  playing,
  restartOnChange,
  running,
  settings,
  setup,
  stepUnit,
} from "./store.ts";
import { shows } from "./visibility.ts";

export interface How {
  /** Names a slider or the like, so that one drag of it is one change. */
  control?: string;
  /** Overrides the "Restart on change" switch. */
  restart?: boolean;
}

let newest: Intent | undefined;

/** An edit, or a way to make one from the settings that all earlier commands have left. */
type Editor = Edit | ((current: Settings) => Edit | Promise<Edit>);

/** `label` names the change on the curves and in Undo. */
export function edit(label: string, what: Editor, { control, restart }: How = {}): Promise<void> {
  const gesture = control === undefined ? null : gestureOf(control);
  return inTurn(() => {
    const intent = { label, gesture, restart: restart ?? restartOnChange.value };
    newest = intent;
    return command(async () => {
      // A slider can move faster than a large network updates. Only its latest value matters.
      if (gesture !== null && newest !== intent && newest?.gesture === gesture) return;
      // The page's own copy of the settings is a frame behind.
      const current = async () => ((await engine.call("setup", [])) as Setup).settings;
      await engine.call("edit", [typeof what === "function" ? await what(await current()) : what, intent]);
    });
  }).catch(complain);
}

/** Lets `recipe` alter the settings. It runs twice: first on a copy, which the controls show at once. */
export function change(label: string, recipe: (settings: Settings) => void, how?: How): Promise<void> {
  const alter = (next: Settings) => {
    recipe(next);
    return { settings: next };
  };
  return inTurn(() => {
    draft.value = alter(structuredClone(settings.value)).settings;
    const done = edit(label, alter, how);
    // Lessons ask for one setting after another to be tried, so there a finished run is run again.
    if (isInLesson.value && isAtStop.value) playing.value = true;
    return done;
  }).catch(complain);
}

/** Sets one of the page's own choices, such as the speed, which an opening would otherwise overwrite. */
export function choose<T>(choice: Signal<T>, value: T): Promise<void> {
  return inTurn(() => {
    choice.value = value;
  });
}

/** A stop that an exercise hides is the end of the run. In a lesson, the learner may train on. */
const isStopFinal = computed(() => !shows("stop_epoch") && !isInLesson.value);
export const isAtFinalStop = computed(() => isAtStop.value && isStopFinal.value);

export function play(): void {
  void inTurn(() => {
    markChanged();
    // First, or a fast run could reach a stop that still lies ahead, and pass that.
    if (!isStopFinal.value) void command(() => engine.passStop());
    void call("wake");
    playing.value = true;
  });
}

export function pause(): void {
  void inTurn(() => {
    playing.value = false;
    if (isInLongStep.value) void command(() => engine.cancelSteps());
  });
}

export function togglePlay(): void {
  if (running.value) pause();
  else play();
}

export function step(unit?: typeof stepUnit.value): Promise<void> {
  return inTurn(async () => {
    const size = unit ?? stepUnit.value;
    markChanged();
    playing.value = false;
    if (!isAtFinalStop.value) await command(() => engine.step(size));
  });
}

/** Goes back to step 0 with the same starting weights. */
export function replay(label = "Replay"): Promise<void> {
  return edit(label, (current) => ({ settings: current }), { restart: true });
}

/** Playground's Reset draws new weights, and its worksheets ask what that changes. */
export function reset(): Promise<void> {
  return inTurn(() => (isPlayground.value ? newWeights() : replay("Reset")));
}

export function newWeights(): Promise<void> {
  const reseed = async (current: Settings) => ({
    settings: { ...current, weights_seed: await engine.freshSeed() },
  });
  return edit("New weights", reseed, { restart: true });
}

export function newData(): Promise<void> {
  return edit("New data", async (next) => {
    next.first_seed ??= next.seed;
    next.seed = await engine.freshSeed();
    next.data.playground_seed = null;
    return { settings: next };
  });
}

/** The activation of the last network to lose all its hidden layers. */
let lastActivation: Activation | undefined;

/** A new hidden layer, to follow `before` if there is one. Playground gives it two neurons. */
export function newLayer(
  { playground }: Settings,
  before?: Settings["hidden"][number],
): Settings["hidden"][number] {
  const usual = known.value.defaults.hidden[0];
  const first = playground?.activation ?? (isInLesson.value ? undefined : lastActivation) ?? usual.activation;
  const size = playground ? 2 : (before ?? usual).size;
  return { size, activation: before?.activation ?? first, frozen: false, off: [] };
}

export function setHiddenSize(size: number): Promise<void> {
  const resize = (next: Settings) => {
    if (!next.hidden.some(isDense)) next.hidden.push(newLayer(next));
    for (const layer of next.hidden.filter(isDense)) layer.size = size;
  };
  return change(`Hidden size ${size}`, resize, { control: "hidden size" });
}

export function toggleFeature(feature: Feature, name: string): void {
  const chosen = settings.value.features;
  const wanted = setup.value.features
    .map(([value]) => value)
    .filter((value) => chosen.includes(value) !== (value === feature));
  if (wanted.length === 0) complain("The network needs at least one input. Turn another on first.");
  else {
    const label = `Input ${name} ${chosen.includes(feature) ? "off" : "on"}`;
    // Features that this data lacks keep their place, for when other data has them.
    const lacking = chosen.filter((value) => !setup.value.features.some(([has]) => has === value));
    const all = known.value.features.map(({ value }) => value);
    void change(label, (next) => {
      next.features = all.filter((value) => wanted.includes(value) || lacking.includes(value));
    });
  }
}

export function setDepth(depth: number): Promise<void> {
  const deepen = (next: Settings) => {
    const { hidden } = next;
    if (depth === 0 && !isInLesson.value) lastActivation = hidden[0]?.activation;
    const total = depth + hidden.filter((layer) => !isDense(layer)).length;
    while (hidden.length < total) hidden.push(newLayer(next, hidden.findLast(isDense)));
    hidden.length = total;
  };
  return change(`Hidden layers ${depth}`, deepen, { control: "depth" });
}

/** Puts other data in `next`, without the settings that were chosen for a table or for images. */
export function replaceData(next: Settings, data: Partial<Settings["data"]>): void {
  const { defaults } = known.value;
  if (next.data.kind === "table") {
    const { l2, class_weights, batch_size, learning_rate, init } = structuredClone(defaults);
    Object.assign(next, { l2, class_weights, batch_size, learning_rate, init });
  }
  if (next.data.kind === "images") {
    const { hidden, learning_rate, batch_size } = structuredClone(known.value.opening);
    Object.assign(next, { hidden, learning_rate, batch_size });
  }
  next.data = { ...defaults.data, ...data };
  Object.assign(next, withHiddenSettings(next, known.value.data_traits[next.data.kind].classes !== 0));
}

/** Playground keeps the noise, the training share and its loss, whatever the data. */
function keepAsPlaygroundDoes(next: Settings, before: Settings["data"]): void {
  const { data_traits } = known.value;
  const traits = data_traits[next.data.kind];
  const { noise, train_share, playground_seed } = before;
  Object.assign(next.data, { noise, train_share });
  if (traits.playground) {
    next.data.playground_seed = playground_seed;
    next.data.points = Math.round(2 * traits.points * train_share);
  }
  if (next.loss === null) {
    next.loss = "half_squared_error";
    next.output.activation = traits.classes > 0 ? "tanh" : "linear";
  }
}

/** Another shape of data is another problem, so the network starts afresh. */
export function chooseData(kind: DataKind): Promise<void> {
  const { defaults, opening, data_traits, data_kinds } = known.value;
  const replace = (next: Settings) => {
    const before = next.data;
    if ((data_traits[kind].classes === 0) !== (data_traits[next.data.kind].classes === 0)) {
      next.loss = null;
      next.output.activation = null;
    }
    if (kind === "sine" && !next.features.includes("x")) next.features = defaults.features;
    replaceData(next, kind === opening.data.kind ? opening.data : { kind });
    if (next.playground) keepAsPlaygroundDoes(next, before);
  };
  return change(data_kinds.find(({ value }) => value === kind)?.label ?? kind, replace, { restart: true });
}

let lastRewind: Promise<unknown> | undefined;

export function rewind(toStep: number): void {
  void inTurn(() => {
    pause();
    const mine = command(
      async (): Promise<unknown> => lastRewind === mine && engine.call("rewind", [toStep]),
    );
    lastRewind = mine;
  });
}

function undoOrRedo(method: "undo" | "redo"): Promise<void> {
  const work = async () => {
    // Playing on from a rewound step would drop the rest of its timeline at once.
    if (await engine.call("leads_to_rewound", [method === "undo"])) {
      playing.value = false;
      await engine.setPace(pace.value);
    }
    await engine.call(method, []);
  };
  return replaceRun(() => command(work));
}

export const undo = (): Promise<void> => undoOrRedo("undo");
export const redo = (): Promise<void> => undoOrRedo("redo");
