import { byHand } from "../common.ts";
import type { Page } from "../format.ts";
import { MAZUR } from "../mazur.ts";

// Mazur's walk-through leaves the biases alone.
const at = (stage: string) => byHand({ ...MAZUR, bias: "frozen" }, stage);

export const pages: Page[] = [
  {
    scene: at("inputs"),
    intro:
      "Here is Matt Mazur's well-known example, small enough to calculate by hand: two inputs, two hidden neurons and two outputs, with sigmoids. The inputs 0.05 and 0.1 should give 0.01 and 0.99.",
    prediction: {
      question: "All weights and biases are positive. Where will both outputs be?",
      options: ["Below ½", "Above ½"],
      answer: "Above ½",
    },
    task: "Press *Next* until you reach the *Loss*.",
    goal: { stage: "loss" },
    outcome:
      "Positive sums give sigmoids above ½: the outputs are 0.751365 and 0.772928, for a loss of 0.298371. Now we ask how much each weight affects that loss.",
  },
  {
    scene: at("loss"),
    intro:
      "A weight's *gradient* says how fast the loss rises as that weight rises. The first output is far too high, and the second is too low.",
    prediction: {
      question: "What sign do the gradients of the first output's weights have?",
      options: ["Positive", "Negative"],
      answer: "Positive",
    },
    task: "Continue to the *Gradients of the output layer*.",
    goal: { stage: "gradients-2" },
    outcome:
      "Raising them would make things worse. The neuron's delta is 0.138499 and the first weight's input is 0.59327, so that weight's gradient is their product, 0.082167.",
  },
  {
    scene: at("gradients-2"),
    intro:
      "Hidden neurons have no targets. Instead the deltas travel back along the weights, which is why this is called *backpropagation*.",
    prediction: {
      question: "How will the first layer's gradients compare with these?",
      options: ["Larger", "About the same", "Smaller"],
      answer: "Smaller",
    },
    task: "Continue to the *Gradients of layer 1*.",
    goal: { stage: "gradients-1" },
    outcome:
      "The first is only 0.000438568. The inputs are small, and each sigmoid on the way back multiplies by a slope of ¼ at most. In a deep network, gradients can vanish like this.",
  },
  {
    scene: at("chain"),
    intro:
      "Back to the first output's first weight. It is 0.4 now, its gradient is 0.082167, and the learning rate is ½.",
    prediction: {
      question: "About what will the weight be after the update?",
      options: ["0.32", "0.36", "0.44"],
      answer: "0.36",
    },
    task: "Read its chain rule, check it with a small change, and continue to *The update*.",
    goal: { stage: "update" },
    outcome:
      "Half the gradient is subtracted, which leaves 0.3589165. Every other weight takes its own step at the same time.",
  },
  {
    scene: at("update"),
    intro: "The loss was 0.298371. Did all that work help?",
    task: "Press *Make this update*.",
    goal: { atLeast: { step: 1 }, atMost: { pointLoss: 0.298 } },
    outcome:
      "A little: one update brings it to 0.291028. Keep pressing and it keeps falling. Training is this update, repeated.",
  },
];
