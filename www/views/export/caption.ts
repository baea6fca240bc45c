// The settings and scores of a run, in words.

import type { Choice, Metrics, Score } from "../../../pkg/lean/spiral_lab.js";
import { fixed, percent, plural, short, whole } from "../../format.ts";
import { plane } from "../../state/display.ts";
import { hasImages } from "../../state/images.ts";
import { threshold } from "../../state/scoring.ts";
import { known, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { tableCredit } from "../own-data/credit.ts";
import { categoryIn, heldSpans } from "../own-data/spans.ts";

const MOST_HELD = 12;

const sentence = (...parts: (string | false | null)[]) => `${parts.filter(Boolean).join(", ")}.`;

function labelOf<T>(choices: Choice<T>[], value: T): string {
  return choices.find((choice) => choice.value === value)?.label ?? "";
}

function score(name: string, { points, loss, accuracy, r2 }: Score): string {
  if (points === 0) return "";
  return sentence(
    `${name}: loss ${fixed(loss)}`,
    accuracy !== null && `accuracy ${percent(accuracy)}`,
    r2 !== null && `R² ${fixed(r2)}`,
  );
}

export function scoresText({ train, validation, test, step, epoch }: Metrics): string[] {
  const scores = [
    score("Training", train),
    score("Validation", validation),
    shows("test_scores") ? score("Test", test) : "",
  ];
  return [`After ${plural(step, "step")} (${plural(epoch, "epoch")})`, scores.join(" ")];
}

function dataText(): string {
  const { settings, schema, train_points, validation_points, test_points } = setup.value;
  const validation = validation_points > 0 ? `, ${whole(validation_points)} validation` : "";
  const { kind, noise, wrong_labels } = settings.data;
  const isGenerated = kind !== "drawn" && kind !== "table" && kind !== "images";
  return sentence(
    `Data: ${whole(train_points)} training${validation} and ${whole(test_points)} test ${kind === "images" ? "images" : "points"}`,
    settings.data.shift > 0 && `random shifts of up to ${plural(settings.data.shift, "pixel")}`,
    kind === "table" && `predicting “${schema.target.name}”`,
    isGenerated && `noise ${short(noise ?? known.value.data_traits[kind].noise)}`,
    isGenerated && wrong_labels > 0 && `${percent(wrong_labels, 0)} wrong labels`,
    `seed ${settings.data.playground_seed ?? settings.seed}`,
  );
}

function networkText(): string {
  const { settings, inputs, task, parameters, images } = setup.value;
  const { activations, losses } = known.value;
  const layers = settings.hidden.map(({ kind, kernel, size, activation, off, frozen }) =>
    kind?.endsWith("pool")
      ? `${kind.replace("_", " ")} ${kernel ?? 2} × ${kernel ?? 2}`
      : `${size} ${kind === "conv" ? `filters of ${kernel ?? 3} × ${kernel ?? 3}, ` : ""}${labelOf(activations, activation)}${off.length > 0 ? ` (${off.length} off)` : ""}${frozen ? " (frozen)" : ""}`,
  );
  const pixels = images && `${images.shape.slice(images.shape[0] === 1 ? 1 : 0).join(" × ")} pixels`;
  const first = settings.data.kind === "table" ? plural(inputs.length, "input") : inputs.join(", ");
  const chain = [pixels ?? first, ...layers, `${task.outputs} ${labelOf(activations, task.activation)}`].join(
    " → ",
  );
  return sentence(
    `Network: ${chain}`,
    plural(parameters, "parameter"),
    labelOf(losses, task.loss).toLowerCase(),
  );
}

function trainingText(): string {
  const { settings, batch_size, train_points } = setup.value;
  const { optimizer, learning_rate, decay, l1, l2, dropout, weights_seed } = settings;
  return sentence(
    `Optimizer: ${labelOf(known.value.optimizers, optimizer.kind)}`,
    `learning rate ${short(learning_rate)}`,
    batch_size < train_points ? `batches of ${whole(batch_size)}` : "full batch",
    decay > 0 && `decay ${short(decay)}`,
    l1 > 0 && `L1 ${short(l1)}`,
    l2 > 0 && `L2 ${short(l2)}`,
    dropout > 0 && `dropout ${percent(dropout, 0)}`,
    weights_seed !== null && `weights seed ${weights_seed}`,
  );
}

function heldText(): string {
  const { x, y, held } = plane.value;
  const others = heldSpans([x, y]);
  if (others.length === 0) return "";
  const values = others
    .slice(0, MOST_HELD)
    .map(
      (span) =>
        `${span.name}\u00a0=\u00a0${span.categories[categoryIn(held, span)] ?? short(held[span.start])}`,
    );
  const more = others.length > MOST_HELD && `and ${whole(others.length - MOST_HELD)} more`;
  return `The shading is a slice at ${sentence(...values, more)} Each dot has values of its own, so it can be right and still lie on another color.`;
}

function thresholdText(): string {
  if (threshold.value === null || hasImages.value) return "";
  return `The picture uses a threshold of ${percent(threshold.value, 0)}, and the accuracies 50%.`;
}

export function settingsText(): string[] {
  const credit = tableCredit() ? `Source: ${tableCredit()}` : "";
  return [dataText(), credit, networkText(), trainingText(), heldText(), thresholdText()].filter(Boolean);
}
