import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { from_playground_link, init, read_link, Trainer, write_link } from "spiral-lab";

await init();

const published = new URL("../../../shared/reference/playground-links.json", import.meta.url);

test("published links give Playground's losses", { skip: !existsSync(published) }, () => {
  for (const { id, link, loss, train_count, settings } of JSON.parse(readFileSync(published)).links) {
    const trainer = new Trainer(from_playground_link(link));
    const trainsAlike = settings.regularization !== "L1" && train_count % settings.batchSize === 0;
    for (const expected of trainsAlike ? loss : loss.slice(0, 1)) {
      trainer.step(((expected.epoch - trainer.metrics().epoch) * train_count) / settings.batchSize);
      for (const side of ["train", "test"]) {
        const gap = Math.abs(trainer.metrics()[side].loss - expected[side]);
        assert.ok(gap < (expected.epoch === 0 ? 1e-5 : 1e-3), `${id}, epoch ${expected.epoch}: ${gap}`);
      }
    }
  }
});

test("a short link gives Playground's first loss", () => {
  const { train } = new Trainer(from_playground_link("#dataset=spiral&seed=0.69305")).metrics();
  assert.ok(Math.abs(train.loss - 0.5140388043300682) < 1e-5);
});

test("what is no link throws an Error that says why", () => {
  assert.throws(() => from_playground_link("hello"), /not a link/);
  assert.throws(() => from_playground_link(undefined), /must be text/);
  assert.throws(() => from_playground_link("#networkShape=9999"), /networkShape/);
});

test("a link brings a trained network back", () => {
  const trainer = new Trainer({ hidden: [{ size: 4 }] });
  trainer.step(30);
  const { fragment } = write_link(trainer.settings(), { instructions: "Look." }, trainer.save());
  const { saved, page } = read_link(`https://example.org/${fragment}`);
  assert.deepEqual(Trainer.load(saved).layers(), trainer.layers());
  assert.equal(page.instructions, "Look.");
});
