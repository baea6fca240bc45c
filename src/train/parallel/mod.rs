//! One step on several cores.
//!
//! A batch goes in rounds. [`shares`] gives each worker some of the tiles; the trainer does the first
//! share itself and [merges](Trainer::merge) the others as they come back. The order of every sum is
//! fixed, so the bits never depend on the number of workers, and a share that does not come back is
//! simply done again.

mod grid_shares;
mod messages;
mod network_copy;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
mod tuner;

pub use grid_shares::{answer_grid_request, grid_requests};
pub use messages::{Helper, merge_reply, write_request};
pub(crate) use network_copy::{NetworkCopy, read_json, write_json, write_network};
#[cfg(not(target_arch = "wasm32"))]
pub(super) use threads::{Threads, round_on_threads, step_on_fastest_threads};
pub use tuner::WorkerTuner;

use super::{Batch, Trainer};
use crate::nn::{GradientSum, Gradients, Model, Pass};
use std::ops::Range;

/// Multiplications in a step below which handing out shares costs more than it saves: about 0.5 ms.
const LEAST_WORK: u64 = 2_500_000;
/// Multiplications in a share, at most: about 8 ms, so that a round never keeps anyone waiting.
const SHARE_WORK: u64 = 40_000_000;

/// The most workers that could speed up a step: 1 unless the step is large.
#[inline]
pub fn useful_workers(trainer: &Trainer) -> usize {
    let (size, model) = (trainer.batch_size(), trainer.model());
    let is_small = size <= model.tile() || model.work_in(size) < LEAST_WORK;
    if is_small { 1 } else { size.div_ceil(model.tile()) }
}

/// The first tile of this step that is not done yet.
pub fn next_tile(trainer: &Trainer) -> usize {
    trainer.gradient_sum.next_tile()
}

/// The shares of the next round, in order: at most `workers`, and none empty.
pub fn shares(trainer: &Trainer, workers: usize) -> Vec<Range<usize>> {
    let (mut start, end, model) = (next_tile(trainer), trainer.batch().tiles(), trainer.model());
    // A power of two is one branch of the sum's tree, and comes back as a single part.
    let most = 1 << (SHARE_WORK / model.work_in(model.tile())).max(1).ilog2();
    let share = |left: usize| {
        let share = start..start + (end - start).div_ceil(left).min(most);
        start = share.end;
        share
    };
    (1..=workers).rev().map(share).filter(|share| !share.is_empty()).collect()
}

/// Works on this step until tile `end` is next, or the step is made.
pub fn work_until(trainer: &mut Trainer, end: usize) {
    while next_tile(trainer) < end && !trainer.work() {}
}

/// Does the tiles of this step that are left, and gives what the optimizer would get, with no update.
pub fn batch_gradients(trainer: &Trainer) -> Gradients {
    let (model, batch, mut sum) = (trainer.model(), trainer.batch(), trainer.gradient_sum.clone());
    sum_share(model, batch, next_tile(trainer)..batch.tiles(), &mut Pass::new(model), &mut sum);
    if sum.parts().is_empty() { Gradients::zeros(model) } else { sum.total().clone() }
}

pub(super) fn sum_share(
    model: &Model,
    batch: Batch,
    tiles: Range<usize>,
    pass: &mut Pass,
    sum: &mut GradientSum,
) {
    for tile in tiles {
        batch.load(tile, pass);
        sum.add_tile(tile, model, pass, batch.dropout(batch.start_of(tile)));
    }
}
