//! How well simple methods do on the data: a low score on noisy data is nobody's fault.

use crate::data::{ClassWeights, DataSource};
use crate::nn::Activation;
use crate::{HiddenLayer, Settings, Trainer};

const NEIGHBORS: usize = 3;
const MOST_POINTS: usize = 300;
/// With fewer points, any score is mostly luck.
const LEAST_POINTS: usize = 12;
/// Operations to spend on distances, and on the small network: a few milliseconds each.
const NEIGHBOR_WORK: usize = 600_000;
const NETWORK_WORK: u64 = 40_000_000;
const NETWORK_STEPS: u64 = 600;

#[derive(Clone, Copy, Debug)]
pub struct Baseline {
    /// Accuracy or R², on points whose targets the method has not seen.
    pub quality: f32,
    /// How far below it a score can be by chance.
    pub margin: f32,
}

impl Baseline {
    pub(super) fn of(trainer: &Trainer) -> Option<Self> {
        let points = trainer.data().train.len().min(MOST_POINTS);
        if points < LEAST_POINTS {
            return None;
        }
        let margin = 0.04 + 0.5 / (points as f32).sqrt();
        // Balanced classes give up accuracy on purpose, and by an amount that varies widely.
        if trainer.settings().class_weights == ClassWeights::Balanced {
            return Some(Self { quality: small_network(trainer)?, margin: 2.0 * margin });
        }
        // With many columns, even the nearest neighbors are far away.
        let quality = match trainer.data().source {
            DataSource::Generated => nearest_neighbors(trainer)?,
            DataSource::Table(_) => {
                nearest_neighbors(trainer)?.max(small_network(trainer).unwrap_or(0.0))
            }
            DataSource::Images(_) => small_network(trainer)?,
        };
        Some(Self { quality, margin })
    }
}

/// Answers for each training point with the commonest class, or the mean target, of its neighbors.
fn nearest_neighbors(trainer: &Trainer) -> Option<f32> {
    let (data, is_number) = (trainer.data(), trainer.task().target.is_number());
    // Generated points count with both coordinates, whichever of them the network is given.
    let inputs = |point: usize| match data.source {
        DataSource::Generated => {
            let row = data.train.rows[point] as usize;
            (0..data.columns()).map(|column| data.value(row, column) as f32).collect()
        }
        _ => data.train.inputs_of(point),
    };
    let sample = |most| -> Vec<(u32, Vec<f32>, f32)> {
        let point =
            |index: u32| (index, inputs(index as usize), data.train.targets[index as usize]);
        data.train.sample(most).into_iter().map(point).collect()
    };
    let points = sample(MOST_POINTS);
    let others = sample((NEIGHBOR_WORK / (MOST_POINTS * data.columns())).max(32));
    let mean = points.iter().map(|point| point.2).sum::<f32>() / points.len() as f32;
    let (mut error, mut worst) = (0.0, 0.0);
    for (index, inputs, truth) in &points {
        let mut nearest = [(f32::MAX, 0.0); NEIGHBORS];
        for (_, other, target) in others.iter().filter(|other| other.0 != *index) {
            let distance: f32 = inputs.iter().zip(other).map(|(a, b)| (a - b) * (a - b)).sum();
            let mut entry = (distance, *target);
            for kept in &mut nearest {
                if entry.0 < kept.0 {
                    std::mem::swap(kept, &mut entry);
                }
            }
        }
        let [first, second, third] = nearest.map(|(_, target)| target);
        if is_number {
            error += ((first + second + third) / 3.0 - truth).powi(2);
            worst += (mean - truth).powi(2);
        } else {
            let majority = if second == third { second } else { first };
            (error, worst) = (error + f32::from(majority != *truth), worst + 1.0);
        }
    }
    (worst > 0.0).then(|| 1.0 - error / worst)
}

/// The lower of a briefly trained network's training and held-out scores.
fn small_network(trainer: &Trainer) -> Option<f32> {
    let now = trainer.settings();
    let settings = Settings {
        seed: now.seed,
        data: now.data.clone(),
        features: now.features.clone(),
        hidden: vec![HiddenLayer::new(16, Activation::LeakyRelu); 2],
        class_weights: now.class_weights,
        batch_size: Some(32),
        ..Settings::default()
    };
    let mut network = trainer.restarted(settings).ok()?;
    network.step_by((NETWORK_WORK / network.model().work_in(32)).min(NETWORK_STEPS));
    let scores = network.evaluate(MOST_POINTS).map(|it| it.score().quality());
    Some(scores.train?.min(super::held_out(trainer, scores)?) as f32)
}
