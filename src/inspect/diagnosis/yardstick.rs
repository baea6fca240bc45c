//! How well the training points can be fitted: a low score on noisy data is nobody's fault.

use super::trend::Trend;
use crate::Trainer;

const NEIGHBORS: usize = 3;
const MOST_POINTS: usize = 300;
/// Subtractions to spend on distances.
const WORK: usize = 600_000;
/// With fewer points, any score is mostly luck.
const LEAST_POINTS: usize = 12;

/// The accuracy or R² of answering for each training point with what its nearest neighbors say.
#[derive(Clone, Copy, Debug)]
pub(super) struct Yardstick {
    pub quality: f32,
    points: usize,
}

impl Yardstick {
    pub fn of(trainer: &Trainer) -> Option<Self> {
        let (train, width) = (&trainer.data().train, trainer.model().inputs());
        let (inputs, has_classes) =
            (train.numbers()?.to_slice()?, !trainer.task().target.is_number());
        let row = |point: u32| &inputs[point as usize * width..][..width];
        let points = train.sample(MOST_POINTS);
        let others = train.sample((WORK / (MOST_POINTS * width)).max(64));
        if points.len() < LEAST_POINTS {
            return None;
        }
        let target = |point: &u32| train.targets[*point as usize];
        let mean = points.iter().map(target).sum::<f32>() / points.len() as f32;
        let (mut error, mut worst) = (0.0, 0.0);
        for point in &points {
            let mut nearest = [(f32::MAX, 0.0); NEIGHBORS];
            for other in others.iter().filter(|&other| other != point) {
                let gaps = row(*point).iter().zip(row(*other)).map(|(a, b)| (a - b) * (a - b));
                let mut entry = (gaps.sum::<f32>(), target(other));
                if entry.0 < nearest[NEIGHBORS - 1].0 {
                    for kept in nearest.iter_mut() {
                        if entry.0 < kept.0 {
                            std::mem::swap(kept, &mut entry);
                        }
                    }
                }
            }
            let ([first, second, third], truth) = (nearest.map(|(_, it)| it), target(point));
            if has_classes {
                let majority = if second == third { second } else { first };
                (error, worst) = (error + f32::from(majority != truth), worst + 1.0);
            } else {
                error += ((first + second + third) / 3.0 - truth).powi(2);
                worst += (mean - truth).powi(2);
            }
        }
        (worst > 0.0).then(|| Self { quality: 1.0 - error / worst, points: points.len() })
    }

    /// Whether the run is behind by more than luck, and would still be after as much progress again.
    pub fn is_out_of_reach(&self, trend: &Trend, was_before: bool) -> bool {
        let margin = 0.04 + 0.5 / (self.points as f32).sqrt();
        let (gap, gain) = (self.quality - trend.quality, trend.quality - trend.earlier_quality);
        if was_before { gap > margin / 2.0 } else { gap - gain.max(0.0) > margin }
    }
}
