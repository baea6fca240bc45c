import { batch, useComputed } from "@preact/signals";
import type { ComponentChildren, ComponentType } from "preact";
import { percent, whole } from "../../format.ts";
import { pause } from "../../state/actions.ts";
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
import { Button } from "../controls/Button.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { ClassMark } from "../controls/Swatches.tsx";
import { tip } from "../controls/Tooltip.tsx";
import { Chain, Deltas, Gradients, Nudging } from "./backward.tsx";
import { Errors, Inputs, LossStage, Sums, Values } from "./forward.tsx";
import { HomeworkForm } from "./HomeworkForm.tsx";
import { writer } from "./math.tsx";
import { useHomework, useRun } from "./sources.ts";
import { type Kind, listStages, type Stage, type StageProps } from "./stages.ts";
import { Average, Update } from "./update.tsx";
import "./worked-step.css";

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

interface StageNavigatorProps {
  stages: Stage[];
  /** Says which point is followed. */
  subject: ComponentChildren;
  /** There is nothing to walk through until the first stage is put right. */
  isBlocked?: boolean;
  children(stage: Stage): ComponentChildren;
}

/** The controls that walk through the stages, and the stage on show. */
function StageNavigator({ stages, subject, isBlocked, children }: StageNavigatorProps) {
  const at = Math.max(
    0,
    stages.findIndex(({ id }) => id === stageId.value),
  );
  const go = (to: number) => {
    // A step can be followed only while it stays the next one.
    if (source.value === "run") pause();
    stageId.value = stages[to].id;
  };
  return (
    <>
      <div class="stage-buttons">
        <Button about="Go back one stage." disabled={at === 0} onClick={() => go(at - 1)}>
          Back
        </Button>
        <select
          aria-label="Stage"
          value={stages[at].id}
          onChange={(event) => go(event.currentTarget.selectedIndex)}
          {...tip("Jump to any stage of the update.")}
        >
          {stages.map(({ id, title }, number) => (
            <option key={id} value={id} disabled={isBlocked && number > 0}>
              {number + 1}. {title}
            </option>
          ))}
        </select>
        <Button
          look="primary"
          about="Go to the next stage."
          disabled={isBlocked || at === stages.length - 1}
          onClick={() => go(at + 1)}
        >
          Next
        </Button>
        <span class="stage-progress" style={{ "--share": at / (stages.length - 1) }} />
        <span class="visually-hidden" role="status">
          Stage {at + 1} of {stages.length}: {stages[at].title}
        </span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section key={stages[at].id} class="worked-stage" aria-label={stages[at].title} tabIndex={0}>
        {children(stages[at])}
      </section>
      <div class="subject">{subject}</div>
    </>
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
  return (
    <div class={source.value === "run" ? "worked-step" : "worked-step typed"}>
      {source.value === "run" ? <ThisRun /> : <TypedIn />}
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
