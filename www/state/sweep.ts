// The sweep. It lives here, not in its tab, so that it goes on while another tab is on show.

import { computed, signal } from "@preact/signals";
import type { Axis, Look, Metrics, Score } from "../../pkg/full/spiral_lab.js";
import { call } from "../engine/client.ts";
import { type Cell, Job, type Progress } from "../engine/pool/job.ts";
import type { SweepSpec } from "../engine/pool/protocol.ts";
import { plural } from "../format.ts";
import { untilLoaded } from "../workers/spawn.ts";
import { pause } from "./actions.ts";
import { dark, pixelRatio, tab } from "./display.ts";
import { loadRun } from "./loading.ts";
import { announcement, complain, notify } from "./notices.ts";
import { jobsAdopted } from "./recent.ts";
import { runId, setup } from "./store.ts";
import { StoredJob } from "./stored-job.ts";
import { shows } from "./visibility.ts";

export type Axes = Record<"rows" | "columns", Axis>;

export interface Grid {
  job: Job;
  /** The names of the settings that it varies. */
  titles: Record<keyof Axes, string>;
  /** 0 when the target is a number. */
  classes: number;
  /** Of the data that it was started on, and of any that its cells vary that to. */
  fingerprints: number[];
}

export const mode = signal<"grid" | "compare">("grid");
export const axes = signal<Axes>({ rows: "hidden_size", columns: "learning_rate" });
export const steps = signal(500);
export const grid = signal<Grid | undefined>(undefined);
const lastLoaded = signal<{ index: number; run: number } | undefined>(undefined);
/** The cell that the run on show came from. */
export const loadedCell = computed(() =>
  lastLoaded.value?.run === runId.value ? lastLoaded.value?.index : undefined,
);

/** Cells are about 32 pixels wide on a laptop. Shrunk to less than half, a picture turns ragged. */
const look = (): Look => ({ side: pixelRatio.peek() > 1.25 ? 112 : 64, dark: dark.peek(), points: false });
dark.subscribe(() => void grid.peek()?.job.redraw().catch(complain));

/** Choosing the other axis's setting swaps the two. */
export function chooseAxis(which: keyof Axes, axis: Axis): void {
  const { rows, columns } = axes.value;
  const other = which === "rows" ? columns : rows;
  axes.value = axis === other ? { rows: columns, columns: rows } : { ...axes.value, [which]: axis };
}

type About = Omit<Grid, "job" | "fingerprints"> & { brief: SweepSpec & { design: { grid: Axes } } };
const storedSweep = new StoredJob<About>(["sweep"]);

async function restore(): Promise<void> {
  const kept = await storedSweep.read();
  if (!kept) return;
  const { brief, titles, classes } = kept.about;
  axes.value = brief.design.grid;
  steps.value = brief.steps;
  grid.value = await untilLoaded(() => createGrid({ brief, titles, classes }, kept.progress));
  storedSweep.follow(grid.value.job);
}

async function createGrid({ brief, titles, classes }: About, progress?: Progress): Promise<Grid> {
  const job = await Job.create(brief, look, progress);
  return { job, titles, classes, fingerprints: [...(await job.sweep.call("data_fingerprints"))] };
}

let restored: Promise<void>;
jobsAdopted.subscribe(() => {
  restored = restore().catch(complain);
});
let isStarting = false;

export async function startSweep(titles: Grid["titles"]): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  pause();
  try {
    const { classes } = setup.value.task;
    const brief = { design: { grid: axes.value }, steps: steps.value, file: await call("save") };
    const about = { brief, titles, classes };
    const [created] = await Promise.all([createGrid(about), restored]);
    void grid.value?.job.discard();
    grid.value = created;
    lastLoaded.value = undefined;
    storedSweep.replace(about);
    storedSweep.follow(created.job);
    void continueSweep();
  } catch (error) {
    complain(error);
  }
  isStarting = false;
}

export async function continueSweep(): Promise<void> {
  const job = grid.value?.job;
  pause();
  if (!job || !(await job.run().catch(complain))) return;
  const news = `The sweep of ${plural(job.cells.length, "network")} is finished.`;
  if (tab.value === "sweep" && mode.value === "grid") announcement.value = news;
  else notify(news);
}

export function cellName({ job, titles }: Grid, index: number): string {
  const { rows, columns } = job.plan;
  const [row, column] = [rows[Math.floor(index / columns.length)], columns[index % columns.length]];
  return `${titles.rows} ${row}, ${titles.columns} ${column}`;
}

/** Makes a cell's network the run on show. Undo brings back the one before. */
export async function loadCell(index: number): Promise<void> {
  const shown = grid.value;
  const cell = shown?.job.cells[index].value;
  if (!shown || !cell) return;
  try {
    const [fingerprint, run] = await Promise.all([
      call("data_fingerprint"),
      loadRun(() => shown.job.sweep.call("save", index, cell.state), `Load ${cellName(shown, index)}`),
    ]);
    lastLoaded.value = { index, run };
    const isOtherData = !shown.fingerprints.includes(fingerprint);
    if (isOtherData) notify("This network came with the sweep’s data. Undo brings yours back.");
    else announcement.value = `Loaded ${cellName(shown, index)}.`;
  } catch (error) {
    complain(error);
  }
}

type Side = "Training" | "Validation" | "Test";

/** The points that cells are scored and ranked by. With validation points, no test point chooses anything. */
function scoredSide(validationPoints: number, testPoints: number): Side {
  if (!shows("test_scores")) return "Training";
  return validationPoints > 0 ? "Validation" : testPoints > 0 ? "Test" : "Training";
}

export function shownScore({ train, validation, test }: Metrics): Score & { side: Side } {
  const side = scoredSide(validation.points, test.points);
  return { ...{ Training: train, Validation: validation, Test: test }[side], side };
}

/** That of the sweep on show, or else of the next. */
export const sweepSide = computed(() => {
  const first = grid.value?.job.cells.find((cell) => cell.value)?.value;
  return first
    ? shownScore(first.metrics).side
    : scoredSide(setup.value.validation_points, setup.value.test_points);
});

/** Accuracy or R², whichever applies. */
export function qualityOf({ metrics }: Cell): number {
  const { accuracy, r2 } = shownScore(metrics);
  return metrics.diverged ? 0 : (accuracy ?? r2 ?? 0);
}

export const bestQuality = computed(() =>
  Math.max(0, ...(grid.value?.job.cells.map(({ value }) => (value ? qualityOf(value) : 0)) ?? [])),
);
