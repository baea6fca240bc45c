//! Generated points, or a user's table once it has been turned into numbers.

use crate::nn::TargetType;
use crate::{Error, Result};
use ndarray::{Array2, ArrayView1};
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub const MAX_CLASSES: usize = 32;
/// A text column's name is repeated in that of each of its inputs.
const MAX_NAME_BYTES: u64 = 20_000_000;

/// The rows of a table, in its own units: not yet split, filled or standardized.
#[derive(Clone, Debug, PartialEq)]
pub struct Examples {
    pub schema: Schema,
    /// One row per example. The sources fill the columns in order, [`Source::width`] each.
    /// NaN is a gap in a number column.
    pub inputs: Array2<f64>,
    /// A class index or a number per example. Never a gap.
    pub targets: Vec<f64>,
}

/// What the numbers of [`Examples`] mean.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Schema {
    /// What to call the table, such as its file name.
    pub name: String,
    pub sources: Vec<Source>,
    pub target: Target,
    /// The name of every column of the file, used or not. New rows are matched against them.
    #[serde(default)]
    pub file_columns: Vec<String>,
    /// A `table::Origin` as JSON, so that the engine without tables can carry it.
    #[serde(default)]
    pub origin: Option<String>,
}

/// A column that feeds the network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Source {
    pub name: String,
    /// The values of a text column, one input each. Empty for a number column.
    pub categories: Vec<String>,
    #[serde(default)]
    pub format: CellFormat,
}

impl Source {
    pub fn number(name: impl Into<String>) -> Self {
        Self::text(name, Vec::new())
    }

    pub fn text(name: impl Into<String>, categories: Vec<String>) -> Self {
        Self { name: name.into(), categories, format: CellFormat::default() }
    }

    pub fn width(&self) -> usize {
        self.categories.len().max(1)
    }

    fn names_its_categories(&self) -> bool {
        let spelled = self.format.spellings.iter().map(|&(_, category)| category);
        spelled.chain(self.format.gap_category).all(|category| category < self.categories.len())
    }
}

/// How a file wrote the cells of a column, so that new rows and exported models read them alike.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CellFormat {
    /// Every other way in which the file wrote a category, with that category's index.
    pub spellings: Vec<(String, usize)>,
    /// The category that missing cells got, if a text column had any.
    pub gap_category: Option<usize>,
    /// "Cat" and "cat" are different categories.
    pub exact_text: bool,
    /// "1,5" is one and a half.
    pub decimal_comma: bool,
    /// Such as "%" or "kg", which numbers were read without. Empty if there was none.
    pub unit: String,
    /// "13:30" is 13.5 hours.
    pub time_of_day: bool,
}

/// The column to predict.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Target {
    pub name: String,
    /// Empty when the target is a number.
    pub classes: Vec<String>,
}

impl Examples {
    /// The name of each column of `inputs`.
    pub fn column_names(&self) -> Vec<String> {
        let names = |source: &Source| match &source.categories[..] {
            [] => vec![source.name.clone()],
            categories => {
                categories.iter().map(|value| format!("{} = {value}", source.name)).collect()
            }
        };
        self.schema.sources.iter().flat_map(names).collect()
    }

    /// Each source with the columns of `inputs` that it fills.
    pub fn spans(&self) -> impl Iterator<Item = (&Source, Range<usize>)> {
        self.schema.sources.iter().scan(0, |next, source| {
            let start = std::mem::replace(next, *next + source.width());
            Some((source, start..*next))
        })
    }

    pub fn target_type(&self) -> TargetType {
        self.schema.target.classes.len().into()
    }

    pub fn bytes(&self) -> usize {
        (self.inputs.len() + self.targets.len()) * size_of::<f64>()
    }

    /// True of generated points and of tables from format 1. Written with the digits of 64 bits,
    /// their 5.1 would be 5.099999904632568.
    pub fn has_32_bit_values(&self) -> bool {
        let is_narrow = |&value: &f64| value.abs() < 1e7 && f64::from(value as f32) == value;
        self.inputs.iter().chain(&self.targets).filter(|value| !value.is_nan()).all(is_narrow)
    }

    /// The median of each column of `inputs` over `rows`, gaps aside. 0 if there are only gaps.
    pub fn medians(&self, rows: &[u32]) -> Vec<f64> {
        let median = |column: ArrayView1<f64>| {
            let values = rows.iter().map(|&row| column[row as usize]);
            let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
            let Some(last) = values.len().checked_sub(1) else { return 0.0 };
            let mut nth = |rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1;
            nth(last / 2).midpoint(nth(last.div_ceil(2)))
        };
        self.inputs.columns().into_iter().map(median).collect()
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let (classes, columns) =
            (self.schema.target.classes.len(), self.spans().last().map_or(0, |span| span.1.end));
        // The network computes in 32 bits.
        let is_too_large = |&value: &f64| (value as f32).is_infinite();
        let is_target = |&target: &f64| match classes {
            0 => !target.is_nan() && !is_too_large(&target),
            _ => target.fract() == 0.0 && (0.0..classes as f64).contains(&target),
        };
        let name_bytes = |source: &Source| source.name.len() as u64 * source.width() as u64;
        let problem = if columns == 0 || self.inputs.dim() != (self.targets.len(), columns) {
            "needs at least one input column, and a target for every row"
        } else if self.targets.len() < 2 {
            "needs at least two rows"
        } else if self.schema.sources.iter().map(name_bytes).sum::<u64>() > MAX_NAME_BYTES {
            "needs shorter names for its text columns"
        } else if classes == 1 || classes > MAX_CLASSES {
            "needs 2 to 32 classes, or a number to predict"
        } else if !self.schema.sources.iter().all(Source::names_its_categories) {
            "has a spelling for a category that it does not name"
        } else if self.inputs.iter().any(is_too_large) || !self.targets.iter().all(is_target) {
            "holds a value that is not a finite number, or a class that it does not name"
        } else {
            return Ok(());
        };
        Err(Error::invalid("table", problem))
    }
}
