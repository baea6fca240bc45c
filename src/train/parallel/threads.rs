//! Rounds on rayon's threads, which read the weights and the data where they are.

use super::Gauge;
use crate::nn::{Pass, TILE};
use crate::train::Trainer;
use crate::train::tally::Tally;
use std::ops::Range;
use std::time::Instant;

/// Working memory for threads. It stays empty until a step is split.
#[derive(Default)]
pub(in crate::train) struct Threads {
    gauge: Gauge,
    desks: Vec<Desk>,
}

/// A copy of a trainer starts with none.
impl Clone for Threads {
    fn clone(&self) -> Self {
        Self::default()
    }
}

struct Desk {
    pass: Pass,
    tally: Tally,
}

impl Trainer {
    /// Makes one update on exactly `workers` threads, or on one for each tile if that is fewer.
    /// [`Self::step_by`] finds the fastest number by itself.
    pub fn step_on_threads(&mut self, workers: usize) {
        let step = self.progress().step;
        while self.can_step() && self.progress().step == step {
            self.round(workers.max(1));
        }
    }

    pub(in crate::train) fn step_by_on_fastest_threads(&mut self, steps: u64) {
        let last = self.progress().step.saturating_add(steps);
        while self.can_step() && self.progress().step < last {
            let mut gauge = std::mem::take(&mut self.threads.gauge);
            let (workers, start) =
                (gauge.workers(self, rayon::current_num_threads()), Instant::now());
            let tiles = self.round(workers);
            gauge.record(tiles, 1e3 * start.elapsed().as_secs_f64());
            self.threads.gauge = gauge;
        }
    }

    /// Says how many tiles it did.
    fn round(&mut self, workers: usize) -> usize {
        let (shares, mut desks) = (self.deal(workers), std::mem::take(&mut self.threads.desks));
        let new_desk = || Desk { pass: Pass::new(self.model()), tally: Tally::default() };
        desks.resize_with(shares.len().max(desks.len()), new_desk);

        let trainer = &*self;
        rayon::in_place_scope(|scope| {
            let mut jobs = desks.iter_mut().zip(&shares);
            let own = jobs.next();
            jobs.for_each(|(desk, share)| scope.spawn(move |_| desk.work(trainer, share)));
            own.into_iter().for_each(|(desk, share)| desk.work(trainer, share));
        });
        for desk in &mut desks {
            for piece in desk.tally.take_pieces() {
                // A buffer for a buffer, so that later rounds allocate none.
                desk.tally.recycle(self.tally.buffer(&self.state.model));
                self.merge(piece);
            }
        }
        self.threads.desks = desks;
        shares.iter().map(Range::len).sum()
    }
}

impl Desk {
    fn work(&mut self, trainer: &Trainer, share: &Range<usize>) {
        let train = &trainer.data.train;
        for (rows, tile) in trainer.rows_of(share).chunks(TILE).zip(share.clone()) {
            self.pass.gather_inputs(&train.inputs, rows);
            trainer.task.gather_targets(&mut self.pass, &train.targets, rows);
            self.tally.add_tile(
                tile,
                trainer.model(),
                &mut self.pass,
                trainer.dropout(tile * TILE),
            );
        }
    }
}
