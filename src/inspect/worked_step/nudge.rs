//! Checks a gradient without calculus: move the weight a little each way and watch the loss.

use super::{Walk, WorkedLayer};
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
    pub(super) fn new(walk: &Walk, index: usize, layer: &WorkedLayer, by: f32) -> Self {
        let mut model = walk.model.clone();
        let weight = model.layers[index].matrix.row(layer.row)[layer.column];
        let [(above, raised), (below, lowered)] = [weight + by, weight - by].map(|moved| {
            model.layers[index].matrix.row_mut(layer.row)[layer.tied_columns()].fill(moved);
            let pass = walk.alone(&model);
            (model.total_loss(&pass), pass)
        });
        let crosses_corner = model.layers().iter().enumerate().any(|(at, layer)| {
            let is_on = |pass: &Pass, neuron| pass.layers[at].sums.row(neuron)[0] > 0.0;
            matches!(layer.activation, Activation::Relu | Activation::LeakyRelu | Activation::Step)
                && (0..layer.neurons()).any(|k| is_on(&raised, k) != is_on(&lowered, k))
        });
        let rounding = f64::from(f32::EPSILON) * (above.max(below) + f64::from(sensitivity(walk)));
        let slope = (above - below) / (2.0 * f64::from(by));
        Self { by, above, below, slope, rounding, crosses_corner }
    }
}

/// How much the loss moves if every product on the way to it is off by its own size.
fn sensitivity(walk: &Walk) -> f32 {
    let mut total = match walk.model.loss() {
        Loss::HalfSquaredError => (0..walk.model.outputs()).map(|k| walk.error(k).abs()).sum(),
        // The logarithm of a number near 1 is no more exact than that number.
        _ => 1.0,
    };
    for (index, layer) in walk.model.layers().iter().enumerate() {
        let deltas: Vec<f32> = (0..layer.neurons()).map(|k| walk.delta(index, k)).collect();
        for row in 0..=layer.inputs() {
            let onward = layer.matrix.row(row).iter().zip(&deltas).map(|(w, d)| (w * d).abs());
            total += walk.input(index, row).abs() * onward.sum::<f32>();
        }
    }
    total
}
