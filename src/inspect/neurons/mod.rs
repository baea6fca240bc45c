//! What every neuron computes, and how neurons are connected.
//!
//! Neurons stand in columns: column 0 is the inputs, 1 the first layer, and so on.

mod maps;
mod tiles;
mod wires;

pub use maps::Maps;
pub use wires::{Wire, strongest, weight_matrix};

use super::{Field, finite};
use crate::config::ranges::whole;
use crate::data::{Plane, View};
use crate::nn::Matrix;
use crate::nn::Model;
use crate::train::visit_plane;
use crate::{Result, Trainer};

/// One column's numbers for one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Activity {
    /// Before the activation. Inputs have none.
    pub sums: Vec<f32>,
    pub values: Vec<f32>,
}

/// Every column's numbers at one spot of a plane.
pub fn activity(trainer: &Trainer, plane: &Plane, spot: [f32; 2]) -> Result<Vec<Activity>> {
    plane.validate(trainer.data().limits.len())?;
    let read = |matrix: &Matrix| -> Vec<f32> {
        (0..matrix.rows() - 1).map(|neuron| finite(matrix.row(neuron)[0])).collect()
    };
    let mut columns = Vec::new();
    visit_plane(trainer, plane, vec![spot], |_, pass| {
        columns.push(Activity { sums: Vec::new(), values: read(&pass.inputs) });
        for layer in &pass.layers {
            columns.push(Activity { sums: read(&layer.sums), values: read(&layer.values) });
        }
    });
    Ok(columns)
}

/// One neuron's values at `count` evenly spaced x across a view, for data with a single input.
pub fn curve(field: &Field, model: &Model, view: View, count: usize) -> Result<Vec<f32>> {
    view.validate()?;
    whole(2, 4096).check("count", count as f64)?;
    let points: Vec<_> = (0..count).map(|k| view.at(k as f32 / (count - 1) as f32, 0.5)).collect();
    let mut values = Vec::new();
    field.sample(model, points, &mut values);
    Ok(values)
}
