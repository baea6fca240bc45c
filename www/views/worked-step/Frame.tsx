// What every stage has: a sentence, a sketch of the network, and menus to choose a neuron or a weight.

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { setup } from "../../state/store.ts";
import { followedLayer } from "../../state/worked-step.ts";
import { Select } from "../controls/Select.tsx";
import { Sketch } from "./Sketch.tsx";
import { type Kind, layerName, pick, type StageProps } from "./stages.ts";

interface ChooserProps {
  label: string;
  about: string;
  count: number;
  value: number;
  name(index: number): string;
  onChange(index: number): void;
}

function Chooser({ label, about, count, value, name, onChange }: ChooserProps) {
  const choices = useMemo(
    () => Array.from({ length: count }, (_, index) => ({ value: String(index), label: name(index), about })),
    [count, name(0), setup.value],
  );
  return (
    <Select
      {...{ label, about, choices }}
      value={String(value)}
      onChange={(choice) => onChange(Number(choice.value))}
    />
  );
}

interface FrameProps {
  stage: StageProps;
  kind: Kind;
  says: string;
  /** An input, a neuron, one of this layer's weights, or any weight of the network. */
  chooses?: "row" | "column" | "weight" | "any";
  children: ComponentChildren;
}

export function Frame({ stage, kind, says, chooses, children }: FrameProps) {
  const { worked, layer, index, rowName, columnName } = stage;
  const layers = worked.layers.length;
  return (
    <>
      <div class="stage-lead">
        <p>{says}</p>
        <Sketch stage={stage} kind={kind} />
      </div>
      {chooses && (
        <div class="choosers">
          {chooses === "any" && layers > 1 && (
            <Chooser
              label="In"
              about="The layer whose weight to follow."
              count={layers}
              value={index}
              name={(at) => layerName(at, layers).replace("the ", "")}
              onChange={(at) => {
                followedLayer.value = at;
              }}
            />
          )}
          {chooses !== "column" && (
            <Chooser
              label="From"
              about="The input that the weight multiplies, or the bias."
              count={layer.input_count + 1}
              value={layer.row}
              name={rowName}
              onChange={(row) => pick(worked, index, row, layer.column)}
            />
          )}
          {chooses !== "row" && (
            <Chooser
              label={chooses === "column" ? "Show" : "To"}
              about="The neuron whose numbers are written out."
              count={layer.neurons}
              value={layer.column}
              name={columnName}
              onChange={(column) => pick(worked, index, layer.row, column)}
            />
          )}
        </div>
      )}
      {children}
    </>
  );
}
