// Trained networks of every kind, with what the engine says of them, for checking exports against.

import assert from "node:assert/strict";
import { catalog, init, Lab, TableReader, Trainer } from "../../js/node.js";

await init();
const known = catalog();
const values = (choices) => choices.map(({ value }) => value);
const EPOCHS_BEFORE = 15;
/** At full batch, this many steps. */
export const EPOCHS_AFTER = 5;

const SPOTS = Array.from({ length: 40 }, (_, k) => [1.5 * Math.sin(7.1 * k + 1), 1.5 * Math.cos(3.3 * k)]);

/** A case has `rows` as an export takes them, and the same as `inputs` for the trainer. */
function generated(name, settings) {
  const trainer = new Trainer({ hidden: [{ size: 7, activation: "tanh" }], ...settings });
  const columns = trainer.data().train.inputs[0].length;
  const rows = SPOTS.map((spot) => spot.slice(0, columns).map((value) => value * trainer.extent().x_max));
  return { name, trainer, rows, inputs: rows, ...namesOf(trainer) };
}

function schemaOf(trainer) {
  const lab = new Lab();
  lab.open(trainer.save(), "");
  return lab.setup().schema;
}

/** The names that exports must carry. */
function namesOf(trainer) {
  const { sources, target } = schemaOf(trainer);
  const names = (list) => list.map(({ name }) => name);
  const textColumns = names(sources.filter(({ categories }) => categories.length > 0));
  return { columns: names(sources), textColumns, target: target.name, classes: target.classes };
}

const HOSTILE = ['"""; raise SystemExit #', "back\\slash'", "{numbers} é 😀", "=1+1"];
const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;
const pick = (list, k) => list[k % list.length];
const ROWS = Array.from({ length: 90 }, (_, k) => k);

/** Each column gives, for row k, the cell's meaning and then, if that differs, how the file writes it. */
const COLUMNS = {
  [HOSTILE[1]]: (k) => [pick(["red", HOSTILE[0], "blue (.*)"], k)],
  [HOSTILE[2]]: (k) => [Math.round(50_000 + 900 * Math.sin(k))],
  flag: (k) => [k % 7 < 3 ? "yes" : "no"],
  tiny: (k) => [Number((Math.cos(2 * k) / 1000).toFixed(6))],
  [HOSTILE[0]]: (k) => [HOSTILE[Math.floor(2 + 1.9 * Math.sin(k))]],
  price: (k) => [Number((300 + 20 * Math.sin(k) + (k % 3)).toFixed(2))],
  color: (k) =>
    pick(
      [
        ["red"],
        ["red", "Red"],
        ["dark blue"],
        ["red"],
        ["dark blue", " dark  Blue. "],
        ["dark blue"],
        [null, ""],
      ],
      k,
    ),
  age: (k) => (k % 6 === 0 ? [Number.NaN, pick(["", "NA", "?"], k / 6)] : [20 + ((k * 7) % 31)]),
  cost: (k) => [
    1000 * (k - 5) + 0.5,
    `${k < 5 ? "-" : ""}$${Math.abs(1000 * (k - 5) + 0.5).toLocaleString("en-US")}`,
  ],
  mass: (k) => [k + 0.25, k % 5 === 4 ? `${k}，２５ kg` : `${k},25 kg`],
  arrival: (k) => [(k % 24) + 0.5, `${((k + 11) % 12) + 1}:30 ${k % 24 < 12 ? "AM" : "PM"}`],
  unix: (k) => [1_700_000_000 + ((k * 37) % 101)],
  zip: (k) => [pick(["02134", "10001", "00501"], k)],
};

