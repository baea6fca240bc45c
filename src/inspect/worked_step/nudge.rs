//! Checks a gradient without calculus: move the weight a little each way and watch the loss.

use super::{Recording, WorkedLayer};
use crate::nn::{Activation, Loss, Pass};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Nudge {
    pub by: f32,
    /// The point's loss with the weight raised, and with it lowered.
    pub above: f64,
    pub below: f64,
    pub slope: f64,
    /// How far rounding to 32 bits may have moved either loss. The slope's share is this over `by`.
    pub rounding: f64,
    /// Some neuron's sum crossed a corner of its activation, so the slope is a blend of two.
    pub crosses_corner: bool,
}

impl Nudge {
    pub(super) fn new(recording: &Recording, index: usize, layer: &WorkedLayer, by: f32) -> Self {
        let mut model = recording.model.clone();
        let weight = model.layers[index].row(layer.row)[layer.column];
        let [(above, raised), (below, lowered)] = [weight + by, weight - by].map(|moved| {
            model.layers[index].parameter.values.row_mut(layer.row)[layer.tied_columns()]
                .fill(moved);
            let pass = recording.alone(&model);
            (model.total_loss(&pass), pass)
        });
        let crosses_corner = model.layers().iter().enumerate().any(|(at, layer)| {
            let is_on = |pass: &Pass, neuron| pass.layers[at].sums.row(neuron)[0] > 0.0;
            matches!(layer.activation, Activation::Relu | Activation::LeakyRelu | Activation::Step)
                && (0..layer.neurons()).any(|k| is_on(&raised, k) != is_on(&lowered, k))
        });
        let rounding = f64::from(f32::EPSILON) * (above.max(below) + sensitivity(recording));
        let slope = (above - below) / (2.0 * f64::from(by));
        Self { by, above, below, slope, rounding, crosses_corner }
    }
}

/// How much the loss moves if every number on the way to it is off by its own size. Roundings go
/// either way at random, so they add as squares.
fn sensitivity(recording: &Recording) -> f64 {
    let square = |value: f32| f64::from(value).powi(2);
    let mut total = match recording.model.loss() {
        Loss::HalfSquaredError => {
            (0..recording.model.outputs()).map(|k| square(recording.error(k))).sum()
        }
        // The logarithm of a number near 1 is no more exact than that number.
        _ => 1.0,
    };
    for (index, layer) in recording.model.layers().iter().enumerate() {
        let deltas: Vec<f32> = (0..layer.neurons()).map(|k| recording.delta(index, k)).collect();
        let mut sums = vec![0.0; layer.neurons()];
        for row in 0..=layer.inputs() {
            let input = recording.input(index, row);
            for ((sum, weight), delta) in sums.iter_mut().zip(layer.row(row)).zip(&deltas) {
                *sum += input * weight;
                total += square(input * weight * delta) + square(*sum * delta);
            }
        }
    }
    total.sqrt()
}
