//! Training is reproducible, so settings and a step can stand in for the weights.

use super::weights::weight_bytes;
use crate::Trainer;
use crate::random::mix;

/// Multiplications in forward passes: about two seconds of training.
const MAX_WORK: u64 = 4_000_000_000;
/// What a step costs besides its points, as a number of points.
const STEP_OVERHEAD: usize = 16;

/// Trains a new run to `step`, unless that would take too long.
pub(super) fn replay(mut trainer: Trainer, step: u64) -> Option<Trainer> {
    let work = trainer.model().work_in(trainer.batch_size() + STEP_OVERHEAD).saturating_mul(step);
    (work <= MAX_WORK).then(|| {
        trainer.step_by(step);
        trainer
    })
}

/// False once a setting or a weight has been changed during the run.
pub(super) fn can_replay(trainer: &Trainer) -> bool {
    let fresh = trainer.restarted(trainer.settings().clone()).ok();
    let copy = fresh.and_then(|fresh| replay(fresh, trainer.progress().step));
    copy.is_some_and(|copy| {
        copy.model() == trainer.model() && copy.progress() == trainer.progress()
    })
}

/// Shows whether a replay ended on the weights that the link's author had.
pub(super) fn checksum(trainer: &Trainer) -> u32 {
    weight_bytes(trainer).into_iter().map(u64::from).fold(0, mix) as u32
}
