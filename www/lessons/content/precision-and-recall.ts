import type { Page, Scene } from "../format.ts";

const SCENE: Scene = {
  table: "thyroid",
  settings: { data: { kind: "table", train_share: 0.9, validation_share: 0.4 }, batch_size: 128, l2: 0.003 },
  parts: ["play", "reset", "speed", "tab_scores"],
  tab: "scores",
  speed: 200,
  epochs: 20,
};

export const pages: Page[] = [
  {
    scene: SCENE,
    intro:
      "Of these patients, 5% have an underactive thyroid. *Recall* is the share of the ill patients that a model finds. A penalty that is far too strong leaves a network that gives everyone the same answer.",
    prediction: {
      question: "What accuracy does “everyone is healthy” get?",
      options: ["About 5%", "About 50%", "About 95%"],
      answer: "About 95%",
    },
    task: "Run both, and compare their accuracy and recall on the validation rows.",
    trials: [
      { label: "Same answer", settings: { l2: 1 } },
      { label: "Trained well", settings: {} },
    ],
    columns: ["validation", "recall"],
    outcome:
      "The accuracies are close, but one model finds nobody. When a class is rare, accuracy says little. Always compare it with the constant guess.",
  },
  {
    scene: SCENE,
    intro:
      "The network gives a probability, and calls a patient ill above a *threshold* of 50%. *Precision* is the share of those patients who really are ill.",
    prediction: {
      question: "A lower threshold finds more of the ill. What happens to the precision?",
      options: ["It rises", "It stays", "It falls"],
      answer: "It falls",
    },
    task: "Press *Play*. When the run stops, move the *Threshold* until the recall of “underactive” is at least 95%.",
    goal: { atLeast: { epoch: 20, recall: 0.95 } },
    hint: "Move it to the left.",
    outcome:
      "The recall is {recall}, and the precision {precision}. Fewer ill patients are missed, and more healthy ones get a false alarm. The right threshold depends on which mistake costs more.",
  },
  {
    scene: SCENE,
    intro:
      "*Class weights* make the same trade during training. With balanced weights, the few ill patients together count as much in the loss as all the healthy ones.",
    prediction: {
      question: "Which score will balanced weights raise?",
      options: ["Precision", "Recall", "Both"],
      answer: "Recall",
    },
    task: "Run both, and watch the dot on the precision-recall curve.",
    trials: [
      { label: "Equal", settings: {} },
      { label: "Balanced", settings: { class_weights: "balanced" } },
    ],
    columns: ["precision", "recall"],
    outcome:
      "The curve stays much the same, and the dot moves along it. To compare two models apart from any threshold, use the area under this curve: the *average precision*.",
  },
];
