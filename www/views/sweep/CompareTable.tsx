import type { Portrait, Spread } from "../../../pkg/full/spiral_lab.js";
import { fixed, percent, plural, whole } from "../../format.ts";
import {
  type Compared,
  comparison,
  NAMES,
  type Pin,
  qualityName,
  SEEDS,
  splitsOf,
} from "../../state/compare.ts";
import { complain, notify } from "../../state/notices.ts";
import { SPLITS } from "../../state/scoring.ts";

const NONE = "–";

const MOST_CHANGES = 4;

function listChanges(changes: string[]): string {
  const earlier = changes.length - MOST_CHANGES;
  const shown = earlier > 0 ? [plural(earlier, "earlier change"), ...changes.slice(earlier)] : changes;
  return shown.join("; ") || "None";
}

const isAnyChanged = (runs: Portrait[]) => runs.some((run) => run.changes.length > 0);

/** The heading, then the settings that differ, then the results. */
function tableOf({ pins, runs, differences }: Compared): string[][] {
  const row = (name: string, text: (pin: Pin, index: number) => string | null | undefined) => [
    name,
    ...pins.map((pin, index) => text(pin, index) ?? NONE),
  ];
  const quality = (pin: Pin, value: number) => (pin.isClasses ? percent(value) : fixed(value));
  const sides = splitsOf(runs);
  const scores = sides.flatMap((side) => [
    row(`${SPLITS[side].label} loss`, (_, index) => {
      const end = runs[index].band.loss[side]?.end;
      return end && fixed(end.median);
    }),
    row(`${SPLITS[side].label} ${qualityName(pins)}`, (pin, index) => {
      const end = runs[index].band.quality[side]?.end;
      return end && quality(pin, end.median);
    }),
  ]);
  const ofSeeds = (name: string, edge: keyof Spread) =>
    row(`${scores.at(-1)?.[0]}, ${name} of ${SEEDS} seeds`, (pin) => {
      const end = pin.summary.value?.band.quality[sides.at(-1) ?? "train"]?.end;
      return end && quality(pin, end[edge]);
    });
  const diverged = (pin: Pin) =>
    pin.repeat.value?.cells.filter((cell) => cell.value?.metrics.diverged).length;
  const isChanged = isAnyChanged(runs);
  const repeated = pins.filter((pin) => pin.summary.value !== undefined);
  return [
    row("Run", (pin) => NAMES[pin.slot]),
    ...differences.map(({ setting, values }) =>
      row(isChanged ? `${setting}, at the end` : setting, (_, index) => values[index]),
    ),
    ...(isChanged ? [row("Changes during the run", (_, index) => listChanges(runs[index].changes))] : []),
    row("Steps", (_, index) => {
      const { step, diverged } = runs[index].progress;
      return diverged ? `${whole(step)}, diverged` : whole(step);
    }),
    row("Epochs", (_, index) => whole(runs[index].progress.epoch)),
    ...scores,
    ...(repeated.length > 0
      ? [ofSeeds("median", "median"), ofSeeds("lowest", "low"), ofSeeds("highest", "high")]
      : []),
    ...(repeated.some(diverged)
      ? [row("Seeds left out as diverged", (pin) => diverged(pin)?.toString())]
      : []),
  ];
}

/** A spreadsheet reads a number with a plain minus only, and must not take a column's name for a formula. */
function forPasting(text: string): string {
  if (/^[-−][\d.e−-]+$/.test(text)) return text.replaceAll("−", "-");
  return text.replace(/\s+/g, " ").replace(/(^|;)(?= ?[=+\-@"＝＋－＠])/g, "$1'");
}

/** As a table for a word processor, and as tab-separated text for everything else. */
export async function copyTable(): Promise<void> {
  if (!comparison.value) return;
  const rows = tableOf(comparison.value).map((row) => row.map(forPasting));
  const table = document.createElement("table");
  for (const texts of rows) {
    const row = table.insertRow();
    for (const text of texts) row.insertCell().textContent = text;
  }
  try {
    const text = rows.map((row) => row.join("\t")).join("\n");
    await navigator.clipboard.write([
      new ClipboardItem({ "text/html": table.outerHTML, "text/plain": text }),
    ]);
    notify("The table is copied.");
  } catch {
    complain("The browser did not allow copying. Select the table and copy it by hand.");
  }
}

export function CompareTable({ compared }: { compared: Compared }) {
  const [heading, ...rows] = tableOf(compared);
  const isChanged = isAnyChanged(compared.runs);
  const settings = compared.differences.length + Number(isChanged);
  return (
    <section>
      <table class="compare-table" aria-label="Differing settings and scores">
        <thead>
          <tr>
            {heading.map((text) => (
              <th key={text} scope="col">
                {text}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...values], index) => (
            <tr key={name} class={index < settings ? "differs" : undefined}>
              <th scope="row">{name}</th>
              {values.map((value, column) => (
                <td key={column}>{value}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {isChanged && (
        <p class="note">
          The scores of a run that was changed depend on its earlier settings too. To compare settings fairly,
          press Reset after a change.
        </p>
      )}
      {settings === 0 && compared.pins.length > 1 && <p class="note">These runs have the same settings.</p>}
    </section>
  );
}
