//! The curves of many seeds as one: their median, in a band from the lowest to the highest.

use super::Run;
use crate::lab::Sample;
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
    /// Training, then test.
    pub loss: [Curve; 2],
    /// Accuracy or R², likewise.
    pub quality: [Curve; 2],
}

impl Band {
    /// The runs must have their samples at the same steps, as runs that differ only in seed do.
    pub fn of(runs: &[Run]) -> Self {
        let count = runs.iter().map(|run| run.history.samples.len()).min().unwrap_or(0);
        let ends: Vec<_> = runs.iter().map(|run| run.trainer.metrics()).collect();
        let curve = |score: &dyn Fn(&Sample) -> Option<f32>,
                     ends: &mut dyn Iterator<Item = f64>| {
            let at = |index: usize| {
                let scores = runs.iter().filter_map(|run| score(&run.history.samples[index]));
                Spread::of(scores.map(f64::from))
            };
            Curve { course: (0..count).map(at).collect(), end: Spread::of(ends) }
        };
        let ends = |side: usize| {
            ends.iter().map(move |end| [end.train, end.test][side]).filter(|score| score.points > 0)
        };
        Self {
            steps: (0..count).map(|index| runs[0].history.samples[index].step).collect(),
            loss: [0, 1]
                .map(|side| curve(&|s| s.loss.into_array()[side], &mut ends(side).map(|s| s.loss))),
            quality: [0, 1].map(|side| {
                curve(
                    &|s| s.quality.into_array()[side],
                    &mut ends(side).filter_map(|s| s.quality()),
                )
            }),
        }
    }
}
