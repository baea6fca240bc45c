//! Activations and gradients, layer by layer, from one pass forward and back without dropout.

use super::affordable;
use crate::Trainer;
use crate::inspect::finite;
use crate::nn::simd::Matrix;
use crate::nn::{Activation, Dense, Gradients, Loss, Model, Pass, Purpose, TILE};
use serde::Serialize;

const WORK: usize = 30_000_000;
const BINS: usize = 24;
/// An S-shaped activation is flat where its steepness is below this.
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
    /// With an S-shaped activation, such as tanh: the share of values that lie on the flat ends.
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
    let (mut values, mut neurons, mut dead) = (Vec::new(), 0, 0);
    for neuron in (0..layer.neurons()).filter(|neuron| !layer.off().contains(neuron)) {
        let start = values.len();
        for tile in tiles {
            values.extend(tile.layers[index].values.row(neuron).iter().map(|&a| finite(a)));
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
    let errors = tiles.iter().map(|tile| squares(&tile.layers[index].deltas, layer.neurons()));
    let weights = (layer.inputs() * layer.neurons()) as f64;
    LayerSurvey {
        activation: layer.activation,
        neurons,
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

/// The values at which an S-shaped activation levels off. They are found by trying it, so that a new
/// activation needs no entry here.
fn flat_ends(activation: Activation) -> Option<[f32; 2]> {
    let mut matrix = Matrix::zeros(2, 1);
    matrix.row_mut(0)[0] = 1.0;
    let model =
        Model { layers: vec![Dense::new(matrix, activation)], loss: Loss::HalfSquaredError };
    let mut pass = Pass::new(&model);
    pass.resize(3);
    pass.inputs.row_mut(0).copy_from_slice(&[-1e6, 0.0, 1e6]);
    model.forward(&mut pass, Purpose::Learn);
    let (values, slopes) = (pass.output().values.row(0), pass.output().deltas.row(0));
    let levels_off = slopes[0].abs().max(slopes[2].abs()) < 1e-6 * slopes[1];
    levels_off.then(|| [values[0], values[2]].map(|end| (end * 1e4).round() / 1e4))
}

fn sum_of_squares(values: &[f32]) -> f64 {
    values.iter().map(|&value| f64::from(finite(value)).powi(2)).sum()
}

fn squares(matrix: &Matrix, rows: usize) -> f64 {
    (0..rows).map(|row| sum_of_squares(matrix.row(row))).sum()
}
