//! How wrong the outputs are, and how that loss changes with each output's sum.
//!
//! z is an output's sum, a its value and y its target. The cross-entropies are computed from z,
//! never from a rounded probability, so they need no clipping.
//!
//! δ = ∂L/∂z = ∂L/∂a · f′(z). For a sigmoid with its cross-entropy that is (a − y) / (a·(1 − a)) times
//! a·(1 − a), which leaves a − y. A softmax with its cross-entropy comes to the same.

use super::simd::{LANES, Lanes, Matrix, ZERO, constant, exp, flush, softplus, splat};
use super::{Activation, Signals};
use crate::config::choices;

choices! {
    /// What training tries to make small: summed over the outputs, averaged over the samples.
    Loss {
        SoftmaxCrossEntropy "Softmax cross-entropy" "Gives a high loss to a low probability for the right class; the usual choice for classes.",
        SigmoidBinaryCrossEntropy "Binary cross-entropy" "Treats each output as its own yes-or-no question.",
        HalfSquaredError "Half squared error" "Half the squared distance between output and target; the usual choice for numbers.",
    }
}

impl Loss {
    /// The output activations that suit this loss, the usual one first.
    pub fn activations(self) -> &'static [Activation] {
        match self {
            Self::SoftmaxCrossEntropy => &[Activation::Softmax],
            Self::SigmoidBinaryCrossEntropy => &[Activation::Sigmoid],
            Self::HalfSquaredError => &[Activation::Linear, Activation::Sigmoid, Activation::Tanh],
        }
    }

    /// Gives the last layer its deltas, ∂loss/∂z.
    pub(super) fn deltas(self, output: &mut Signals, targets: &Matrix) {
        let targets = &targets.lanes()[..(targets.rows() - 1) * targets.stride()];
        let outputs = output.values.lanes().iter().zip(output.slopes.lanes()).zip(targets);
        for (delta, ((&a, &slope), &y)) in output.deltas.lanes_mut().iter_mut().zip(outputs) {
            let exact = match self {
                Self::HalfSquaredError => (a - y) * slope,
                // The slope of a cross-entropy and that of its activation cancel.
                Self::SoftmaxCrossEntropy | Self::SigmoidBinaryCrossEntropy => a - y,
            };
            *delta = flush(exact, constant!(1e-20));
        }
    }

    /// The loss of each sample of a tile.
    pub(super) fn each(self, output: &Signals, targets: &Matrix) -> impl Iterator<Item = f32> {
        let of_lane = move |lane: usize| -> Lanes {
            let outputs = (0..targets.rows() - 1).map(|neuron| {
                [&output.sums, &output.values, targets].map(|matrix| matrix.row_lanes(neuron)[lane])
            });
            match self {
                // ln Σ eᶻ − Σ y·z, with the largest z taken out of both parts.
                Self::SoftmaxCrossEntropy => {
                    let top = outputs.clone().fold(splat(f32::MIN), |top, [z, ..]| top.fast_max(z));
                    let total = outputs.clone().fold(ZERO, |total, [z, ..]| total + exp(z - top));
                    outputs.fold(total.ln(), |loss, [z, _, y]| loss + y * (top - z))
                }
                Self::SigmoidBinaryCrossEntropy => {
                    outputs.fold(ZERO, |loss, [z, _, y]| loss + (softplus(z) - y * z))
                }
                Self::HalfSquaredError => {
                    outputs.fold(ZERO, |loss, [_, a, y]| loss + (a - y) * (a - y) * 0.5)
                }
            }
        };
        let samples =
            (0..targets.columns().div_ceil(LANES)).flat_map(move |lane| of_lane(lane).to_array());
        samples.take(targets.columns())
    }
}
