// The notebooks, run by real PyTorch and Keras, against the engine that the page uses.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { export_keras, export_pytorch, Trainer } from "../../js/node.js";
import { ensureFrameworks } from "../../scripts/lib/python.mjs";
import { assertClose, cases, EPOCHS_AFTER, gap } from "../node/export-cases.mjs";

const python = ensureFrameworks();
const folder = mkdtempSync(join(tmpdir(), "spiral-notebooks-"));
after(() => rmSync(folder, { recursive: true }));

/** `hasOtherRule` is true of the settings for which docs/exports.md says that the framework trains otherwise. */
const FRAMEWORKS = {
  PyTorch: {
    write: export_pytorch,
    hasOtherRule: ({ l1, optimizer, decay }) => l1 > 0 || (optimizer.kind === "momentum" && decay > 0),
  },
  Keras: { write: export_keras, hasOtherRule: ({ l1, bias }) => l1 > 0 || bias === "shared" },
};

for (const [framework, { write, hasOtherRule }] of Object.entries(FRAMEWORKS)) {
  const jobs = cases.map(({ saved, rows }, index) => {
    const path = join(folder, `${framework}${index}.ipynb`);
    writeFileSync(path, write(saved));
    return { path, rows, epochs: EPOCHS_AFTER, in_jupyter: false };
  });
  const whole = cases.findIndex(({ name }) => name === "sgd");
  const input = JSON.stringify([...jobs, { ...jobs[whole], in_jupyter: true }]);
  const runner = fileURLToPath(new URL("run_notebooks.py", import.meta.url));
  const results = JSON.parse(execFileSync(python, [runner], { input, maxBuffer: 1e8 }));

  for (const [index, each] of cases.entries()) {
    test(`${framework} agrees with the engine: ${each.name}`, () => {
      const { error, predicted, scores, trained } = results[index];
      assert.equal(error, undefined);
      assertClose("The prediction", predicted, each.before);
      assertClose("The score", scores, each.scores);
      assert.ok(gap(trained, each.before) > 2e-4, "further training changes the predictions");
      if (!each.isRandom && !hasOtherRule(each.settings))
        assertClose("Further training", trained, each.after);
    });
  }

  test(`in Jupyter, the ${framework} notebook trains 500 steps to the engine's loss`, () => {
    const { error, printed } = results.at(-1);
    assert.equal(error, undefined);
    const trainer = Trainer.load(cases[whole].saved);
    trainer.step(500);
    const loss = Number([...printed.matchAll(/train +loss (\S+)/g)].at(-1)[1]);
    assertClose("The loss", [loss], [trainer.metrics().train.loss]);
  });
}
