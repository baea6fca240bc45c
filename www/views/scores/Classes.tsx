// Precision and recall of each class. Two classes also get a threshold, and the curves over all thresholds.

import type { ClassReport } from "../../../pkg/lean/spiral_lab.js";
import { percent, whole } from "../../format.ts";
import { change } from "../../state/actions.ts";
import { hasImages } from "../../state/images.ts";
import { threshold } from "../../state/scoring.ts";
import { known, settings, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Select } from "../controls/Select.tsx";
import { Slider } from "../controls/Slider.tsx";
import { ClassMark } from "../controls/Swatches.tsx";
import { linearScale } from "../controls/scale.ts";
import { untranslated } from "../translation.ts";
import { RankingCurves } from "./RankingCurves.tsx";
import { SampleNote, type SplitProps, useReport } from "./report.tsx";

const THRESHOLDS = { min: 0.01, max: 0.99, whole: false };

const share = (value: number | null) => (value === null ? "–" : percent(value));

function ClassName({ index }: { index: number }) {
  return (
    <>
      <ClassMark index={index} /> <span {...untranslated}>{setup.value.schema.target.classes[index]}</span>
    </>
  );
}

function Threshold({ positive }: { positive: number }) {
  return (
    <Slider
      percent
      label="Threshold"
      about={`The answer is “${setup.value.schema.target.classes[positive]}” where its probability is above this. The picture, predictions and exports follow it.`}
      value={threshold.value ?? 0.5}
      range={THRESHOLDS}
      scale={linearScale(THRESHOLDS, 0.01)}
      onChange={(value) => {
        threshold.value = value === 0.5 ? null : value;
      }}
    />
  );
}

function ClassWeights() {
  return (
    <Select
      label="Class weights"
      value={settings.value.class_weights}
      choices={known.value.class_weights}
      onChange={({ value, label }) =>
        change(`${label} class weights`, (next) => Object.assign(next, { class_weights: value }))
      }
    />
  );
}

function ClassTable({ confusion, each, accuracy }: ClassReport) {
  const hasMatrix = each.length === 2;
  return (
    <table class="figures" aria-label="Precision and recall">
      <thead>
        <tr>
          <th scope="col">Real class</th>
          {hasMatrix ? (
            each.map((_, index) => (
              <th key={index} scope="col" data-tip="How many points get this answer.">
                As <ClassName index={index} />
              </th>
            ))
          ) : (
            <th scope="col">{hasImages.value ? "Images" : "Points"}</th>
          )}
          <th
            scope="col"
            data-tip="Of the points that get this class as the answer, the share that really have it."
          >
            Precision
          </th>
          <th
            scope="col"
            data-tip="Of the points that really have this class, the share that the network finds."
          >
            Recall
          </th>
        </tr>
      </thead>
      <tbody>
        {each.map(({ precision, recall }, index) => (
          <tr key={index}>
            <th scope="row">
              <ClassName index={index} />
            </th>
            {(hasMatrix ? confusion[index] : [confusion[index].reduce((sum, count) => sum + count)]).map(
              (count, column) => (
                <td key={column}>{whole(count)}</td>
              ),
            )}
            <td>{share(precision)}</td>
            <td>{share(recall)}</td>
          </tr>
        ))}
      </tbody>
      {hasMatrix && <caption class="note">Accuracy at this threshold: {percent(accuracy)}</caption>}
    </table>
  );
}

export function Classes({ split }: SplitProps) {
  const report = useReport(split);
  const classes = report?.classes;
  if (!classes) return null;
  return (
    <>
      <div class="scores-row">
        {classes.positive !== null && <Threshold positive={classes.positive} />}
        {shows("loss") && <ClassWeights />}
      </div>
      <ClassTable {...classes} />
      <RankingCurves {...classes} />
      <SampleNote split={split} report={report} />
    </>
  );
}
