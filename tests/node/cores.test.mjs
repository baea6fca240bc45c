import assert from "node:assert/strict";
import { test } from "node:test";
import { Cores, init, Trainer } from "spiral-lab";

await init();
const settings = {
  data: { points: 430 },
  hidden: [{ size: 96 }, { size: 96 }],
  dropout: 0.25,
  batch_size: 1000,
};

test("Cores gives the bits of Trainer.step, even when calls overlap", async () => {
  const alone = new Trainer(settings);
  alone.step(40);
  for (const workers of [undefined, 1, 2, 3, 8]) {
    const [cores, split] = [new Cores({ workers }), new Trainer(settings)];
    await Promise.all([cores.step(split, 39), cores.step(split)]);
    await cores.close();
    assert.deepEqual(split.save(), alone.save(), `${workers} workers`);
  }
});

test("Cores gives the bits of Trainer.predict_grid, after the steps asked for before", async () => {
  const alone = new Trainer(settings);
  alone.step(5);
  const view = { x_min: -0.3, x_max: 2, y_min: 0, y_max: 0.5 };
  for (const workers of [undefined, 1, 2, 5]) {
    const [cores, split] = [new Cores({ workers }), new Trainer(settings)];
    void cores.step(split, 5);
    for (const grid of [
      [3, 2],
      [201, 77],
      [150, 99, view],
    ])
      assert.deepEqual(await cores.predict_grid(split, ...grid), alone.predict_grid(...grid));
    await assert.rejects(cores.predict_grid(split, 0, 5), /^Error: width: /);
    await cores.close();
  }
});

test("Cores stops when a run diverges", async () => {
  const trainer = new Trainer({ data: { kind: "hills" }, optimizer: { kind: "sgd" }, learning_rate: 10 });
  await new Cores({ workers: 2 }).step(trainer, 1e6);
  assert.ok(trainer.metrics().diverged);
});

test("Cores names what is wrong with its arguments", async () => {
  assert.throws(
    () => new Cores({ workers: 0 }),
    /^Error: workers: must be a whole number from 1 to 64, not 0/,
  );
  assert.throws(() => new Cores({ threads: 2 }), /^Error: threads: unknown option/);
  await assert.rejects(new Cores().step(new Trainer(), 1.5), /^Error: steps: must be a whole number/);
});
