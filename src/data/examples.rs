//! A user's table once it has been turned into numbers.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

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
