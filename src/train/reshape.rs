//! Carries a trained network over to other settings, disturbing its answers as little as possible.
//!
//! New neurons get random incoming and zero outgoing weights: they change nothing at first, yet
//! they learn. The neurons to go are those whose output varies least and is listened to least.

use super::{Optimizer, State, Task, Trainer, blueprint};
use crate::data::Dataset;
use crate::nn::simd::{Matrix, multiply, saturate};
use crate::nn::{BiasRule, LARGEST_VALUE, Pass, Purpose};
use crate::random::Stream;
use crate::{Result, Settings};
use ndarray::{Array1, Axis};
use std::sync::Arc;

/// For each new input or neuron, the old one that it continues.
type Lineage = Vec<Option<usize>>;

/// A layer's matrix and the optimizer's two moments for it.
type Block = [Matrix; 3];

/// The mean and standard deviation of each neuron's value over the training points.
struct Activity {
    mean: Array1<f32>,
    spread: Array1<f32>,
}

impl Trainer {
    /// `origins` names the old hidden layer, if any, behind each new one.
    pub(super) fn reshaped(
        &self,
        mut settings: Settings,
        origins: &[Option<usize>],
    ) -> Result<Self> {
        let data = self.data_for(&settings, self.table())?;
        let task = Task::new(&settings, data.classes())?;
        let sizes = blueprint::sizes(&settings, &data, task)?;
        let old = self.model().layers();
        let shrinks = origins
            .iter()
            .zip(&sizes[1..])
            .any(|(origin, &size)| origin.is_some_and(|o| size < old[o].neurons()));
        let activity = if shrinks { self.activity() } else { Vec::new() };
        let (init, is_shared) = (settings.init.or_random(), settings.bias == BiasRule::Shared);

        // `rows` follows the old network's signals, which the old layer `next` was fed, into the new one.
        let (mut rows, mut next) = (self.input_lineage(&data), 0);
        let mut blocks: Vec<Block> = Vec::new();
        for (index, origin) in origins.iter().copied().chain([Some(old.len() - 1)]).enumerate() {
            let (inputs, neurons) = (sizes[index], sizes[index + 1]);
            let random = &mut Stream::NewNeurons
                .random(settings.training_seed(), self.progress().step * 16 + index as u64);
            let mut fresh = || init.draw(inputs, neurons, random);
            let Some(origin) = origin else {
                blocks.push(passing_on(fresh(), is_shared));
                rows.resize(neurons, None);
                continue;
            };

            let mut block = self.block(next, origin);
            if let Some(before) = next.checked_sub(1).and_then(|layer| activity.get(layer))
                && settings.bias == BiasRule::PerNeuron
            {
                absorb_dropped(&mut block[0], &rows, &before.mean);
            }
            let columns = match settings.hidden.get_mut(index) {
                Some(hidden) => {
                    let columns = self.survivors(origin, neurons, &activity);
                    if neurons != old[origin].neurons() && hidden.off.is_empty() {
                        let is_off = |&new: &usize| {
                            columns[new].is_some_and(|was| old[origin].off().contains(&was))
                        };
                        hidden.off = (0..neurons).filter(is_off).collect();
                    }
                    columns
                }
                None => self.output_lineage(task),
            };
            let mut block = regrid(block, &rows, &columns, fresh);
            if is_shared {
                block.iter_mut().for_each(|matrix| level_last_row(matrix, &columns));
            }
            blocks.push(block);
            (rows, next) = (columns, origin + 1);
        }

        let (matrices, moments): (Vec<_>, _) =
            blocks.into_iter().map(|[matrix, m, s]| (matrix, [m, s])).unzip();
        let model = blueprint::assemble(&settings, task, matrices.into_iter());
        let optimizer = match settings.optimizer.kind == self.settings.optimizer.kind {
            true => Optimizer { age: self.state.optimizer.age, moments },
            false => Optimizer::new(&model),
        };
        let mut progress = self.progress();
        progress.diverged = false;
        if data.train.len() != self.data.train.len()
            || settings.batch_size != self.settings.batch_size
        {
            progress.position = 0;
        }
        Ok(Self::from_parts(Arc::new(settings), data, task, State { model, optimizer, progress }))
    }

    /// Old layer `last`, with any removed layers from `first` on multiplied in as if they were linear.
    fn block(&self, first: usize, last: usize) -> Block {
        let layers = &self.model().layers()[first..=last];
        if let [layer] = layers {
            let [m, s] = self.state.optimizer.moments(last).clone();
            return [layer.matrix.clone(), m, s];
        }
        let chained = layers[1..].iter().fold(layers[0].matrix.clone(), |before, layer| {
            let mut product = Matrix::zeros(before.rows(), layer.neurons());
            multiply(before.top(before.rows()), &layer.matrix, &mut product);
            product
                .row_mut(before.rows() - 1)
                .iter_mut()
                .zip(layer.biases())
                .for_each(|(sum, bias)| *sum += bias);
            product
                .lanes_mut()
                .iter_mut()
                .for_each(|value| *value = saturate(*value, LARGEST_VALUE));
            product
        });
        without_moments(chained)
    }

    fn input_lineage(&self, data: &Dataset) -> Lineage {
        let was = |index: usize| match data.inputs[index].feature {
            None => self.data.inputs.get(index).filter(|old| old.feature.is_none()).map(|_| index),
            feature => self.data.inputs.iter().position(|old| old.feature == feature),
        };
        (0..data.inputs.len()).map(was).collect()
    }

