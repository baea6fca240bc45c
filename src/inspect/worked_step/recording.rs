//! A few samples sent forward and back by the training code, with everything kept for reading.

use super::{Sum, SumTerm};
use crate::nn::Matrix;
use crate::nn::{Activation, Dropout, Gradients, Loss, Model, Pass, Purpose};

pub(super) struct Recording<'a> {
    pub model: &'a Model,
    /// The one that is being followed.
    pub sample: usize,
    pub dropout: Option<Dropout>,
    pub pass: Pass,
    /// Its values are what dropout multiplied each neuron by.
    masks: Option<Pass>,
}

impl<'a> Recording<'a> {
    /// `pass` holds the inputs and targets.
    pub fn new(model: &'a Model, mut pass: Pass, sample: usize, dropout: Option<Dropout>) -> Self {
        model.forward(&mut pass, Purpose::Learn(dropout));
        model.differentiate_loss(&mut pass);
        model.backward(&mut pass, &mut Gradients::zeros(model));
        let masks = dropout.map(|_| {
            let mut masks = pass.clone();
            all_ones(model).forward(&mut masks, Purpose::Learn(dropout));
            masks
        });
        Self { model, sample, dropout, pass, masks }
    }

    pub fn samples(&self) -> usize {
        self.pass.samples()
    }

    /// The followed sample's entry in one of a pass's matrices.
    pub fn at(&self, signal: &Matrix, row: usize) -> f32 {
        signal.row(row)[self.sample]
    }

    /// The row after the last input is the bias's, which is always 1.
    pub fn input(&self, layer: usize, row: usize) -> f32 {
        self.at(self.pass.inputs_of(layer), row)
    }

    pub fn delta(&self, layer: usize, neuron: usize) -> f32 {
        self.at(&self.pass.layers[layer].deltas, neuron)
    }

    /// A softmax has no slope of its own, and counts as 1.
    pub fn slope(&self, layer: usize, neuron: usize) -> f32 {
        match self.model.layers()[layer].activation {
            Activation::Softmax => 1.0,
            _ => self.at(&self.pass.layers[layer].slopes, neuron),
        }
    }

    pub fn mask(&self, layer: usize, neuron: usize) -> f32 {
        if self.model.layers()[layer].off().contains(&neuron) {
            return 0.0;
        }
        self.masks.as_ref().map_or(1.0, |masks| self.at(&masks.layers[layer].values, neuron))
    }

    pub fn target(&self, output: usize) -> f32 {
        self.at(&self.pass.targets, output)
    }

    pub fn error(&self, output: usize) -> f32 {
        self.at(&self.pass.output().values, output) - self.target(output)
    }

    /// The followed sample alone, sent through `model`.
    pub fn alone(&self, model: &Model) -> Pass {
        let mut pass = Pass::new(model);
        pass.resize(1);
        for (to, from) in
            [(&mut pass.inputs, &self.pass.inputs), (&mut pass.targets, &self.pass.targets)]
        {
            (0..from.rows()).for_each(|row| to.row_mut(row)[0] = self.at(from, row));
        }
        model.forward(&mut pass, Purpose::Learn(self.dropout));
        pass
    }

    pub fn class_weight(&self) -> f32 {
        self.model.weight_of(&self.pass.targets, self.sample)
    }

    /// Before the class weight.
    pub fn loss_by_output(&self) -> Sum {
        let (output, kind) = (self.pass.output(), self.model.loss());
        let total = self.model.total_loss(&self.alone(self.model)) as f32 / self.class_weight();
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
        let values = &mut layer.parameter.values;
        (*values, layer.activation) = (values.zeros_like(), Activation::Linear);
        values.row_mut(biases).fill(1.0);
    }
    ones
}
