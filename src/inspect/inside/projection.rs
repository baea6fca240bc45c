//! A flat view of a layer with many neurons.
//!
//! Principal components would flip and swap as the weights change. Ridge regression onto a guide
//! has one answer, which moves smoothly. Each axis is a weighted sum of the layer's values, so the
//! view can never show a bend that the layer has not made.

use super::add_scaled;
use crate::inspect::finite;
use crate::nn::Matrix;

/// Wider layers are first folded to this many sums, to keep the regression quick.
const MOST_COLUMNS: usize = 32;
/// As a share of the total variance. It keeps nearly silent neurons from being magnified.
const RIDGE: f64 = 2e-4;

/// A layer's values: a row per point.
pub(super) struct PointSet {
    columns: usize,
    values: Vec<f64>,
}

impl PointSet {
    pub fn new(neurons: usize) -> Self {
        Self { columns: neurons.min(MOST_COLUMNS), values: Vec::new() }
    }

    pub fn add_tile(&mut self, values: &Matrix) {
        let start = self.values.len();
        self.values.resize(start + values.columns() * self.columns, 0.0);
        for neuron in 0..values.rows() - 1 {
            let sign = if (neuron / self.columns).is_multiple_of(2) { 1.0 } else { -1.0 };
            let points = self.values[start..].chunks_exact_mut(self.columns);
            for (point, &value) in points.zip(values.row(neuron)) {
                point[neuron % self.columns] += sign * f64::from(finite(value));
            }
        }
    }

    /// Every point in the view that puts the `fitted` points closest to their places in `guide`.
    pub fn project(mut self, guide: &[[f32; 2]], fitted: &[usize]) -> Vec<[f32; 2]> {
        let (n, share) = (self.columns, 1.0 / fitted.len() as f64);
        let (mut mean, mut center) = (vec![0.0; n], [0.0; 2]);
        for &point in fitted {
            add_scaled(&mut mean, &self.values[point * n..][..n], share);
            add_scaled(&mut center, &guide[point].map(f64::from), share);
        }
        self.values.chunks_exact_mut(n).for_each(|point| add_scaled(point, &mean, -1.0));

        // (XᵀX + λI)·W = XᵀY, with XᵀY as the last two columns.
        let mut system = vec![0.0; n * (n + 2)];
        for &point in fitted {
            let values = &self.values[point * n..][..n];
            for (row, &value) in system.chunks_exact_mut(n + 2).zip(values) {
                add_scaled(row, values, value);
                add_scaled(&mut row[n..], &guide[point].map(f64::from), value);
            }
        }
        let variance: f64 = system.iter().step_by(n + 3).sum();
        system.iter_mut().step_by(n + 3).for_each(|cell| *cell += RIDGE * variance + 1e-20);
        solve(&mut system, n);

        let place = |values: &[f64]| {
            let mut place = center;
            for (row, &value) in system.chunks_exact(n + 2).zip(values) {
                add_scaled(&mut place, &row[n..], value);
            }
            place.map(|value| finite(value as f32))
        };
        self.values.chunks_exact(n).map(place).collect()
    }
}

/// Gauss–Jordan elimination. The matrix is positive definite, so no rows need swapping.
fn solve(system: &mut [f64], rows: usize) {
    let width = system.len() / rows;
    for pivot in 0..rows {
        let mut unit = vec![0.0; width];
        add_scaled(&mut unit, &system[pivot * width..], 1.0 / system[pivot * width + pivot]);
        for row in system.chunks_exact_mut(width) {
            add_scaled(row, &unit, -row[pivot]);
        }
        system[pivot * width..][..width].copy_from_slice(&unit);
    }
}
