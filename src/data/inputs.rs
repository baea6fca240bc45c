//! From a point's own numbers (x and y, or a table's columns) to the network's inputs.

use super::Plane;
use crate::config::choices;
use crate::nn::simd::{LANES, Lanes, saturate, splat};
use crate::nn::{LARGEST_VALUE, Pass, TILE};
use bytemuck::cast_slice_mut;
use serde::{Deserialize, Serialize};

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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Scaling {
    pub mean: f64,
    pub spread: f64,
    /// Pictures work in 32 bits, and count from here. It is 0 unless the values lie very close
    /// together for their size, as Unix times do.
    pub origin: f64,
}

impl Scaling {
    pub const NONE: Self = Self { mean: 0.0, spread: 1.0, origin: 0.0 };

    /// Rounds to 32 bits last, so that large numbers that lie close together stay apart.
    pub fn apply(self, value: f64) -> f32 {
        (((value - self.mean) / self.spread) as f32).clamp(-LARGEST_VALUE, LARGEST_VALUE)
    }

    /// [`Self::undo`] as text, to a millionth of the spread however far the mean is from 0.
    #[cfg(feature = "full")]
    pub fn written(self, standardized: f32) -> String {
        let decimals = (6.0 - self.spread.log10()).ceil().max(0.0) as usize;
        format!("{:.decimals$}", f64::from(standardized) * self.spread + self.mean)
    }

    /// [`Self::undo`], counted from the origin.
    pub fn undo_for_picture(self, standardized: f32) -> f32 {
        Self { mean: self.mean - self.origin, ..self }.undo(standardized)
    }

    /// Where a value lies between the limits of a picture: −1 at the lower and 1 at the upper.
    pub fn shade(self, standardized: f32, [low, high]: [f32; 2]) -> f32 {
        (2.0 * (self.undo_for_picture(standardized) - low) / (high - low) - 1.0).clamp(-1e6, 1e6)
    }

    pub fn undo(self, standardized: f32) -> f32 {
        let value = f64::from(standardized) * self.spread + self.mean;
        (value as f32).clamp(f32::MIN, f32::MAX)
    }
}

/// A formula over the columns of a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    /// For one point, whose columns `column` gives.
    #[inline]
    pub fn value(self, column: impl Fn(usize) -> f64) -> f32 {
        match self {
            Self::Column(index, scaling) => scaling.apply(column(index)),
            _ => self.values(|index| splat(column(index) as f32)).as_array()[0],
        }
    }

    /// For a few points of a picture at once.
    #[inline]
    fn values(self, column: impl Fn(usize) -> Lanes) -> Lanes {
        let value = match self {
            Self::Column(index, Scaling::NONE) => column(index),
            Self::Column(index, Scaling { mean, spread, origin }) => {
                (column(index) - splat((mean - origin) as f32)) / splat(spread as f32)
            }
            Self::Product(first, second) => column(first) * column(second),
            Self::Sine(index, frequency) => (column(index) * frequency).sin(),
        };
        saturate(value, LARGEST_VALUE)
    }

    pub fn last_column(self) -> usize {
        match self {
            Self::Column(index, _) | Self::Product(_, index) | Self::Sine(index, _) => index,
        }
    }
}

/// Loads the inputs for the next tile of `points` on a plane. `false` if there are no more.
#[inline]
pub fn load_plane(
    terms: &[Term],
    plane: &Plane,
    points: &mut impl Iterator<Item = [f32; 2]>,
    pass: &mut Pass,
) -> bool {
    let (mut axes, mut count) = ([[Lanes::ZERO; TILE / LANES]; 2], 0);
    let [xs, ys] = axes.each_mut().map(|axis| cast_slice_mut::<_, f32>(axis));
    points.take(TILE).for_each(|point| {
        [xs[count], ys[count]] = point;
        count += 1;
    });
    if count > 0 {
        pass.resize(count);
        load_axes(terms, plane, &axes, pass);
    }
    count > 0
}

fn load_axes(
    terms: &[Term],
    plane: &Plane,
    [xs, ys]: &[[Lanes; TILE / LANES]; 2],
    pass: &mut Pass,
) {
    for (row, term) in terms.iter().enumerate() {
        for (lane, value) in pass.inputs.row_lanes_mut(row).iter_mut().enumerate() {
            *value = term.values(|column| plane.column_at(column, [xs[lane], ys[lane]], splat));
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
