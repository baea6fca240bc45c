//! What a picture shows at each point: a score for every class, or one signed number.

use crate::config::ranges::whole;
use crate::data::{Plane, Scaling};
use crate::nn::{LARGEST_VALUE, Model, Pass, Task};
use crate::train::PlaneInputs;
use crate::{Result, Trainer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Subject {
    /// The network's answer.
    #[default]
    Prediction,
    /// One neuron's value. Column 0 is the inputs, 1 the first layer, and so on.
    Neuron { column: usize, index: usize },
}

/// It holds neither the data nor the weights, so it can be sent to a worker.
#[derive(Clone, Serialize, Deserialize)]
pub struct Field {
    inputs: PlaneInputs,
    subject: Subject,
    task: Task,
    target_scaling: Scaling,
    target_limits: [f32; 2],
}

impl Field {
    pub fn new(trainer: &Trainer, plane: &Plane, subject: Subject) -> Result<Self> {
        plane.validate(trainer.data().examples.inputs.ncols())?;
        if let Subject::Neuron { column, index } = subject {
            let (model, layers) = (trainer.model(), trainer.model().layers());
            whole(0, layers.len()).check("column", column as f64)?;
            let size =
                column.checked_sub(1).map_or(model.inputs(), |layer| layers[layer].neurons());
            whole(0, size - 1).check("index", index as f64)?;
        }
        Ok(Self { subject, ..Self::of_prediction(trainer, plane) })
    }

    pub fn of_prediction(trainer: &Trainer, plane: &Plane) -> Self {
        let data = trainer.data();
        Self {
            inputs: PlaneInputs::new(data, plane),
            subject: Subject::Prediction,
            task: trainer.task(),
            target_scaling: data.target_scaling,
            target_limits: data.target_limits,
        }
    }

    /// The number of classes, or 1 for a signed number.
    pub fn channels(&self) -> usize {
        if self.subject == Subject::Prediction {
            self.task.target.classes().unwrap_or(1)
        } else {
            1
        }
    }

    /// Appends `channels` numbers for each point. Between two classes, a lead of d in score
    /// stands for odds of eᵈ to 1.
    pub fn sample(
        &self,
        model: &Model,
        points: impl IntoIterator<Item = [f32; 2]>,
        values: &mut Vec<f32>,
    ) {
        let (channels, task) = (self.channels(), self.task);
        let sharpness = task.log_odds_per_sum();
        self.inputs.visit(model, &mut Pass::new(model), points, |_, pass| {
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
                        *cell = self.target_scaling.shade(value, self.target_limits);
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
