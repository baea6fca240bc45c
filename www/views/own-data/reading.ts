// One table on its way in: what was understood of it, and the user's corrections.

import { batch, signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import type { ColumnKind, Plan, PlanOutcome, ReadOptions, Settings } from "../../../pkg/full/spiral_lab.js";
import { call } from "../../engine/client.ts";
import { spawnTableWorker } from "../../engine/table.ts";
import type { FirstImages, PlannedTable, TableWorker } from "../../engine/table-protocol.ts";
import { markChanged } from "../../state/experiments.ts";
import { withHiddenSettings } from "../../state/hidden-settings.ts";
import { trainOn } from "../../state/image-actions.ts";
import { leaveLesson } from "../../state/lessons.ts";
import { arriving } from "../../state/own-data.ts";
import { playing, setup, speed, stopEpoch } from "../../state/store.ts";
import { lastTable, newRows, type Offer, offered, tableFiles } from "../../state/tables.ts";
import { shows } from "../../state/visibility.ts";
import { newId } from "../../storage/database.ts";
import type { Spawned } from "../../workers/spawn.ts";

/** A table that is trained in batches needs thousands of steps: a minute or so at the usual speed. */
const BATCH_SPEED = 1000;

/** Copies a file, since the one on disk may change, and gives the id under which it will be stored. */
async function keepFile(source: Blob | string): Promise<string> {
  const id = newId();
  tableFiles.set(id, new Blob([await new Blob([source]).arrayBuffer()]));
  return id;
}

/** The user's settings, but for those that were chosen for another kind of target. */
function settingsFor(classes: number, usual: Settings): Settings {
  const { settings, task } = setup.value;
  return classes === task.classes ? settings : { ...settings, loss: usual.loss, output: usual.output };
}

export class Reading {
  readonly options = signal<ReadOptions>({});
  /** The names of a workbook's sheets that hold something, and the one that is read. */
  readonly sheets = signal<string[]>([]);
  readonly sheet = signal<string | undefined>(undefined);
  /** The share that has been read, or `null` when the worker is not reading. */
  readonly progress = signal<number | null>(0);
  readonly table = signal<PlannedTable | null>(null);
  /** Set only while the plan can be trained on. */
  readonly outcome = signal<PlanOutcome | null>(null);
  /** Empty unless the table holds images. */
  readonly firstImages = signal<FirstImages>([]);
  readonly prefersImages = signal(true);
  readonly problem = signal("");
  readonly isStarting = signal(false);
  private worker?: Spawned<TableWorker>;
  /** Only the newest attempt may show its result. */
  private attempts = 0;

  constructor(readonly offer: Offer) {
    this.sheet.value = offer.sheet ?? undefined;
    this.prefersImages.value = offer.relation !== "same";
  }

  get usesImages(): boolean {
    return this.firstImages.value.length > 0 && this.prefersImages.value;
  }

  /** Reads the table afresh, in a new worker, and then asks `planned` what to learn from it. */
  read(options: ReadOptions, planned = (guessed: PlannedTable) => guessed.plan): void {
    const isFirstRead = !this.worker;
    this.cancel();
    const worker = spawnTableWorker();
    const onProgress = (share: number) => {
      if (this.worker === worker && this.progress.value !== null) this.progress.value = share;
    };
    void worker.died.then((cause) => this.fail(`The table could not be read, because ${cause}.`));
    this.worker = worker;
    this.options.value = options;
    this.progress.value = 0;
    this.attempt(async (api) => {
      const { sheets, sheet } = await api.open(this.offer.source, this.sheet.value);
      if (this.worker === worker) [this.sheets.value, this.sheet.value] = [sheets, sheet];
      const guessed = await api.read(options, proxy(onProgress));
      if (isFirstRead && (await this.holdsNewRows(api)) && this.worker === worker)
        batch(() => {
          newRows.value = { ...this.offer, sheet };
          offered.value = null;
        });
      return { ...guessed, plan: planned(guessed) };
    });
  }

  /** Other columns may come of this, so every choice about columns starts over. */
  readAs(form: ReadOptions): void {
    this.read({ ...this.options.value, ...form, kinds: [] });
  }

  /** For a correction that leaves the columns as they are. */
  readAgain(changes: ReadOptions): void {
    const plan = this.settledTable()?.plan;
    this.read({ ...this.options.value, ...changes }, plan && (() => plan));
  }

  setSheet(sheet: string): void {
    this.sheet.value = sheet;
    this.read({});
  }

  setKind(column: number, kind: ColumnKind): void {
    const table = this.settledTable();
    if (!table) return;
    const { summary, plan } = table;
    const kinds = summary.columns.map((_, at) =>
      at === column ? kind : (this.options.value.kinds?.[at] ?? null),
    );
    this.read({ ...this.options.value, kinds }, ({ tasks }) =>
      column === plan.target ? { ...plan, task: tasks[column] } : plan,
    );
  }

  setTarget(target: number): void {
    const table = this.settledTable();
    if (!table || target === table.plan.target) return;
    const { summary, plan } = table;
    // The user's choice of the other columns stands. The old target joins them if it is fit or needed.
    const features = plan.features.filter((column) => column !== target);
    if (summary.columns[plan.target].unfit === null || features.length === 0) features.push(plan.target);
    features.sort((a, b) => a - b);
    this.changePlan({ target, features, task: table.tasks[target] });
  }

  changePlan(changes: Partial<Plan>): void {
    const table = this.settledTable();
    if (!table) return;
    const changed = { ...table, plan: { ...table.plan, ...changes } };
    this.table.value = changed;
    this.attempt(async () => changed);
  }

  /** Puts the table in the experiment's place. Until its last step, a failure changes nothing. */
  async start(): Promise<void> {
    const plan = this.table.value?.plan;
    if (!this.worker || !plan) return;
    this.isStarting.value = true;
    try {
      await (this.usesImages
        ? this.startOnImages(this.worker.api, plan)
        : this.startOnRows(this.worker.api, plan));
      offered.value = null;
    } catch (error) {
      this.fail((error as Error).message);
    }
  }

  private async startOnRows(api: Remote<TableWorker>, plan: Plan): Promise<void> {
    const { source, name, built_in = null, relation } = this.offer;
    const stored = built_in ? null : (this.offer.stored ?? (await keepFile(source)));
    const origin = { built_in, stored, sheet: this.sheet.value ?? null, options: this.options.value, plan };
    const [{ classes }, { examples, settings }] = await Promise.all([
      api.check(plan),
      api.pack(origin, name),
    ]);
    const isSame = relation === "same" && setup.value.settings.data.kind === "table";
    const start = isSame
      ? settingsFor(classes.length, settings)
      : withHiddenSettings(settings, classes.length > 0);
    await leaveLesson();
    await call("use_table", examples, start, isSame ? "Other columns" : name);
    lastTable.value = { ...this.offer, ...origin, relation: "other" };
    if (!isSame && shows("stop_epoch")) stopEpoch.value = null;
    if (!isSame && settings.batch_size && shows("speed")) speed.value = Math.max(speed.value, BATCH_SPEED);
    arriving.value = "table";
    // Not `play`: a fast run may have ended by now, and would be sent past its best moment.
    markChanged();
    playing.value = true;
  }

  private async startOnImages(api: Remote<TableWorker>, plan: Plan): Promise<void> {
    const images = await api.images(plan);
    await leaveLesson();
    await trainOn(images, this.offer.name);
  }

  cancel(): void {
    this.attempts++;
    this.worker?.stop();
  }

  private async holdsNewRows(api: Remote<TableWorker>): Promise<boolean> {
    const { settings, schema } = setup.value;
    return settings.data.kind === "table" && !this.offer.relation && api.holdsNewRowsFor(schema);
  }

  /** While a read is under way, the columns on show may not be the worker's. */
  private settledTable() {
    return this.progress.value === null ? this.table.value : null;
  }

  /** Shows the table that `prepare` gives, with what its plan comes to. */
  private async attempt(prepare: (api: Remote<TableWorker>) => Promise<PlannedTable>) {
    const attempt = ++this.attempts;
    const api = this.worker?.api;
    if (!api) return;
    let table: PlannedTable | null = null;
    let outcome: PlanOutcome | null = null;
    let firstImages: FirstImages = [];
    let problem = "";
    try {
      table = await prepare(api);
      outcome = await api.check(table.plan);
      firstImages = await api.firstImages(table.plan);
    } catch (error) {
      problem = (error as Error).message;
    }
    if (attempt !== this.attempts) return;
    batch(() => {
      this.table.value = table;
      this.outcome.value = outcome;
      this.firstImages.value = firstImages;
      this.problem.value = problem;
      this.progress.value = null;
    });
  }

  private fail(problem: string): void {
    batch(() => {
      this.outcome.value = null;
      this.problem.value = problem;
      this.progress.value = null;
      this.isStarting.value = false;
    });
  }
}
