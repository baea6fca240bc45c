//! What the network says about places where there may be no data.

use super::Trainer;
use crate::config::ranges::whole;
use crate::data::{Plane, Scaling, View};
use crate::nn::simd::{LANES, Lanes, splat};
use crate::nn::{Pass, Purpose, TILE};
use crate::{Error, Result};
use bytemuck::cast_slice_mut;
use ndarray::{Array2, Array3, ArrayView2, Axis, s};

const MAX_GRID_SIDE: usize = 4096;
const MAX_GRID_VALUES: usize = 1 << 26;

impl Trainer {
    /// The outputs at the cell centers of the data's extent: `[row][column][output]`, top row first.
    pub fn predict_grid(&self, width: usize, height: usize) -> Result<Array3<f32>> {
        self.predict_view(width, height, self.data.extent(&self.data.plane))
    }

    /// [`Self::predict_grid`] over any rectangle.
    pub fn predict_view(&self, width: usize, height: usize, view: View) -> Result<Array3<f32>> {
        let outputs = self.task.outputs;
        whole(1, MAX_GRID_SIDE).check("width", width as f64)?;
        whole(1, MAX_GRID_SIDE.min(MAX_GRID_VALUES / (width * outputs)))
            .check("height", height as f64)?;
        view.validate()?;

        let center = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
        let xs: Vec<f32> =
            (0..width).map(|column| view.at(center(column, width), 0.0)[0]).collect();
        let ys = (0..height).map(|row| view.at(0.0, center(row, height))[1]);
        let cells = ys.flat_map(|y| xs.iter().map(move |&x| [x, y]));
        let mut grid = vec![0.0; width * height * outputs];
        self.visit_plane(&self.data.plane, cells, Purpose::Predict, |first, pass| {
            for output in 0..outputs {
                let cells = grid[first * outputs..].chunks_exact_mut(outputs);
                cells
                    .zip(pass.output().values.row(output))
                    .for_each(|(cell, &value)| cell[output] = value);
            }
        });
        self.to_target_units(&mut grid);
        Ok(Array3::from_shape_vec((height, width, outputs), grid).expect("the grid has this shape"))
    }

    /// The outputs for rows in the data's own units: x and y, or a table's columns.
    pub fn predict(&self, rows: ArrayView2<f32>) -> Result<Array2<f32>> {
        let columns = self.data.examples.inputs.ncols();
        if rows.ncols() != columns || !rows.iter().all(|value| value.is_finite()) {
            return Err(Error::invalid(
                "inputs",
                format!("each sample must be {columns} finite numbers"),
            ));
        }
        let (mut outputs, mut pass) =
            (Array2::zeros((rows.nrows(), self.task.outputs)), Pass::new(self.model()));
        let tiles =
            rows.axis_chunks_iter(Axis(0), TILE).zip(outputs.axis_chunks_iter_mut(Axis(0), TILE));
        for (rows, mut outputs) in tiles {
            pass.load_inputs(self.data.encode(rows).view());
            self.model().forward(&mut pass, Purpose::Predict);
            outputs.assign(&pass.output().values.view().slice(s![..-1, ..]).t());
        }
        self.to_target_units(outputs.as_slice_mut().expect("standard layout"));
        Ok(outputs)
    }

    fn to_target_units(&self, outputs: &mut [f32]) {
        if self.data.target_scaling != Scaling::NONE {
            outputs.iter_mut().for_each(|value| *value = self.data.target_scaling.undo(*value));
        }
    }

    /// Runs points of a plane forward a tile at a time. `look` gets the index of the tile's first point.
    pub fn visit_plane(
        &self,
        plane: &Plane,
        points: impl IntoIterator<Item = [f32; 2]>,
        purpose: Purpose,
        mut look: impl FnMut(usize, &Pass),
    ) {
        let mut pass = Pass::new(self.model());
        let mut axes = [[Lanes::ZERO; TILE / LANES]; 2];
        let (mut points, mut first) = (points.into_iter(), 0);
        loop {
            let [xs, ys] = axes.each_mut().map(|axis| cast_slice_mut::<_, f32>(axis));
            let mut count = 0;
            points.by_ref().take(TILE).for_each(|point| {
                [xs[count], ys[count]] = point;
                count += 1;
            });
            if count == 0 {
                return;
            }
            self.forward_on_plane(plane, &axes, count, purpose, &mut pass);
            look(first, &pass);
            first += count;
        }
    }

    fn forward_on_plane(
        &self,
        plane: &Plane,
        [xs, ys]: &Axes,
        count: usize,
        purpose: Purpose,
        pass: &mut Pass,
    ) {
        pass.resize(count);
        for (row, input) in self.data.inputs.iter().enumerate() {
            for (lane, value) in pass.inputs.row_lanes_mut(row).iter_mut().enumerate() {
                *value = input.term.value(|column| match column {
                    _ if column == plane.x => xs[lane],
                    _ if Some(column) == plane.y => ys[lane],
                    _ => splat(plane.held[column]),
                });
            }
        }
        self.model().forward(pass, purpose);
    }
}

/// The x and y of a tile of points.
type Axes = [[Lanes; TILE / LANES]; 2];
