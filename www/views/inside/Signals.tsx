import type { LayerStatistics } from "../../../pkg/lean/spiral_lab.js";
import { useQuery } from "../../engine/queries.ts";
import { percent, plural, short, whole } from "../../format.ts";
import { palette } from "../../state/display.ts";
import { setup } from "../../state/store.ts";
import { isPool, kindOf } from "../network/names.ts";

/** The gradient bars run over these powers of ten. */
const POWERS = { least: -8, most: 1 };

const size = (value: number) =>
  value > 0 && value < 0.001 ? value.toExponential(1).replace("-", "−") : short(value, 2);

function Histogram({ histogram, low, high }: LayerStatistics) {
  const tallest = Math.max(...histogram, 1e-9);
  // Square roots, or the bar of a ReLU's zeros would make all others too short to see.
  const bars = (isNegative: boolean) =>
    histogram.map((share, bin) => {
      const middle = low + ((bin + 0.5) / histogram.length) * (high - low);
      return middle < 0 === isNegative ? `M${bin + 0.06} 1v${-Math.sqrt(share / tallest)}h0.88V1Z` : "";
    });
  return (
    <div class="histogram">
      <svg viewBox={`0 0 ${histogram.length} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path d={bars(true).join("")} fill={palette.value.negative} />
        <path d={bars(false).join("")} fill={palette.value.positive} />
      </svg>
      <span>{short(low, 2)}</span>
      <span class="visually-hidden">to</span>
      <span>{short(high, 2)}</span>
    </div>
  );
}

function Row({ name, index, layer }: { name: string; index: number; layer: LayerStatistics }) {
  const { dead, neurons, saturated, gradient_size, value_size } = layer;
  const filled = (Math.log10(gradient_size) - POWERS.least) / (POWERS.most - POWERS.least);
  const isSquashed = name !== "Output" && (saturated > 0 || ["tanh", "sigmoid"].includes(layer.activation));
  let state = plural(neurons, kindOf(index) === "conv" ? "filter" : "neuron");
  if (layer.activation === "relu") state = `${whole(dead)} of ${whole(neurons)} dead`;
  if (isSquashed) state = `${percent(saturated, 0)} saturated`;
  if (isPool(index)) state = "pool";
  return (
    <tr>
      <th scope="row">
        {name}
        <span class="note">{state}</span>
      </th>
      <td>
        <Histogram {...layer} />
      </td>
      <td class="value-size">{size(value_size)}</td>
      {isPool(index) ? (
        <td>
          <span class="note">no weights</span>
        </td>
      ) : (
        <td class="gradient-size">
          {size(gradient_size)}
          <span class="gradient-bar" style={{ "--filled": Math.max(0, Math.min(1, filled)) }} />
        </td>
      )}
    </tr>
  );
}

/** Activations and gradient sizes, layer by layer. */
export function Signals() {
  const statistics = useQuery("statistics", [], { every: 150 }).value;
  if (!statistics) return null;
  const { layers, points } = statistics;
  const which = points < setup.value.train_points ? `${whole(points)} of the` : "all";
  return (
    <>
      <table
        class={layers.length > 5 ? "signals crowded" : "signals"}
        style={{ "--rows": layers.length }}
        aria-label="Activations and gradients"
      >
        <thead>
          <tr>
            <th scope="col">{layers.length > 1 ? "Layer" : "Neurons"}</th>
            <th
              scope="col"
              data-tip="How often the layer's neurons give each value: taller bars are more common values."
            >
              Activations
            </th>
            <th scope="col" data-tip="The size of a typical activation: the root mean square.">
              Size
            </th>
            <th scope="col" data-tip="How steeply the loss changes with a typical weight of this layer.">
              Gradient
            </th>
          </tr>
        </thead>
        <tbody>
          {layers.map((layer, index) => {
            const name = index === layers.length - 1 ? "Output" : `Layer ${index + 1}`;
            return <Row key={name} {...{ name, index, layer }} />;
          })}
        </tbody>
      </table>
      <p class="note caption">
        Over {which} training {setup.value.images ? "images" : "points"}. Each mark on a gradient bar is ten
        times the one before.{" "}
        {layers.length > 1
          ? "If the bars shrink toward layer 1, the gradients are vanishing."
          : "The inputs lead straight to the output, so there is only this row."}
      </p>
    </>
  );
}