function median(numbers) {
  const [sorted, middle] = [numbers.toSorted((a, b) => a - b), (numbers.length - 1) / 2];
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

function table(name, target, task, columns, separator = ",") {
  const names = [...columns, target];
  const meanings = (k) => columns.map((column) => COLUMNS[column](k)[0]);
  const cells = (k) => names.map((column) => COLUMNS[column](k).at(-1));
  const line = (row) => (separator === "," ? row.map(quoted) : row).join(separator);
  const reader = new TableReader([names, ...ROWS.map(cells)].map(line).join("\n"));
  const plan = { target: columns.length, task, features: [...columns.keys()] };
  const trainer = Trainer.with_table({}, reader.examples(plan, HOSTILE[0]));

  const training = trainer.data().train.inputs;
  const { sources } = schemaOf(trainer);
  const encode = (meaning, at) => {
    const { categories, format } = sources[at];
    if (categories.length === 0) return meaning;
    const place = meaning === null ? format.gap_category : categories.indexOf(meaning);
    assert.ok(place >= 0, `${meaning} is among ${categories}`);
    return categories.map((_, index) => Number(index === place));
  };
  const filled = (value, at) => (Number.isNaN(value) ? median(training.map((row) => row[at])) : value);
  const rows = ROWS.map((k) => cells(k).slice(0, -1));
  return {
    name,
    trainer,
    ...namesOf(trainer),
    rows: separator === "," ? rows : rows.map((row) => row.join(separator).split(",")),
    inputs: ROWS.map((k) => meanings(k).flatMap(encode).map(filled)),
    // ONNX takes numbers as numbers.
    numbers: ROWS.map((k) => meanings(k).filter((meaning) => typeof meaning === "number")),
  };
}

/** Noise, with a brighter stripe whose place tells the class. Neither square nor gray, so that no axes can be mixed up. */
function images(name, settings, shape = [2, 9, 11]) {
  const size = shape[0] * shape[1] * shape[2];
  const set = (first, count) => {
    const labels = Array.from({ length: count }, (_, k) => k % 3);
    const pixel = (_, at) =>
      (Math.abs(Math.sin(first + at) * 1e4) % 150) +
      (at % shape[2] === 3 * labels[Math.floor(at / size)] ? 100 : 0);
    return { pixels: Uint8Array.from({ length: count * size }, pixel), labels };
  };
  const [train, test] = [set(0, 30), set(0.5, 9)];
  const rows = test.labels.map((_, k) => [...test.pixels.subarray(k * size, (k + 1) * size)]);
  const trainer = Trainer.with_images(
    { learning_rate: 0.003, batch_size: null, ...settings },
    { shape, train, test },
  );
  return {
    name,
    trainer,
    rows,
    inputs: rows.map((row) => row.map((pixel) => pixel / 255)),
    ...{ columns: [], textColumns: [], target: "class", classes: ["0", "1", "2"] },
  };
}

const hidden = (activation) => [6, 5].map((size) => ({ size, activation }));
const conv = (size, kernel, more) => ({ kind: "conv", size, kernel, activation: "tanh", ...more });
const [MAX, AVERAGE] = ["max_pool", "average_pool"].map((kind) => ({ kind, kernel: 2 }));
const hiddenActivations = values(known.activations).filter((activation) => activation !== "softmax");

export const cases = [
  ...hiddenActivations.map((activation) => generated(activation, { hidden: hidden(activation) })),
  ...Object.entries(known.output_activations).flatMap(([loss, activations]) =>
    activations.flatMap((activation) =>
      [2, 3].map((classes) =>
        generated(`${loss}, ${activation}, ${classes} classes`, {
          loss,
          output: { activation },
          data: { classes },
        }),
      ),
    ),
  ),
  ...values(known.optimizers).flatMap((kind) => [
    generated(kind, { optimizer: { kind }, l2: 0.01, decay: 0.05 }),
    generated(`${kind} at a steady rate`, {
      optimizer: { kind, rho: 0.8, beta1: 0.8, weight_decay: 0.3 },
      learning_rate: 0.05,
    }),
    { ...generated(`${kind} from step 0`, { optimizer: { kind }, learning_rate: 0.05 }), epochsBefore: 0 },
  ]),
  ...values(known.bias_rules).map((bias) => generated(`${bias} biases`, { bias })),
  ...values(known.features).map((feature) => generated(`only ${feature}`, { features: [feature] })),
  generated("every feature", { features: values(known.features).reverse(), data: { kind: "xor" } }),
  generated("no hidden layer", { hidden: [] }),
  generated("neurons off", { hidden: [{ size: 6, activation: "sigmoid", off: [0, 4] }], l2: 0.01 }),
  generated("a whole layer off", {
    hidden: [{ size: 4 }, { size: 2, activation: "sigmoid", off: [0, 1] }],
    data: { kind: "hills" },
  }),
  generated("a frozen layer", { hidden: [{ size: 6, frozen: true }, { size: 4 }] }),
  generated("L1", { l1: 0.02, optimizer: { kind: "sgd" }, learning_rate: 1 }),
  generated("mini-batches in order", { batch_size: 64, shuffle: false }),
  generated("dropout and shuffling", { dropout: 0.3, batch_size: 50 }),
  generated("validation points", { data: { validation_share: 0.2 } }),
  generated("a curve", { data: { kind: "sine" } }),
  generated("a surface", { data: { kind: "hills" }, output: { activation: "tanh" } }),
  table("a table of classes", HOSTILE[0], "class", [HOSTILE[1], HOSTILE[2], "flag", "tiny"]),
  table("a table with a number to predict", "price", "number", [HOSTILE[2], HOSTILE[1], "tiny"]),
  table("a table of numbers", "flag", "class", [HOSTILE[2], "tiny"]),
  table("a table of text", "price", "number", [HOSTILE[1], "flag"]),
  ...Object.keys(known.output_activations).flatMap((loss) =>
    ["flag", HOSTILE[0]].map((target) => {
      const each = table(`class weights, ${loss}, ${target}`, target, "class", ["tiny", "price"]);
      each.trainer.configure({ class_weights: "balanced", loss });
      return each;
    }),
  ),
  table("gaps and spellings", "flag", "class", ["age", "color", "zip"]),
  table("a space after each comma", "flag", "class", ["tiny", "color", "age"], ", "),
  table("units and times", "price", "number", ["cost", "mass", "arrival", "unix"]),
  images("images, dense", { hidden: [{ size: 5 }] }),
  images(
    "lenet",
    { hidden: [conv(4, 3, { activation: "relu" }), MAX, conv(3, 2), MAX], l2: 0.01 },
    [1, 13, 14],
  ),
  images("stride and padding", {
    hidden: [conv(3, 3, { padding: 1 }), conv(2, 4, { stride: 2, padding: 2 }), AVERAGE, { size: 4 }],
  }),
  images("a pool first", {
    hidden: [{ ...AVERAGE, kernel: 3 }, conv(3, 1)],
    optimizer: { kind: "momentum" },
    learning_rate: 0.1,
  }),
  images("a convolution after a dense layer", { hidden: [{ size: 4 }, conv(3, 2, { padding: 1 })] }),
  images("filters off", { hidden: [conv(3, 3, { off: [1] }), MAX, conv(4, 2, { off: [0, 3] })] }),
  images("images with dropout and shifts", { hidden: [conv(3, 3), MAX], dropout: 0.2, data: { shift: 2 } }),
  ...hiddenActivations.map((activation) =>
    images(`${activation} filters`, { hidden: [conv(2, 3, { activation })] }),
  ),
].map(trained);

/** Adds the saved file, and the engine's predictions before and after further training. */
function trained({ epochsBefore = EPOCHS_BEFORE, ...each }) {
  const { trainer, inputs } = each;
  const settings = trainer.settings();
  const stepsPerEpoch = Math.ceil(trainer.metrics().train.points / (settings.batch_size ?? 1e9));
  trainer.step(epochsBefore * stepsPerEpoch);
  const { loss, accuracy, r2 } = trainer.metrics().test;
  const before = { saved: trainer.save(), before: trainer.predict(inputs), scores: [loss, accuracy ?? r2] };
  trainer.step(EPOCHS_AFTER * stepsPerEpoch);
  const isRandom = settings.dropout > 0 || settings.data.shift > 0 || (settings.shuffle && stepsPerEpoch > 1);
  return { ...each, ...before, after: trainer.predict(inputs), settings, isRandom };
}

/** The largest difference, as a share of 1 + |value|. */
export function gap(actual, expected) {
  const [got, wanted] = [actual.flat(), expected.flat()];
  assert.equal(got.length, wanted.length);
  return Math.max(...wanted.map((value, at) => Math.abs(got[at] - value) / (1 + Math.abs(value))));
}

export function assertClose(what, actual, expected) {
  assert.ok(gap(actual, expected) <= 1e-4, `${what} is off by ${gap(actual, expected)}`);
}
