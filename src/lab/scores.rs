//! The current scores, without ever holding up the page: from a sample of the points at first if
//! there are many, then from all of them once the network stands still.

use crate::data::{Split, Splits};
use crate::nn::TILE;
use crate::train::Evaluation;
use crate::{Metrics, Trainer};
use serde::Serialize;

/// Multiplications that take a few milliseconds.
const QUICK_WORK: usize = 40_000_000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Scores {
    pub metrics: Metrics,
    /// Counts by true class, then by predicted class.
    pub confusion: Splits<Vec<Vec<u32>>>,
    /// `false` while only a sample of the points has been scored.
    pub finished: bool,
}

/// How many points of each split can be scored in a moment.
pub fn affordable_points(trainer: &Trainer) -> usize {
    (QUICK_WORK / (trainer.model().work() + 1000)).clamp(8 * TILE, 160 * TILE) / TILE * TILE
}

/// The accuracy of always naming the commonest class, or 0: the R² of always guessing the mean.
pub fn guess_quality(evaluation: &Evaluation) -> f64 {
    let commonest = evaluation.confusion().iter().map(|row| row.iter().sum()).fold(0, u32::max);
    f64::from(commonest) / evaluation.points().max(1) as f64
}

/// What belongs to the validation points, or to the test points if there are none.
pub fn held_out<T>(trainer: &Trainer, splits: Splits<T>) -> T {
    if trainer.data().validation.is_empty() { splits.test } else { splits.validation }
}

/// The scoring of one state of the network.
pub(super) struct Scoring {
    latest: Scores,
    all: Splits<Evaluation>,
}

impl Scoring {
    pub fn begin(trainer: &Trainer) -> Self {
        Self {
            latest: scores(trainer, &trainer.evaluate(affordable_points(trainer))),
            all: Default::default(),
        }
    }

    pub fn latest(&self) -> &Scores {
        &self.latest
    }

    /// Scores some more of the points.
    pub fn go_on(&mut self, trainer: &Trainer) {
        if self.latest.finished {
            return;
        }
        for (evaluation, split) in self.all.as_mut().zip(trainer.data().splits()).into_array() {
            let left = evaluation.points() as u32..split.len() as u32;
            evaluation.add(
                trainer,
                split,
                &left.take(affordable_points(trainer)).collect::<Vec<_>>(),
            );
        }
        let whole = scores(trainer, &self.all);
        if whole.finished {
            self.latest = whole;
        }
    }
}

fn scores(trainer: &Trainer, evaluations: &Splits<Evaluation>) -> Scores {
    Scores {
        metrics: trainer.metrics_from(evaluations),
        confusion: evaluations.as_ref().map(Evaluation::confusion),
        finished: evaluations.as_ref().map(Evaluation::points)
            == trainer.data().splits().map(Split::len),
    }
}
