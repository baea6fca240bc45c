//! A small network typed in by hand, worked through in the same stages as a live one.

use super::notation::Notation;
use super::{Focus, Outcome, Recording, WorkedStep};
use crate::config::ranges::whole;
use crate::nn::{Activation, BiasRule, Loss, Optimizer, Pass};
use crate::train::{Biases, LayerSpec, NetworkSpec, Progress, State, TrainOptions, Weights};
use crate::{Error, Network, Result};
use serde::Deserialize;

const MOST_SAMPLES: usize = 16;
const MOST_LAYERS: usize = 8;
const MOST_STEPS: usize = 10_000;

/// Matrices are text, in any of the ways that `notation.rs` reads.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Homework {
    /// A row per sample.
    pub inputs: String,
    /// Without targets there is only the forward pass.
    pub targets: String,
    pub layers: Vec<HomeworkLayer>,
    /// The weights are listed with a row per neuron, and so need transposing.
    pub row_per_neuron: bool,
    pub loss: Loss,
    pub bias: BiasRule,
    pub learning_rate: f64,
    /// Steps of plain gradient descent to make before the one that is shown.
    pub steps: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HomeworkLayer {
    pub weights: String,
    /// One for each neuron, one for all, or none for 0.
    pub biases: String,
    pub activation: Activation,
}

impl Homework {
    /// Without targets, the answer has no `update`, and only its forward numbers mean anything.
    pub fn solve(&self, focus: Focus) -> Result<WorkedStep> {
        self.work_through(focus).map_err(in_plain_words)
    }

    fn work_through(&self, focus: Focus) -> Result<WorkedStep> {
        let layers = self.layers.iter().flat_map(|layer| [&*layer.weights, &*layer.biases]);
        let notation = Notation::of(layers.chain([&*self.inputs, &*self.targets]));
        let inputs = notation.matrix("Inputs", &self.inputs)?;
        whole(1, MOST_SAMPLES).check("The number of samples", inputs.nrows() as f64)?;
        whole(0, MOST_STEPS).check("The number of steps", self.steps.into())?;
        let mut network = Network::new(&self.spec(notation, inputs.ncols())?)?;
        // This also refuses numbers that grow too large to show.
        let mut targets = network.predict(inputs.view())?;

        let mut outcome = None;
        if !self.targets.trim().is_empty() {
            let typed = notation.matrix("Targets", &self.targets)?;
            // With one output, the targets of all samples may share a line, as XOR's `0 1 1 0` do.
            let is_one_line = targets.ncols() == 1 && typed.dim() == (1, inputs.nrows());
            targets = if is_one_line { typed.t().as_standard_layout().into_owned() } else { typed };
            let (learning_rate, epochs) = (self.learning_rate, self.steps.max(1));
            let options = TrainOptions { learning_rate, epochs, ..TrainOptions::default() };
            let rule = options.rule()?;
            if self.steps > 0 {
                network.train(inputs.view(), targets.view(), &options)?;
            }
            let gradients = network.gradients(inputs.view(), targets.view())?;
            let model = network.model().clone();
            let state = State {
                optimizer: Optimizer::new(model.parameter_list()),
                model,
                progress: Progress::default(),
            };
            outcome = Some(Outcome::new(&state, rule, gradients));
        }

        let mut pass = Pass::new(network.model());
        pass.load_inputs(inputs.view());
        pass.load_targets(targets.view());
        let sample = focus.point.filter(|&point| point < inputs.nrows()).unwrap_or(0);
        let recording = Recording::new(network.model(), pass, sample, None);
        // Homework is checked from the top left.
        let mut picks = focus.picks.to_vec();
        picks.resize(2 * self.layers.len(), 0);
        let focus = Focus { picks: &picks, ..focus };
        let step = self.steps.into();
        Ok(WorkedStep {
            step,
            ..WorkedStep::from_recording(&recording, focus, outcome.as_ref(), true)
        })
    }

    fn spec(&self, notation: Notation, inputs: usize) -> Result<NetworkSpec> {
        whole(1, MOST_LAYERS).check("The number of layers", self.layers.len() as f64)?;
        let (mut layers, mut arriving) = (Vec::new(), inputs);
        for (layer, number) in self.layers.iter().zip(1..) {
            let field = format!("Layer {number} weights");
            let typed = notation.matrix(&field, &layer.weights)?;
            let weights = if self.row_per_neuron { typed.t() } else { typed.view() };
            if weights.nrows() != arriving {
                let (rows, columns) = typed.dim();
                let side = if self.row_per_neuron { "column" } else { "row" };
                let need = match arriving {
                    1 => format!("1 input arrives and needs one {side}"),
                    _ => format!("{arriving} inputs arrive and each needs a {side}"),
                };
                // Books write one sample as a column, and often a neuron as a row.
                let advice = if number == 1 && inputs == 1 {
                    ". The inputs of one sample go on one line"
                } else if weights.ncols() == arriving {
                    ". Its transpose would fit"
                } else {
                    ""
                };
                let problem = format!("{need}, but this matrix is {rows} × {columns}{advice}");
                return Err(Error::invalid(field, problem));
            }
            arriving = weights.ncols();
            let biases = notation.biases(&format!("Layer {number} biases"), &layer.biases)?;
            let biases = match biases[..] {
                [] => Biases::Same(0.0),
                [all] => Biases::Same(all),
                ref each => Biases::Each(each.to_vec()),
            };
            layers.push(LayerSpec {
                weights: Weights::of(weights.view(), None),
                biases: Some(biases),
                activation: layer.activation,
                bias: self.bias,
                ..LayerSpec::default()
            });
        }
        let loss = (!self.targets.trim().is_empty()).then_some(self.loss);
        Ok(NetworkSpec { layers, loss, ..NetworkSpec::default() })
    }
}

/// Calls a field such as `layers[0].biases` what the form calls it: "Layer 1 biases".
fn in_plain_words(error: Error) -> Error {
    let Error::Invalid { field, .. } = &error else { return error };
    let layer = field.strip_prefix("layers[").and_then(|rest| rest.split_once("]."));
    let name = match layer.and_then(|(index, part)| Some((index.parse::<usize>().ok()?, part))) {
        Some((index, part)) => format!("Layer {} {part}", index + 1),
        None => field[..1].to_uppercase() + &field[1..].replace('_', " "),
    };
    error.about(name)
}
