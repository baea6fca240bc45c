//! Learning rates to compare a run's with, and to suggest in its place.

use crate::Trainer;
use crate::nn::OptimizerKind;

const ROUND_RATES: [f64; 11] = [1.0, 0.3, 0.1, 0.03, 0.01, 3e-3, 1e-3, 3e-4, 1e-4, 3e-5, 1e-5];
/// Adaptive steps add up over a neuron's inputs, so wider layers than this want smaller ones.
const USUAL_WIDTH: f64 = 64.0;
/// A smaller batch gives a noisy gradient, along which an adaptive step is as long as ever.
const STEADY_BATCH: usize = 3;

/// The highest round rate that is not above `rate`.
pub(super) fn round_down(rate: f64) -> f64 {
    ROUND_RATES.into_iter().find(|&round| round <= 1.001 * rate).unwrap_or(1e-5)
}

/// A rate that usually works for this network and data with an optimizer of this kind.
pub(super) fn usual(trainer: &Trainer, kind: OptimizerKind) -> f64 {
    let (settings, train) = (trainer.settings(), &trainer.data().train);
    let widest = settings.hidden.iter().map(|layer| layer.size).max().unwrap_or(1);
    let batch_size = trainer.batch_size() as f64;
    let caution =
        (USUAL_WIDTH / widest as f64).min(1.0) * (batch_size / STEADY_BATCH as f64).min(1.0);
    // A neuron adds up hundreds of pixels, none of them negative.
    let for_images = if trainer.data().images().is_some() { 0.15 } else { 1.0 };
    round_down(
        for_images
            * match kind {
                // A plain gradient grows with the inputs, and momentum multiplies it.
                OptimizerKind::Sgd | OptimizerKind::Momentum => {
                    let some = train.sample(100).into_iter();
                    let inputs: Vec<f32> =
                        some.flat_map(|point| train.inputs_of(point as usize)).collect();
                    let squares: f64 = inputs.iter().map(|&input| f64::from(input).powi(2)).sum();
                    let size = (squares / inputs.len() as f64).sqrt();
                    let steadiness = (batch_size / 10.0).min(1.0);
                    0.15 / size * steadiness * (1.0 - settings.optimizer.momentum())
                }
                OptimizerKind::Adagrad => 0.1 * caution,
                OptimizerKind::Adam | OptimizerKind::Adamw | OptimizerKind::Rmsprop => {
                    0.01 * caution
                }
            },
    )
}
