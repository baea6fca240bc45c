//! What the network says about places where there may be no data.

use super::Trainer;
use crate::data::{Dataset, Plane, Scaling, Term, load_plane};
use crate::nn::{Model, Pass, Purpose};
use crate::{Error, Result};
use ndarray::{Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

impl Trainer {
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
        to_target_units(data.target_scaling, outputs.as_slice_mut().expect("standard layout"));
        Ok(outputs)
    }
}

pub(super) fn to_target_units(scaling: Scaling, outputs: &mut [f32]) {
    if scaling != Scaling::NONE {
        outputs.iter_mut().for_each(|value| *value = scaling.undo(*value));
    }
}

/// How a point of a plane becomes the network's inputs. It holds no data, so it can be sent to a worker.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlaneInputs {
    terms: Vec<Term>,
    plane: Plane,
}

impl PlaneInputs {
    pub fn new(data: &Dataset, plane: &Plane) -> Self {
        Self { terms: data.inputs.iter().map(|input| input.term).collect(), plane: plane.clone() }
    }

    /// Runs points forward a tile at a time. `look` gets the index of the tile's first point.
    pub fn visit(
        &self,
        model: &Model,
        pass: &mut Pass,
        points: impl IntoIterator<Item = [f32; 2]>,
        mut look: impl FnMut(usize, &Pass),
    ) {
        let (mut points, mut first) = (points.into_iter(), 0);
        while load_plane(&self.terms, &self.plane, &mut points, pass) {
            model.forward(pass, Purpose::Predict);
            look(first, pass);
            first += pass.samples();
        }
    }
}

/// [`PlaneInputs::visit`] with a trainer's network.
pub fn visit_plane(
    trainer: &Trainer,
    plane: &Plane,
    points: impl IntoIterator<Item = [f32; 2]>,
    look: impl FnMut(usize, &Pass),
) {
    let model = trainer.model();
    PlaneInputs::new(&trainer.data, plane).visit(model, &mut Pass::new(model), points, look);
}
