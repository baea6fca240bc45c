//! Notices when a run has stopped improving.

use super::Sample;

/// A new low must beat the last by this share, and by this amount.
const PROGRESS: (f32, f32) = (0.005, 0.0001);
/// A run has waited long enough after either of these counts of steps and of epochs. Small batches
/// make many noisy steps before they get anywhere.
const LEAST_WAITS: [(u64, u64); 2] = [(2000, 100), (30_000, 5)];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rest {
    /// The first step seen since the last change.
    since: Option<u64>,
    best: Option<Sample>,
    pub is_resting: bool,
}

impl Rest {
    pub fn observe(&mut self, sample: Sample) {
        let since = *self.since.get_or_insert(sample.step);
        let loss = |sample: Sample| sample.loss.train.unwrap_or(0.0);
        match self.best {
            Some(best) if loss(sample) > loss(best) * (1.0 - PROGRESS.0) - PROGRESS.1 => {
                let waited = (sample.step - best.step, sample.epoch - best.epoch);
                // The longer a run took to get here, the more patience it has earned.
                let patience = (best.step - since) / 2;
                self.is_resting = waited.0 >= patience
                    && LEAST_WAITS.iter().any(|least| waited.0 >= least.0 && waited.1 >= least.1);
            }
            _ => (self.best, self.is_resting) = (Some(sample), false),
        }
    }
}
