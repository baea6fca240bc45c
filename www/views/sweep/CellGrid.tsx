import { computed, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { SweepPlan } from "../../../pkg/full/spiral_lab.js";
import type { Cell } from "../../engine/pool/job.ts";
import { fixed, percent, plural, whole } from "../../format.ts";
import { hasImages } from "../../state/images.ts";
import { setup } from "../../state/store.ts";
import {
  bestQuality,
  cellName,
  type Grid,
  loadCell,
  loadedCell,
  qualityOf,
  shownScore,
  sweepSide,
} from "../../state/sweep.ts";
import { Pixels } from "./parts.tsx";

/** Labels longer than this stand upright when their column is narrow. */
const SHORT_LABEL = 4;

/** Scores this near the best are marked, since luck alone moves a score about as much. */
const NEAR_BEST = 0.03;

const compact = (number: string) => number.replace(/^0\./, ".");

function figure({ metrics }: Cell): string {
  const { accuracy, r2 } = shownScore(metrics);
  if (accuracy != null) return whole(100 * accuracy);
  return r2 == null ? "–" : r2 < 0 ? "<0" : compact(fixed(r2, 2));
}

function outcome({ metrics, exact, blown_up }: Cell): string {
  if (metrics.diverged) return `diverged at step ${whole(metrics.step)}`;
  const { side, accuracy, r2, loss } = shownScore(metrics);
  const [name, value] =
    accuracy != null
      ? ["accuracy", percent(accuracy)]
      : r2 != null
        ? ["R²", fixed(r2)]
        : ["loss", fixed(loss)];
  const isExact = { Training: exact.train, Validation: exact.validation, Test: exact.test }[side];
  const fate = blown_up ? "the loss rose sharply and it now only guesses, with " : "";
  return `${fate}${side.toLowerCase()} ${name} ${isExact ? "" : "about "}${value} after ${plural(metrics.step, "step")}`;
}

function CellButton({ grid, index, isTabStop }: { grid: Grid; index: number; isTabStop: boolean }) {
  const cell = grid.job.cells[index].value;
  // Computed, so that a new best redraws only the cells that it changes.
  const isNearBest = useMemo(
    () =>
      computed(() => {
        const latest = grid.job.cells[index].value;
        return latest && !latest.blown_up && qualityOf(latest) >= bestQuality.value - NEAR_BEST;
      }),
    [grid, index],
  ).value;
  const text = `${cellName(grid, index)}: ${cell ? outcome(cell) : "not started"}`;
  return (
    <button
      type="button"
      class={cell?.blown_up ? "sweep-cell blown-up" : "sweep-cell"}
      data-cell={index}
      data-tip={text}
      aria-label={isNearBest ? `${text}, among the best` : text}
      aria-current={loadedCell.value === index || undefined}
      tabIndex={isTabStop ? 0 : -1}
      onClick={() => loadCell(index)}
    >
      {cell && !cell.metrics.diverged && (
        <>
          <Pixels image={cell.image} />
          <span class={isNearBest ? "sweep-score near-best" : "sweep-score"} data-score={figure(cell)} />
        </>
      )}
    </button>
  );
}

interface CellGridProps {
  plan: SweepPlan;
  titles: Grid["titles"];
  /** Without it, the cells are empty. */
  grid: Grid | undefined;
}

/** The first row is at the bottom, so that values grow upward as on any chart. */
export function CellGrid({ plan: { rows, columns }, titles, grid }: CellGridProps) {
  const focused = useSignal(0);
  const tabStop = Math.min(focused.value, rows.length * columns.length - 1);

  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const from = Number((event.target as HTMLElement).dataset.cell);
    const across = columns.length;
    const column = from % across;
    const moves: Record<string, number> = {
      ArrowLeft: column > 0 ? -1 : 0,
      ArrowRight: column < across - 1 ? 1 : 0,
      ArrowUp: across,
      ArrowDown: -across,
      Home: -column,
      End: across - 1 - column,
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    event.stopPropagation();
    const target = event.currentTarget.querySelector<HTMLElement>(`[data-cell="${from + moves[event.key]}"]`);
    if (!target) return;
    focused.value = from + moves[event.key];
    target.focus();
  };

  const longest = (labels: string[]) => Math.max(...labels.map((label) => label.length));
  const shape = { "--rows": rows.length, "--columns": columns.length, "--row-label": longest(rows) };
  const crowding = longest(columns) > 6 ? "long" : longest(columns) > SHORT_LABEL ? "medium" : "short";
  return (
    <div class={`sweep-frame labels-${crowding}`} style={shape}>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for the fields of a form */}
      <div
        class="sweep-grid"
        role="group"
        aria-label={`Networks by ${titles.rows} and ${titles.columns}`}
        onKeyDown={onKeyDown}
      >
        <span class="sweep-row-title">{titles.rows}</span>
        {[...rows.entries()].reverse().map(([row, label]) => [
          <span key={label} class="sweep-row-label">
            {label}
          </span>,
          ...columns.map((_, column) => {
            const index = row * columns.length + column;
            if (!grid) return <span key={index} class="sweep-cell" />;
            return <CellButton key={index} grid={grid} index={index} isTabStop={index === tabStop} />;
          }),
        ])}
        <span class="sweep-corner" />
        {columns.map((label) => (
          <span key={label} class="sweep-column-label">
            {compact(label)}
          </span>
        ))}
        <span class="sweep-column-title">{titles.columns}</span>
      </div>
    </div>
  );
}

export function ScoreKey({ grid }: { grid: Grid | undefined }) {
  const side = sweepSide.value;
  const isClasses = (grid?.classes ?? setup.value.task.classes) > 0;
  return (
    <span class="legend">
      <span>
        Numbers: {side.toLowerCase()} {isClasses ? "accuracy in %" : "R²"}
      </span>
      {hasImages.value && <span>Pictures: confusion matrices</span>}
      <span class="legend-item">
        <span class="mark sweep-key near-best" />
        Within {isClasses ? whole(100 * NEAR_BEST) : NEAR_BEST} of the best
      </span>
      <span
        class="legend-item"
        data-tip="The rate was too high: the loss rose sharply and the network never recovered."
      >
        <span class="mark sweep-key blown-up" />
        Diverged
      </span>
    </span>
  );
}
