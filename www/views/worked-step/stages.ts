// The stages of one update, in order, and what each gets to work with.

import type { WorkedLayer } from "../../../pkg/lean/spiral_lab.js";
import { followedLayer, picks, type WorkedStep } from "../../state/worked-step.ts";
import type { Write } from "./math.tsx";

const ABOUT_ONE_WEIGHT = {
  chain: "One weight's chain rule",
  nudge: "Check it by nudging",
  average: "Average over the batch",
  update: "The update",
};

export type Kind =
  | "numbers"
  | "inputs"
  | "sums"
  | "values"
  | "error"
  | "loss"
  | "deltas"
  | "gradients"
  | keyof typeof ABOUT_ONE_WEIGHT;

export interface Stage {
  id: string;
  kind: Kind;
  title: string;
  /** `undefined` for the stages that follow the chosen weight. */
  layer?: number;
}

export function layerName(layer: number, layers: number): string {
  return layers === 1 ? "the layer" : layer === layers - 1 ? "the output layer" : `layer ${layer + 1}`;
}

/** Without targets, there is only the forward pass. */
export function listStages(layers: number, isTyped: boolean, hasTargets: boolean): Stage[] {
  const last = layers - 1;
  const once = (kind: Kind, title: string, layer?: number): Stage => ({ id: kind, kind, title, layer });
  const each = (kind: Kind, what: string, layer: number): Stage => ({
    id: `${kind}-${layer + 1}`,
    kind,
    title: kind === "values" && layer === last ? "Outputs" : `${what} of ${layerName(layer, layers)}`,
    layer,
  });
  const indexes = Array.from({ length: layers }, (_, layer) => layer);
  const forward = [
    ...(isTyped ? [once("numbers", "Type your numbers")] : []),
    once("inputs", "Inputs", 0),
    ...indexes.flatMap((layer) => [
      each("sums", "Weighted sums", layer),
      each("values", "Activations", layer),
    ]),
  ];
  if (!hasTargets) return forward;
  return [
    ...forward,
    once("error", "Error at each output", last),
    once("loss", "Loss", last),
    ...indexes
      .toReversed()
      .flatMap((layer) => [each("deltas", "Deltas", layer), each("gradients", "Gradients", layer)]),
    ...Object.entries(ABOUT_ONE_WEIGHT).map(([kind, title]) => once(kind as Kind, title)),
  ];
}

export interface StageProps {
  worked: WorkedStep;
  /** The layer concerned, and its place in the network. */
  layer: WorkedLayer;
  index: number;
  isLast: boolean;
  isTyped: boolean;
  /** Where the chosen weight is within the layer's window. */
  rowAt: number;
  columnAt: number;
  /** The subscripts of the chosen neuron and the chosen weight's symbol, as formulas write them. */
  j: number;
  w: string;
  isBias: boolean;
  rowName(row: number): string;
  columnName(column: number): string;
  write: Write;
}

/** Chooses a weight, which the last stages then follow. */
export function pick(worked: WorkedStep, index: number, row: number, column: number): void {
  picks.value = worked.layers.flatMap((layer, at) =>
    at === index ? [row, column] : [layer.row, layer.column],
  );
  followedLayer.value = index;
}
