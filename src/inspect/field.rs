//! What a picture shows at each point: a score for every class, or one signed number.

use crate::config::ranges::whole;
use crate::data::Plane;
use crate::nn::{LARGEST_VALUE, Pass};
use crate::train::visit_plane;
use crate::{Result, Trainer};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Subject {
    /// The network's answer.
    #[default]
    Prediction,
    /// One neuron's value. Column 0 is the inputs, 1 the first layer, and so on.
    Neuron { column: usize, index: usize },
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub trainer: &'a Trainer,
    pub plane: &'a Plane,
    pub subject: Subject,
}

impl Field<'_> {
    pub fn validate(&self) -> Result<()> {
        self.plane.validate(self.trainer.data().examples.inputs.ncols())?;
        let Subject::Neuron { column, index } = self.subject else { return Ok(()) };
        let model = self.trainer.model();
        whole(0, model.layers().len()).check("column", column as f64)?;
        let size =
            column.checked_sub(1).map_or(model.inputs(), |layer| model.layers()[layer].neurons());
        whole(0, size - 1).check("index", index as f64)
    }

    /// The number of classes, or 1 for a signed number.
    pub fn channels(&self) -> usize {
        if self.subject == Subject::Prediction {
            self.trainer.task().target.classes().unwrap_or(1)
        } else {
            1
        }
    }

    /// Appends `channels` numbers for each point. Between two classes, a lead of d in score
    /// stands for odds of eᵈ to 1.
    pub fn sample(&self, points: impl IntoIterator<Item = [f32; 2]>, values: &mut Vec<f32>) {
        let (channels, task) = (self.channels(), self.trainer.task());
        let sharpness = task.log_odds_per_sum();
        visit_plane(self.trainer, self.plane, points, |_, pass: &Pass| {
            let start = values.len();
            values.resize(start + pass.samples() * channels, 0.0);
            let (cells, output) = (&mut values[start..], pass.output());
            match self.subject {
                Subject::Neuron { column, index } => {
                    let finite =
                        |&value: &f32| if value.abs() <= LARGEST_VALUE { value } else { 0.0 };
                    cells
                        .iter_mut()
                        .zip(pass.inputs_of(column).row(index))
                        .for_each(|(cell, value)| *cell = finite(value));
                }
                Subject::Prediction if task.target.is_number() => {
                    for (cell, &value) in cells.iter_mut().zip(output.values.row(0)) {
                        *cell = self.trainer.data().target_shade(value);
                    }
                }
                // A single output speaks for the second class, against a score of 0 for the first.
                Subject::Prediction => {
                    for (row, channel) in (channels - task.outputs..channels).enumerate() {
                        for (sample, sum) in output.sums.row(row).iter().enumerate() {
                            cells[sample * channels + channel] = sum * sharpness;
                        }
                    }
                }
            }
        });
    }
}
