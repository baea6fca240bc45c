//! Snapshots along the run, thinned as it grows.

use super::is_due;
use crate::Trainer;
use crate::train::Snapshot;
use std::sync::Arc;

const BUDGET_BYTES: usize = 64_000_000;
const MAX_SNAPSHOTS: usize = 240;

/// Copies share their snapshots, so Undo can keep one for each change.
#[derive(Clone, Default)]
pub(super) struct Timeline {
    /// In the order of their steps.
    pub snapshots: Vec<Arc<Snapshot>>,
    /// The moment with the lowest validation loss. Thinning never drops it.
    best: Option<Arc<Snapshot>>,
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
        self.snapshots.truncate(self.count_before(trainer.progress().step));
        self.snapshots.push(Arc::new(trainer.snapshot()));
        while self.snapshots.len() > 1
            && (self.snapshots.len() > MAX_SNAPSHOTS || self.bytes() > BUDGET_BYTES)
        {
            let index = self.least_missed();
            self.snapshots.remove(index);
        }
    }

    pub fn keep_as_best(&mut self, trainer: &Trainer) {
        self.best = Some(Arc::new(trainer.snapshot()));
    }

    pub fn best_step(&self) -> Option<u64> {
        self.best.as_deref().map(step_of)
    }

    /// Makes the best moment one of those that can be returned to.
    pub fn insert_best(&mut self) {
        if let Some(best) = self.best.clone() {
            self.snapshots.retain(|kept| step_of(kept) != step_of(&best));
            self.snapshots.insert(self.count_before(step_of(&best)), best);
        }
    }

    /// The run's end, when `step` is on show: there if that is its best moment, or else its furthest.
    pub fn end(&self, step: u64) -> Option<&Arc<Snapshot>> {
        self.best.as_ref().filter(|best| step_of(best) == step).or(self.snapshots.last())
    }

    pub fn has(&self, snapshot: &Arc<Snapshot>) -> bool {
        let at_its_step = self.snapshots.get(self.count_before(step_of(snapshot)));
        at_its_step.is_some_and(|kept| Arc::ptr_eq(kept, snapshot))
    }

    pub fn steps(&self) -> Vec<u64> {
        self.snapshots.iter().map(|snapshot| step_of(snapshot)).collect()
    }

    fn count_before(&self, step: u64) -> usize {
        self.snapshots.partition_point(|snapshot| step_of(snapshot) < step)
    }

    fn bytes(&self) -> usize {
        self.snapshots.iter().map(|snapshot| snapshot.bytes()).sum()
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
