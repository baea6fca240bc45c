// Learns the spiral and draws the decision boundary in the terminal.

import { init, Trainer } from "spiral-lab";

await init();
const trainer = new Trainer({ data: { kind: "spiral", classes: 3 } });
trainer.step(1500);

const [width, height, marks] = [64, 28, ".o#"];
const grid = trainer.predict_grid(width, height);
const markAt = (cell) => {
  const outputs = grid.subarray(3 * cell, 3 * cell + 3);
  return marks[outputs.indexOf(Math.max(...outputs))];
};
for (let row = 0; row < height; row++) {
  console.log(Array.from({ length: width }, (_, column) => markAt(row * width + column)).join(""));
}
const { train, test } = trainer.metrics();
console.log(`Accuracy: ${train.accuracy.toFixed(2)} in training, ${test.accuracy.toFixed(2)} on test points`);
