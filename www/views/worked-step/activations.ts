// How the activations are written in formulas. One that is missing here is written by its name.

import type { Activation } from "../../../pkg/lean/spiral_lab.js";
import { known } from "../../state/store.ts";
import { factor, times } from "./math.tsx";

interface Written {
  value?(z: string): string;
  /** `a` is the value at `z`. */
  slope?(z: string, a: string): string;
}

const WRITTEN: Partial<Record<Activation, Written>> = {
  relu: { value: (z) => `max(0, ${z})`, slope: (z) => `(1 if ${z} > 0, else 0)` },
  leaky_relu: { value: (z) => `max(${times("0.01", z)}, ${z})`, slope: (z) => `(1 if ${z} ≥ 0, else 0.01)` },
  tanh: { value: (z) => `tanh(${z})`, slope: (_, a) => `(1 − ${factor(a)}²)` },
  sigmoid: { value: (z) => `1 / (1 + ${power(`−${factor(z)}`)})`, slope: (_, a) => times(a, `(1 − ${a})`) },
  linear: { value: (z) => z, slope: () => "1" },
  elu: {
    value: (z) => `(${z} if ${z} > 0, else ${power(z)} − 1)`,
    slope: (z) => `(1 if ${z} > 0, else ${power(z)})`,
  },
  gelu: {
    value: (z) => `½ ${factor(z)} (1 + tanh(√(2/π) (${z} + ${times("0.044715", z)}³))) ⟦tanh form⟧`,
    slope: (z) => `GELU′(${z}) ⟦tanh form⟧`,
  },
  softplus: { value: (z) => `ln(1 + ${power(z)})`, slope: (z) => `1 / (1 + ${power(`−${factor(z)}`)})` },
  sine: { value: (z) => `sin(${z})`, slope: (z) => `cos(${z})` },
  step: { value: (z) => `(1 if ${z} > 0, else 0)`, slope: () => "0" },
};

export const power = (exponent: string): string => `e^{${exponent}}`;

export function choiceOf(activation: Activation): { label: string; about: string } {
  return (
    known.value.activations.find(({ value }) => value === activation) ?? { label: activation, about: "" }
  );
}

export function valueText(activation: Activation, z: string): string {
  return WRITTEN[activation]?.value?.(z) ?? `${choiceOf(activation).label}(${z})`;
}

export function slopeText(activation: Activation, z: string, a: string): string {
  return WRITTEN[activation]?.slope?.(z, a) ?? `${choiceOf(activation).label}′(${z})`;
}
