//! From a point's own numbers (x and y, or a table's columns) to the network's inputs.

use crate::config::choices;
use crate::nn::simd::{Lanes, saturate, splat};
use serde::Serialize;

choices! {
    /// Something that the network can be told about a point.
    Feature {
        X "x" "How far right the point is.",
        Y "y" "How far up the point is.",
        XSquared "x²" "How far the point is from the vertical axis, on either side.",
        YSquared "y²" "How far the point is from the horizontal axis, on either side.",
        Xy "xy" "Positive in two opposite corners and negative in the other two.",
        SinX "sin x" "Vertical stripes.",
        SinY "sin y" "Horizontal stripes.",
    }
}

/// The standardized value is `(value − mean) / spread`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Scaling {
    pub mean: f32,
    pub spread: f32,
}

impl Scaling {
    pub const NONE: Self = Self { mean: 0.0, spread: 1.0 };

    pub fn undo(self, standardized: f32) -> f32 {
        let value = f64::from(standardized) * f64::from(self.spread) + f64::from(self.mean);
        (value as f32).clamp(f32::MIN, f32::MAX)
    }
}

/// A formula over the columns of a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Column(usize, Scaling),
    Product(usize, usize),
    /// sin(frequency · column)
    Sine(usize, f32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub name: String,
    pub term: Term,
    /// `None` for a table's column.
    pub feature: Option<Feature>,
}

impl Term {
    #[inline]
    pub fn value(self, column: impl Fn(usize) -> Lanes) -> Lanes {
        let value = match self {
            Self::Column(index, Scaling::NONE) => column(index),
            Self::Column(index, Scaling { mean, spread }) => {
                (column(index) - splat(mean)) / splat(spread)
            }
            Self::Product(first, second) => column(first) * column(second),
            Self::Sine(index, frequency) => (column(index) * frequency).sin(),
        };
        saturate(value, crate::nn::LARGEST_VALUE)
    }

    pub fn last_column(self) -> usize {
        match self {
            Self::Column(index, _) | Self::Product(_, index) | Self::Sine(index, _) => index,
        }
    }
}

impl Feature {
    /// This feature for data that reaches to ±`reach`.
    pub fn input(self, reach: f32) -> Input {
        // About two waves across the data, whatever its size: on ±1, sin x would be almost x.
        let frequency = 6.0 / reach;
        let term = match self {
            Self::X => Term::Column(0, Scaling::NONE),
            Self::Y => Term::Column(1, Scaling::NONE),
            Self::XSquared => Term::Product(0, 0),
            Self::YSquared => Term::Product(1, 1),
            Self::Xy => Term::Product(0, 1),
            Self::SinX => Term::Sine(0, frequency),
            Self::SinY => Term::Sine(1, frequency),
        };
        let name = match term {
            Term::Sine(..) if frequency != 1.0 => {
                self.label().replace(' ', &format!(" {frequency}"))
            }
            _ => self.label().into(),
        };
        Input { name, term, feature: Some(self) }
    }
}
