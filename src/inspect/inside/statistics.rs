//! Activations and gradients, layer by layer, from one pass forward and back without dropout.

use super::affordable;
use crate::Trainer;
use crate::inspect::finite;
use crate::nn::Matrix;
use crate::nn::{Activation, Gradients, Layer, Pass, Purpose, TILE};
use serde::Serialize;

const WORK: usize = 30_000_000;
const BINS: usize = 24;
/// An S-shaped activation is flat where its steepness is below this.
const FLAT: f32 = 0.1;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Statistics {
    /// How many training points were looked at.
    pub points: usize,
    /// The hidden layers, then the output. Empty without training points.
    pub layers: Vec<LayerStatistics>,
}

/// Every size is a root mean square. Neurons that are switched off are left out of the values.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LayerStatistics {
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
    /// With an S-shaped activation, such as tanh: the share of values that lie on the flat ends.
    pub saturated: f32,
}

pub fn statistics(trainer: &Trainer) -> Statistics {
    let (model, train) = (trainer.model(), &trainer.data().train);
    let rows = train.sample(affordable(trainer, WORK, TILE, 16 * TILE));
    let mut tiles: Vec<Pass> = Vec::new();
    let (mut total, mut part) = (Gradients::zeros(model), Gradients::zeros(model));
    trainer.visit(train, &rows, Purpose::Learn(None), |_, pass| {
        model.differentiate_loss(pass);
        model.backward(pass, &mut part);
        total.add(&part);
        tiles.push(pass.clone());
    });
    let layers = model.layers().iter().enumerate().filter(|_| !rows.is_empty());
    let describe = |(index, layer)| describe(layer, index, &tiles, &total);
    Statistics { points: rows.len(), layers: layers.map(describe).collect() }
}

fn describe(layer: &Layer, index: usize, tiles: &[Pass], gradients: &Gradients) -> LayerStatistics {
    let (mut values, mut neurons, mut dead) = (Vec::new(), 0, 0);
    for neuron in (0..layer.geometry.output[0]).filter(|neuron| !layer.off().contains(neuron)) {
        let start = values.len();
        for signals in tiles.iter().map(|tile| &tile.layers[index]) {
            let rows = layer.geometry.rows_of(neuron).flat_map(|row| signals.values.row(row));
            values.extend(rows.map(|&a| finite(a)));
        }
        let is_silent = values[start..].iter().all(|&value| value == 0.0);
        neurons += 1;
        dead += usize::from(is_silent && layer.activation == Activation::Relu);
    }
    let ends = flat_ends(layer.activation);
    let [low, high] = ends.unwrap_or_else(|| match layer.activation {
        Activation::Sine => [-1.0, 1.0],
        Activation::Softmax | Activation::Step => [0.0, 1.0],
        _ => values.iter().fold([0f32; 2], |[low, high], &a| [low.min(a), high.max(a)]),
    });
    let high = if high > low { high } else { 1.0 };
    // For tanh and sigmoid, this is the slope as a share of the steepest.
    let steepness = |a: f32| 4.0 * (a - low) * (high - a) / (high - low).powi(2);
    let is_flat = |&&a: &&f32| ends.is_some() && steepness(a) < FLAT;
    let count = values.len().max(1) as f32;
    let mut bins = [0u32; BINS];
    for value in &values {
        bins[(((value - low) / (high - low) * BINS as f32) as usize).min(BINS - 1)] += 1;
    }
    let errors =
        tiles.iter().map(|tile| squares(&tile.layers[index].deltas, layer.geometry.values()));
    let weights = (layer.inputs() * layer.neurons()).max(1) as f64;
    LayerStatistics {
        activation: layer.activation,
        neurons,
        value_size: (sum_of_squares(&values) / f64::from(count)).sqrt(),
        histogram: bins.iter().map(|&bin| bin as f32 / count).collect(),
        low,
        high,
        gradient_size: (squares(&gradients.totals[index], layer.inputs()) / weights).sqrt()
            / gradients.samples() as f64,
        error_size: (errors.sum::<f64>() / (gradients.samples() * layer.geometry.values()) as f64)
            .sqrt(),
        dead,
        saturated: values.iter().filter(is_flat).count() as f32 / count,
    }
}

/// The values at which an S-shaped activation levels off. They are found by trying it, so that a new
/// activation needs no entry here.
fn flat_ends(activation: Activation) -> Option<[f32; 2]> {
    let [(low, low_slope), (_, middle_slope), (high, high_slope)] =
        [-1e6, 0.0, 1e6].map(|sum| activation.at(sum));
    let levels_off = low_slope.abs().max(high_slope.abs()) < 1e-6 * middle_slope;
    levels_off.then(|| [low, high].map(|end| (end * 1e4).round() / 1e4))
}

fn sum_of_squares(values: &[f32]) -> f64 {
    values.iter().map(|&value| f64::from(finite(value)).powi(2)).sum()
}

fn squares(matrix: &Matrix, rows: usize) -> f64 {
    (0..rows).map(|row| sum_of_squares(matrix.row(row))).sum()
}
