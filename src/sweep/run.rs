//! One network of a sweep, which can be put down after any step and taken up by another worker.

use crate::Trainer;
use crate::formats::save;
use crate::lab::{History, Sample, guess_quality};
use crate::train::parallel::{Packer, Unpacker};
use crate::train::{Evaluation, Progress, State};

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
        let (trainer, history) = save::load(bytes)?;
        let mut history = history.unwrap_or_default();
        history.forget_after(trainer.progress().step);
        history.record(&trainer);
        Ok(Self { trainer, history })
    }

    pub fn save(&self) -> Vec<u8> {
        save::save(&self.trainer, Some(&self.history))
    }

    /// Trains up to step `last`, unless the run diverges or, after a step, `out_of_time` says so.
    pub fn advance(&mut self, last: u64, mut out_of_time: impl FnMut() -> bool) {
        if self.history.samples.is_empty() {
            self.history.record(&self.trainer);
        }
        let work = self.trainer.work_in(self.trainer.batch_size());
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
        let mut losses = self.history.samples.iter().filter_map(|sample| sample.loss[0]);
        let shot_up = losses.next().is_some_and(|first| losses.any(|loss| loss > 2.0 * first));
        let guess = guess_quality(train);
        let is_guessing = train.score().quality().is_some_and(|quality| quality < guess + 0.05);
        self.trainer.progress().diverged || shot_up && is_guessing
    }

    /// Writes what training has changed. Unlike a saved file, it leaves out the settings and the data.
    /// Browsers store these bytes, so their layout (in docs/formats.md) must stay readable.
    pub fn pack(&self, out: &mut Packer) {
        let State { model, optimizer, progress } = self.trainer.state();
        let Progress { step, epoch, position, diverged } = *progress;
        out.counts([step, epoch, position as u64, diverged.into(), optimizer.age]);
        for (layer, [m, s]) in model.layers.iter().zip(&optimizer.moments) {
            for matrix in [&layer.matrix, m, s] {
                out.numbers(&matrix.view().iter().copied().collect::<Vec<f32>>());
            }
        }
        out.list(&self.history.samples.iter().map(numbers_of).collect::<Vec<_>>());
    }

    /// Becomes the run that [`Self::pack`] wrote, which must have had the same settings.
    pub fn unpack(&mut self, packed: &mut Unpacker) {
        self.trainer.rewrite_state(|State { model, optimizer, progress }| {
            let [step, epoch, position, diverged, age] = packed.counts();
            *progress =
                Progress { step, epoch, position: position as usize, diverged: diverged > 0 };
            optimizer.age = age;
            for (layer, [m, s]) in model.layers.iter_mut().zip(&mut optimizer.moments) {
                for matrix in [&mut layer.matrix, m, s] {
                    let values = packed.numbers(matrix.rows() * matrix.columns());
                    matrix.view_mut().iter_mut().zip(values).for_each(|(to, value)| *to = value);
                }
            }
        });
        self.history.samples = packed.list().into_iter().map(sample_of).collect();
    }
}

/// NaN stands for a missing score.
fn numbers_of(&Sample { step, epoch, loss, quality }: &Sample) -> [f64; 6] {
    let [[a, b], [c, d]] = [loss, quality].map(|pair| pair.map(|x| x.map_or(f64::NAN, f64::from)));
    [step as f64, epoch as f64, a, b, c, d]
}

fn sample_of([step, epoch, a, b, c, d]: [f64; 6]) -> Sample {
    let [loss, quality] =
        [[a, b], [c, d]].map(|pair| pair.map(|x| (!x.is_nan()).then_some(x as f32)));
    Sample { step: step as u64, epoch: epoch as u64, loss, quality }
}
