//! Guesses what to predict, and from which columns.

use super::column::are_whole;
use super::pixels::PIXEL_COLUMNS;
use super::{ColumnKind, ColumnSummary, MAX_CLASSES, Table, Unfit, names};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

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
        let ColumnSummary { kind, distinct, ref label, .. } = self.summary.columns[index];
        let are_codes = distinct <= MAX_CLASSES
            && 2 * distinct <= self.summary.rows
            && are_whole(&self.columns[index].values)
            && (distinct <= 10
                || self.is_as_wide_as_images()
                || names::is_class(label)
                || self.counts_equal_groups(index));
        kind == ColumnKind::Text || distinct == 2 || are_codes
    }

    fn is_as_wide_as_images(&self) -> bool {
        self.columns.len() > PIXEL_COLUMNS
    }

    /// Whether the values count from 0 or 1 and are about equally common. Amounts thin out at their ends.
    fn counts_equal_groups(&self, index: usize) -> bool {
        let mut counts = [0; MAX_CLASSES + 1];
        for value in self.columns[index].present() {
            match counts.get_mut(value as usize).filter(|_| value >= 0.0) {
                Some(count) => *count += 1,
                None => return false,
            }
        }
        let groups = &counts[usize::from(counts[0] == 0)..][..self.summary.columns[index].distinct];
        let most = groups.iter().copied().fold(0, usize::max);
        groups.iter().all(|&count| count >= 5 && 2 * count >= most)
    }

    fn is_mostly_zero(&self, index: usize) -> bool {
        let zeros = self.columns[index].present().filter(|&value| value == 0.0).count();
        self.summary.columns[index].kind == ColumnKind::Number && 2 * zeros > self.summary.rows
    }

    fn guess_target(&self) -> usize {
        let columns = &self.summary.columns;
        if let Some(target) = self.declared_target {
            return target;
        }
        let can_be_target = |&index: &usize| {
            let column = &columns[index];
            column.unfit.is_none()
                && column.distinct > 1
                && 2 * column.missing <= self.summary.rows
                && (column.kind == ColumnKind::Number || column.distinct <= MAX_CLASSES)
        };
        let candidates: Vec<_> = (0..columns.len()).filter(can_be_target).collect();
        let (Some(&first), Some(&last)) = (candidates.first(), candidates.last()) else {
            let is_no_comment = |column: &ColumnSummary| column.unfit != Some(Unfit::FreeText);
            return columns.iter().rposition(is_no_comment).unwrap_or(columns.len() - 1);
        };
        let named = |name: &&str| {
            candidates
                .iter()
                .copied()
                .find(|&index| columns[index].label.eq_ignore_ascii_case(name))
        };
        let by_place =
            || if self.has_target_first(first, last, &candidates) { first } else { last };
        names::TARGETS.iter().find_map(named).unwrap_or_else(by_place)
    }

    /// The target usually comes last. A few things hint that it comes first.
    fn has_target_first(&self, first: usize, last: usize, candidates: &[usize]) -> bool {
        let columns = &self.summary.columns;
        let at_end = columns[columns.len() - 1].unfit;
        // The table ends like the rows of an image: in many columns that are nearly blank.
        let ends_in_pixels = candidates.len() > 16
            && candidates.iter().rev().take(3).all(|&index| self.is_mostly_zero(index))
            && (at_end == Some(Unfit::Constant) || self.columns[last].present().any(|v| v > 10.0));
        // The rows' names have taken the other end.
        let ends_in_names = matches!(at_end, Some(Unfit::FreeText | Unfit::RowId))
            && columns[last].kind == ColumnKind::Number;
        let only_first_holds_classes = self.holds_classes(first) && !self.holds_classes(last);
        // A nearly blank pixel has few values too, but they are no small codes.
        let starts_with_codes = self.holds_classes(first)
            && self.columns[first].present().all(|v| v <= MAX_CLASSES as f64);
        (ends_in_pixels && starts_with_codes && (first == 0 || !self.is_mostly_zero(first)))
            || (only_first_holds_classes && self.is_as_wide_as_images())
            || (!self.summary.header && (only_first_holds_classes || ends_in_names))
    }
}
