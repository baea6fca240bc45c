//! Rounds on rayon's threads, which read the weights and the data where they are.

use super::{WorkerTuner, shares, sum_share};
use crate::nn::{GradientSum, Pass};
use crate::train::Trainer;
use std::ops::Range;
use std::time::Instant;

/// Working memory for threads. It stays empty until a step is split.
#[derive(Default)]
pub(in crate::train) struct Threads {
    tuner: WorkerTuner,
    buffers: Vec<(Pass, GradientSum)>,
}

/// A copy of a trainer starts with none.
impl Clone for Threads {
    fn clone(&self) -> Self {
        Self::default()
    }
}

pub(in crate::train) fn step_on_fastest_threads(trainer: &mut Trainer, steps: u64) {
    let last = trainer.progress().step.saturating_add(steps);
    let mut tuner = std::mem::take(&mut trainer.threads.tuner);
    while trainer.can_step() && trainer.progress().step < last {
        let (workers, start) =
            (tuner.workers(trainer, rayon::current_num_threads()), Instant::now());
        let tiles = round_on_threads(trainer, workers);
        tuner.record(tiles, 1e3 * start.elapsed().as_secs_f64());
    }
    trainer.threads.tuner = tuner;
}

/// Says how many tiles it did.
pub(in crate::train) fn round_on_threads(trainer: &mut Trainer, workers: usize) -> usize {
    let (shares, mut buffers) =
        (shares(trainer, workers), std::mem::take(&mut trainer.threads.buffers));
    let (model, batch) = (trainer.model(), trainer.batch());
    buffers.resize_with(shares.len().max(buffers.len()), || {
        (Pass::new(model), GradientSum::default())
    });

    let work = |((pass, sum), share): (&mut (Pass, GradientSum), &Range<usize>)| {
        sum_share(model, batch, share.clone(), pass, sum);
    };
    rayon::in_place_scope(|scope| {
        let mut jobs = buffers.iter_mut().zip(&shares);
        let own = jobs.next();
        jobs.for_each(|job| scope.spawn(move |_| work(job)));
        own.into_iter().for_each(work);
    });
    for (_, sum) in &mut buffers {
        for part in sum.take_parts() {
            // Each thread gets a buffer back for each that it gives, so later rounds allocate none.
            sum.recycle(trainer.gradient_sum.buffer(&trainer.state.model));
            trainer.merge(part);
        }
    }
    trainer.threads.buffers = buffers;
    shares.iter().map(Range::len).sum()
}
