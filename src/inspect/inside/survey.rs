//! Activations and gradients, layer by layer, from one pass forward and back without dropout.

use super::affordable;
use crate::Trainer;
use crate::inspect::finite;
use crate::nn::simd::Matrix;
use crate::nn::{Activation, Dense, Gradients, Pass, Purpose, TILE};
use serde::Serialize;

const WORK: usize = 30_000_000;
const BINS: usize = 24;
/// A tanh or sigmoid is flat where its slope is below this share of its steepest.
const FLAT: f32 = 0.1;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Survey {
    /// How many training points were looked at.
    pub points: usize,
    /// The hidden layers, then the output. Empty without training points.
    pub layers: Vec<LayerSurvey>,
}

/// Every size is a root mean square. Neurons that are switched off are left out of the values.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LayerSurvey {
    pub activation: Activation,
    pub neurons: usize,
    pub value_size: f64,
    /// The share of the values in each of some equal bins from `low` to `high`.
    pub histogram: Vec<f32>,
    pub low: f32,
    pub high: f32,
    /// Of ∂loss/∂weight, averaged over the points. Biases and penalties are left out.
    pub gradient_size: f64,
    /// Of ∂loss/∂sum: how much of each point's error gets back to this layer.
    pub error_size: f64,
    /// ReLUs that give 0 for every point.
    pub dead: usize,
    /// The share of tanh or sigmoid values that lie on the flat ends.
    pub saturated: f32,
}

pub fn survey(trainer: &Trainer) -> Survey {
    let (model, train) = (trainer.model(), &trainer.data().train);
    let rows = train.sample(affordable(trainer, WORK, TILE, 16 * TILE));
    let mut tiles: Vec<Pass> = Vec::new();
    let (mut total, mut part) = (Gradients::zeros(model), Gradients::zeros(model));
    trainer.visit(train, &rows, Purpose::Learn, |_, pass| {
        model.backward(pass, &mut part);
        total.add(&part);
        tiles.push(pass.clone());
    });
    let layers = model.layers().iter().enumerate().filter(|_| !rows.is_empty());
    let describe = |(index, layer)| describe(layer, index, &tiles, &total);
    Survey { points: rows.len(), layers: layers.map(describe).collect() }
}

fn describe(layer: &Dense, index: usize, tiles: &[Pass], gradients: &Gradients) -> LayerSurvey {
    let (mut values, mut dead) = (Vec::new(), 0);
    for neuron in (0..layer.neurons()).filter(|neuron| !layer.off().contains(neuron)) {
        let start = values.len();
        for tile in tiles {
            values.extend(tile.layers[index].values.row(neuron).iter().map(|&a| finite(a)));
        }
        let is_silent = values[start..].iter().all(|&value| value == 0.0);
        dead += usize::from(is_silent && layer.activation == Activation::Relu);
    }
    let [low, high] = match layer.activation {
        Activation::Tanh | Activation::Sine => [-1.0, 1.0],
        Activation::Sigmoid | Activation::Softmax | Activation::Step => [0.0, 1.0],
        _ => values.iter().fold([0f32; 2], |[low, high], &a| [low.min(a), high.max(a)]),
    };
    let high = if high > low { high } else { 1.0 };
    let is_flat = |&&a: &&f32| match layer.activation {
        Activation::Tanh => 1.0 - a * a < FLAT,
        Activation::Sigmoid => 4.0 * a * (1.0 - a) < FLAT,
        _ => false,
    };
    let count = values.len().max(1) as f32;
    let mut bins = [0u32; BINS];
    for value in &values {
        bins[(((value - low) / (high - low) * BINS as f32) as usize).min(BINS - 1)] += 1;
    }
    let errors = tiles.iter().map(|tile| squares(&tile.layers[index].deltas, layer.neurons()));
    let weights = (layer.inputs() * layer.neurons()) as f64;
    LayerSurvey {
        activation: layer.activation,
        neurons: layer.neurons() - layer.off().len().min(layer.neurons()),
        value_size: (sum_of_squares(&values) / f64::from(count)).sqrt(),
        histogram: bins.iter().map(|&bin| bin as f32 / count).collect(),
        low,
        high,
        gradient_size: (squares(&gradients.sums[index], layer.inputs()) / weights).sqrt()
            / gradients.samples() as f64,
        error_size: (errors.sum::<f64>() / (gradients.samples() * layer.neurons()) as f64).sqrt(),
        dead,
        saturated: values.iter().filter(is_flat).count() as f32 / count,
    }
}

fn sum_of_squares(values: &[f32]) -> f64 {
    values.iter().map(|&value| f64::from(finite(value)).powi(2)).sum()
}

fn squares(matrix: &Matrix, rows: usize) -> f64 {
    (0..rows).map(|row| sum_of_squares(matrix.row(row))).sum()
}
