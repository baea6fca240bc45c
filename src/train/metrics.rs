//! How well the network does, always without dropout.

use super::{Progress, Trainer};
use crate::data::{Split, Splits};
use crate::nn::{Pass, Purpose, TargetType};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Metrics {
    pub step: u64,
    pub epoch: u64,
    pub train: Score,
    pub validation: Score,
    pub test: Score,
    /// The L1 and L2 terms, which the losses leave out.
    pub penalty: f64,
    pub diverged: bool,
}

impl Metrics {
    pub fn scores(&self) -> Splits<Score> {
        Splits { train: self.train, validation: self.validation, test: self.test }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Score {
    /// How many points were scored.
    pub points: usize,
    pub loss: f64,
    /// The share of points in the right class, from 0 to 1.
    pub accuracy: Option<f64>,
    /// For a number target: 1 is perfect, and 0 is no better than guessing the mean.
    pub r2: Option<f64>,
}

impl Score {
    /// Accuracy or R², whichever applies.
    pub fn quality(&self) -> Option<f64> {
        self.accuracy.or(self.r2)
    }
}

/// Running totals, so that many points can be scored a few at a time.
#[derive(Clone, Debug, Default)]
pub struct Evaluation {
    points: usize,
    loss: f64,
    classes: usize,
    /// Counts by true class, then by predicted class.
    confusion: Vec<u32>,
    target_sum: f64,
    target_squares: f64,
}

impl Evaluation {
    /// Scores at most `most` points, spread evenly over `split`.
    pub fn of(trainer: &Trainer, split: &Split, most: usize) -> Self {
        let mut evaluation = Self::default();
        evaluation.add(trainer, split, &split.sample(most));
        evaluation
    }

    pub fn add(&mut self, trainer: &Trainer, split: &Split, rows: &[u32]) {
        let task = trainer.task();
        self.classes = task.target.classes().unwrap_or(0);
        self.confusion.resize(self.classes * self.classes, 0);
        trainer.visit(split, rows, Purpose::Predict, |rows, pass| {
            self.points += rows.len();
            self.loss += trainer.model().total_loss(pass);
            let targets = rows.iter().map(|&row| f64::from(split.targets[row as usize]));
            match task.target {
                TargetType::Classes(count) => {
                    targets.zip(task.winners(pass)).for_each(|(class, winner)| {
                        self.confusion[class as usize * count + winner] += 1
                    })
                }
                TargetType::Number => targets.for_each(|target| {
                    self.target_sum += target;
                    self.target_squares += target * target;
                }),
            }
        });
    }

    pub fn points(&self) -> usize {
        self.points
    }

    /// A row per true class, a column per predicted class.
    pub fn confusion(&self) -> Vec<Vec<u32>> {
        self.confusion.chunks(self.classes.max(1)).map(<[u32]>::to_vec).collect()
    }

    pub fn score(&self) -> Score {
        let count = self.points.max(1) as f64;
        let right: u32 = self.confusion.iter().step_by(self.classes + 1).sum();
        let variation = self.target_squares - self.target_sum * self.target_sum / count;
        Score {
            points: self.points,
            loss: self.loss / count,
            accuracy: (self.classes > 0 && self.points > 0).then(|| f64::from(right) / count),
            // The loss of a number target is half its squared error.
            r2: (variation > 1e-9 * self.target_squares).then(|| 1.0 - 2.0 * self.loss / variation),
        }
    }
}

impl Trainer {
    /// Scores every point.
    pub fn metrics(&self) -> Metrics {
        self.metrics_from(&self.evaluate(usize::MAX))
    }

    /// Scores at most `most` points of each split.
    pub fn evaluate(&self, most: usize) -> Splits<Evaluation> {
        self.data.splits().map(|split| Evaluation::of(self, split, most))
    }

    pub fn metrics_from(&self, evaluations: &Splits<Evaluation>) -> Metrics {
        let Splits { train, validation, test } = evaluations.as_ref().map(Evaluation::score);
        let Progress { step, epoch, diverged, .. } = self.progress();
        let penalty = self.settings.update_rule().penalty(self.model());
        Metrics { step, epoch, train, validation, test, penalty, diverged }
    }

    /// Runs the chosen points forward a tile at a time, and shows each tile to `look`.
    pub fn visit(
        &self,
        split: &Split,
        points: &[u32],
        purpose: Purpose,
        mut look: impl FnMut(&[u32], &mut Pass),
    ) {
        let mut pass = None;
        for points in points.chunks(self.model().tile()) {
            let pass = pass.get_or_insert_with(|| Pass::new(self.model()));
            split.load(points, self.task, pass);
            self.model().forward(pass, purpose);
            look(points, pass);
        }
    }
}
