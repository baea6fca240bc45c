// From a teacher's exercise to the marks.

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import type { Browser, Page } from "@playwright/test";
import { init, write_link } from "spiral-lab";
import { delayWorkers } from "./support/delays.mjs";
import { doExercise, MARKUP, openTeachersForm, writeThreeParts } from "./support/homework.ts";
import { expect, Lab, test } from "./support/lab.ts";
import { savedTrainer } from "./support/saved.ts";
import { downloaded, expectSteps, sharedLink, trainOnTable } from "./support/sharing.ts";
import { storedRecords } from "./support/storage.ts";

const expectAccessible = async (page: Page, part: string) =>
  expect((await new AxeBuilder({ page }).include(part).analyze()).violations).toEqual([]);
const row = (lab: Lab, name: string) => lab.page.getByRole("row").filter({ has: lab.button(name) });

const untilStorageHas = (lab: Lab, text: string) =>
  expect
    .poll(async () => JSON.stringify(await storedRecords(lab.page, "experiments")))
    .toContain(`"${text}"`);

async function anotherBrowser(browser: Browser, baseURL: string) {
  const context = await browser.newContext({ baseURL, viewport: { width: 1366, height: 768 } });
  await delayWorkers(context);
  return context;
}

async function chooseFiles(lab: Lab, paths: string[]) {
  await lab.page.getByRole("dialog").locator("input[type=file]").setInputFiles(paths);
}

test("a three-part exercise is made, done in three ways, and marked", async ({
  lab,
  page,
  browser,
  baseURL,
}, info) => {
  test.slow();
  const path = (name: string) => info.outputPath(name);
  await lab.open();
  await lab.button("Moons").click();
  await lab.type("Learning rate", 0.05);
  await lab.slider("Speed").press("PageUp");
  await openTeachersForm(lab);
  await writeThreeParts(lab);
  await expectAccessible(page, "dialog");
  const [link, embed] = [await sharedLink(lab), await lab.field("Embed code").inputValue()];
  expect(link.length).toBeLessThan(2024);
  await downloaded(lab, "Download offline file", path("lab.html"));
  await downloaded(lab, "Download teacher’s file", path("teacher"));
  const packedPage = /data-page="([^"]*)"/.exec(readFileSync(path("lab.html"), "utf8"))[1];
  expect(packedPage).toContain("Can a line");
  expect(packedPage).not.toContain("answer");
  await lab.button("Close").click();

  // The students have another browser than the teacher.
  const school = await anotherBrowser(browser, baseURL);
  const student = new Lab(await school.newPage());
  await student.open(link);
  await doExercise(student, "Ann");
  await expectAccessible(student.page, ".guide");
  await student.button("Start over").click();
  await expectSteps(student, 0);
  await expect(student.page.getByText("Everything is done.")).toBeVisible();
  expect(await downloaded(student, "Hand in", path("ann.json"))).toBe("Ann-Two-moons.hand-in.json");

  const course = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(embed));
  await once(course.listen(0, "127.0.0.1").unref(), "listening");
  await student.page.goto(`http://localhost:${course.address().port}/`);
  const framed = new Lab(student.page.frameLocator("iframe"));
  await doExercise(framed, "Ben", { choice: "Yes" });
  const [file] = await Promise.all([student.page.waitForEvent("download"), framed.button("Hand in").click()]);
  await file.saveAs(path("ben.json"));

  await school.setOffline(true);
  await student.page.goto(pathToFileURL(path("lab.html")).href);
  await doExercise(student, "Cy", { trains: false });
  await untilStorageHas(student, "Cy");
  const again = new Lab(await school.newPage());
  await again.page.goto(student.page.url());
  await again.button("Continue your last experiment").click();
  await expect(again.field("Your name")).toHaveValue("Cy");
  await downloaded(again, "Hand in", path("cy.json"));
  const edited = JSON.parse(readFileSync(path("cy.json"), "utf8"));
  const [run] = Object.values(edited.work.runs) as { scores: { test: number } }[];
  const trueScore = `${(100 * run.scores.test).toFixed(1)}% test accuracy`;
  Object.assign(run.scores, { test: 0.999, parameters: 10 });
  writeFileSync(path("cy.json"), JSON.stringify(edited));
  writeFileSync(path("cut.json"), JSON.stringify(edited).slice(0, 200));

  const handIns = ["ann.json", "ben.json", "cy.json", "cut.json", "ann.json"].map(path);
  await lab.button("Open").click();
  await chooseFiles(lab, handIns);
  await expect(page.getByRole("dialog").getByRole("status")).toContainText(
    "3 hand-ins marked for “Two moons”. 2 files could not",
  );
  await expect(page.locator(".marks tbody td:first-of-type")).toHaveText([
    /damaged/,
    /duplicate of ann/,
    "3",
    "2",
    "2",
  ]);
  await expect(row(lab, "Cy")).toContainText(`${trueScore}354 parameters`);
  await expect(row(lab, "Ben")).toContainText(MARKUP);
  await expectAccessible(page, "dialog");
  await downloaded(lab, "Export CSV", path("marks.csv"));
  expect(readFileSync(path("marks.csv"), "utf8")).toMatch(/"Ben","ben.json",2,"","Yes",0,"2,0",1,"'=1\+1/);
  const score = /[\d.]+%/.exec(await row(lab, "Ben").innerText())[0];
  await lab.button("Ben").click();
  await expect(lab.field("Hidden size")).toHaveValue("5");
  await expect(lab.readout("Test accuracy")).toHaveText(score);
  await lab.button("Back to the marks").click();
  await expect(row(lab, "Ben")).toBeVisible();

  // Another browser knows the right answers only from the teacher's file.
  await school.setOffline(false);
  await again.open();
  await again.button("Open").click();
  await chooseFiles(again, [path("ben.json")]);
  await expect(again.page.getByText("does not know the right answers")).toBeVisible();
  await expect(again.page.getByRole("img", { name: "Met", exact: true })).toBeVisible();
  await chooseFiles(again, [path("teacher")]);
  await expect(again.page.getByRole("img", { name: "Wrong" })).toBeVisible();
  await chooseFiles(again, ["ann.json", "ben.json"].map(path));
  await expect(again.page.locator(".marks tbody td:first-of-type")).toHaveText([
    /duplicate of ben/,
    "3",
    "2",
  ]);
  await school.close();
  course.close();
});

