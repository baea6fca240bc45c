//! Which part of the data's space a picture shows.

use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// A rectangle in the data's own units, with y upward.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct View {
    pub x_min: f32,
    pub x_max: f32,
    pub y_min: f32,
    pub y_max: f32,
}

impl View {
    /// The point that lies `across` and `down` from the top left corner, both from 0 to 1.
    #[inline]
    pub fn at(&self, across: f32, down: f32) -> [f32; 2] {
        [
            self.x_min + across * (self.x_max - self.x_min),
            self.y_max - down * (self.y_max - self.y_min),
        ]
    }

    /// The reverse of [`Self::at`]: how far across and down a point lies.
    pub fn shares(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [(x - self.x_min) / (self.x_max - self.x_min), (self.y_max - y) / (self.y_max - self.y_min)]
    }

    /// The centers of a grid's cells, top row first.
    pub fn centers(&self, columns: usize, rows: usize) -> Vec<[f32; 2]> {
        let center = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
        let mut points = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            points.extend((0..columns).map(|at| self.at(center(at, columns), center(row, rows))));
        }
        points
    }

    pub fn validate(&self) -> Result<()> {
        let is_span = |low: f32, high: f32| low < high && (high - low).is_finite();
        if is_span(self.x_min, self.x_max) && is_span(self.y_min, self.y_max) {
            return Ok(());
        }
        Err(Error::invalid("view", "x_min must be below x_max and y_min below y_max, all finite"))
    }
}

/// A flat slice through the data's columns: one or two vary, and the others are held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Plane {
    /// The column along the horizontal axis.
    pub x: usize,
    /// The column along the vertical axis, if the data has a second.
    pub y: Option<usize>,
    /// A value for every column.
    pub held: Vec<f32>,
    /// For an axis that is one value of a text column: the value that holds where the axis is 0.
    #[serde(default)]
    pub opposites: [Option<usize>; 2],
}

impl Plane {
    /// One column at a point of the plane. `constant` makes a number like `x` and `y`.
    #[inline]
    pub fn column_at<T>(&self, column: usize, [x, y]: [T; 2], constant: impl Fn(f32) -> T) -> T
    where
        T: std::ops::Sub<Output = T>,
    {
        match Some(column) {
            _ if column == self.x => x,
            it if it == self.y => y,
            it if it == self.opposites[0] => constant(1.0) - x,
            it if it == self.opposites[1] => constant(1.0) - y,
            _ => constant(self.held[column]),
        }
    }

    pub fn validate(&self, columns: usize) -> Result<()> {
        let fits =
            self.held.len() == columns && self.x < columns && self.y.is_none_or(|y| y < columns);
        if fits && self.y != Some(self.x) && self.held.iter().all(|value| value.is_finite()) {
            return Ok(());
        }
        Err(Error::invalid(
            "plane",
            format!("needs two different axes and a value for each of {columns} columns"),
        ))
    }
}
