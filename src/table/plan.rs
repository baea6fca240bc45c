//! Guesses what to predict, and from which columns.

use super::column::{Column, is_too_long};
use super::{ColumnKind, ColumnSummary, MAX_CLASSES, Table, Unfit, cell};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// What people call the column to predict, the surest name first.
const TARGET_NAMES: [&str; 12] = [
    "target",
    "label",
    "class",
    "outcome",
    "species",
    "survived",
    "diagnosis",
    "churn",
    "quality",
    "result",
    "price",
    "mpg",
];
/// A text column with more values than this would swamp the others with inputs.
const MAX_GUESSED_CATEGORIES: usize = 100;

/// What to learn from a table. Columns are given by index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub target: usize,
    pub task: TargetKind,
    pub features: Vec<usize>,
}

/// Whether the target is a class or a number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum TargetKind {
    Class,
    Number,
}

impl Table {
    /// The likeliest plan. [`ColumnSummary::unfit`] says why a column is not in it.
    pub fn guess(&self) -> Plan {
        self.plan_around(self.guess_target())
    }

    /// The likeliest plan for a target of the user's choice.
    pub fn guess_for(&self, target: usize) -> Result<Plan> {
        self.check_index("target", target)?;
        Ok(self.plan_around(target))
    }

    pub(super) fn check_index(&self, field: &str, index: usize) -> Result<()> {
        if index < self.columns.len() {
            return Ok(());
        }
        Err(Error::invalid(
            field,
            format!("must be a column from 0 to {}, not {index}", self.columns.len() - 1),
        ))
    }

    fn plan_around(&self, target: usize) -> Plan {
        let columns = &self.summary.columns;
        let others = || (0..columns.len()).filter(|&index| index != target);
        let mut features: Vec<_> =
            others().filter(|&index| columns[index].unfit.is_none()).collect();
        if features.is_empty() {
            // With nothing else to learn from, 1, 2, 3… is an x axis and no ID.
            features.extend(others().find(|&index| {
                columns[index].kind == ColumnKind::Number && columns[index].distinct > 1
            }));
        }
        Plan {
            target,
            task: if self.holds_classes(target) { TargetKind::Class } else { TargetKind::Number },
            features,
        }
    }

    fn holds_classes(&self, index: usize) -> bool {
        let ColumnSummary { kind, distinct, .. } = self.summary.columns[index];
        let are_codes =
            distinct <= 10 && 2 * distinct <= self.summary.rows && is_whole(&self.columns[index]);
        kind == ColumnKind::Text || distinct == 2 || are_codes
    }

    fn guess_target(&self) -> usize {
        let columns = &self.summary.columns;
        let can_be_target = |&index: &usize| {
            let column = &columns[index];
            column.unfit.is_none()
                && (column.kind == ColumnKind::Number || column.distinct <= MAX_CLASSES)
        };
        let candidates: Vec<_> = (0..columns.len()).filter(can_be_target).collect();
        let (Some(&first), Some(&last)) = (candidates.first(), candidates.last()) else {
            return columns.len() - 1;
        };
        let named = |name: &&str| {
            candidates
                .iter()
                .copied()
                .find(|&index| columns[index].label.eq_ignore_ascii_case(name))
        };
        if let Some(index) = TARGET_NAMES.iter().find_map(named) {
            return index;
        }
        // The target usually comes last. Without names, two things hint that it comes first:
        // only that end holds classes, or the rows' names have taken the other end.
        let ends_in_names =
            matches!(columns[columns.len() - 1].unfit, Some(Unfit::FreeText | Unfit::RowId));
        let starts_with_classes = self.holds_classes(first) && !self.holds_classes(last);
        if !self.summary.header && (starts_with_classes || ends_in_names) { first } else { last }
    }
}

pub(super) fn unfit(column: &Column, summary: &ColumnSummary, index: usize) -> Option<Unfit> {
    let (distinct, present) = (summary.distinct, column.values.len() - summary.missing);
    if present < summary.missing {
        Some(Unfit::MostlyMissing)
    } else if distinct <= 1 {
        Some(Unfit::Constant)
    } else if summary.kind == ColumnKind::Number && holds_day_numbers(column, &summary.label) {
        Some(Unfit::Dates)
    } else if summary.kind == ColumnKind::Number {
        let steps_of_one =
            || column.values.windows(2).filter(|pair| pair[1] == pair[0] + 1.0).count();
        let counts_rows =
            || present > 2 && distinct == present && 5 * steps_of_one() >= 4 * (present - 1);
        let named_id = summary.name.as_deref().is_some_and(names_an_id) && 2 * distinct > present;
        ((named_id || (index == 0 && counts_rows())) && is_whole(column)).then_some(Unfit::RowId)
    } else if column.words.iter().any(is_too_long) {
        Some(Unfit::FreeText)
    } else if column.words.iter().take(20).all(cell::is_date) {
        Some(Unfit::Dates)
    } else if distinct == present
        && present > 3
        && !column.words.iter().any(|word| word.contains(' '))
    {
        Some(Unfit::RowId)
    } else {
        (distinct > MAX_GUESSED_CATEGORIES || (distinct > 5 && 2 * distinct > present))
            .then_some(Unfit::FreeText)
    }
}

/// A spreadsheet counts days from 1900, and writes that count once a cell has lost its format. Only
/// the column's name tells it from a price.
fn holds_day_numbers(column: &Column, name: &str) -> bool {
    const NAMES: [&str; 7] =
        ["date", "dates", "datum", "datetime", "timestamp", "fecha", "birthday"];
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    let names_a_date =
        words.any(|word| word.ends_with("Date") || NAMES.contains(&word.to_lowercase().as_str()));
    // From 1927 to 2119.
    names_a_date && column.present().all(|days| (10_000.0..80_000.0).contains(&days))
}

fn is_whole(column: &Column) -> bool {
    column.present().all(|value| value.fract() == 0.0)
}

fn names_an_id(name: &str) -> bool {
    let lower = name.to_lowercase();
    matches!(
        lower.trim_end_matches('.'),
        "" | "#" | "id" | "index" | "no" | "nr" | "row" | "rownames" | "unnamed: 0"
    ) || lower.ends_with("_id")
        || lower.ends_with(" id")
        || name.ends_with("Id")
        || (name.ends_with("ID") && name != name.to_uppercase())
}
