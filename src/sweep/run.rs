//! One network of a sweep, which can be put down after any step and taken up by another worker.

use crate::Trainer;
use crate::formats::save;
use crate::lab::{History, guess_quality};
use crate::train::Evaluation;

/// Multiplications between looks at the clock: about a millisecond.
const WORK_PER_LOOK: u64 = 4_000_000;

pub struct Run {
    pub trainer: Trainer,
    /// The same curves as the page would record for these settings.
    pub history: History,
}

impl Run {
    pub fn new(trainer: Trainer) -> Self {
        Self { trainer, history: History::default() }
    }

    /// A saved file's run, with its curves up to the step at which it was saved.
    pub fn load(bytes: &[u8]) -> crate::Result<Self> {
        let (trainer, history) = save::load(bytes, None)?;
        Ok(Self::at_present(trainer, history.unwrap_or_default()))
    }

    /// Makes the curves end at the trainer's step.
    pub fn at_present(trainer: Trainer, mut history: History) -> Self {
        history.forget_after(trainer.progress().step);
        history.record(&trainer);
        Self { trainer, history }
    }

    pub fn save(&self) -> Vec<u8> {
        save::save(&self.trainer, Some(&self.history))
    }

    /// Trains up to step `last`, unless the run diverges or, after a step, `out_of_time` says so.
    pub fn advance(&mut self, last: u64, mut out_of_time: impl FnMut() -> bool) {
        if self.history.samples.is_empty() {
            self.history.record(&self.trainer);
        }
        let work = self.trainer.model().work_in(self.trainer.batch_size());
        let steps_per_look = WORK_PER_LOOK / work.max(1) + 1;
        while self.trainer.can_step() && self.trainer.progress().step < last {
            self.trainer.step();
            if self.trainer.can_step() {
                self.history.observe(&self.trainer);
            }
            if self.trainer.progress().step.is_multiple_of(steps_per_look) && out_of_time() {
                break;
            }
        }
    }

    /// Whether it diverged or, as is more usual with Adam, its loss shot up and it has been left
    /// no better than a guess. `train` is its present evaluation on training points.
    pub fn has_blown_up(&self, train: &Evaluation) -> bool {
        let mut losses = self.history.samples.iter().filter_map(|sample| sample.loss.train);
        let shot_up = losses.next().is_some_and(|first| losses.any(|loss| loss > 2.0 * first));
        let guess = guess_quality(train);
        let is_guessing = train.score().quality().is_some_and(|quality| quality < guess + 0.05);
        self.trainer.progress().diverged || shot_up && is_guessing
    }
}
