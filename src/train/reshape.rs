//! Carries a trained network over to other settings, changing its answers as little as possible.
//!
//! New neurons get random incoming and zero outgoing weights: they change nothing at first, yet
//! they learn. The neurons to go are those whose output varies least and has the smallest weights
//! after it. A filter counts as a neuron.

use super::{Settings, State, Trainer, architecture};
use crate::Result;
use crate::data::Dataset;
use crate::nn::{
    BiasRule, LARGEST_VALUE, Layer, Matrix, Optimizer, Parameter, Pass, Purpose, Task,
};
use crate::random::Stream;
use ndarray::{Array1, Axis};
use std::sync::Arc;

/// For each new input, neuron or layer: the old one that it continues.
pub(super) type Origins = Vec<Option<usize>>;

/// A layer's matrix and the optimizer's two moments for it.
type Block = [Matrix; 3];

/// The mean and standard deviation of each neuron's value over the training points.
struct Activity {
    mean: Array1<f32>,
    spread: Array1<f32>,
}

/// `origins` names the old hidden layer, if any, behind each new one. Convolutions and pools must
/// keep their places and their windows.
pub(super) fn reshaped(
    trainer: &Trainer,
    mut settings: Settings,
    data: Arc<Dataset>,
    origins: &Origins,
) -> Result<Trainer> {
    let task = settings.task(data.target())?;
    let geometries = architecture::geometries(&settings, data.shape, task.outputs)?;
    let old = trainer.model().layers();
    let shrinks = origins.iter().zip(&geometries).any(|(origin, geometry)| {
        origin.is_some_and(|origin| geometry.weights[1] < old[origin].neurons())
    });
    let activity = if shrinks { activity(trainer) } else { Vec::new() };
    let (init, is_shared) = (settings.init.or_random(), settings.bias == BiasRule::Shared);

    // `fed` follows the channels that the old layer `next` was fed into the new network.
    let (mut fed, mut next) = (input_origins(&trainer.data, &data), 0);
    let (mut blocks, mut has_new_weights) = (Vec::<Block>::new(), false);
    for (index, origin) in origins.iter().copied().chain([Some(old.len() - 1)]).enumerate() {
        let [inputs, neurons] = geometries[index].weights;
        let random = &mut Stream::NewNeurons
            .random(settings.training_seed(), trainer.progress().step * 16 + index as u64);
        let mut fresh = || init.draw(&geometries[index], random);
        let per_channel = inputs / fed.len();
        let mut rows = expanded(&fed, per_channel);
        let Some(origin) = origin else {
            blocks.push(identity(fresh(), is_shared));
            rows.resize(neurons, None);
            (fed, has_new_weights) = (rows, true);
            continue;
        };
        if neurons == 0 {
            blocks.push(without_moments(fresh()));
            next = origin + 1;
            continue;
        }

        let mut block = chained(trainer, next, origin);
        if let Some(before) = next.checked_sub(1).and_then(|layer| activity.get(layer))
            && settings.bias == BiasRule::PerNeuron
        {
            absorb_dropped(&mut block[0], &rows, &before.mean);
        }
        let columns = match settings.hidden.get_mut(index) {
            Some(hidden) => {
                let columns = most_useful(old, origin, neurons, &activity);
                if neurons != old[origin].neurons() && hidden.off.is_empty() {
                    let is_off = |&new: &usize| {
                        columns[new].is_some_and(|was| old[origin].off().contains(&was))
                    };
                    hidden.off = (0..neurons).filter(is_off).collect();
                }
                columns
            }
            None => output_origins(trainer.task, task),
        };
        let loses_inputs = index == 0 && rows.iter().flatten().count() < block[0].rows() - 1;
        let mut block = rearranged(block, &rows, &columns, &mut fresh);
        if loses_inputs {
            redraw_empty_columns(&mut block[0], &fresh());
        }
        if is_shared {
            block.iter_mut().for_each(|matrix| level_last_row(matrix, &columns));
        }
        blocks.push(block);
        has_new_weights |= next < origin || rows.contains(&None) || columns.contains(&None);
        (fed, next) = (columns, origin + 1);
    }

    let model = architecture::empty_model(&settings, data.shape, task)?;
    let optimizer = Optimizer::new(model.parameter_list());
    let mut state = State { model, optimizer, progress: trainer.progress() };
    let keeps_optimizer = settings.optimizer.kind == trainer.settings.optimizer.kind;
    for (matrices, block) in state.matrices_mut().zip(blocks) {
        let kept = matrices.into_iter().zip(block).take(if keeps_optimizer { 3 } else { 1 });
        kept.for_each(|(matrix, carried)| *matrix = carried);
    }
    if keeps_optimizer {
        state.optimizer.age = trainer.state.optimizer.age;
        let mut pairs = trainer.model().parameter_list().zip(state.model.parameter_list());
        if has_new_weights || pairs.any(|(old, new)| trains_more(old, new)) {
            state.optimizer.restart_bias_correction(&settings.optimizer);
        }
    }
    state.progress.diverged = false;
    if data.train.len() != trainer.data.train.len()
        || settings.batch_size != trainer.settings.batch_size
    {
        state.progress.position = 0;
    }
    Ok(Trainer::from_parts(Arc::new(settings), data, task, state))
}

