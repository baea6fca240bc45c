// A workload describes a training job in terms that every library can follow. The number of rows is
// always a multiple of the batch size, so that every step is the same amount of work.

export const PLAIN = { inputs: 2, activation: "relu", optimizer: "adam", rate: 0.001, dropout: 0 };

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

export const layerSizes = ({ inputs, hidden, classes }) => [inputs, ...hidden, classes];

/** Each layer's `[inputs, neurons]`. */
export function weightShapes(workload) {
  const sizes = layerSizes(workload);
  return sizes.slice(1).map((neurons, layer) => [sizes[layer], neurons]);
}

export function describe(workload) {
  const { activation, optimizer, batch, dropout } = workload;
  const parts = [layerSizes(workload).join("-"), activation, optimizer, `batch ${batch}`];
  return [...parts, ...(dropout > 0 ? [`dropout ${dropout}`] : [])].join(", ");
}

/** The workload as Spiral Lab's settings. */
export function settingsOf({ hidden, activation, dropout, classes, rows, batch, optimizer, rate, changes }) {
  return {
    seed: 0,
    data: { kind: "spiral", points: rows / classes, classes },
    hidden: hidden.map((size) => ({ size, activation })),
    optimizer: optimizer === "momentum" ? { kind: "sgd", momentum: MOMENTUM } : { kind: optimizer },
    learning_rate: rate,
    batch_size: batch,
    ...(dropout > 0 && { dropout }),
    ...changes,
  };
}
