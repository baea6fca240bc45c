// A workload describes a training job in terms that every library can follow. The number of rows is
// always a multiple of the batch size, so that every step is the same amount of work.

export const PLAIN = {
  inputs: 2,
  activation: "relu",
  optimizer: "adam",
  rate: 0.001,
  dropout: 0,
  filters: [],
};

export const WORKLOADS = {
  tiny: {
    ...PLAIN,
    hidden: [8, 8],
    classes: 2,
    rows: 200,
    batch: 10,
    activation: "tanh",
    optimizer: "sgd",
    rate: 0.03,
  },
  book: { ...PLAIN, hidden: [64], classes: 3, rows: 300, batch: 300 },
  medium: { ...PLAIN, hidden: [64, 64], classes: 3, rows: 960, batch: 32 },
  large: { ...PLAIN, hidden: [256, 256, 256], classes: 5, rows: 1280, batch: 256 },
};

/** One channel of 28 × 28. Each of `filters` is a convolution of 5 × 5 followed by a max pool of 2 × 2. */
export const SIDE = 28;
export const KERNEL = 5;
const IMAGES = { ...PLAIN, inputs: SIDE * SIDE, isImage: true, classes: 10, rows: 1280 };

export const IMAGE_WORKLOADS = {
  nielsen: { ...IMAGES, hidden: [30], batch: 10, activation: "sigmoid", optimizer: "sgd", rate: 0.03 },
  clothes: { ...IMAGES, hidden: [128, 128], batch: 128 },
  lenet: { ...IMAGES, filters: [8, 16], hidden: [], batch: 32 },
};

export const ACTIVATIONS = [
  "relu",
  "linear",
  "sigmoid",
  "tanh",
  "leaky_relu",
  "elu",
  "gelu",
  "silu",
  "softplus",
  "sine",
];
export const OPTIMIZERS = ["adam", "sgd", "momentum", "adagrad", "rmsprop", "adamw"];
export const MOMENTUM = 0.9;

/** The inputs of the first dense layer, then the neurons of each. */
export function layerSizes({ inputs, filters, hidden, classes }) {
  const side = filters.reduce((side) => (side - KERNEL + 1) / 2, SIDE);
  return [filters.length > 0 ? filters.at(-1) * side * side : inputs, ...hidden, classes];
}

/** Each convolution's `[channels, filters]`. */
export const filterShapes = ({ filters }) => filters.map((count, layer) => [filters[layer - 1] ?? 1, count]);

/** Each dense layer's `[inputs, neurons]`. */
export function weightShapes(workload) {
  const sizes = layerSizes(workload);
  return sizes.slice(1).map((neurons, layer) => [sizes[layer], neurons]);
}

export function describe(workload) {
  const { activation, optimizer, batch, dropout } = workload;
  const convolutions = workload.filters.map((count) => `conv ${count}, pool`);
  const parts = [...convolutions, layerSizes(workload).join("-"), activation, optimizer, `batch ${batch}`];
  return [...parts, ...(dropout > 0 ? [`dropout ${dropout}`] : [])].join(", ");
}

/** The workload as Spiral Lab's settings. */
export function settingsOf(workload) {
  const { filters, hidden, activation, dropout, classes, rows, batch, optimizer, rate, changes } = workload;
  const convolution = (size) => [{ kind: "conv", size, kernel: KERNEL, activation }, { kind: "max_pool" }];
  return {
    seed: 0,
    data: workload.isImage ? {} : { kind: "spiral", points: rows / classes, classes },
    hidden: [...filters.flatMap(convolution), ...hidden.map((size) => ({ size, activation }))],
    optimizer: optimizer === "momentum" ? { kind: "sgd", momentum: MOMENTUM } : { kind: optimizer },
    learning_rate: rate,
    batch_size: batch,
    ...(dropout > 0 && { dropout }),
    ...changes,
  };
}
