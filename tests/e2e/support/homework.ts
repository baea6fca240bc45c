// What the tests of homework share.

import { expect, type Lab } from "./lab.ts";

export const MARKUP = '<img src=x onerror="throw 1"> 2*3*4';

export async function openTeachersForm(lab: Lab) {
  await lab.button("Share").click();
  await lab.page.getByRole("radio", { name: "For teachers" }).check();
}

/** Needs the teacher's form to be open. The goal is 95 % test accuracy with at most 60 parameters. */
export async function writeThreeParts(lab: Lab) {
  const group = (name: string, within = lab.page) => within.getByRole("group", { name, exact: true });
  const field = (within, name: string) => within.getByRole("textbox", { name, exact: true });
  const typeNumber = async (within, name: string, value: string) => {
    await field(within, name).fill(value);
    await field(within, name).press("Enter");
  };
  const addQuestion = async (part, number: number, kind: string, text: string) => {
    await part.getByRole("button", { name: "Add a question" }).click();
    const question = group(`Question ${number}`, part);
    await question.getByRole("radio", { name: kind }).check();
    await field(question, "Question").fill(text);
    return question;
  };
  const parts = [1, 2, 3].map((number) => group(`Part ${number}`));
  for (const [at, text] of [`Look *closely*. ${MARKUP}`, "Make it small.", "Think it over."].entries()) {
    await lab.button("Add a part").click();
    await field(parts[at], "Text").fill(text);
  }
  await lab.field("Title").fill("Two moons");
  const choice = await addQuestion(parts[0], 1, "Choice", "Can a line separate them?");
  await field(choice, "Options").fill("Yes\nNo");
  await choice.getByRole("combobox", { name: "Right answer" }).selectOption("No");
  await parts[1].getByRole("button", { name: "Add a goal" }).click();
  await typeNumber(parts[1], "Test accuracy at least", "95");
  await typeNumber(parts[1], "Parameters at most", "60");
  const number = await addQuestion(parts[2], 2, "Number", "How many inputs are there?");
  await typeNumber(number, "Right answer", "2");
  await addQuestion(parts[2], 3, "Free text", "Why does it work?");
  await lab.page.getByRole("radio", { name: "Design a network" }).check();
  await lab.settled();
}

/** Does the exercise of `writeThreeParts`. Without `trains`, the goal is left unmet. */
export async function doExercise(lab: Lab, name: string, { choice = "No", trains = true } = {}) {
  const panel = lab.page.getByRole("region", { name: "Exercise", exact: true });
  await expect(panel.locator(".intro")).toHaveText(`Look closely. ${MARKUP}`);
  await panel.getByRole("radio", { name: choice }).check();
  await lab.button("Continue").click();
  await expect(panel).toContainText("at least 95% test accuracy and at most 60 parameters");
  if (trains) {
    await lab.type("Hidden size", 5);
    await lab.button("Play").click();
    await expect(panel.getByRole("status")).toContainText("57 parameters");
    await lab.button("Pause").click();
  }
  await lab.button("Continue").click();
  await lab.field("How many inputs are there?").fill("2,0");
  await lab.field("Why does it work?").fill(`=1+1 ${MARKUP}`);
  await lab.field("Your name").fill(name);
}
