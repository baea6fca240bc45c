//! Early stopping: a run is over once its validation loss has not clearly fallen for a while.

use crate::Trainer;

/// A loss this close to the lowest, as a share and as an amount, is as good as the lowest.
const CLOSE: (f64, f64) = (0.005, 0.0005);
/// Small batches make many noisy steps before they get anywhere, so the wait counts epochs too.
const LEAST_EPOCHS: usize = 10;
/// Epochs of a very large table would take too long to wait for.
const LONGEST_WAIT: usize = 3000;

/// The fewest steps to wait for a better loss.
#[derive(Clone, Copy, Debug)]
pub struct Patience(u64);

impl Patience {
    pub fn new(trainer: &Trainer, least_steps: u64) -> Self {
        let epoch = trainer.data().train.len().div_ceil(trainer.batch_size().max(1));
        Self(least_steps.max((LEAST_EPOCHS * epoch).min(LONGEST_WAIT) as u64))
    }

    /// `curve` holds steps with their losses, in order.
    pub fn has_run_out(self, curve: impl Iterator<Item = (u64, f64)> + Clone) -> bool {
        let lowest = curve.clone().fold(f64::INFINITY, |lowest, (_, loss)| lowest.min(loss));
        let is_close = |&(_, loss): &(u64, f64)| loss <= lowest * (1.0 + CLOSE.0) + CLOSE.1;
        let (Some((first, _)), Some((reached, _)), Some((last, _))) =
            (curve.clone().next(), curve.clone().find(is_close), curve.last())
        else {
            return false;
        };
        // The longer a run took to get there, the longer it may take to get further.
        last - reached >= self.0.max((reached - first) / 2)
    }
}
