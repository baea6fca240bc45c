//! Snapshots along the run, thinned as it grows.

use super::is_due;
use crate::Trainer;
use crate::train::Snapshot;

const BUDGET_BYTES: usize = 64_000_000;
const MAX_SNAPSHOTS: usize = 240;

#[derive(Default)]
pub(super) struct Timeline {
    /// In the order of their steps.
    pub snapshots: Vec<Snapshot>,
    /// For each snapshot, how many had been taken before it.
    serials: Vec<u64>,
    taken: u64,
}

fn step_of(snapshot: &Snapshot) -> u64 {
    snapshot.state().progress.step
}

impl Timeline {
    #[inline]
    pub fn observe(&mut self, trainer: &Trainer) {
        if is_due(trainer.progress().step, 16, 1) {
            self.keep(trainer);
        }
    }

    /// Makes the trainer's present the end of the timeline.
    pub fn keep(&mut self, trainer: &Trainer) {
        self.truncate(self.snapshots.partition_point(|s| step_of(s) < trainer.progress().step));
        self.snapshots.push(trainer.snapshot());
        self.serials.push(self.taken);
        self.taken += 1;
        while self.snapshots.len() > 1
            && (self.snapshots.len() > MAX_SNAPSHOTS || self.bytes() > BUDGET_BYTES)
        {
            let index = self.least_missed();
            self.snapshots.remove(index);
            self.serials.remove(index);
        }
    }

    /// Names the present, for [`Self::forget_since`].
    pub fn now(&self) -> u64 {
        self.taken
    }

    /// Drops the snapshots taken since `then`. They may belong to another branch of the run.
    pub fn forget_since(&mut self, then: u64) {
        self.truncate(self.serials.partition_point(|&serial| serial < then));
    }

    pub fn truncate(&mut self, count: usize) {
        self.snapshots.truncate(count);
        self.serials.truncate(count);
    }

    pub fn steps(&self) -> Vec<u64> {
        self.snapshots.iter().map(step_of).collect()
    }

    fn bytes(&self) -> usize {
        self.snapshots.iter().map(Snapshot::bytes).sum()
    }

    /// The snapshot whose neighbors are closest for their age. The first goes only if no other can.
    fn least_missed(&self) -> usize {
        let gap = |&index: &usize| {
            let (before, after) =
                (step_of(&self.snapshots[index - 1]), step_of(&self.snapshots[index + 1]));
            (after - before) as f64 / (after + 16) as f64
        };
        (1..self.snapshots.len() - 1).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
    }
}
