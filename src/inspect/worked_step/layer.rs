//! One layer's part in a worked step: a window on its matrices, and one neuron in full.

use super::sum::largest;
use super::{Recording, Sum, SumTerm};
use crate::nn::Matrix;
use crate::nn::{Activation, BiasRule};
use serde::Serialize;

/// The most inputs, and the most neurons, in a window.
const WINDOW: usize = 4;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkedLayer {
    pub input_count: usize,
    pub neurons: usize,
    pub activation: Activation,
    pub shares_bias: bool,
    /// The chosen weight. Row number `input_count` holds the biases.
    pub row: usize,
    pub column: usize,
    /// The window: some rows and then the biases', and some columns.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    /// By row and column. The gradients are the followed sample's alone.
    pub weights: Vec<Vec<f32>>,
    pub gradients: Vec<Vec<f32>>,
    /// By sample and row.
    pub inputs: Vec<Vec<f32>>,
    /// By sample and column.
    pub sums: Vec<Vec<f32>>,
    pub values: Vec<Vec<f32>>,
    /// By column, for the followed sample. A mask is 0 for a neuron that is dropped or switched off, and is part of
    /// its value and its slope.
    pub masks: Vec<f32>,
    pub slopes: Vec<f32>,
    pub deltas: Vec<f32>,
    /// The chosen neuron's sum: input × weight, ending with the bias.
    pub sum: Sum,
    /// ∂loss/∂value of the chosen neuron: weight × delta over the next layer, if there is one.
    pub value_gradient: Option<Sum>,
    /// ∂loss/∂weight of the chosen weight. For a shared bias, that of all its neurons together.
    pub gradient: f32,
}

impl WorkedLayer {
    pub(super) fn new(recording: &Recording, index: usize, pick: Option<&[u32]>) -> Self {
        let (layer, signals) = (&recording.model.layers()[index], &recording.pass.layers[index]);
        let (input_count, neurons) = (layer.inputs(), layer.neurons());
        let (input, delta) =
            (|row| recording.input(index, row), |neuron| recording.delta(index, neuron));
        let (row, column) = match pick {
            Some(&[row, column]) if row as usize <= input_count && (column as usize) < neurons => {
                (row as usize, column as usize)
            }
            // The weight with the largest gradient has the most to show.
            _ => (largest(input_count, &input), largest(neurons, &delta)),
        };
        let mut rows = window(if row == input_count { 0 } else { row }, input_count);
        rows.push(input_count);
        let columns = window(column, neurons);

        let samples: Vec<usize> = (0..recording.samples()).collect();
        let by_sample =
            |signal: &Matrix, some: &[usize]| table(&samples, some, &|k, at| signal.row(at)[k]);
        let weight = |row: usize, column: usize| layer.row(row)[column];
        let products = (0..=input_count).map(|i| SumTerm::product(i, input(i), weight(i, column)));
        let value_gradient = recording.model.layers().get(index + 1).map(|next| {
            let term = |(k, &w)| SumTerm::product(k, w, recording.delta(index + 1, k));
            let terms: Vec<_> = next.row(column).iter().enumerate().map(term).collect();
            let total = terms.iter().map(|term| term.value).sum();
            Sum::new(terms, total, None)
        });
        let mut worked = Self {
            weights: table(&rows, &columns, &weight),
            gradients: table(&rows, &columns, &|row, column| input(row) * delta(column)),
            inputs: by_sample(recording.pass.inputs_of(index), &rows),
            sums: by_sample(&signals.sums, &columns),
            values: by_sample(&signals.values, &columns),
            masks: each(&columns, &|neuron| recording.mask(index, neuron)),
            slopes: each(&columns, &|neuron| recording.slope(index, neuron)),
            deltas: each(&columns, &delta),
            sum: Sum::new(
                products.collect(),
                recording.at(&signals.sums, column),
                Some(input_count),
            ),
            value_gradient,
            gradient: 0.0,
            activation: layer.activation,
            shares_bias: layer.parameter.bias == BiasRule::Shared,
            input_count,
            neurons,
            row,
            column,
            rows,
            columns,
        };
        worked.gradient = input(row) * worked.tied_columns().map(delta).sum::<f32>();
        worked
    }

    /// The columns in which the chosen weight stands: all of them for a shared bias.
    pub(super) fn tied_columns(&self) -> std::ops::Range<usize> {
        match self.shares_bias && self.row == self.input_count {
            true => 0..self.neurons,
            false => self.column..self.column + 1,
        }
    }
}

/// The page of `0..count` that holds `chosen`.
fn window(chosen: usize, count: usize) -> Vec<usize> {
    let first = chosen / WINDOW * WINDOW;
    (first..count.min(first + WINDOW)).collect()
}

fn each(indexes: &[usize], number: &dyn Fn(usize) -> f32) -> Vec<f32> {
    indexes.iter().map(|&index| number(index)).collect()
}

pub(super) fn table(
    rows: &[usize],
    columns: &[usize],
    number: &dyn Fn(usize, usize) -> f32,
) -> Vec<Vec<f32>> {
    rows.iter().map(|&row| each(columns, &|column| number(row, column))).collect()
}
