// ConvNetJS 0.3 lacks most options. It runs its cheapest in their place: ReLU, or AdaGrad for Adam.

import convnetjs from "convnetjs";
import { MOMENTUM } from "../lib/workloads.mjs";
import { cycle } from "./data.js";

export function create(workload, batches) {
  const { inputs, hidden, classes, optimizer, dropout } = workload;
  const activation = ["sigmoid", "tanh"].includes(workload.activation) ? workload.activation : "relu";
  const net = new convnetjs.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: inputs },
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
  const volumes = (rows) => rows.map((row) => new convnetjs.Vol(row));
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
