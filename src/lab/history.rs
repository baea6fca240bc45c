//! The curves: scores at steps that depend on the run alone, never on its pace or on what is shown.

use super::{is_due, scores};
use crate::data::Splits;
use crate::{Metrics, Trainer};
use serde::{Deserialize, Serialize};

const MAX_MARKS: usize = 200;
const MAX_SAMPLES: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sample {
    pub step: u64,
    pub epoch: u64,
    /// `None` where there are no points.
    pub loss: Splits<Option<f32>>,
    /// Accuracy or R², likewise.
    pub quality: Splits<Option<f32>>,
}

/// Something that the user changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mark {
    pub step: u64,
    pub label: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct History {
    pub samples: Vec<Sample>,
    pub marks: Vec<Mark>,
}

impl History {
    /// Takes a sample if this step is due one.
    #[inline]
    pub fn observe(&mut self, trainer: &Trainer) -> Option<Sample> {
        let step = trainer.progress().step;
        // Images are slow to score, and most is learned from them before the first of those samples.
        let is_early = || trainer.data().images().is_some() && is_due(step, 2, 8);
        let is_wanted = is_due(step, 64, 1) && (is_due(step, 64, least_gap(trainer)) || is_early());
        is_wanted.then(|| self.record(trainer))
    }

    pub fn record(&mut self, trainer: &Trainer) -> Sample {
        self.add(Self::metrics(trainer))
    }

    pub(super) fn metrics(trainer: &Trainer) -> Metrics {
        trainer.metrics_from(&trainer.evaluate(scores::affordable_points(trainer)))
    }

    pub(super) fn add(&mut self, metrics: Metrics) -> Sample {
        let scores = metrics.scores();
        let narrow = |value: f64| (value as f32).clamp(f32::MIN, f32::MAX);
        let sample = Sample {
            step: metrics.step,
            epoch: metrics.epoch,
            loss: scores.map(|score| (score.points > 0).then(|| narrow(score.loss))),
            quality: scores.map(|score| score.quality().map(narrow)),
        };
        self.samples.pop_if(|last| last.step == sample.step);
        if self.samples.len() >= MAX_SAMPLES {
            // Of each two, the higher loss stays, so that no spike is lost. So does the start.
            let higher = |two: &[Sample]| match two {
                [a, b] if a.step > 0 && b.loss.train > a.loss.train => *b,
                _ => two[0],
            };
            self.samples = self.samples.chunks(2).map(higher).collect();
        }
        self.samples.push(sample);
        sample
    }

    /// Whether a run could have left this history.
    pub(crate) fn is_plausible(&self) -> bool {
        self.samples.len() <= MAX_SAMPLES
            && self.marks.len() <= MAX_MARKS
            && self.samples.is_sorted_by(|a, b| a.step < b.step)
            && self.marks.is_sorted_by_key(|mark| mark.step)
    }

    /// Says whether it added a mark: a change before the first step needs none.
    pub(super) fn mark(&mut self, step: u64, label: &str) -> bool {
        if self.marks.len() >= MAX_MARKS {
            self.marks.remove(0);
        }
        if step > 0 {
            self.marks.push(Mark { step, label: label.into() });
        }
        step > 0
    }

    pub(crate) fn forget_after(&mut self, step: u64) {
        self.samples.retain(|sample| sample.step <= step);
        self.marks.retain(|mark| mark.step <= step);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.samples[..]) + 100 * self.marks.len()
    }
}

/// Where scoring is slow, enough steps apart that it takes a small share of the time.
fn least_gap(trainer: &Trainer) -> u64 {
    let (data, most) = (trainer.data(), scores::affordable_points(trainer));
    let points = data.splits().into_array().iter().map(|it| it.len().min(most)).sum::<usize>();
    let is_quick = (points as u64) * (trainer.model().work() as u64) < 4_000_000;
    if is_quick { 1 } else { (2 * points / trainer.batch_size().max(1)) as u64 }
}
