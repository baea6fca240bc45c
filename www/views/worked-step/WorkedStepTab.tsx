import { batch, useComputed } from "@preact/signals";
import type { ComponentType } from "preact";
import { percent, whole } from "../../format.ts";
import { hasImages } from "../../state/images.ts";
import { isInLesson } from "../../state/lessons.ts";
import { running, setup, status } from "../../state/store.ts";
import {
  followedLayer,
  homework,
  picks,
  point,
  solution,
  source,
  stageId,
  type WorkedStep,
} from "../../state/worked-step.ts";
import { NumberField } from "../controls/NumberField.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { ClassMark } from "../controls/Swatches.tsx";
import { lazy } from "../lazy.tsx";
import { Chain, Deltas, Gradients, Nudging } from "./backward.tsx";
import { Errors, Inputs, LossStage, Sums, Values } from "./forward.tsx";
import { HomeworkForm } from "./HomeworkForm.tsx";
import { writer } from "./math.tsx";
import { StageNavigator } from "./StageNavigator.tsx";
import { useHomework, useRun } from "./sources.ts";
import { type Kind, listStages, type Stage, type StageProps } from "./stages.ts";
import { Average, Update } from "./update.tsx";
import "./worked-step.css";

const ImageWorkedStep = lazy(
  async () => (await import("../images/layers/ImageWorkedStep.tsx")).ImageWorkedStep,
);

const VIEWS: Record<Exclude<Kind, "numbers">, ComponentType<StageProps>> = {
  inputs: Inputs,
  sums: Sums,
  values: Values,
  error: Errors,
  loss: LossStage,
  deltas: Deltas,
  gradients: Gradients,
  chain: Chain,
  nudge: Nudging,
  average: Average,
  update: Update,
};

function StageView({ worked, stage, isTyped }: { worked: WorkedStep; stage: Stage; isTyped: boolean }) {
  const index = stage.layer ?? worked.followed;
  const layer = worked.layers[index];
  // For a moment after a change, the answer may be about a network with fewer layers.
  if (!layer || stage.kind === "numbers") return null;
  const isLast = index === worked.layers.length - 1;
  const isBias = layer.row === layer.input_count;
  const j = layer.column + 1;
  const { inputs, schema, task } = setup.value;
  const inputName = (row: number) => (!isTyped && inputs[row]) || `input ${row + 1}`;
  // A single output for two classes stands for the second.
  const targets = task.classes === 0 ? [schema.target.name] : schema.target.classes.slice(-task.outputs);
  const outputName = (column: number) => (!isTyped && targets[column]) || `output ${column + 1}`;
  const View = VIEWS[stage.kind];
  return (
    <View
      {...{ worked, layer, index, isLast, isTyped, isBias, j }}
      rowAt={layer.rows.indexOf(layer.row)}
      columnAt={layer.columns.indexOf(layer.column)}
      w={isBias ? `b_{${j}}` : `w_{${layer.row + 1},${j}}`}
      rowName={(row) =>
        row === layer.input_count ? "bias" : index === 0 ? inputName(row) : `neuron ${row + 1}`
      }
      columnName={(column) => (isLast ? outputName(column) : `neuron ${column + 1}`)}
      // Homework is checked digit by digit; a live network is read at a glance.
      write={writer(isTyped ? 6 : 4)}
    />
  );
}

function PointField({ label, worked }: { label: string; worked: WorkedStep }) {
  return (
    <div class="field" data-tip={`Which ${label.toLowerCase()} to follow through the network.`}>
      <label for="worked-point">{label}</label>
      <NumberField
        id="worked-point"
        label={label}
        value={worked.point + 1}
        range={{ min: 1, max: worked.points, whole: true }}
        onChange={(number) => {
          point.value = number - 1;
        }}
      />
      <span class="note">of {whole(worked.points)}</span>
    </div>
  );
}

function ThisRun() {
  const { answer, target } = useRun();
  const canStep = useComputed(() => status.value.can_step).value;
  const { settings, task, train_points } = setup.value;
  const subject = answer && (
    <>
      {task.classes > 0 && target !== undefined && <ClassMark index={target} />}
      <PointField label="Point" worked={answer.worked} />
    </>
  );
  const view = (stage: Stage) => {
    if (train_points === 0) return <p>There is no step to follow until there are training points.</p>;
    if (!canStep)
      return <p>This run has diverged, so it has no next step. Lower the learning rate or press Reset.</p>;
    if (answer?.finished !== false)
      return answer && <StageView worked={answer.worked} stage={stage} isTyped={false} />;
    return (
      <p>
        {running.value
          ? "This batch is large. Pause the run to see its average."
          : `Adding up the batch… ${percent(answer.share_done, 0)}`}
      </p>
    );
  };
  return (
    <StageNavigator stages={listStages(settings.hidden.length + 1, false, true)} subject={subject}>
      {view}
    </StageNavigator>
  );
}

function TypedIn() {
  useHomework();
  const { layers, targets } = homework.value;
  const worked = solution.value instanceof Error ? undefined : solution.value;
  const view = (stage: Stage) => {
    if (stage.kind === "numbers") return <HomeworkForm />;
    return worked && <StageView worked={worked} stage={stage} isTyped />;
  };
  return (
    <StageNavigator
      stages={listStages(layers.length, true, targets.trim() !== "")}
      isBlocked={solution.value instanceof Error}
      subject={worked && worked.points > 1 && <PointField label="Sample" worked={worked} />}
    >
      {view}
    </StageNavigator>
  );
}

export function WorkedStepTab() {
  const switchTo = (chosen: typeof source.value) =>
    batch(() => {
      source.value = chosen;
      stageId.value = "";
      point.value = null;
      picks.value = [];
      followedLayer.value = null;
    });
  const Run = hasImages.value ? ImageWorkedStep : ThisRun;
  return (
    <div class={source.value === "run" ? "worked-step" : "worked-step typed"}>
      {source.value === "run" ? <Run /> : <TypedIn />}
      {/* A lesson is about one network, and chooses it. */}
      {!isInLesson.value && (
        <Segmented
          label="Numbers from"
          value={source.value}
          choices={[
            { value: "run", label: "This run", about: "Follow the next update of the current network." },
            {
              value: "homework",
              label: "Type your own",
              about: "Type in inputs, targets and weights, to check homework.",
            },
          ]}
          onChange={switchTo}
        />
      )}
    </div>
  );
}
