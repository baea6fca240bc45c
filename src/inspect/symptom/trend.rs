//! What the curves have done since the user last changed anything.

use crate::Trainer;
use crate::lab::{Lab, Sample, held_out};
use crate::nn::{Loss, TargetType};

/// Nothing is said of fewer steps than this.
const LEAST_STEPS: u64 = 150;
/// Slowness is judged only after this many steps, or more with small batches.
const PATIENCE: u64 = 400;
/// A batch of this many points counts as a full step.
const FULL_BATCH: usize = 300;

/// Losses and qualities are medians over the last quarter of the stretch, so one spike changes nothing.
#[derive(Clone, Debug)]
pub(super) struct Trend {
    /// The run has had time enough to be called slow.
    pub is_mature: bool,
    pub loss: f32,
    /// Training accuracy or R².
    pub quality: f32,
    /// The same, over the quarter that ends halfway through the stretch.
    pub earlier_loss: f32,
    pub earlier_quality: f32,
    pub held_out: Option<HeldOut>,
}

/// The validation points, or the test points if there are none.
#[derive(Clone, Debug)]
pub(super) struct HeldOut {
    pub points: usize,
    pub loss: f32,
    pub quality: f32,
    pub best_loss: f32,
    /// Roughly the loss of an answer that ignores the inputs.
    pub guess_loss: f32,
}

impl Trend {
    pub fn of(lab: &Lab) -> Option<Self> {
        let (trainer, history) = (lab.trainer(), lab.history());
        let now = trainer.progress().step;
        let since = history.marks.iter().map(|mark| mark.step).rfind(|&step| step <= now);
        let since = since.unwrap_or(0).max(history.samples.first()?.step);
        let steps = now.saturating_sub(since);
        if steps < LEAST_STEPS {
            return None;
        }
        let index = |step: u64| history.samples.partition_point(|sample| sample.step < step);
        let quarters = |from: u64, to: u64| {
            &history.samples[index(since + steps * from / 4)..index(since + steps * to / 4 + 1)]
        };
        let (all, earlier, recent) = (quarters(0, 4), quarters(1, 2), quarters(3, 4));

        let data = trainer.data();
        let held_out_trend = || {
            let loss = median(recent, &|sample| held_out(trainer, sample.loss))?;
            let quality = median(recent, &|sample| held_out(trainer, sample.quality))?;
            let best_loss =
                all.iter().filter_map(|sample| held_out(trainer, sample.loss)).fold(loss, f32::min);
            let guess_loss = match (data.target(), trainer.task().loss) {
                (TargetType::Number, _) => loss / (1.0 - quality).max(1e-6),
                (_, Loss::HalfSquaredError) => (1.0 - trainer.task().low_target()).powi(2) / 8.0,
                (TargetType::Classes(classes), _) => (classes as f32).ln(),
            };
            Some(HeldOut {
                points: held_out(trainer, data.splits()).len(),
                loss,
                quality,
                best_loss,
                guess_loss,
            })
        };
        Some(Self {
            is_mature: steps >= PATIENCE * slowness(trainer) || !lab.may_step(None),
            loss: median(recent, &|sample| sample.loss.train)?,
            quality: median(recent, &|sample| sample.quality.train)?,
            earlier_loss: median(earlier, &|sample| sample.loss.train)?,
            earlier_quality: median(earlier, &|sample| sample.quality.train)?,
            held_out: held_out_trend(),
        })
    }

    /// The share of the loss that the last half of the stretch took off.
    pub fn fall(&self) -> f32 {
        1.0 - self.loss / self.earlier_loss.max(1e-9)
    }
}

/// How many times as many steps a run needs because its batches are small: from 1 to 10.
pub(super) fn slowness(trainer: &Trainer) -> u64 {
    (trainer.data().train.len().min(FULL_BATCH) / trainer.batch_size().max(1)).clamp(1, 10) as u64
}

pub fn median(samples: &[Sample], pick: &dyn Fn(&Sample) -> Option<f32>) -> Option<f32> {
    let values: Vec<f32> = samples.iter().filter_map(pick).collect();
    // There are few, and counting compiles to far less code than sorting.
    let count = |test: &dyn Fn(f32) -> bool| values.iter().filter(|&&other| test(other)).count();
    let half = values.len() / 2;
    values.iter().copied().find(|&it| count(&|v| v < it) <= half && count(&|v| v > it) <= half)
}
