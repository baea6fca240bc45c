//! A few samples sent forward and back by the training code, with everything kept for reading.

use super::{Sum, SumTerm};
use crate::nn::simd::Matrix;
use crate::nn::{Activation, Dropout, Gradients, Loss, Model, Pass, Purpose};

pub(super) struct Walk<'a> {
    pub model: &'a Model,
    /// The one that is being followed.
    pub sample: usize,
    pub dropout: Option<Dropout>,
    /// Its `deltas` still hold the slopes.
    pub forward: Pass,
    pub backward: Pass,
    /// Its values are what dropout multiplied each neuron by.
    masks: Option<Pass>,
}

impl<'a> Walk<'a> {
    /// `forward` holds the inputs and targets.
    pub fn new(
        model: &'a Model,
        mut forward: Pass,
        sample: usize,
        dropout: Option<Dropout>,
    ) -> Self {
        model.forward_with(&mut forward, Purpose::Inspect, dropout);
        let mut backward = forward.clone();
        model.backward(&mut backward, &mut Gradients::zeros(model));
        let masks = dropout.map(|_| {
            let mut masks = forward.clone();
            all_ones(model).forward_with(&mut masks, Purpose::Inspect, dropout);
            masks
        });
        Self { model, sample, dropout, forward, backward, masks }
    }

    pub fn samples(&self) -> usize {
        self.forward.samples()
    }

    /// The followed sample's entry in one of a pass's matrices.
    pub fn at(&self, signal: &Matrix, row: usize) -> f32 {
        signal.row(row)[self.sample]
    }

    /// The row after the last input is the bias's, which is always 1.
    pub fn input(&self, layer: usize, row: usize) -> f32 {
        self.at(self.forward.inputs_of(layer), row)
    }

    pub fn delta(&self, layer: usize, neuron: usize) -> f32 {
        self.at(&self.backward.layers[layer].deltas, neuron)
    }

    pub fn mask(&self, layer: usize, neuron: usize) -> f32 {
        if self.model.layers()[layer].off().contains(&neuron) {
            return 0.0;
        }
        self.masks.as_ref().map_or(1.0, |masks| self.at(&masks.layers[layer].values, neuron))
    }

    pub fn target(&self, output: usize) -> f32 {
        self.at(&self.forward.targets, output)
    }

    pub fn error(&self, output: usize) -> f32 {
        self.at(&self.forward.output().values, output) - self.target(output)
    }

    /// The followed sample alone, sent through `model`.
    pub fn alone(&self, model: &Model) -> Pass {
        let mut pass = Pass::new(model);
        pass.resize(1);
        for (to, from) in
            [(&mut pass.inputs, &self.forward.inputs), (&mut pass.targets, &self.forward.targets)]
        {
            (0..from.rows()).for_each(|row| to.row_mut(row)[0] = self.at(from, row));
        }
        model.forward_with(&mut pass, Purpose::Inspect, self.dropout);
        pass
    }

    pub fn loss_by_output(&self) -> Sum {
        let (output, kind) = (self.forward.output(), self.model.loss());
        let total = self.model.total_loss(&self.alone(self.model)) as f32;
        let outputs = 0..self.model.outputs();
        let sum = |index| self.at(&output.sums, index);
        // A softmax's loss is ln Σ eᶻ − Σ y·z, so this is ln Σ eᶻ.
        let log_total = total + outputs.clone().map(|k| self.target(k) * sum(k)).sum::<f32>();
        let term = |index| {
            let (y, z, a) = (self.target(index), sum(index), self.at(&output.values, index));
            let value = match kind {
                Loss::SoftmaxCrossEntropy => y * (log_total - z),
                Loss::SigmoidBinaryCrossEntropy => z.max(0.0) - y * z + (-z.abs()).exp().ln_1p(),
                Loss::HalfSquaredError => 0.5 * (a - y) * (a - y),
            };
            SumTerm { index, left: y, right: a, value }
        };
        let counts = |term: &SumTerm| kind != Loss::SoftmaxCrossEntropy || term.left != 0.0;
        Sum::new(outputs.map(term).filter(counts).collect(), total, None)
    }
}

/// A network of the same shape whose every neuron gives 1, so that only dropout's factors remain.
fn all_ones(model: &Model) -> Model {
    let mut ones = model.clone();
    for layer in &mut ones.layers {
        let biases = layer.inputs();
        (layer.matrix, layer.activation) = (layer.matrix.zeros_like(), Activation::Linear);
        layer.matrix.row_mut(biases).fill(1.0);
    }
    ones
}
