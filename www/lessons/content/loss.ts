import { RUN_CONTROLS } from "../common.ts";
import type { Page } from "../format.ts";

export const pages: Page[] = [
  {
    scene: {
      settings: { init: { kind: "normal", scale: 0.1 } },
      parts: ["tab_worked_step"],
      tab: "worked-step",
      stage: "error",
    },
    intro:
      "An untrained network gives each of three classes a probability of about ⅓. The *error* is how far each output is from its target. The *loss* turns that into one number: here, −ln of the probability given to the right class.",
    prediction: { question: "About what will the loss be?", options: ["0.33", "0.67", "1.1"], answer: "1.1" },
    task: "In the Worked step tab, press *Next* to see the loss.",
    goal: { stage: "loss" },
    outcome:
      "−ln(⅓) is about 1.1, and the average over all points is {loss}. Remember it: with three classes, a loss that stays there means that the network is only guessing.",
  },
  {
    scene: {
      parts: ["play", "reset", "speed", "tab_worked_step"],
      tab: "worked-step",
      stage: "loss",
      epochs: 500,
      showMistakes: true,
    },
    intro: "Accuracy only counts right and wrong. The loss also depends on how sure the network was.",
    prediction: {
      question: "After training, which point has the largest loss?",
      options: ["Right, but unsure", "Wrong, but unsure", "Wrong, and sure of it"],
      answer: "Wrong, and sure of it",
    },
    task: "Press *Play* and let the run finish. Then click points in the picture until you find a loss above 1.",
    hint: "The mistakes have rings. Try one that lies deep in another class's color.",
    goal: { atLeast: { epoch: 500, pointLoss: 1 } },
    outcome:
      "This point has a loss of {pointLoss}, and the average is {loss}. −ln grows without limit as the right class's probability nears 0, so confident mistakes have the largest loss.",
  },
  {
    scene: { parts: [...RUN_CONTROLS, "loss"], epochs: 500 },
    intro:
      "There are other losses. *Half squared error* squares the error at each output and adds up the halves.",
    prediction: {
      question: "If it ends with a far lower loss, is its network far better?",
      options: ["Yes", "Not necessarily"],
      answer: "Not necessarily",
    },
    task: "Train with each loss.",
    trials: [
      { label: "Cross-entropy", settings: {} },
      { label: "Squared error", settings: { loss: "half_squared_error" } },
    ],
    columns: ["loss", "train"],
    outcome:
      "The losses are far apart, yet the accuracies are close. Each loss has its own scale, so compare a loss only with the same loss.",
  },
];
