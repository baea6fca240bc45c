import { layers, RUN_CONTROLS } from "../common.ts";
import type { Page } from "../format.ts";

export const pages: Page[] = [
  {
    scene: {
      settings: {
        seed: 2,
        data: {
          kind: "moons",
          points: 240,
          noise: 0.3,
          wrong_labels: 0.1,
          train_share: 0.6,
          validation_share: 0.5,
        },
        hidden: layers(2, 32),
      },
      parts: RUN_CONTROLS,
      speed: 1000,
      epochs: 1000,
    },
    intro:
      "Which L2 penalty is best? If the test points chose it, their score would no longer be fair. So a third set chooses: the *validation* points. The network does not learn from them either.",
    prediction: {
      question: "Will the penalty with the best training accuracy also win on the validation points?",
      options: ["Yes", "No"],
      answer: "No",
    },
    task: "Try each penalty, and compare the two columns.",
    trials: [
      { label: "No penalty", settings: {} },
      { label: "L2 of 0.01", settings: { l2: 0.01 } },
      { label: "L2 of 1", settings: { l2: 1 } },
    ],
    columns: ["train", "validation"],
    outcome:
      "The training points always prefer no penalty, because they reward memorizing. The validation points prefer 0.01: less overfits, and much more *underfits*. The test points are still unused.",
  },
  {
    scene: {
      table: "titanic",
      settings: { data: { kind: "table", train_share: 0.8, validation_share: 0.15 } },
      parts: ["play", "reset", "speed", "timeline", "test_scores"],
      speed: 200,
      watchCurves: true,
    },
    intro:
      "Validation also says when to stop. This network learns who survived the Titanic, with no penalty. It ends on the step with the lowest validation loss, which gets a ring. That is *early stopping*.",
    prediction: {
      question: "If it trains past the ring, what will the validation loss do?",
      options: ["Fall further", "Stay level", "Rise"],
      answer: "Rise",
    },
    task: "Press *Play*. When the run has ended, note the test loss. Then press *Play* again, until step 1,000.",
    goal: { atLeast: { step: 1000 } },
    outcome:
      "Past the ring, the training loss falls and the other two rise. So each set has one job: *training* to learn, *validation* to choose, and *test* to measure the final choice, once.",
  },
];
