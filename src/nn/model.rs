//! A stack of layers and a loss: the forward pass and backpropagation.

use super::layer::Operation;
use super::simd::all_within;
use super::{
    Gradients, LARGEST_VALUE, Layer, Loss, Matrix, Parameter, Pass, Purpose, Shape, Signals, TILE,
};
use ndarray::Array2;

/// A convolution makes thousands of values for each sample, so fewer samples fit in the cache.
const CONVOLUTION_TILE: usize = 16;
/// Past these, a run has blown up. They leave room for one more update without overflow.
const LARGEST_WEIGHT: f32 = 1e9;
const LARGEST_GRADIENT: f32 = 1e12;

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// At least one, each taking the shape that the one before gives.
    pub(crate) layers: Vec<Layer>,
    loss: Loss,
    /// What the loss of each class is multiplied by. Empty if all count the same.
    pub(crate) class_weights: Vec<f32>,
    tile: usize,
}

impl Model {
    /// Carries `pass.inputs` through every layer. `layer.kind` leads to `dense.rs`, `conv.rs` or `pool.rs`.
    pub fn forward(&self, pass: &mut Pass, purpose: Purpose) {
        let mut inputs = &pass.inputs;
        for (index, (layer, signals)) in self.layers.iter().zip(&mut pass.layers).enumerate() {
            layer.kind.forward(layer, inputs, &mut signals.sums, &mut pass.scratch);
            let next = self.layers.get(index + 1);
            if next.is_none() {
                signals.sums.saturate(LARGEST_VALUE);
            }
            layer.activate(signals, purpose);
            // Dropout comes before each later layer that has weights, so after a pool and not before it.
            if let Purpose::Learn(Some(dropout)) = purpose
                && next.is_some_and(|next| next.neurons() > 0)
            {
                dropout.apply(index, signals);
            }
            inputs = &signals.values;
        }
    }

    /// Compares the outputs with `pass.targets`, which gives the last layer its deltas.
    pub fn differentiate_loss(&self, pass: &mut Pass) {
        let output = &mut pass.layers[self.layers.len() - 1];
        self.loss.deltas(output, &pass.targets);
        if !self.class_weights.is_empty() {
            for neuron in 0..output.neurons() {
                for (sample, delta) in output.deltas.row_mut(neuron).iter_mut().enumerate() {
                    *delta *= self.weight_of(&pass.targets, sample);
                }
            }
        }
    }

    /// Carries those deltas back through every layer, and overwrites `gradients` with this tile's.
    pub fn backward(&self, pass: &mut Pass, gradients: &mut Gradients) {
        let Pass { inputs, layers: signals, scratch, .. } = pass;
        for (index, layer) in self.layers.iter().enumerate().rev() {
            let gradient = &mut gradients.totals[index];
            let (earlier, rest) = signals.split_at_mut(index);
            let (layer_inputs, own) =
                (earlier.last().map_or(&*inputs, |before| &before.values), &rest[0]);
            layer.kind.gradient(layer, layer_inputs, &own.deltas, gradient, scratch);
            if let Some(before) = earlier.last_mut() {
                layer.kind.backward(layer, own, before, scratch);
            }
        }
        gradients.samples = pass.samples();
    }

    /// After [`Self::backward`], goes one layer further: ∂loss/∂input, with a row per sample.
    pub fn input_gradients(&self, pass: &mut Pass) -> Array2<f32> {
        let (first, mut inputs) = (&self.layers[0], Signals::identity(&pass.inputs));
        first.kind.backward(first, &pass.layers[0], &mut inputs, &mut pass.scratch);
        Pass::read(&inputs.deltas)
    }

    /// The loss summed over the tile's samples, after a forward pass.
    pub fn total_loss(&self, pass: &Pass) -> f64 {
        let losses = self.loss.each(pass.output(), &pass.targets).enumerate();
        losses.map(|(sample, loss)| f64::from(loss * self.weight_of(&pass.targets, sample))).sum()
    }

    /// How much a sample counts. Its class is in the spare row of a pass's targets.
    #[inline]
    pub fn weight_of(&self, targets: &Matrix, sample: usize) -> f32 {
        match &self.class_weights[..] {
            [] => 1.0,
            weights => weights[targets.row(targets.rows() - 1)[sample] as usize],
        }
    }

    /// Whether an update by `gradients` could overflow.
    #[inline]
    pub fn has_blown_up(&self, gradients: &Gradients) -> bool {
        !all_within(gradients.totals.iter(), LARGEST_GRADIENT * gradients.samples as f32)
            || !all_within(self.parameter_list().map(|parameter| &parameter.values), LARGEST_WEIGHT)
    }
}

impl Model {
    pub(crate) fn new(mut layers: Vec<Layer>, loss: Loss) -> Self {
        // A neuron that is switched off takes the weights that read it out of training too.
        let (mut off, mut channels): (Vec<usize>, _) = (Vec::new(), 1);
        for (index, layer) in layers.iter_mut().enumerate() {
            layer.parameter.name = format!("layers.{index}");
            if layer.neurons() > 0 {
                let each = layer.inputs() / channels;
                let rows = off.iter().flat_map(|neuron| neuron * each..(neuron + 1) * each);
                layer.parameter.off_rows = rows.collect();
                (off, channels) = (layer.off().to_vec(), layer.neurons());
            }
        }
        let is_dense = layers.iter().all(|layer| layer.kind.is_dense());
        Self {
            layers,
            loss,
            class_weights: Vec::new(),
            tile: if is_dense { TILE } else { CONVOLUTION_TILE },
        }
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn loss(&self) -> Loss {
        self.loss
    }

    /// How many samples go through the layers together.
    pub fn tile(&self) -> usize {
        self.tile
    }

    pub fn output_layer(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    pub fn input_shape(&self) -> Shape {
        self.layers[0].geometry.input
    }

    pub fn inputs(&self) -> usize {
        self.input_shape().iter().product()
    }

    pub fn outputs(&self) -> usize {
        self.output_layer().geometry.values()
    }

    /// How many numbers it can learn.
    pub fn parameters(&self) -> usize {
        self.layers.iter().map(Layer::parameters).sum()
    }

    /// Roughly the multiplications in a forward pass of one sample.
    pub fn work(&self) -> usize {
        self.layers.iter().map(|layer| layer.geometry.work() as usize).sum()
    }

    /// The same for a tile or a batch, with what loading and scoring each sample costs.
    pub fn work_in(&self, samples: usize) -> u64 {
        (self.work() as u64 + 50) * samples as u64
    }

    /// One for each layer. Gradients and the optimizer's moments are in the same order.
    pub fn parameter_list(&self) -> impl Iterator<Item = &Parameter> + Clone {
        self.layers.iter().map(|layer| &layer.parameter)
    }

    pub fn parameter_list_mut(&mut self) -> impl Iterator<Item = &mut Parameter> {
        self.layers.iter_mut().map(|layer| &mut layer.parameter)
    }
}
