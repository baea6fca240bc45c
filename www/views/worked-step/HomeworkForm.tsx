// Where a learner types in a small network. Rust reads the text, at every keystroke.

import { plural } from "../../format.ts";
import { known, rangeOf } from "../../state/store.ts";
import { type Homework, homework, removedLayers, solution } from "../../state/worked-step.ts";
import { Button } from "../controls/Button.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { Select } from "../controls/Select.tsx";
import { Switch } from "../controls/Switch.tsx";
import { tip } from "../controls/Tooltip.tsx";
import { largest, writer } from "./math.tsx";

const write = writer(6);

/** Any change starts again from the typed weights. */
function edit(recipe: (next: Homework) => unknown): void {
  const next = { ...structuredClone(homework.value), steps: 0 };
  recipe(next);
  homework.value = next;
}

function removeLayer({ layers }: Homework): void {
  removedLayers.value = [...removedLayers.value, ...layers.splice(-1)];
}

function restoreLayer({ layers }: Homework): void {
  layers.push(...removedLayers.value.slice(-1));
  removedLayers.value = removedLayers.value.slice(0, -1);
}

interface NumbersProps {
  label: string;
  /** What a row stands for. A square matrix that is typed the wrong way round gives no error. */
  rows?: string;
  about: string;
  value: string;
  onInput(next: Homework, text: string): unknown;
}

function Numbers({ label, rows, about, value, onInput }: NumbersProps) {
  return (
    <label class="numbers">
      <span>
        {label} {rows && <span class="note row-meaning">a row per {rows}</span>}
      </span>
      <textarea
        rows={Math.min(6, value.split("\n").length)}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        aria-label={label}
        value={value}
        onInput={({ currentTarget }) => edit((next) => onInput(next, currentTarget.value))}
        {...tip(about)}
      />
    </label>
  );
}

/** The outputs so far, or the first thing that is wrong. */
function FormStatus() {
  const worked = solution.value;
  const { steps } = homework.value;
  const last = worked instanceof Error ? undefined : worked?.layers.at(-1);
  const more = last && last.columns.length < last.neurons ? ", …" : "";
  const rows = last?.values.map(
    (row) => `[${row.map((value) => write(value, largest(last.values.flat()))).join(", ")}${more}]`,
  );
  return (
    <p class={worked instanceof Error ? "form-status wrong" : "form-status"} role="status">
      {worked instanceof Error && `${worked.message.replace(/\.$/, "")}.`}
      {rows && `Outputs${steps > 0 ? ` after ${plural(steps, "update")}` : ""}: ${rows.join(" ")}`}
      {steps > 0 && " "}
      {steps > 0 && (
        <Button look="link" about="Go back to the weights as typed." onClick={() => edit(() => {})}>
          Start over
        </Button>
      )}
    </p>
  );
}

export function HomeworkForm() {
  const typed = homework.value;
  const { activations, losses, bias_rules } = known.value;
  const isFull = typed.layers.length >= rangeOf("hidden").max;
  const addLayer = ({ layers }: Homework) => layers.push({ weights: "", biases: "", activation: "linear" });
  return (
    <>
      <FormStatus />
      <div class="pair">
        <Numbers
          label="Inputs"
          rows="sample"
          about="A row for each sample, with spaces or commas between the numbers. Fractions such as 1/3 work too."
          value={typed.inputs}
          onInput={(next, inputs) => Object.assign(next, { inputs })}
        />
        <Numbers
          label="Targets"
          about="What the outputs should be, a row for each sample. With one output, one line is enough. Leave it empty to go forward only."
          value={typed.targets}
          onInput={(next, targets) => Object.assign(next, { targets })}
        />
      </div>
      {typed.layers.map(({ weights, biases, activation }, at) => (
        <div key={at} class="pair">
          <Numbers
            label={`Layer ${at + 1} weights`}
            rows={typed.row_per_neuron ? "neuron" : "input"}
            about={
              typed.row_per_neuron
                ? "A row for each neuron, a column for each input."
                : "A row for each input, a column for each neuron."
            }
            value={weights}
            onInput={(next, weights) => Object.assign(next.layers[at], { weights })}
          />
          <div class="stack">
            <Numbers
              label={`Layer ${at + 1} biases`}
              about="One for each neuron, or a single one for all."
              value={biases}
              onInput={(next, biases) => Object.assign(next.layers[at], { biases })}
            />
            <Select
              label={`Activation ${at + 1}`}
              value={activation}
              choices={activations}
              onChange={({ value }) => edit((next) => Object.assign(next.layers[at], { activation: value }))}
            />
          </div>
        </div>
      ))}
      <div class="choosers">
        <Button
          look="link"
          about="Add a layer after the last."
          disabled={isFull}
          onClick={() => edit(addLayer)}
        >
          Add a layer
        </Button>
        <Button
          look="link"
          about="Remove the last layer."
          disabled={typed.layers.length === 1}
          onClick={() => edit(removeLayer)}
        >
          Remove a layer
        </Button>
        {removedLayers.value.length > 0 && (
          <Button
            look="link"
            icon="undo"
            about="Put the removed layer back, with its weights and biases."
            disabled={isFull}
            onClick={() => edit(restoreLayer)}
          >
            Undo the removal
          </Button>
        )}
        <Switch
          label="Transpose the weights"
          about="For weights that are listed with a row for each neuron, rather than a row for each input."
          checked={typed.row_per_neuron}
          onChange={(on) => edit((next) => Object.assign(next, { row_per_neuron: on }))}
        />
      </div>
      {typed.targets.trim() !== "" && (
        <div class="choosers">
          <Select
            label="Loss function"
            value={typed.loss}
            choices={losses}
            onChange={({ value }) => edit((next) => Object.assign(next, { loss: value }))}
          />
          <Select
            label="Bias rule"
            value={typed.bias}
            choices={bias_rules}
            onChange={({ value }) => edit((next) => Object.assign(next, { bias: value }))}
          />
          <div class="field" data-tip="How far each update moves the weights, by plain gradient descent.">
            <label for="homework-rate">Rate η</label>
            <NumberField
              id="homework-rate"
              label="Rate η"
              value={typed.learning_rate}
              range={rangeOf("learning_rate")}
              onChange={(value) => edit((next) => Object.assign(next, { learning_rate: value }))}
            />
          </div>
        </div>
      )}
    </>
  );
}
