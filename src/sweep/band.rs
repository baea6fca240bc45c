//! The curves of many seeds as one: their median, in a band from the lowest to the highest.

use super::Run;
use crate::Metrics;
use crate::data::Splits;
use crate::lab::Sample;
use crate::scoring::SplitName;
use crate::train::Score;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Spread {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Spread {
    /// `None` for no values.
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<f64> = values.collect();
        values.sort_by(f64::total_cmp);
        let last = values.len().checked_sub(1)?;
        let median = values[last / 2].midpoint(values[last.div_ceil(2)]);
        Some(Self { low: values[0], median, high: values[last] })
    }
}

/// A score at each of a band's steps, and over all points at the end.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Curve {
    pub course: Vec<Option<Spread>>,
    pub end: Option<Spread>,
}

/// A single run makes a band of no width.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Band {
    pub steps: Vec<u64>,
    pub loss: Splits<Curve>,
    /// Accuracy or R².
    pub quality: Splits<Curve>,
}

impl Band {
    /// The runs must have their samples at the same steps, as runs that differ only in seed do.
    pub fn of(runs: &[Run]) -> Self {
        let count = runs.iter().map(|run| run.history.samples.len()).min().unwrap_or(0);
        let ends: Vec<Metrics> = runs.iter().map(|run| run.trainer.metrics()).collect();
        let curves = |sampled: fn(&Sample) -> Splits<Option<f32>>,
                      last: fn(Score) -> Option<f64>| {
            SplitName::EACH.map(|split| {
                let at = |index: usize| {
                    let samples = runs.iter().map(|run| sampled(&run.history.samples[index]));
                    Spread::of(samples.filter_map(|it| split.of(it)).map(f64::from))
                };
                let scores = ends.iter().map(|end| split.of(end.scores()));
                let end = Spread::of(scores.filter(|score| score.points > 0).filter_map(last));
                Curve { course: (0..count).map(at).collect(), end }
            })
        };
        Self {
            steps: (0..count).map(|index| runs[0].history.samples[index].step).collect(),
            loss: curves(|sample| sample.loss, |score| Some(score.loss)),
            quality: curves(|sample| sample.quality, |score| score.quality()),
        }
    }
}
