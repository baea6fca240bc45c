//! Notices that a run is stuck, has blown up or is overfitting. A diagnosis then finds out why.
//!
//! A low score alone is no symptom, since the data may be noisy. A run is stuck when it fits its
//! training points clearly worse than a simple method does, and is not catching up.

mod trend;

pub use trend::median;

use crate::Trainer;
use crate::lab::{Baseline, Lab};
use serde::{Deserialize, Serialize};
use trend::Trend;

/// With a gap of accuracy or R² this wide, a run is stuck even if its loss is still falling.
const FAR_BEHIND: f32 = 0.3;
/// A trial has this many steps, or more with small batches.
const TRIAL_STEPS: u64 = 1500;
/// Multiplications for one trial. A wide network learns in fewer steps, so the first limit cuts them
/// to a third at most. The second, about ten seconds, is for the largest networks.
const QUICK_WORK: u64 = 1_500_000_000;
const MOST_WORK: u64 = 40_000_000_000;
/// Trials longer than this, or on more input numbers than this, start only when the user asks.
const UNASKED_WORK: u64 = 5_000_000_000;
const UNASKED_NUMBERS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum SymptomKind {
    Stuck,
    BlewUp,
    Overfitting,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Symptom {
    pub kind: SymptomKind,
    /// The [`crate::lab::Status::revision`] of the run that has it.
    pub revision: u32,
    /// The run's recent training accuracy or R², and what a simple method gets.
    pub quality: f32,
    pub baseline: Option<f32>,
    /// How long to train each copy.
    pub trial_steps: u64,
    /// Trials would take so much time or memory that the user should be asked first.
    pub is_costly: bool,
}

/// `shown` is the symptom found last time. It takes less to keep one than to find one, so a run on
/// the edge does not flicker.
pub fn symptom(lab: &Lab, shown: Option<SymptomKind>) -> Option<Symptom> {
    let trainer = lab.trainer();
    let found = |kind, quality, baseline: Option<Baseline>| {
        let (trial_steps, is_costly) = trial_size(trainer);
        let baseline = baseline.map(|baseline| baseline.quality);
        Symptom { kind, revision: lab.version().0, quality, baseline, trial_steps, is_costly }
    };
    if trainer.progress().diverged {
        return Some(found(SymptomKind::BlewUp, 0.0, lab.baseline()));
    }
    if let Some(quality) = quality_at_early_stop(lab) {
        let baseline = lab.baseline().filter(|it| it.quality - quality > it.margin)?;
        return Some(found(SymptomKind::Stuck, quality, Some(baseline)));
    }
    let trend = Trend::of(lab)?;
    let baseline = (trend.quality < 0.95).then(|| lab.baseline()).flatten();
    let was_overfitting = shown == Some(SymptomKind::Overfitting);
    let kind = match baseline {
        Some(it) if is_stuck(&trend, it, shown == Some(SymptomKind::Stuck)) => SymptomKind::Stuck,
        // A network that has not even caught up with the baseline is not fitting too well.
        Some(it) if trend.quality < it.quality && !was_overfitting => return None,
        _ if is_overfitting(trainer, &trend, was_overfitting) => SymptomKind::Overfitting,
        _ => return None,
    };
    Some(found(kind, trend.quality, baseline))
}

/// The training score of a run that has ended by going back to its best step. It will not catch up.
fn quality_at_early_stop(lab: &Lab) -> Option<f32> {
    let (samples, step) = (&lab.history().samples, lab.trainer().progress().step);
    let has_ended = !lab.may_step(None) && step < samples.last()?.step;
    samples.iter().find(|sample| has_ended && sample.step == step)?.quality.train
}

fn is_stuck(trend: &Trend, baseline: Baseline, was_before: bool) -> bool {
    // An R² that climbs from −1000 to −10 has not begun to catch up.
    let [earlier, quality] = [trend.earlier_quality, trend.quality].map(|it| it.max(0.0));
    let (gap, gain) = (baseline.quality - quality, (quality - earlier).max(0.0));
    if was_before {
        return gap > baseline.margin / 2.0;
    }
    // Healthy runs often begin with a slow stretch, so a young run must be standing still.
    let is_flat = trend.fall() < if trend.is_mature { 0.1 } else { 0.001 };
    let is_far_behind = trend.is_mature && gap - 4.0 * gain > FAR_BEHIND;
    is_far_behind || is_flat && gap - gain > baseline.margin
}

/// The held-out loss has climbed far from its best, while the training points are fitted much better.
fn is_overfitting(trainer: &Trainer, trend: &Trend, was_before: bool) -> bool {
    let Some(held_out) = &trend.held_out else { return false };
    let ease = if was_before { 2.0 } else { 1.0 };
    let rise = (held_out.loss - held_out.best_loss) / held_out.guess_loss;
    let gap = trend.quality - held_out.quality;
    // With classes, the loss can soar over a few confident mistakes. A wide gap needs less of a rise.
    let bar = if trainer.task().target.is_number() { 0.1 } else { 0.19 };
    let is_clear = gap > 0.08 / ease && rise > 0.1 / ease && rise * gap > bar / ease;
    is_clear && held_out.points >= 10 && trend.loss <= held_out.best_loss
}

/// The steps of a trial, and whether it is costly.
fn trial_size(trainer: &Trainer) -> (u64, bool) {
    let (work, train) =
        (trainer.model().work_in(trainer.batch_size()).max(1), &trainer.data().train);
    let wanted = TRIAL_STEPS * trend::slowness(trainer);
    let steps = (QUICK_WORK / work).clamp(TRIAL_STEPS / 3, wanted).min((MOST_WORK / work).max(50));
    let steps = steps / 50 * 50;
    let numbers = train.len() * trainer.model().inputs();
    (steps, steps * work > UNASKED_WORK || numbers > UNASKED_NUMBERS)
}