test("an exercise that hides Share is revised from its link, right answers included", async ({
  lab,
  context,
}) => {
  await lab.open();
  await openTeachersForm(lab);
  await writeThreeParts(lab);
  await lab.button("Remove part").first().click();
  await lab.button("Undo the removal").click();
  await lab.page.getByRole("radio", { name: "Only Play" }).check();
  const link = await sharedLink(lab);
  await untilStorageHas(lab, "files");

  const later = new Lab(await context.newPage());
  await later.open();
  await openTeachersForm(later);
  await later.page.getByText("Revise an earlier exercise").click();
  await later.field("Its link").fill(link);
  await later.button("Revise").click();
  await expect(later.page.getByRole("combobox", { name: "Right answer" })).toHaveValue("No");
  await expect(later.page.getByRole("radio", { name: "Only Play" })).toBeChecked();
  await expect(later.field("Link")).toHaveValue(link);
});

test("an exercise on the teacher's table has no link, and is done through Open with a column left out", async ({
  lab,
  page,
  browser,
  baseURL,
}, info) => {
  const path = (name: string) => info.outputPath(name);
  await lab.open();
  await trainOnTable(lab);
  await openTeachersForm(lab);
  await expect(page.getByRole("dialog")).toContainText("A link never holds your own data.");
  await expect(lab.field("Link").or(lab.field("Embed code"))).toHaveCount(0);
  for (const name of ["Add a part", "Add a goal"]) await lab.button(name).click();
  await lab.type("Test accuracy at least", 0);
  await expect(page.getByRole("dialog")).toContainText("the goal of part 1 is met already");
  // The network has 354 parameters with both columns.
  await lab.type("Parameters at most", 340);
  await expect(page.getByRole("dialog")).not.toContainText("is met already");
  await downloaded(lab, "Download offline file", path("lab.html"));
  await downloaded(lab, "Download teacher’s file", path("teacher"));

  const school = await anotherBrowser(browser, baseURL);
  const student = new Lab(await school.newPage());
  await student.open();
  await student.button("Open").click();
  await chooseFiles(student, [path("lab.html")]);
  await student.field("Your name").fill("Dee");
  await untilStorageHas(student, "Dee");
  await student.page.reload();
  await student.button("Table").click();
  await student.page.getByRole("button", { name: /^Change target/ }).click();
  await student.page.getByRole("checkbox", { name: "age" }).uncheck();
  await student.button("Start training").click();
  await expect(student.page.locator(".outcome")).toContainText("338 parameters");
  await downloaded(student, "Hand in", path("dee.json"));

  await student.button("Leave the exercise").click();
  await expect(student.field("Your name")).toBeHidden();
  await student.button("Open").click();
  await chooseFiles(student, [path("dee.json")]);
  await expect(student.page.locator(".marks tbody td")).toHaveText(["0", "Not scored"]);
  await chooseFiles(student, [path("teacher")]);
  await expect(student.page.locator(".marks tbody td")).toHaveText(["1", /338 parameters/]);
  await school.close();
});

test("hidden settings keep their values when the data changes", async ({ lab }) => {
  await init();
  const settings = { hidden: [{ size: 3 }], l2: 0.003, batch_size: 7, data: { noise: 0.11 } };
  const page = { hidden_parts: ["hidden_size", "penalties", "batch_size", "noise"] };
  await lab.open(`./${write_link(settings, page).fragment}`);
  await lab.button("Moons").click();
  expect((await savedTrainer(lab)).settings()).toMatchObject(settings);
  await trainOnTable(lab);
  expect((await savedTrainer(lab)).settings()).toMatchObject({ ...settings, data: { kind: "table" } });
  await lab.button("Circle").click();
  expect((await savedTrainer(lab)).settings()).toMatchObject({ ...settings, data: { kind: "circle" } });
});

test("an exercise that version 1 made opens whole", async ({ lab, page }) => {
  await lab.open(`./#${readFileSync("tests/fixtures/links/format-1.txt", "utf8").trim().split("#")[1]}`);
  await expectSteps(lab, 40);
  await expect(page.getByRole("region", { name: "Instructions" })).toContainText("Why does the loss stop");
  await openTeachersForm(lab);
  await expect(lab.field("Instructions")).toHaveValue("Why does the loss stop falling?");
});

test("Share says when a link is too long for Google Classroom, and offers the file", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.button("Step").click();
  await expectSteps(lab, 1);
  await lab.type("Hidden size", 30);
  await lab.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("too long for Google Classroom");
  await Promise.all([page.waitForEvent("download"), lab.button("Save it as a file instead").click()]);
});
