// What every stage has: a sentence, a thumbnail of the network, and menus to choose a neuron or a weight.

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { plural, whole } from "../../format.ts";
import { setup } from "../../state/store.ts";
import { followedLayer, homework } from "../../state/worked-step.ts";
import { Button } from "../controls/Button.tsx";
import { Select } from "../controls/Select.tsx";
import { NetworkThumbnail } from "./NetworkThumbnail.tsx";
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

/** Says which update the numbers belong to, once they are no longer those of the first. */
function WhichUpdate({ worked: { step }, isTyped }: StageProps) {
  if (step === 0) return null;
  const startOver = () => {
    homework.value = { ...homework.value, steps: 0 };
  };
  return (
    <p class="note which-update">
      This is <b>update {whole(step + 1)}</b>. It starts from the weights after {plural(step, "update")}.{" "}
      {isTyped && (
        <Button look="link" about="Go back to the weights as typed." onClick={startOver}>
          Start over
        </Button>
      )}
    </p>
  );
}

interface StageFrameProps {
  stage: StageProps;
  kind: Kind;
  explanation: string;
  /** An input, a neuron, one of this layer's weights, or any weight of the network. */
  chooses?: "row" | "column" | "weight" | "any";
  children: ComponentChildren;
}

export function StageFrame({ stage, kind, explanation, chooses, children }: StageFrameProps) {
  const { worked, layer, index, rowName, columnName } = stage;
  const layers = worked.layers.length;
  return (
    <>
      <WhichUpdate {...stage} />
      <div class="stage-lead">
        <p>{explanation}</p>
        <NetworkThumbnail stage={stage} kind={kind} />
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
