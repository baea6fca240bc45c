//! One step on several cores.
//!
//! A batch goes in rounds. [`Trainer::deal`] gives each worker a share of the tiles; the trainer does
//! the first share itself and [merges](Trainer::merge) the others as they come back. The tally fixes
//! the order of every sum, so the bits never depend on the number of workers, and a share that does
//! not come back is simply dealt again.

mod errand;
mod gauge;
mod parcel;
#[cfg(not(target_arch = "wasm32"))]
mod threads;

pub use errand::Helper;
pub use gauge::Gauge;
pub use parcel::{Packer, Unpacker};
#[cfg(not(target_arch = "wasm32"))]
pub(super) use threads::Threads;

use super::{Piece, Trainer};
use crate::nn::TILE;
use std::ops::Range;

/// Multiplications in a step below which handing out shares costs more than it saves: about 0.5 ms.
const LEAST_WORK: u64 = 2_500_000;
/// Multiplications in a share, at most: about 8 ms, so that a round never keeps anyone waiting.
const SHARE_WORK: u64 = 40_000_000;

impl Trainer {
    /// Roughly the multiplications in a forward pass over `samples` points.
    pub(crate) fn work_in(&self, samples: usize) -> u64 {
        (self.model().parameters() as u64 + 50) * samples as u64
    }

    /// The most workers that could speed up a step: 1 unless the step is large.
    #[inline]
    pub fn useful_workers(&self) -> usize {
        let size = self.batch_size();
        if size <= TILE || self.work_in(size) < LEAST_WORK { 1 } else { size.div_ceil(TILE) }
    }

    /// The first tile of this step that is not done yet.
    pub fn next_tile(&self) -> usize {
        self.tally.next_tile()
    }

    /// The shares of the next round, in order: at most `workers`, and none empty.
    pub fn deal(&self, workers: usize) -> Vec<Range<usize>> {
        let (mut start, end) = (self.next_tile(), self.tiles());
        // A power of two is one branch of the tally's tree, and comes back as a single piece.
        let most = 1 << (SHARE_WORK / self.work_in(TILE)).max(1).ilog2();
        let share = |left: usize| {
            let share = start..start + (end - start).div_ceil(left).min(most);
            start = share.end;
            share
        };
        (1..=workers).rev().map(share).filter(|share| !share.is_empty()).collect()
    }

    /// Works on this step until tile `end` is next, or the step is made.
    pub fn work_until(&mut self, end: usize) {
        while self.next_tile() < end && !self.work() {}
    }

    /// Takes in a piece of this step, and makes the update if it was the last. A piece that is not
    /// the next one is left out: that is how an edit, which starts the step over, voids those under way.
    pub fn merge(&mut self, piece: Piece) {
        let Piece { tiles, gradients } = &piece;
        let matrices = self.model().layers().iter().map(|layer| &layer.matrix);
        if gradients.check_shapes(matrices).is_err() {
            return;
        }
        let is_next = tiles.start == self.next_tile()
            && (tiles.start + 1..=self.tiles()).contains(&tiles.end);
        if self.can_step() && is_next && gradients.samples() == self.rows_of(tiles).len() {
            self.tally.push(piece);
            self.update_if_complete();
        } else {
            self.tally.recycle(piece.gradients);
        }
    }

    /// The training points of some tiles of the next batch.
    fn rows_of(&self, tiles: &Range<usize>) -> &[u32] {
        let batch = self.batch();
        &batch[tiles.start * TILE..batch.len().min(tiles.end * TILE)]
    }
}
