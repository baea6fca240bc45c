import { layers, RUN_CONTROLS } from "../common.ts";
import type { Page, Scene } from "../format.ts";

const SCENE: Scene = {
  settings: {
    seed: 2,
    data: { kind: "moons", points: 40, noise: 0.25, wrong_labels: 0.15, train_share: 0.1 },
    hidden: layers(2, 32),
  },
  parts: [...RUN_CONTROLS, "test_scores", "show_test", "timeline"],
  speed: 400,
  epochs: 1500,
  watchCurves: true,
};

export const pages: Page[] = [
  {
    scene: {
      ...SCENE,
      // A low rate and no tab make the dip of the test loss wide and deep enough to see.
      settings: { ...SCENE.settings, learning_rate: 0.0012 },
      parts: SCENE.parts.filter((part) => part !== "tab_network"),
    },
    intro:
      "Here is a large network with few training points, some of them labeled wrongly. The *test* points come from the same source, but it never learns from them.",
    prediction: {
      question: "As training goes on, what will the test loss do?",
      options: ["Keep falling", "Fall, then stay level", "Fall, then rise"],
      answer: "Fall, then rise",
    },
    task: "Press *Play*, and watch both curves to the end.",
    goal: { atLeast: { epoch: 1500 } },
    outcome:
      "{train} on the training points, but only {test} on new ones. The network has bent its boundary around almost every wrongly labeled point. Learning the noise like this is *overfitting*.",
  },
  {
    scene: { ...SCENE, parts: [...SCENE.parts, "penalties", "dropout"] },
    intro:
      "There are several remedies: stop early, pull the weights toward 0 with an *L2 penalty*, switch off random neurons with *dropout*, or get more data.",
    prediction: {
      question: "What will a remedy do to the training accuracy?",
      options: ["Raise it", "Leave it", "Lower it"],
      answer: "Lower it",
    },
    task: "Try each, and compare the two columns.",
    trials: [
      { label: "No cure", settings: {} },
      { label: "Stop early", settings: {}, epochs: 40 },
      { label: "L2 penalty", settings: { l2: 0.01 } },
      { label: "Dropout", settings: { dropout: 0.7 } },
      { label: "More data", settings: { data: { points: 360, train_share: 0.5 } } },
    ],
    columns: ["train", "test"],
    outcome:
      "Every remedy does worse on the training points and better on the test points. The test score is what matters: a network is for points that it has not seen.",
  },
];
