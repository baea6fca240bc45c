// From choosing a class's hand-ins to the finished table, in the real page.

import { init, record_run, Trainer, write_hand_in } from "../../js/node.js";
import { Lab } from "../../tests/e2e/support/lab-page.mjs";
import { figure, table } from "../lib/markdown.mjs";

const STUDENTS = 60;
const LIMIT_SECONDS = 5;
const EXERCISE = {
  id: "benchmark",
  title: "The spiral",
  parts: [1, 2, 3].map((id) => ({
    id,
    intro: "Train a network, and say what you saw.",
    questions: [{ id: 10 + id, kind: "text", question: "What did you see?" }],
    goal: { atLeast: { test: 0.6 + id / 10 } },
  })),
};

/** Every run has weights of its own. */
function handIn(student, size, start) {
  const run = (part) => {
    const trainer = new Trainer({ hidden: [{ size }, { size }], weights_seed: 3 * student + part });
    trainer.step(200);
    return [part, record_run(trainer.save(), start)];
  };
  const work = {
    name: `Student ${student}`,
    answers: { 11: "A spiral." },
    runs: Object.fromEntries([1, 2, 3].map(run)),
  };
  const buffer = Buffer.from(write_hand_in(work, EXERCISE, start));
  return { name: `${student}.hand-in.json`, mimeType: "application/json", buffer };
}

export default async function marking(session) {
  await init();
  const [{ url }, start] = [await session.site(), new Trainer({}).save()];
  const rows = [];
  for (const size of [16, 64]) {
    const files = Array.from({ length: STUDENTS }, (_, student) => handIn(student, size, start));
    const lab = new Lab(await session.browser.newPage());
    await lab.open(url);
    await lab.button("Open").click();
    const picker = lab.page.getByRole("dialog").locator("input[type=file]");
    await picker.waitFor({ state: "attached" });
    const began = performance.now();
    await picker.setInputFiles(files);
    await lab.page
      .locator(".marks canvas[width]")
      .nth(3 * STUDENTS - 1)
      .waitFor();
    const seconds = (performance.now() - began) / 1000;
    await lab.page.close();
    const verdict = seconds < LIMIT_SECONDS ? "yes" : "**no**";
    rows.push([`2 × ${size}`, figure(files[0].buffer.length / 1000), figure(seconds), verdict]);
  }
  return table([`${STUDENTS} hand-ins of 3 runs`, "kB a file", "Seconds", `Under ${LIMIT_SECONDS} s`], rows);
}
