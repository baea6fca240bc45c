//! A network together with the rule that turns its outputs into a class.

use crate::nn::{Activation, Pass};
use crate::scoring::Threshold;
use crate::{Result, Trainer};

const USUAL_THRESHOLD: f64 = 0.5;

/// What an export is made of. A `&Trainer` becomes one with a threshold of 50%.
#[derive(Clone, Copy)]
pub struct Predictor<'a> {
    pub(super) trainer: &'a Trainer,
    probability: f64,
    /// `None` unless there are two classes.
    threshold: Option<Threshold>,
}

impl<'a> From<&'a Trainer> for Predictor<'a> {
    fn from(trainer: &'a Trainer) -> Self {
        Self::new(trainer, USUAL_THRESHOLD).expect("it is in range")
    }
}

impl<'a> Predictor<'a> {
    /// With two classes, `threshold` is the probability that the rarer one needs.
    pub fn new(trainer: &'a Trainer, threshold: f64) -> Result<Self> {
        let probability = threshold;
        Ok(Self { trainer, probability, threshold: Threshold::new(trainer.data(), probability)? })
    }

    /// Each sample's class, after a forward pass.
    pub(super) fn classes(&self, pass: &Pass) -> Vec<usize> {
        let task = self.trainer.task();
        match self.threshold {
            Some(threshold) => {
                Threshold::log_odds(task, pass).map(|it| threshold.class(it)).collect()
            }
            None => task.winners(pass).collect(),
        }
    }

    /// With two classes: the value of the last output above which the answer is the second.
    pub(super) fn cutoff(&self) -> Option<f32> {
        let task = self.trainer.task();
        let sum = self.threshold?.boundary() / task.log_odds_per_sum();
        Some(match task.activation {
            Activation::Softmax | Activation::Sigmoid => 1.0 / (1.0 + (-sum).exp()),
            Activation::Tanh => sum.tanh(),
            _ => sum,
        })
    }

    /// Such as "threshold 20%", if it is not the usual one.
    pub(super) fn moved_threshold(&self) -> Option<String> {
        let percent = (100.0 * self.probability) as f32;
        self.threshold
            .filter(|_| self.probability != USUAL_THRESHOLD)
            .map(|_| format!("threshold {percent}%"))
    }

    /// The names of the columns with the prediction and, for classes, the outputs.
    pub(super) fn column_names(&self) -> Vec<String> {
        let (task, target) = (self.trainer.task(), &self.trainer.data().examples.schema.target);
        let remark = self.moved_threshold().map_or(String::new(), |it| format!(" ({it})"));
        let is_probability = matches!(task.activation, Activation::Softmax | Activation::Sigmoid);
        let what = if is_probability { "probability of" } else { "output for" };
        // A single output speaks for the second class.
        let named = target.classes.iter().skip(target.classes.len().saturating_sub(task.outputs));
        let outputs = named.map(|class| format!("{what} {class}"));
        [format!("predicted {}{remark}", target.name)].into_iter().chain(outputs).collect()
    }
}
