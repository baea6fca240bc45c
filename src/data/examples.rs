//! Generated points, or a user's table once it has been turned into numbers.

use crate::{Error, Result};
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub const MAX_CLASSES: usize = 32;
/// A text column's name is repeated in that of each of its inputs.
const MAX_NAME_BYTES: u64 = 20_000_000;

/// Complete rows of a table, in its own units: not yet split or standardized.
#[derive(Clone, Debug, PartialEq)]
pub struct Examples {
    pub schema: Schema,
    /// One row per example. The sources fill the columns in order, [`Source::width`] each.
    pub inputs: Array2<f32>,
    /// A class index or a number per example.
    pub targets: Vec<f32>,
}

/// What the numbers of [`Examples`] mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Schema {
    /// What to call the table, such as its file name.
    pub name: String,
    pub sources: Vec<Source>,
    pub target: Target,
}

/// A column that feeds the network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Source {
    pub name: String,
    /// The values of a text column, one input each. Empty for a number column.
    pub categories: Vec<String>,
}

impl Source {
    pub fn width(&self) -> usize {
        self.categories.len().max(1)
    }
}

/// The column to predict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

    pub fn bytes(&self) -> usize {
        (self.inputs.len() + self.targets.len()) * size_of::<f32>()
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let (classes, columns) =
            (self.schema.target.classes.len(), self.spans().last().map_or(0, |span| span.1.end));
        let is_target = |&target: &f32| match classes {
            0 => target.is_finite(),
            _ => target.fract() == 0.0 && (0.0..classes as f32).contains(&target),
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
        } else if !self.inputs.iter().all(|value| value.is_finite())
            || !self.targets.iter().all(is_target)
        {
            "holds a value that is not a finite number, or a class that it does not name"
        } else {
            return Ok(());
        };
        Err(Error::invalid("table", problem))
    }
}
