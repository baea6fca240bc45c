// ConvNetJS 0.3 lacks most options. It runs its cheapest in their place: ReLU, or AdaGrad for Adam.

import convnetjs from "convnetjs";
import { KERNEL, MOMENTUM, SIDE } from "../lib/workloads.mjs";
import { cycle } from "./data.js";

export function create(workload, batches) {
  const { inputs, hidden, classes, optimizer, dropout } = workload;
  const activation = ["sigmoid", "tanh"].includes(workload.activation) ? workload.activation : "relu";
  const side = workload.filters.length > 0 ? SIDE : 1;
  const net = new convnetjs.Net();
  net.makeLayers([
    { type: "input", out_sx: side, out_sy: side, out_depth: inputs / side ** 2 },
    ...workload.filters.flatMap((filters) => [
      { type: "conv", sx: KERNEL, filters, activation },
      { type: "pool", sx: 2, stride: 2 },
    ]),
    ...hidden.map((size) => ({
      type: "fc",
      num_neurons: size,
      ...(workload.activation !== "linear" && { activation }),
      ...(dropout > 0 && { drop_prob: dropout }),
    })),
    { type: "softmax", num_classes: classes },
  ]);
  const trainer = new convnetjs.Trainer(net, {
    method: ["sgd", "momentum"].includes(optimizer) ? "sgd" : "adagrad",
    momentum: optimizer === "momentum" ? MOMENTUM : 0,
    learning_rate: workload.rate,
    batch_size: workload.batch,
  });
  const volumes = (rows) =>
    rows.map((row) =>
      Object.assign(new convnetjs.Vol(row), { sx: side, sy: side, depth: inputs / side ** 2 }),
    );
  const nextBatch = cycle(batches.map(({ inputs, labels }) => ({ inputs: volumes(inputs), labels })));

  return {
    train(steps) {
      for (let step = 0; step < steps; step++) {
        const { inputs, labels } = nextBatch();
        for (let i = 0; i < inputs.length; i++) trainer.train(inputs[i], labels[i]);
      }
    },
    predictor(rows) {
      const points = volumes(rows);
      return () => {
        const outputs = new Float32Array(points.length * classes);
        for (let i = 0; i < points.length; i++) outputs.set(net.forward(points[i]).w, i * classes);
        return outputs;
      };
    },
  };
}