    fn output_lineage(&self, task: Task) -> Lineage {
        let meaning = |task: Task| (task.classes == 0, task.outputs == 1);
        let kept = if meaning(task) == meaning(self.task) { self.task.outputs } else { 0 };
        (0..task.outputs).map(|output| (output < kept).then_some(output)).collect()
    }

    /// The `size` most useful neurons of an old hidden layer, in their old order, and then new ones.
    fn survivors(&self, layer: usize, size: usize, activity: &[Activity]) -> Lineage {
        let layers = self.model().layers();
        let mut neurons: Vec<usize> = (0..layers[layer].neurons()).collect();
        if size < neurons.len() {
            let loudness = |&neuron: &usize| {
                layers[layer + 1].matrix.row(neuron).iter().map(|w| w * w).sum::<f32>().sqrt()
            };
            let usefulness: Vec<f32> =
                neurons.iter().map(|n| activity[layer].spread[*n] * loudness(n)).collect();
            // A neuron stays if fewer than `size` beat it. Of two equals, the earlier wins.
            let beats = |a: usize, b: usize| {
                usefulness[a].total_cmp(&usefulness[b]).then(b.cmp(&a)).is_gt()
            };
            neurons.retain(|&neuron| {
                (0..usefulness.len()).filter(|&other| beats(other, neuron)).count() < size
            });
        }
        (0..size).map(|index| neurons.get(index).copied()).collect()
    }

    fn activity(&self) -> Vec<Activity> {
        let rows = self.data.train.sample(256);
        let zeros =
            |layer: &crate::nn::Dense| [(); 2].map(|()| Array1::<f32>::zeros(layer.neurons()));
        let mut totals: Vec<_> = self.model().layers().iter().map(zeros).collect();
        self.visit(&self.data.train, &rows, Purpose::Predict, |_, pass| {
            for ([sum, squares], signals) in totals.iter_mut().zip(&pass.layers) {
                let values = Pass::read(&signals.values);
                *sum += &values.sum_axis(Axis(0));
                *squares += &values.pow2().sum_axis(Axis(0));
            }
        });
        let count = rows.len().max(1) as f32;
        let summary = |[sum, squares]: [Array1<f32>; 2]| {
            let mean = sum / count;
            Activity {
                spread: (squares / count - mean.pow2()).mapv(|variance| variance.max(0.0).sqrt()),
                mean,
            }
        };
        totals.into_iter().map(summary).collect()
    }
}

fn without_moments(matrix: Matrix) -> Block {
    let (m, s) = (matrix.zeros_like(), matrix.zeros_like());
    [matrix, m, s]
}

/// Makes neuron i repeat input i. After a ReLU layer, a ReLU layer like this changes nothing.
fn passing_on(mut matrix: Matrix, shares_bias: bool) -> Block {
    if shares_bias {
        matrix.row_mut(matrix.rows() - 1).fill(0.0);
    }
    for neuron in 0..matrix.columns().min(matrix.rows() - 1) {
        matrix.view_mut().column_mut(neuron).fill(0.0);
        matrix.row_mut(neuron)[neuron] = 1.0;
    }
    without_moments(matrix)
}

/// Adds what each dropped neuron gave on average to the biases of the layer that heard it.
fn absorb_dropped(matrix: &mut Matrix, kept: &Lineage, means: &Array1<f32>) {
    let bias_row = matrix.rows() - 1;
    for dropped in (0..bias_row).filter(|&row| !kept.contains(&Some(row))) {
        for column in 0..matrix.columns() {
            let share = means[dropped] * matrix.row(dropped)[column];
            let bias = &mut matrix.row_mut(bias_row)[column];
            *bias = (*bias + share).clamp(-LARGEST_VALUE, LARGEST_VALUE);
        }
    }
}

fn regrid(old: Block, rows: &Lineage, columns: &Lineage, fresh: impl FnOnce() -> Matrix) -> Block {
    let is_same =
        |lineage: &Lineage, count: usize| lineage.iter().copied().eq((0..count).map(Some));
    if is_same(rows, old[0].rows() - 1) && is_same(columns, old[0].columns()) {
        return old;
    }
    let has_new_neurons = columns.contains(&None);
    let mut new = without_moments(if has_new_neurons {
        fresh()
    } else {
        Matrix::zeros(rows.len() + 1, columns.len())
    });
    for (new, old) in new.iter_mut().zip(&old) {
        for (row, was) in rows.iter().copied().chain([Some(old.rows() - 1)]).enumerate() {
            for (value, column) in new.row_mut(row).iter_mut().zip(columns) {
                if let Some(column) = *column {
                    *value = was.map_or(0.0, |row| old.row(row)[column]);
                }
            }
        }
    }
    new
}

/// Gives every bias (or moment of a bias) of a layer the same value: the mean of the old neurons'.
fn level_last_row(matrix: &mut Matrix, neurons: &Lineage) {
    let row = matrix.row_mut(matrix.rows() - 1);
    let old = row.iter().zip(neurons).filter_map(|(&value, was)| was.map(|_| f64::from(value)));
    if let Some(mean) = old.collect::<Array1<f64>>().mean() {
        row.fill(mean as f32);
    }
}
