//! Notices when a run has stopped improving.

use super::Sample;

/// A new low must beat the last by this share, and by this amount.
const PROGRESS: (f32, f32) = (0.005, 0.0001);
const LEAST_WAIT_STEPS: u64 = 2000;
const LEAST_WAIT_EPOCHS: u64 = 5;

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
        let loss = |sample: Sample| sample.loss[0].unwrap_or(0.0);
        match self.best {
            Some(best) if loss(sample) > loss(best) * (1.0 - PROGRESS.0) - PROGRESS.1 => {
                // The longer a run took to get here, the more patience it has earned.
                let patience = LEAST_WAIT_STEPS.max((best.step - since) / 2);
                self.is_resting = sample.step - best.step >= patience
                    && sample.epoch - best.epoch >= LEAST_WAIT_EPOCHS;
            }
            _ => (self.best, self.is_resting) = (Some(sample), false),
        }
    }
}