fn trains_more(old: &Parameter, new: &Parameter) -> bool {
    (old.frozen && !new.frozen)
        || (old.bias == BiasRule::Frozen && new.bias != BiasRule::Frozen)
        || old.off_columns.iter().any(|neuron| !new.off_columns.contains(neuron))
}

/// The rows of a matrix that has `each` of them for every channel.
fn expanded(channels: &Origins, each: usize) -> Origins {
    let rows = |&channel: &Option<usize>| (0..each).map(move |row| Some(channel? * each + row));
    channels.iter().flat_map(rows).collect()
}

/// Old layer `last`, with any removed layers from `first` on multiplied in as if they were linear.
fn chained(trainer: &Trainer, first: usize, last: usize) -> Block {
    let layers = &trainer.model().layers()[first..=last];
    let mut matrix = layers[0].parameter.values.clone();
    if let [layer] = layers {
        // What is not being trained has no moments worth keeping.
        let mut moments = trainer.state.optimizer.moments(last).clone();
        moments.iter_mut().for_each(|moment| layer.parameter.clear_untrained(moment));
        let [m, s] = moments;
        return [matrix, m, s];
    }
    for (removed, after) in layers.iter().zip(&layers[1..]) {
        removed.off().iter().for_each(|&neuron| matrix.view_mut().column_mut(neuron).fill(0.0));
        matrix = matrix.times(&after.parameter.values);
        let biases = matrix.row_mut(matrix.rows() - 1);
        biases.iter_mut().zip(after.biases()).for_each(|(sum, bias)| *sum += bias);
        matrix.saturate(LARGEST_VALUE);
    }
    without_moments(matrix)
}

fn input_origins(old: &Dataset, new: &Dataset) -> Origins {
    let origin = |index: usize| match new.inputs.get(index).map(|input| input.feature) {
        None => Some(index),
        Some(None) => old.inputs.get(index).filter(|old| old.feature.is_none()).map(|_| index),
        Some(feature) => old.inputs.iter().position(|old| old.feature == feature),
    };
    (0..new.shape[0]).map(origin).collect()
}

fn output_origins(old: Task, new: Task) -> Origins {
    let meaning = |task: Task| (task.target.is_number(), task.outputs == 1);
    let kept = if meaning(new) == meaning(old) { old.outputs } else { 0 };
    (0..new.outputs).map(|output| (output < kept).then_some(output)).collect()
}

/// The `size` most useful neurons of an old hidden layer, in their old order, and then new ones.
fn most_useful(layers: &[Layer], layer: usize, size: usize, activity: &[Activity]) -> Origins {
    let mut neurons: Vec<usize> = (0..layers[layer].neurons()).collect();
    let after = layers[layer + 1..].iter().find(|after| after.neurons() > 0);
    if let Some(after) = after.filter(|_| size < neurons.len()) {
        let each = after.inputs() / neurons.len();
        let outgoing_size = |&neuron: &usize| {
            let weights = (neuron * each..(neuron + 1) * each).flat_map(|row| after.row(row));
            weights.map(|w| w * w).sum::<f32>().sqrt()
        };
        let usefulness: Vec<f32> =
            neurons.iter().map(|n| activity[layer].spread[*n] * outgoing_size(n)).collect();
        // A neuron stays if fewer than `size` beat it. Of two equals, the earlier wins.
        let beats =
            |a: usize, b: usize| usefulness[a].total_cmp(&usefulness[b]).then(b.cmp(&a)).is_gt();
        neurons.retain(|&neuron| {
            (0..usefulness.len()).filter(|&other| beats(other, neuron)).count() < size
        });
    }
    (0..size).map(|index| neurons.get(index).copied()).collect()
}

