// One step of gradient descent, with every number on show. The network is Matt Mazur's worked example.

import { init, Network } from "spiral-lab";

await init();
const layer = (bias, ...weights) => ({ weights, biases: bias, activation: "sigmoid", bias: "frozen" });
const network = new Network({
  layers: [layer(0.35, [0.15, 0.25], [0.2, 0.3]), layer(0.6, [0.4, 0.5], [0.45, 0.55])],
});
const inputs = [0.05, 0.1];
const targets = [0.01, 0.99];
const show = (name, value) => console.log(`${name}: ${JSON.stringify(value)}`);

show("Outputs", network.predict(inputs));
show("Hidden layer", network.trace()[0]);
show("Target minus output", network.error(inputs, targets));
show("Loss", network.loss(inputs, targets));
show("Gradients", network.gradients(inputs, targets).layers);

network.train(inputs, targets, { learning_rate: 0.5 });
show("New weights, with the biases as last row", network.matrices());
show("New loss", network.loss(inputs, targets));
