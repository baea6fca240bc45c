//! What the curves have done since the user last changed anything.

use crate::lab::{Lab, Sample};
use crate::nn::Loss;

/// Nothing is said of fewer steps than this.
const LEAST_STEPS: u64 = 150;
/// Slowness is judged only after this many steps, or up to ten times as many with small batches.
const PATIENCE: u64 = 400;
/// A batch of this many points counts as a full step.
const FULL_BATCH: usize = 300;

/// Losses and qualities are medians over the last quarter of the stretch, so one spike changes nothing.
#[derive(Clone, Debug)]
pub(super) struct Trend {
    /// The run has had time enough to be called slow or stuck.
    pub is_mature: bool,
    /// It has had three times that.
    pub is_old: bool,
    pub loss: f32,
    /// Training accuracy or R².
    pub quality: f32,
    /// The same, over the quarter that ends halfway through the stretch.
    pub earlier_loss: f32,
    pub earlier_quality: f32,
    pub first_loss: f32,
    /// The highest training loss of the whole run.
    pub peak_loss: f32,
    /// The lowest and highest training loss of the last half.
    pub swing: [f32; 2],
    /// The average rise of the loss from one sample to the next in the last half, as a share of the loss.
    pub roughness: f32,
    pub test: Option<TestTrend>,
}

#[derive(Clone, Debug)]
pub(super) struct TestTrend {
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
        let since = since.unwrap_or(0);
        let steps = now - since;
        if steps < LEAST_STEPS {
            return None;
        }
        let index = |step: u64| history.samples.partition_point(|sample| sample.step < step);
        let quarters = |from: u64, to: u64| {
            &history.samples[index(since + steps * from / 4)..index(since + steps * to / 4 + 1)]
        };
        let (all, earlier, half, recent) =
            (quarters(0, 4), quarters(1, 2), quarters(2, 4), quarters(3, 4));
        let training_loss = |sample: &Sample| sample.loss.train.unwrap_or(0.0);
        let range = |samples: &[Sample]| {
            let losses = samples.iter().map(training_loss);
            losses.fold([f32::MAX, 0.0], |[low, high], loss| [low.min(loss), high.max(loss)])
        };
        let rises = half.windows(2).map(|two| training_loss(&two[1]) - training_loss(&two[0]));
        let loss = median(recent, |sample| sample.loss.train)?;

        let data = trainer.data();
        let test = || {
            let loss = median(recent, |sample| sample.loss.test)?;
            let quality = median(recent, |sample| sample.quality.test)?;
            let best_loss = all.iter().filter_map(|sample| sample.loss.test).fold(loss, f32::min);
            let guess_loss = match (usize::from(data.target()), trainer.task().loss) {
                (0, _) => loss / (1.0 - quality).max(1e-6),
                (_, Loss::HalfSquaredError) => (1.0 - trainer.task().low_target()).powi(2) / 8.0,
                (classes, _) => (classes as f32).ln(),
            };
            Some(TestTrend { points: data.test.len(), loss, quality, best_loss, guess_loss })
        };
        let slowness = (data.train.len().min(FULL_BATCH) / trainer.batch_size()).clamp(1, 10);
        let (patience, is_resting) = (PATIENCE * slowness as u64, !lab.may_step(None));
        Some(Self {
            is_mature: steps >= patience || is_resting,
            is_old: steps >= 3 * patience || is_resting,
            loss,
            quality: median(recent, |sample| sample.quality.train)?,
            earlier_loss: median(earlier, |sample| sample.loss.train)?,
            earlier_quality: median(earlier, |sample| sample.quality.train)?,
            first_loss: training_loss(history.samples.first()?),
            peak_loss: range(&history.samples[..index(now + 1)])[1],
            swing: range(half),
            roughness: rises.map(|rise| rise.max(0.0)).sum::<f32>()
                / (half.len() as f32 * loss.max(1e-9)),
            test: test(),
        })
    }

    /// The share of the loss that the last half of the stretch took off.
    pub fn fall(&self) -> f32 {
        1.0 - self.loss / self.earlier_loss.max(1e-9)
    }
}

fn median(samples: &[Sample], pick: fn(&Sample) -> Option<f32>) -> Option<f32> {
    let values: Vec<f32> = samples.iter().filter_map(pick).collect();
    // There are few, and counting compiles to far less code than sorting.
    let count = |test: &dyn Fn(f32) -> bool| values.iter().filter(|&&other| test(other)).count();
    let half = values.len() / 2;
    values.iter().copied().find(|&it| count(&|v| v < it) <= half && count(&|v| v > it) <= half)
}
