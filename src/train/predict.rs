//! What the network says about places where there may be no data.

use super::Trainer;
use crate::config::ranges::whole;
use crate::data::{Plane, Scaling, View, load_plane};
use crate::nn::{Pass, Purpose};
use crate::{Error, Result};
use ndarray::{Array2, Array3, ArrayView2, Axis};

const MAX_GRID_SIDE: usize = 4096;
const MAX_GRID_VALUES: usize = 1 << 26;

impl Trainer {
    /// The outputs at the cell centers of the data's extent: `[row][column][output]`, top row first.
    pub fn predict_grid(&self, width: usize, height: usize) -> Result<Array3<f32>> {
        self.predict_view(width, height, self.data.extent(self.data.plane()?))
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
        visit_plane(self, self.data.plane()?, cells, |first, pass| {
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

    /// The outputs for rows in the data's own units: x and y, a table's columns with NaN for a gap,
    /// or pixels divided by 255.
    pub fn predict<T: Copy + Into<f64>>(&self, rows: ArrayView2<T>) -> Result<Array2<f32>> {
        let (data, model) = (&self.data, self.model());
        let columns = data.columns();
        let allows_gaps = self.table().is_some();
        let is_valid = |value: f64| value.is_finite() || (allows_gaps && value.is_nan());
        if rows.ncols() != columns || !rows.iter().all(|&value| is_valid(value.into())) {
            let problem = format!("each sample must be {columns} finite numbers");
            return Err(Error::invalid("inputs", problem));
        }
        let (mut outputs, mut pass) =
            (Array2::zeros((rows.nrows(), model.outputs())), Pass::new(model));
        let output_tiles = outputs.axis_chunks_iter_mut(Axis(0), model.tile());
        for (rows, mut outputs) in rows.axis_chunks_iter(Axis(0), model.tile()).zip(output_tiles) {
            pass.load_inputs(data.encode(rows.mapv(Into::into).view()).view());
            model.forward(&mut pass, Purpose::Predict);
            outputs.assign(&pass.outputs());
        }
        self.to_target_units(outputs.as_slice_mut().expect("standard layout"));
        Ok(outputs)
    }

    fn to_target_units(&self, outputs: &mut [f32]) {
        if self.data.target_scaling != Scaling::NONE {
            outputs.iter_mut().for_each(|value| *value = self.data.target_scaling.undo(*value));
        }
    }
}

/// Runs points of a plane forward a tile at a time. `look` gets the index of the tile's first point.
pub fn visit_plane(
    trainer: &Trainer,
    plane: &Plane,
    points: impl IntoIterator<Item = [f32; 2]>,
    mut look: impl FnMut(usize, &Pass),
) {
    let (mut pass, mut points, mut first) = (Pass::new(trainer.model()), points.into_iter(), 0);
    while load_plane(&trainer.data.inputs, plane, &mut points, &mut pass) {
        trainer.model().forward(&mut pass, Purpose::Predict);
        look(first, &pass);
        first += pass.samples();
    }
}
