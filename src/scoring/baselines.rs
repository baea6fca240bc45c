//! What simpler models score on the same splits: a network has to beat them to be worth its size.

use super::SplitName;
use crate::data::{Dataset, Split, Splits};
use crate::{Result, Settings, Trainer};
use serde::Serialize;

const STEPS: u64 = 1500;
/// Multiplications that the linear model may take: about a second.
const WORK: u64 = 2_000_000_000;
const LEAST_BATCH: u64 = 32;

/// Accuracy or R², where a split has one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Baselines {
    /// Always the commonest class of the training points, or their mean.
    pub constant: Splits<Option<f64>>,
    /// Logistic or linear regression.
    pub linear: Splits<Option<f64>>,
    /// For a number target: the mean absolute error of each, in the target's units.
    pub constant_error: Splits<Option<f64>>,
    pub linear_error: Splits<Option<f64>>,
}

impl Trainer {
    pub fn baselines(&self) -> Result<Baselines> {
        let (data, linear) = (self.data(), self.linear_model()?);
        let error = |split| {
            let report = linear.report(split, 0.5, usize::MAX).ok()?;
            report.number.map(|it| it.mean_absolute_error)
        };
        Ok(Baselines {
            constant: data.splits().map(|split| constant_quality(data, split)),
            linear: linear.metrics().scores().map(|score| score.quality()),
            constant_error: data.splits().map(|split| constant_error(data, split)),
            linear_error: SplitName::EACH.map(error),
        })
    }

    /// A network without hidden layers, trained to the end on the same data.
    fn linear_model(&self) -> Result<Self> {
        let (now, points) = (self.settings(), self.data().train.len().max(1) as f64);
        // As scikit-learn's LogisticRegression with C = 1. With two classes it has half the weights.
        let l2 = match self.task().target.classes() {
            None => 0.0,
            Some(2) => 2.0 / points,
            Some(_) => 1.0 / points,
        };
        let work_per_point = (self.model().inputs() * self.task().outputs.max(2)) as u64 + 50;
        let mut settings = Settings {
            seed: now.seed,
            data: now.data.clone(),
            features: now.features.clone(),
            class_weights: now.class_weights,
            hidden: Vec::new(),
            learning_rate: 0.1,
            decay: 0.01,
            batch_size: Some((WORK / STEPS / work_per_point).max(LEAST_BATCH) as usize),
            l2,
            ..Settings::default()
        };
        settings.init.kind = crate::nn::InitKind::Zeros;
        let mut linear = self.restarted(settings)?;
        linear.step_by(STEPS);
        Ok(linear)
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = values.len();
    (count > 0).then(|| values.sum::<f64>() / count as f64)
}

fn targets(split: &Split) -> impl ExactSizeIterator<Item = f64> {
    split.targets.iter().map(|&target| f64::from(target))
}

fn constant_quality(data: &Dataset, split: &Split) -> Option<f64> {
    let counts = data.class_counts();
    // A tie goes to the lowest class, as it does for the network.
    if let Some(commonest) = (0..counts.len()).rev().max_by_key(|&class| counts[class]) {
        return mean(targets(split).map(|class| f64::from(class as usize == commonest)));
    }
    let squared_error = |guess: f64| mean(targets(split).map(|it| (it - guess).powi(2)));
    let variance = squared_error(mean(targets(split))?).filter(|&it| it > 0.0)?;
    Some(1.0 - squared_error(mean(targets(&data.train))?)? / variance)
}

fn constant_error(data: &Dataset, split: &Split) -> Option<f64> {
    let guess = mean(targets(&data.train)).filter(|_| data.target().is_number())?;
    mean(targets(split).map(|it| (it - guess).abs() * data.target_scaling.spread))
}
