// For a table, the line under the scores that says whether they are good.

import { useComputed } from "@preact/signals";
import type { Baselines, SplitName } from "../../../pkg/full/spiral_lab.js";
import { useQuery } from "../../engine/queries.ts";
import { fixed, percent, short, whole } from "../../format.ts";
import { useBaselines } from "../../state/baselines.ts";
import { SPLITS, shownSplits } from "../../state/scoring.ts";
import { running, scores, setup, status } from "../../state/store.ts";
import { untranslated } from "../translation.ts";

/** A network that makes this share of the constant guess's mistakes, or more, is no real gain. */
const AS_BAD = 0.85;

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

/** The commonest and the rarest class, if the accuracy is about that of always naming the first. */
function mereMatch(split: SplitName, baselines: Baselines | undefined): [number, number] | null {
  const [accuracy, guess] = [scores.value?.metrics[split].accuracy, baselines?.constant[split]];
  if (accuracy == null || guess == null || running.value || status.value.step === 0) return null;
  const sizes = scores.value?.confusion.train.map(sum) ?? [];
  const isMatch = 1 - accuracy >= AS_BAD * (1 - guess) && accuracy >= guess - 0.02;
  return isMatch ? [sizes.indexOf(Math.max(...sizes)), sizes.lastIndexOf(Math.min(...sizes))] : null;
}

function MereMatch({ split, classes: [commonest, rarest] }: { split: SplitName; classes: number[] }) {
  const { classes } = setup.value.schema.target;
  const row = scores.value?.confusion[split]?.[rarest] ?? [];
  return (
    <p class="note">
      <b>This accuracy only matches the most common class</b>, <q {...untranslated}>{classes[commonest]}</q>.
      The network finds {whole(row[rarest] ?? 0)} of {whole(sum(row))}{" "}
      <q {...untranslated}>{classes[rarest]}</q>.
    </p>
  );
}

function TypicalError({ split }: { split: SplitName }) {
  const report = useQuery("report", [split, 0.5], { every: 200 });
  const error = report.value?.number?.mean_absolute_error;
  return (
    <div data-tip="How far a prediction is from the actual value on average, in the target’s own units.">
      <dt>Typical error</dt>
      <dd>{error === undefined ? "…" : short(error, 3)}</dd>
    </div>
  );
}

export function Comparison() {
  const baselines = useBaselines();
  const split = shownSplits.value.at(-1) ?? "train";
  const match = useComputed(() => mereMatch(shownSplits.value.at(-1) ?? "train", baselines.value)).value;
  const isClasses = setup.value.task.classes > 0;
  const text = (model: "constant" | "linear") => {
    const quality = baselines.value?.[model][split];
    return quality === undefined ? "…" : quality === null ? "–" : (isClasses ? percent : fixed)(quality);
  };
  const measure = `${SPLITS[split].label} ${isClasses ? "accuracy" : "R²"}`;
  return (
    <>
      <dl class="baselines">
        <div
          data-tip={`${measure} of always answering with ${isClasses ? "the most common class" : "the average"}.`}
        >
          <dt>{SPLITS[split].label}: constant guess</dt>
          <dd>{text("constant")}</dd>
        </div>
        <div
          data-tip={`${measure} of ${isClasses ? "logistic" : "linear"} regression on the same training rows.`}
        >
          <dt>Linear model</dt>
          <dd>{text("linear")}</dd>
        </div>
        {!isClasses && <TypicalError split={split} />}
      </dl>
      {match && <MereMatch split={split} classes={match} />}
    </>
  );
}
