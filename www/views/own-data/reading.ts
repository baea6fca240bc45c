// One table on its way in: what was understood of it, and the user's corrections.

import { batch, signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import type {
  ColumnKind,
  Plan,
  PlanOutcome,
  ReadOptions,
  TableSummary,
} from "../../../pkg/full/spiral_lab.js";
import { call } from "../../engine/client.ts";
import { type Spawned, spawn } from "../../engine/spawn.ts";
import type { TableWorker } from "../../engine/table-protocol.ts";
import { play } from "../../state/actions.ts";
import { leaveLesson } from "../../state/lessons.ts";
import { arriving, lastTable, type Offer, offered, tableName } from "../../state/own-data.ts";
import { stopEpoch } from "../../state/store.ts";

export class Reading {
  readonly name: string;
  readonly options = signal<ReadOptions>({});
  /** The share that has been read, or `null` when the worker is not reading. */
  readonly progress = signal<number | null>(0);
  readonly table = signal<{ summary: TableSummary; plan: Plan } | null>(null);
  /** Set only while the plan can be trained on. */
  readonly outcome = signal<PlanOutcome | null>(null);
  readonly problem = signal("");
  readonly isStarting = signal(false);
  private readonly source: Offer["source"];
  private worker?: Spawned<TableWorker>;
  /** Counts the tasks begun. Only the newest may show its result. */
  private tasks = 0;

  constructor({ source }: Offer) {
    [this.source, this.name] = [source, tableName(source)];
  }

  /** Reads the table afresh, in a new worker, and then asks `planned` what to learn from it. */
  read(options: ReadOptions, planned = (api: Remote<TableWorker>): Promise<Plan> => api.guess()): void {
    this.cancel();
    const worker = spawn<TableWorker>(
      new Worker(new URL("../../engine/table.worker.ts", import.meta.url), { type: "module" }),
    );
    const onProgress = (share: number) => {
      if (this.worker === worker && this.progress.value !== null) this.progress.value = share;
    };
    void worker.died.then((cause) => this.fail(`The table could not be read, because ${cause}.`));
    [this.worker, this.options.value, this.progress.value] = [worker, options, 0];
    this.attempt(async (api) => {
      const summary = await api.read(this.source, options, proxy(onProgress));
      return { summary, plan: await planned(api) };
    });
  }

  /** Other columns may come of this, so every choice about columns starts over. */
  readAs(form: ReadOptions): void {
    this.read({ ...this.options.value, ...form, kinds: [] });
  }

  setKind(column: number, kind: ColumnKind): void {
    const table = this.settledTable();
    if (!table) return;
    const { summary, plan } = table;
    const kinds = summary.columns.map((_, at) =>
      at === column ? kind : (this.options.value.kinds?.[at] ?? null),
    );
    this.read({ ...this.options.value, kinds }, async (api) =>
      column === plan.target ? { ...plan, task: (await api.guess(column)).task } : plan,
    );
  }

  setTarget(target: number): void {
    const table = this.settledTable();
    if (!table) return;
    const { summary, plan } = table;
    this.attempt(async (api) => {
      // The user's choice of the other columns stands. The old target joins them if it is fit to.
      const guess = await api.guess(target);
      const freed = guess.features.filter((column) => column === plan.target);
      const features = [...plan.features.filter((column) => column !== target), ...freed].sort(
        (a, b) => a - b,
      );
      return { summary, plan: { ...guess, features } };
    });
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
    const [worker, plan] = [this.worker, this.table.value?.plan];
    if (!worker || !plan) return;
    this.isStarting.value = true;
    try {
      const { examples, settings } = await worker.api.pack(plan, this.name);
      await leaveLesson();
      await call("use_table", examples, settings, this.name);
      lastTable.value = { source: this.source, options: this.options.value, plan };
      [offered.value, stopEpoch.value, arriving.value] = [null, null, "table"];
      play();
    } catch (error) {
      this.fail((error as Error).message);
    }
  }

  cancel(): void {
    this.tasks++;
    this.worker?.stop();
  }

  /** While a read is under way, the columns on show may not be the worker's. */
  private settledTable() {
    return this.progress.value === null ? this.table.value : null;
  }

  private async attempt(
    prepare: (api: Remote<TableWorker>) => Promise<{ summary: TableSummary; plan: Plan }>,
  ) {
    const [task, api] = [++this.tasks, this.worker?.api];
    if (!api) return;
    let table: typeof this.table.value = null;
    let [outcome, problem]: [PlanOutcome | null, string] = [null, ""];
    try {
      table = await prepare(api);
      outcome = await api.check(table.plan);
    } catch (error) {
      problem = (error as Error).message;
    }
    if (task !== this.tasks) return;
    batch(() => {
      [this.table.value, this.outcome.value] = [table, outcome];
      [this.problem.value, this.progress.value] = [problem, null];
    });
  }

  private fail(problem: string): void {
    batch(() => {
      [this.outcome.value, this.problem.value] = [null, problem];
      [this.progress.value, this.isStarting.value] = [null, false];
    });
  }
}
