//! The score by which trials are compared.

use crate::data::Splits;
use crate::inspect::symptom::{SymptomKind, median};
use crate::lab::Sample;
use crate::sweep::Run;
use serde::{Deserialize, Serialize};

/// Fewer validation points than this tell two stuck runs apart less surely than the training points do.
const LEAST_VALIDATION_POINTS: usize = 30;

/// What a trial reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Outcome {
    /// Accuracy or R².
    pub quality: f32,
    pub loss: f32,
    pub diverged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Points {
    Training,
    Validation,
    /// Only for overfitting, and only without validation points.
    Test,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Measure {
    points: Points,
    /// Overfitting shows in the loss long before it shows in the accuracy.
    pub is_loss: bool,
    has_classes: bool,
}

impl Measure {
    pub fn new(run: &Run, symptom: SymptomKind) -> Self {
        let is_loss = symptom == SymptomKind::Overfitting;
        let points = match run.trainer.data().validation.len() {
            0 if is_loss => Points::Test,
            ..LEAST_VALIDATION_POINTS if !is_loss => Points::Training,
            _ => Points::Validation,
        };
        Self { points, is_loss, has_classes: !run.trainer.task().target.is_number() }
    }

    pub fn uses_test_points(self) -> bool {
        self.points == Points::Test
    }

    fn pick<T>(self, splits: Splits<T>) -> T {
        match self.points {
            Points::Training => splits.train,
            Points::Validation => splits.validation,
            Points::Test => splits.test,
        }
    }

    /// The worse of the last score and the median over the last `steps` steps, so that a run that
    /// jumps about does not win by ending on a good step.
    pub fn outcome(self, run: &Run, steps: u64) -> Outcome {
        let (samples, progress) = (&run.history.samples, run.trainer.progress());
        let recent = &samples[samples.partition_point(|it| it.step + steps < progress.step)..];
        let both = |pick: &dyn Fn(&Sample) -> Option<f32>| {
            [median(recent, pick), recent.last().and_then(pick)].map(|score| score.unwrap_or(0.0))
        };
        let ([a, b], [c, d]) = (both(&|it| self.pick(it.quality)), both(&|it| self.pick(it.loss)));
        Outcome { quality: a.min(b), loss: c.max(d), diverged: progress.diverged }
    }

    pub fn lowest_loss(self, run: &Run) -> f32 {
        let since = run.history.marks.last().map_or(0, |mark| mark.step);
        let samples = run.history.samples.iter().filter(|sample| sample.step >= since);
        samples.filter_map(|sample| self.pick(sample.loss)).fold(f32::MAX, f32::min)
    }

    /// Such as "training accuracy".
    pub fn name(self) -> String {
        let score = match self {
            Self { is_loss: true, .. } => "loss",
            Self { has_classes: true, .. } => "accuracy",
            _ => "R²",
        };
        format!("{} {score}", self.pick(Splits { train: "training", ..Splits::NAMES }))
    }

    pub fn write(self, outcome: Outcome) -> String {
        match self {
            _ if outcome.diverged => "diverged".into(),
            Self { is_loss: true, .. } if outcome.loss >= 100.0 => "over 100".into(),
            Self { is_loss: true, .. } if outcome.loss < 0.1 => format!("{:.3}", outcome.loss),
            Self { is_loss: true, .. } => format!("{:.2}", outcome.loss),
            Self { has_classes: true, .. } => format!("{:.0}%", 100.0 * outcome.quality),
            _ if outcome.quality <= -0.005 => "below 0".into(),
            _ => format!("{:.2}", outcome.quality.max(0.0)),
        }
    }
}
