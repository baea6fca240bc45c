import { useComputed, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { showImage } from "../../draw/canvas.ts";
import { useQuery } from "../../engine/queries.ts";
import { short } from "../../format.ts";
import { dark } from "../../state/display.ts";
import { rangeOf, settings } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { Select } from "../controls/Select.tsx";
import { Slider } from "../controls/Slider.tsx";
import { logScale } from "../controls/scale.ts";
import { hiddenActivations } from "../settings/NetworkSettings.tsx";
import { changeLayer, insertLayerAfter, removeLayer, resizeLayer } from "./edits.ts";

/** Every weight and bias of a layer, as one picture. */
function WeightMatrix({ column }: { column: number }) {
  const weights = useRef<HTMLCanvasElement>(null);
  const biases = useRef<HTMLCanvasElement>(null);
  const matrix = useQuery("weight_matrix", [column, dark.value]);
  useSignalEffect(() => {
    if (!matrix.value) return;
    const { data, width, height } = matrix.value.image;
    const lastRow = 4 * width * (height - 1);
    showImage(weights.current, new ImageData(data.subarray(0, lastRow), width));
    showImage(biases.current, new ImageData(data.subarray(lastRow), width));
  });
  const scale = useComputed(() => `Full color: ±${short(matrix.value?.scale ?? 1, 2)}`);
  return (
    <figure class="weight-matrix note" data-tip="A column for each neuron, and a row for each of its inputs.">
      <canvas ref={weights} role="img" aria-label="The weights, with a column for each neuron" />
      <span>
        Weights
        <br />
        {scale}
      </span>
      <canvas ref={biases} role="img" aria-label="The biases" />
      <span>Biases</span>
    </figure>
  );
}

export function LayerEditor({ column, onClose }: { column: number; onClose: () => void }) {
  const { hidden } = settings.value;
  const layer = hidden[column - 1];
  const sizes = rangeOf("hidden.size");
  return (
    <div class="layer-editor">
      {layer && (
        <div class="stack">
          {shows("hidden_size") && (
            <Slider
              label="Neurons"
              about="How many neurons this one layer has."
              value={layer.size}
              range={sizes}
              scale={logScale(sizes)}
              onChange={(size) => resizeLayer(column, size, { control: `size of layer ${column}` })}
            />
          )}
          {shows("activation") && (
            <Select
              label="Layer's activation"
              value={layer.activation}
              choices={hiddenActivations()}
              common={4}
              onChange={({ value, label }) => changeLayer(column, label, { activation: value })}
            />
          )}
          {shows("layers") && (
            <div class="field">
              <Button
                look="link"
                about="Put a new layer right after this one."
                disabled={hidden.length >= rangeOf("hidden").max}
                onClick={() => insertLayerAfter(column)}
              >
                Add a layer after
              </Button>
              <Button
                look="link"
                about="Take this layer out and join its neighbors."
                onClick={() => {
                  onClose();
                  return removeLayer(column);
                }}
              >
                Remove this layer
              </Button>
            </div>
          )}
        </div>
      )}
      <WeightMatrix column={column} />
    </div>
  );
}
