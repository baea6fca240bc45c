// The course, in order. Each lesson's pages are in content/<slug>.ts, fetched when it is opened.

export const LESSONS = [
  { slug: "neuron", title: "One neuron draws a line" },
  { slug: "layer", title: "A layer of neurons" },
  { slug: "batches", title: "Batches and a second layer" },
  { slug: "features", title: "Better inputs" },
  { slug: "activations", title: "Why activations?" },
  { slug: "starting-weights", title: "Starting weights" },
  { slug: "loss", title: "Error and loss" },
  { slug: "backpropagation", title: "Backpropagation by hand" },
  { slug: "batch-size", title: "How many points a step?" },
  { slug: "optimizers", title: "Learning rates and optimizers" },
  { slug: "width-and-depth", title: "Width and depth" },
  { slug: "overfitting", title: "Overfitting and its cures" },
  { slug: "validation", title: "Validation and when to stop" },
  { slug: "precision-and-recall", title: "Precision and recall" },
  { slug: "pixels", title: "Pixels as inputs" },
  { slug: "patterns", title: "What a neuron looks for" },
  { slug: "convolution", title: "Why convolution helps" },
];
