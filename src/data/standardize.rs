//! Splitting a table, and standardizing it by its training rows alone.

use super::{DataSettings, Examples, Scaling, Splits};
use crate::random::{Stream, shuffle};

/// The rows in random order, each split with the same mix of classes as the whole.
pub fn stratified(examples: &Examples, settings: &DataSettings, seed: u32) -> Splits<Vec<u32>> {
    let classes = examples.target_type().classes();
    let group = |row: u32| classes.map_or(0, |_| examples.targets[row as usize] as usize);
    let mut rows: Vec<u32> = (0..examples.targets.len() as u32).collect();
    shuffle(&mut rows, Stream::Split.key(seed, 0));
    let mut sizes = vec![0usize; classes.unwrap_or(1)];
    rows.iter().for_each(|&row| sizes[group(row)] += 1);

    // Every class gets a training row, then a test row and then a validation row, as far as it has rows.
    let places = |size: usize| {
        let [kept, validation] = [settings.train_share, settings.validation_share]
            .map(|it| (size as f64 * it).round() as usize);
        let kept = kept.min(size.saturating_sub(usize::from(settings.train_share < 1.0))).max(1);
        let validation = validation.max(usize::from(settings.validation_share > 0.0)).min(kept - 1);
        [kept - validation, validation]
    };
    let mut places: Vec<[usize; 2]> = sizes.into_iter().map(places).collect();
    let mut splits = Splits::<Vec<u32>>::default();
    for row in rows {
        let left = &mut places[group(row)];
        let Some(open) = left.iter().position(|&count| count > 0) else {
            splits.test.push(row);
            continue;
        };
        left[open] -= 1;
        [&mut splits.train, &mut splits.validation][open].push(row);
    }
    splits
}

/// The mean and the standard deviation of each column over `rows`.
pub fn scalings(columns: usize, rows: &[u32], value: impl Fn(usize, usize) -> f64) -> Vec<Scaling> {
    let average = |of: &dyn Fn(usize, f64) -> f64| {
        let mut totals = vec![0.0; columns];
        for &row in rows {
            for (column, total) in totals.iter_mut().enumerate() {
                *total += of(column, value(row as usize, column));
            }
        }
        totals.into_iter().map(|total| total / rows.len() as f64).collect::<Vec<_>>()
    };
    // Counted from the first row, so that the mean of a constant column is exact.
    let first: Vec<f64> = (0..columns).map(|column| value(rows[0] as usize, column)).collect();
    let mut means = average(&|column, value| value - first[column]);
    means.iter_mut().zip(&first).for_each(|(mean, first)| *mean += first);
    let variances = average(&|column, value| (value - means[column]).powi(2));
    let scaling = |(&mean, variance): (&f64, f64)| {
        let spread = variance.sqrt();
        Scaling {
            mean,
            spread: if (spread as f32).is_normal() { spread } else { 1.0 },
            origin: 0.0,
        }
    };
    means.iter().zip(variances).map(scaling).collect()
}

/// The [`Scaling::origin`] for a column: 0, or a round number below its values.
pub fn origin<'a>(values: impl Iterator<Item = &'a f64>) -> f64 {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), &v| (low.min(v), high.max(v)));
    // 32 bits then tell fewer than about a thousand places apart between the two.
    if low >= high || low.abs() < 1e4 * (high - low) {
        return 0.0;
    }
    let unit =
        std::iter::successors(Some(1.0), |unit| Some(unit * 10.0)).find(|&unit| unit >= high - low);
    let unit = unit.unwrap_or(1.0);
    let below = (low / unit).floor();
    // Values such as 47.600001 and 47.600002 are still too close together next to a whole number.
    if low - below * unit < 1e4 * (high - low) { below * unit } else { low }
}
