//! The network's outputs at the cell centers of a grid.

use super::Trainer;
use super::predict::{PlaneInputs, to_target_units};
use crate::Result;
use crate::config::ranges::whole;
use crate::data::{Scaling, View};
use crate::nn::{Model, Pass, TILE};
use ndarray::Array3;
use serde::{Deserialize, Serialize};
use std::ops::Range;

const MAX_SIDE: usize = 4096;
const MAX_VALUES: usize = 1 << 26;
/// A tile spans this many rows. It is then a square, whose points are so close together that they
/// switch off the same neurons (see `nn/sparse.rs`).
const ROWS_TOGETHER: usize = 8;

/// All that a grid needs apart from the network, so that another worker can make some of its rows.
#[derive(Clone, Serialize, Deserialize)]
pub struct Grid {
    inputs: PlaneInputs,
    target_scaling: Scaling,
    view: View,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Grid {
    /// `view` is the data's extent by default.
    pub fn new(trainer: &Trainer, width: usize, height: usize, view: Option<View>) -> Result<Self> {
        let (data, plane) = (trainer.data(), trainer.data().plane()?);
        let most_rows = MAX_VALUES / (width.max(1).saturating_mul(trainer.task.outputs));
        whole(1, MAX_SIDE).check("width", width as f64)?;
        whole(1, MAX_SIDE.min(most_rows)).check("height", height as f64)?;
        let view = view.unwrap_or_else(|| data.extent(plane));
        view.validate()?;
        let inputs = PlaneInputs::new(data, plane);
        Ok(Self { inputs, target_scaling: data.target_scaling, view, width, height })
    }

    pub fn predict(&self, model: &Model) -> Array3<f32> {
        let shape = (self.height, self.width, model.outputs());
        Array3::from_shape_vec(shape, self.predict_rows(model, 0..self.height))
            .expect("the grid has this shape")
    }

    pub(super) fn predict_rows(&self, model: &Model, rows: Range<usize>) -> Vec<f32> {
        let (width, outputs) = (self.width, model.outputs());
        let center = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
        let xs: Vec<f32> = (0..width).map(|at| self.view.at(center(at, width), 0.0)[0]).collect();
        let ys: Vec<f32> = rows.map(|at| self.view.at(0.0, center(at, self.height))[1]).collect();

        let mut values = vec![0.0; ys.len() * width * outputs];
        let mut pass = Pass::new(model);
        let bands = values.chunks_mut(ROWS_TOGETHER * width * outputs);
        for (band, ys) in bands.zip(ys.chunks(ROWS_TOGETHER)) {
            let columns = TILE / ys.len();
            for (tile, xs) in xs.chunks(columns).enumerate() {
                let points = ys.iter().flat_map(|&y| xs.iter().map(move |&x| [x, y]));
                self.inputs.visit(model, &mut pass, points, |_, pass| {
                    for output in 0..outputs {
                        let mut from = pass.output().values.row(output).iter();
                        for row in band.chunks_exact_mut(width * outputs) {
                            let cells = &mut row[tile * columns * outputs..][..xs.len() * outputs];
                            for (cell, &value) in cells.chunks_exact_mut(outputs).zip(&mut from) {
                                cell[output] = value;
                            }
                        }
                    }
                });
            }
        }
        to_target_units(self.target_scaling, &mut values);
        values
    }
}

impl Trainer {
    /// The outputs at the cell centers of the data's extent: `[row][column][output]`, top row first.
    pub fn predict_grid(&self, width: usize, height: usize) -> Result<Array3<f32>> {
        Ok(Grid::new(self, width, height, None)?.predict(self.model()))
    }

    /// [`Self::predict_grid`] over any rectangle.
    pub fn predict_view(&self, width: usize, height: usize, view: View) -> Result<Array3<f32>> {
        Ok(Grid::new(self, width, height, Some(view))?.predict(self.model()))
    }
}
