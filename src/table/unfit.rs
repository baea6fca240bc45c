//! Tells the columns that would not help a network, or would give its answer away.

use super::column::{Column, are_whole, is_too_long};
use super::{ColumnKind, ColumnSummary, Unfit, cell, names};

/// A text column with more values than this would swamp the others with inputs.
const MAX_GUESSED_CATEGORIES: usize = 100;

/// `index` is the column's place in the table.
pub fn unfit(column: &Column, summary: &ColumnSummary, index: usize) -> Option<Unfit> {
    let (distinct, present) = (summary.distinct, column.values.len() - summary.missing);
    let is_text = summary.kind == ColumnKind::Text;
    // In a text column, "missing" is a value of its own, such as "no garage".
    let gaps_tell = is_text && summary.missing > 2 && present >= 3 * distinct.max(1);
    if present < summary.missing && !gaps_tell {
        Some(Unfit::MostlyMissing)
    } else if distinct <= 1 && !gaps_tell {
        Some(Unfit::Constant)
    } else if is_text {
        unfit_text(column, summary, present)
    } else if holds_day_numbers(column, &summary.label) {
        Some(Unfit::Dates)
    } else {
        holds_ids(column, summary, present, index).then_some(Unfit::RowId)
    }
}

fn unfit_text(column: &Column, summary: &ColumnSummary, present: usize) -> Option<Unfit> {
    let (distinct, texts) = (summary.distinct, || column.words.iter());
    let words: usize = texts().map(|text| text.split(' ').count()).sum();
    let is_comment = names::is_comment(&summary.label)
        || (names::may_be_comment(&summary.label) && words >= 2 * distinct)
        || (words >= 4 * distinct && 5 * distinct > present);
    if is_comment || texts().any(is_too_long) {
        Some(Unfit::FreeText)
    } else if texts().take(20).all(cell::is_date) {
        Some(Unfit::Dates)
    } else if distinct == present && present > 3 && words == distinct {
        Some(Unfit::RowId)
    } else {
        (distinct > MAX_GUESSED_CATEGORIES || (distinct > 5 && 2 * distinct > present))
            .then_some(Unfit::FreeText)
    }
}

/// A spreadsheet counts days from 1900, and writes that count once a cell has lost its format. Only
/// the column's name tells it from a price.
fn holds_day_numbers(column: &Column, name: &str) -> bool {
    // From 1927 to 2119.
    names::is_date(name) && column.present().all(|days| (10_000.0..80_000.0).contains(&days))
}

fn holds_ids(column: &Column, summary: &ColumnSummary, present: usize, index: usize) -> bool {
    let named = |test: fn(&str) -> bool| summary.name.as_deref().is_some_and(test);
    let never_repeats = summary.distinct == present && present > 2;
    if !are_whole(&column.values) {
        false
    } else if named(names::is_id) {
        2 * summary.distinct > present
    } else if !never_repeats || named(names::is_measure) {
        false
    } else {
        let are_years = column.present().all(|value| (1800.0..2200.0).contains(&value));
        named(names::may_be_id) || (index == 0 && !are_years && numbers_the_rows(&column.values))
    }
}

/// Whether whole numbers that never repeat were handed out to the rows, and not measured.
fn numbers_the_rows(values: &[f64]) -> bool {
    let steps = || values.windows(2).map(|pair| pair[1] - pair[0]);
    if 5 * steps().filter(|&step| step == 1.0).count() >= 4 * (values.len() - 1) {
        return true;
    }
    // Measured values this close together would give ten equal pairs. Even steps, such as doses
    // of 5, 10 and 15, were planned, and Unix times are a measure too.
    let (low, high) = values.iter().fold((f64::MAX, f64::MIN), |(a, b), &v| (a.min(v), b.max(v)));
    let expected_pairs = (values.len() as f64).powi(2) / (2.0 * (high - low));
    expected_pairs > 10.0 && high < 1e9 && steps().any(|step| step != values[1] - values[0])
}
