// A thumbnail of the network, with the part that a stage is about picked out.

import { type Kind, layerName, type StageProps } from "./stages.ts";

const WIDTH = 136;
const HEIGHT = 58;
/** Between the neurons of a layer, which are centered on `MIDDLE`. */
const GAP = 11;
const MIDDLE = 23;
const ON_THE_WAY_FORWARD: Kind[] = ["inputs", "sums", "values", "error", "loss"];

export function NetworkThumbnail({ stage, kind }: { stage: StageProps; kind: Kind }) {
  const { worked, layer, index, isBias } = stage;
  const counts = [worked.layers[0].input_count, ...worked.layers.map(({ neurons }) => neurons)];
  // The neurons on show are those of the matrices beside it.
  const columns = [worked.layers[0].rows.slice(0, -1), ...worked.layers.map(({ columns }) => columns)];
  columns[index] = layer.rows.slice(0, -1);
  const x = (column: number) => 9 + (column * (WIDTH - 18)) / (columns.length - 1);
  const y = (column: number, at: number) => MIDDLE + GAP * (at - (columns[column].length - 1) / 2);

  const isWhole = kind === "inputs" || kind === "loss";
  const active = kind === "inputs" ? 0 : index + 1;
  const isAboutWeight = !ON_THE_WAY_FORWARD.includes(kind) && kind !== "deltas";
  const isLit = (column: number, from: number, to: number) => {
    if (kind === "deltas") return column === index + 1 && from === layer.column;
    if (column !== index || to !== layer.column) return false;
    return kind === "sums" || (isAboutWeight && !isBias && from === layer.row);
  };
  const wires = (lit: boolean) =>
    columns
      .slice(0, -1)
      .flatMap((sources, column) =>
        sources.flatMap((from, i) =>
          columns[column + 1].map((to, k) =>
            isLit(column, from, to) === lit
              ? `M${x(column)} ${y(column, i)}L${x(column + 1)} ${y(column + 1, k)}`
              : "",
          ),
        ),
      )
      .join("");
  const where = kind === "inputs" ? "the inputs" : layerName(index, worked.layers.length);
  return (
    <svg
      class="network-thumbnail"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`A network with layers of ${counts.join(", ")}. This stage is about ${where}.`}
    >
      <path class="wires" d={wires(false)} />
      <path class="wires lit" d={wires(true)} />
      {columns.map((neurons, column) => (
        <g key={column} class={column === active ? "active" : undefined}>
          {neurons.map((neuron, at) => (
            <circle
              key={neuron}
              class={column === active && (isWhole || neuron === layer.column) ? "lit" : undefined}
              cx={x(column)}
              cy={y(column, at)}
              r={3.6}
            />
          ))}
          {(columns.length <= 6 || column === active) && (
            <text x={x(column)} y={55}>
              {counts[column]}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}