fn activity(trainer: &Trainer) -> Vec<Activity> {
    let (layers, train) = (trainer.model().layers(), &trainer.data.train);
    let points = train.sample(4 * trainer.model().tile());
    let zeros = |layer: &Layer| [(); 2].map(|()| Array1::<f32>::zeros(layer.geometry.values()));
    let mut totals: Vec<_> = layers.iter().map(zeros).collect();
    trainer.visit(train, &points, Purpose::Predict, |_, pass| {
        for ([sum, squares], signals) in totals.iter_mut().zip(&pass.layers) {
            let values = Pass::read(&signals.values);
            *sum += &values.sum_axis(Axis(0));
            *squares += &values.pow2().sum_axis(Axis(0));
        }
    });
    let summary = |(totals, layer): ([Array1<f32>; 2], &Layer)| {
        let positions = layer.geometry.positions();
        let count = (points.len().max(1) * positions) as f32;
        let [mean, squares]: [Array1<f32>; 2] = totals.map(|total| {
            total.exact_chunks(positions).into_iter().map(|it| it.sum() / count).collect()
        });
        Activity { spread: (squares - mean.pow2()).mapv(|variance| variance.max(0.0).sqrt()), mean }
    };
    totals.into_iter().zip(layers).map(summary).collect()
}

fn without_moments(matrix: Matrix) -> Block {
    let (m, s) = (matrix.zeros_like(), matrix.zeros_like());
    [matrix, m, s]
}

/// Makes neuron i repeat input i. After a ReLU layer, a ReLU layer like this changes nothing.
fn identity(mut matrix: Matrix, shares_bias: bool) -> Block {
    if shares_bias {
        matrix.row_mut(matrix.rows() - 1).fill(0.0);
    }
    for neuron in 0..matrix.columns().min(matrix.rows() - 1) {
        matrix.view_mut().column_mut(neuron).fill(0.0);
        matrix.row_mut(neuron)[neuron] = 1.0;
    }
    without_moments(matrix)
}

/// Adds what each dropped neuron gave on average to the biases of the layer after it.
fn absorb_dropped(matrix: &mut Matrix, kept: &Origins, means: &Array1<f32>) {
    let bias_row = matrix.rows() - 1;
    let mut is_dropped = vec![true; bias_row];
    kept.iter().flatten().for_each(|&row| is_dropped[row] = false);
    for dropped in (0..bias_row).filter(|&row| is_dropped[row]) {
        for column in 0..matrix.columns() {
            let share = means[dropped / (bias_row / means.len())] * matrix.row(dropped)[column];
            let bias = &mut matrix.row_mut(bias_row)[column];
            *bias = (*bias + share).clamp(-LARGEST_VALUE, LARGEST_VALUE);
        }
    }
}

fn rearranged(
    old: Block,
    rows: &Origins,
    columns: &Origins,
    fresh: impl FnOnce() -> Matrix,
) -> Block {
    let is_same =
        |origins: &Origins, count: usize| origins.iter().copied().eq((0..count).map(Some));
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

/// A neuron that has lost every input with a weight starts again. A ReLU would never learn otherwise.
fn redraw_empty_columns(matrix: &mut Matrix, fresh: &Matrix) {
    for column in 0..matrix.columns() {
        if (0..matrix.rows() - 1).all(|row| matrix.row(row)[column] == 0.0) {
            matrix.view_mut().column_mut(column).assign(&fresh.view().column(column));
        }
    }
}

/// Gives every bias (or moment of a bias) of a layer the same value: the mean of the old neurons'.
fn level_last_row(matrix: &mut Matrix, neurons: &Origins) {
    let row = matrix.row_mut(matrix.rows() - 1);
    let old = row.iter().zip(neurons).filter_map(|(&value, was)| was.map(|_| f64::from(value)));
    if let Some(mean) = old.collect::<Array1<f64>>().mean() {
        row.fill(mean as f32);
    }
}
