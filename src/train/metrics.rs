//! How well the network does, always without dropout.

use super::Trainer;
use crate::data::Split;
use crate::nn::simd::LANES;
use crate::nn::{Pass, Purpose, TILE};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Metrics {
    pub step: u64,
    pub epoch: u64,
    pub train: Score,
    pub test: Score,
    /// The L1 and L2 terms, which the losses leave out.
    pub penalty: f64,
    pub diverged: bool,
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
        self.classes = task.classes;
        self.confusion.resize(task.classes * task.classes, 0);
        trainer.visit(split, rows, Purpose::Predict, |rows, pass| {
            self.points += rows.len();
            self.loss += trainer.model().total_loss(pass);
            for (lane, rows) in rows.chunks(LANES).enumerate() {
                for (&row, winner) in
                    rows.iter().zip(task.winner(&pass.output().sums, lane).to_array())
                {
                    let target = f64::from(split.targets[row as usize]);
                    if task.classes == 0 {
                        self.target_sum += target;
                        self.target_squares += target * target;
                    } else {
                        self.confusion[target as usize * task.classes + winner as usize] += 1;
                    }
                }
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

    /// The training and test evaluations, of at most `most` points each.
    pub fn evaluate(&self, most: usize) -> [Evaluation; 2] {
        [&self.data.train, &self.data.test].map(|split| Evaluation::of(self, split, most))
    }

    pub fn metrics_from(&self, [train, test]: &[Evaluation; 2]) -> Metrics {
        let (progress, penalty) =
            (self.progress(), self.settings.update_rule().penalty(self.model()));
        let (step, epoch, diverged) = (progress.step, progress.epoch, progress.diverged);
        Metrics { step, epoch, train: train.score(), test: test.score(), penalty, diverged }
    }

    /// Runs the chosen points forward a tile at a time, and shows each tile to `look`.
    pub fn visit(
        &self,
        split: &Split,
        rows: &[u32],
        purpose: Purpose,
        mut look: impl FnMut(&[u32], &mut Pass),
    ) {
        let mut pass = Pass::new(self.model());
        for rows in rows.chunks(TILE) {
            pass.gather_inputs(&split.inputs, rows);
            self.task.gather_targets(&mut pass, &split.targets, rows);
            self.model().forward(&mut pass, purpose);
            look(rows, &mut pass);
        }
    }
}
