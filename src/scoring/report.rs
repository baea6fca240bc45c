//! What the network gets wrong on one split: class by class, or in the target's own units.

use super::{Ranking, Threshold};
use crate::data::{Split, Splits};
use crate::nn::Purpose;
use crate::train::Evaluation;
use crate::{Result, Trainer};
use serde::{Deserialize, Serialize};

/// More dots than this would be a blur.
const MOST_PAIRS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum SplitName {
    Train,
    Validation,
    Test,
}

impl SplitName {
    pub const EACH: Splits<Self> =
        Splits { train: Self::Train, validation: Self::Validation, test: Self::Test };

    pub fn of<T>(self, splits: Splits<T>) -> T {
        match self {
            Self::Train => splits.train,
            Self::Validation => splits.validation,
            Self::Test => splits.test,
        }
    }
}

/// It has `classes` or `number`, as the target is, and neither if the split is empty.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Report {
    pub step: u64,
    /// How many points were scored.
    pub points: usize,
    pub classes: Option<ClassReport>,
    pub number: Option<NumberReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassReport {
    /// Counts by true class, then by predicted class.
    pub confusion: Vec<Vec<u32>>,
    pub accuracy: f64,
    pub each: Vec<ClassScore>,
    /// With two classes, the one that the threshold and the ranking are about.
    pub positive: Option<usize>,
    pub ranking: Option<Ranking>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassScore {
    /// The share of the answers of this class that are right. `None` if there is no such answer.
    pub precision: Option<f64>,
    /// The share of this class's points that are found. `None` if it has no points.
    pub recall: Option<f64>,
}

/// In the target's own units.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NumberReport {
    pub mean_absolute_error: f64,
    pub root_mean_squared_error: f64,
    /// The actual and the predicted value of at most a thousand of the points.
    pub pairs: Vec<[f64; 2]>,
}

impl Trainer {
    /// Scores at most `most` points of a split. `threshold` matters only with two classes, and is
    /// usually 0.5.
    pub fn report(&self, split: SplitName, threshold: f64, most: usize) -> Result<Report> {
        let split = split.of(self.data().splits());
        let (threshold, points) = (Threshold::new(self.data(), threshold)?, split.sample(most));
        let mut report = Report {
            step: self.progress().step,
            points: points.len(),
            classes: None,
            number: None,
        };
        match threshold {
            _ if points.is_empty() => {}
            _ if self.task().target.is_number() => {
                report.number = Some(NumberReport::of(self, split, &points));
            }
            Some(threshold) => report.classes = Some(two_classes(self, split, &points, threshold)),
            None => {
                let confusion = Evaluation::of(self, split, most).confusion();
                report.classes = Some(ClassReport::of(confusion));
            }
        }
        Ok(report)
    }
}

fn two_classes(
    trainer: &Trainer,
    split: &Split,
    points: &[u32],
    threshold: Threshold,
) -> ClassReport {
    let classes = points.iter().map(|&point| split.targets[point as usize] as usize);
    let scored: Vec<_> = trainer.log_odds(split, points).into_iter().zip(classes).collect();
    let mut confusion = vec![vec![0; 2]; 2];
    scored.iter().for_each(|&(odds, class)| confusion[class][threshold.class(odds)] += 1);
    let ranked = |&(odds, class)| (threshold.toward_positive(odds), class == threshold.positive);
    ClassReport {
        positive: Some(threshold.positive),
        ranking: Ranking::of(scored.iter().map(ranked)),
        ..ClassReport::of(confusion)
    }
}

impl ClassReport {
    pub(crate) fn of(confusion: Vec<Vec<u32>>) -> Self {
        let share = |part: u32, all: u32| (all > 0).then(|| f64::from(part) / f64::from(all));
        let (mut each, mut right, mut points) = (Vec::new(), 0, 0);
        for (class, row) in confusion.iter().enumerate() {
            let (actual, named) = (row.iter().sum(), confusion.iter().map(|it| it[class]).sum());
            each.push(ClassScore {
                precision: share(row[class], named),
                recall: share(row[class], actual),
            });
            (right, points) = (right + row[class], points + actual);
        }
        let accuracy = share(right, points).unwrap_or(0.0);
        Self { confusion, accuracy, each, positive: None, ranking: None }
    }
}

impl NumberReport {
    fn of(trainer: &Trainer, split: &Split, points: &[u32]) -> Self {
        let (data, gap) = (trainer.data(), points.len().div_ceil(MOST_PAIRS));
        let (mut absolute, mut squared, mut pairs, mut seen) = (0.0, 0.0, Vec::new(), 0);
        trainer.visit(split, points, Purpose::Predict, |points, pass| {
            for (&point, &output) in points.iter().zip(pass.output().values.row(0)) {
                let actual = data.examples.targets[split.rows[point as usize] as usize];
                let predicted =
                    f64::from(output) * data.target_scaling.spread + data.target_scaling.mean;
                absolute += (predicted - actual).abs();
                squared += (predicted - actual).powi(2);
                if seen % gap == 0 {
                    pairs.push([actual, predicted]);
                }
                seen += 1;
            }
        });
        Self {
            mean_absolute_error: absolute / seen as f64,
            root_mean_squared_error: (squared / seen as f64).sqrt(),
            pairs,
        }
    }
}
