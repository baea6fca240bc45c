// Formulas in plain HTML, which wraps on a narrow screen and needs no font of its own.

import type { ComponentChildren } from "preact";
import type { Sum, SumTerm } from "../../../pkg/lean/spiral_lab.js";
import { plural, short } from "../../format.ts";
import { untranslated } from "../translation.ts";

export interface Write {
  /** A number as text. A result of adding numbers as large as `scale` is only as exact as they are. */
  (value: number, scale?: number): string;
  /** With the further digits that it takes to work out the difference from `other`. */
  beside(value: number, other: number): string;
}

export function writer(digits: number): Write {
  const beside = (value: number, other: number) => {
    const gap = Math.abs(Math.fround(value) - Math.fround(other));
    const cancelled = gap > 0 ? Math.floor(Math.log10(Math.abs(value) / gap)) : 0;
    return writer(digits + Math.max(cancelled, 0))(value);
  };
  const write = (shortest: number, scale = 0) => {
    // JSON turns an overflow into null.
    if (!Number.isFinite(shortest)) return "too large";
    // It also gives only enough digits to identify a 32-bit number. Rounding those would round twice.
    const value = Math.fround(shortest);
    if (scale <= Math.abs(value)) return short(value, digits);
    const unit = 10 ** (Math.floor(Math.log10(scale)) - 5);
    const hasAllDigits = Math.abs(value) >= unit * 10 ** (digits - 1);
    return short(hasAllDigits ? value : Math.round(value / unit) * unit, digits);
  };
  return Object.assign(write, { beside });
}

export const difference = (one: number, other: number, write: Write): string =>
  `${write.beside(one, other)}\u00a0−\u00a0${factor(write.beside(other, one))}`;

export const largest = (numbers: number[]): number => Math.max(...numbers.map(Math.abs));

/** Brackets a negative number, for use after a sign. */
export const factor = (text: string): string => (text.startsWith("−") ? `(${text})` : text);

/** Spaces that do not break, so that a line never ends in the middle of a product. */
export const times = (...texts: string[]): string => texts.map(factor).join("\u00a0×\u00a0");

/** The terms of a sum with plus signs between them, and then the rest. */
export function spellOut(sum: Sum, write: Write, term?: (term: SumTerm) => string): string {
  const terms = sum.terms.map(term ?? (({ left, right }) => times(write(left), write(right))));
  const rest = `${factor(write(sum.rest))}\u00a0⟦${plural(sum.others, "other").replace(" ", "\u00a0")}⟧`;
  return [...terms, ...(sum.others > 0 ? [rest] : [])].join(" + ");
}

export const total = (sum: Sum, write: Write): string =>
  write(sum.total, largest([sum.rest, ...sum.terms.map(({ value }) => value)]));

const PIECES = /(_\{[^}]*\}|\^\{[^}]*\}|⟦[^⟧]*⟧|(?<![\p{L}\d])[a-zA-Zδηβρελḡŝ]\u0302?(?![\p{L}]))/u;

/** Sets `x_{1}` and `e^{z}`, single letters in italics, and an ⟦aside⟧ in small type. */
export function Formula({ children }: { children: string }) {
  return <span {...untranslated}>{typeset(children)}</span>;
}

function typeset(formula: string): ComponentChildren {
  return formula.split(PIECES).map((piece, at) => {
    if (at % 2 === 0) return piece;
    const inner = typeset(piece.slice(2, -1));
    if (piece.startsWith("_")) return <sub key={at}>{inner}</sub>;
    if (piece.startsWith("^")) return <sup key={at}>{inner}</sup>;
    if (piece.startsWith("⟦")) return <small key={at}>({piece.slice(1, -1)})</small>;
    return <var key={at}>{piece}</var>;
  });
}

interface EquationProps {
  name: string;
  formula: string;
  /** The formula again, with this run's numbers. */
  numbers?: string;
  result: string;
}

export function Equation({ name, formula, numbers, result }: EquationProps) {
  const equals = <span class="equals"> = </span>;
  return (
    <div class="equation">
      <span>
        <Formula>{name}</Formula>
      </span>
      {equals}
      <span>
        <Formula>{formula}</Formula>
      </span>
      <span class="equals second"> = </span>
      <span class="with-numbers">
        {numbers && numbers !== result && <Formula>{`${numbers} =\u00a0`}</Formula>}
        <b class="result">{result}</b>
      </span>
    </div>
  );
}
