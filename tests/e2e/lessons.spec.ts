// Plays every lesson to its goal as a learner would, and checks what each page claims.

import { LESSONS } from "../../www/lessons/index.ts";
import { TRAINING } from "./lesson-plays/training.ts";
import { WORKED_STEPS } from "./lesson-plays/worked-steps.ts";
import { expect, test } from "./support/lab.ts";
import { expectOutcome, mazur, nnfs, numbersIn, outcome, worked } from "./support/lessons.ts";

const PLAYS = { ...TRAINING, ...WORKED_STEPS };

for (const [number, { slug, title }] of LESSONS.entries()) {
  test(`lesson ${number + 1}: ${title}`, async ({ lab, page }) => {
    const { pages } = await import(`../../www/lessons/content/${slug}.ts`);
    expect(PLAYS[slug]).toHaveLength(pages.length);
    await page.goto(`./#lesson=${slug}`);
    const panel = page.getByRole("region", { name: "Lesson", exact: true });
    for (const [at, { prediction, scene }] of pages.entries()) {
      await expect(panel).toContainText(`Lesson ${number + 1} of ${LESSONS.length} · part ${at + 1}`);
      if (prediction) await panel.getByRole("button", { name: prediction.answer, exact: true }).click();
      if (scene.homework) await expect(worked(lab)).toContainText(/\d/);
      else await expect(lab.readout("Steps done")).toHaveText("0");
      await expect(outcome(lab)).toBeEmpty();
      await PLAYS[slug][at](lab);
      await expectOutcome(lab, prediction ? "You predicted it" : "Goal reached");
      expect(await panel.innerText()).not.toMatch(/NaN|undefined|[{}*]/);
      await panel.getByRole("button", { name: /^(Continue|Next lesson|Finish)$/ }).click();
    }
    const next = LESSONS[number + 1];
    await expect(page).toHaveURL((url) => url.hash === (next ? `#lesson=${next.slug}` : ""));
  });
}

test("the figures that introduce a worked example are the published ones", async () => {
  const sources = { layer: nnfs.forward.cases[0], backpropagation: mazur };
  for (const [slug, source] of Object.entries(sources)) {
    const published = numbersIn(JSON.stringify(source).replaceAll("-", "−"));
    const { pages } = await import(`../../www/lessons/content/${slug}.ts`);
    const quoted = numbersIn(pages.map(({ intro, hint = "" }) => `${intro} ${hint}`).join(" "));
    expect(quoted.length).toBeGreaterThan(4);
    expect(quoted.filter((figure) => !published.some((value) => Math.abs(value - figure) < 5e-7))).toEqual(
      [],
    );
  }
});
