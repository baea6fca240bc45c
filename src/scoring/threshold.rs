//! With two classes, the answer need not change at a probability of 50%.

use crate::config::ranges::real;
use crate::data::{Dataset, Split};
use crate::nn::{Pass, Purpose, Task};
use crate::{Result, Trainer};

/// The network names the positive class where it gives that class more than some probability.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold {
    /// The class that is looked for: the rarer one in training, or else the second.
    pub positive: usize,
    /// The log of the odds that it needs.
    log_odds: f32,
}

impl Threshold {
    /// `None` unless the data has two classes.
    pub fn new(data: &Dataset, probability: f64) -> Result<Option<Self>> {
        real(0.001, 0.999).check("threshold", probability)?;
        let [first, second] = data.class_counts()[..] else { return Ok(None) };
        let log_odds = (probability / (1.0 - probability)).ln() as f32;
        Ok(Some(Self { positive: usize::from(second <= first), log_odds }))
    }

    /// Each sample's log odds of the second class, after a forward pass.
    pub fn log_odds(task: Task, pass: &Pass) -> impl Iterator<Item = f32> {
        let sums = &pass.output().sums;
        (0..pass.samples()).map(move |sample| {
            let first = if task.outputs == 2 { sums.row(0)[sample] } else { 0.0 };
            (sums.row(task.outputs - 1)[sample] - first) * task.log_odds_per_sum()
        })
    }

    /// The log odds that the second class must exceed.
    pub fn boundary(self) -> f32 {
        self.toward_positive(self.log_odds)
    }

    /// The answer for a point, from the log odds of the second class.
    pub fn class(self, log_odds: f32) -> usize {
        usize::from(log_odds > self.boundary())
    }

    /// From the log odds of the second class to those of the positive one, or back.
    pub(super) fn toward_positive(self, log_odds: f32) -> f32 {
        if self.positive == 1 { log_odds } else { -log_odds }
    }
}

impl Trainer {
    /// With two classes: the log odds of the second at each of the points.
    pub fn log_odds(&self, split: &Split, points: &[u32]) -> Vec<f32> {
        let (task, mut all) = (self.task(), Vec::with_capacity(points.len()));
        self.visit(split, points, Purpose::Predict, |_, pass| {
            all.extend(Threshold::log_odds(task, pass));
        });
        all
    }
}
