//! Test rows that repeat a training row make a network look better than it is.

use super::{Evaluation, Score, Trainer};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Repeats {
    /// How many test rows have the same inputs as a training row.
    pub count: usize,
    /// The score on the other test rows.
    pub others: Score,
}

impl Repeats {
    /// Scores at most `most` rows. Their order is random, so the first are a fair sample.
    pub fn of(trainer: &Trainer, most: usize) -> Self {
        let (data, mut evaluation) = (trainer.data(), Evaluation::default());
        let others = data.unrepeated_test_points();
        evaluation.add(trainer, &data.test, &others[..others.len().min(most)]);
        Self { count: data.test.len() - others.len(), others: evaluation.score() }
    }
}
