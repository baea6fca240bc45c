//! The working memory for one tile of samples on its way through a network and back.

use super::simd::{LANES, Lanes, Matrix, ONE, saturate};
use super::{LARGEST_VALUE, Model, TILE};
use bytemuck::cast_slice_mut;
use ndarray::{Array2, ArrayView2};

/// How much a forward pass has to remember.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The values, and the last layer's sums.
    Predict,
    /// The slopes too.
    Learn,
    /// Every layer's sums too.
    Inspect,
}

/// One layer's numbers: a row per neuron, a column per sample. All three have one spare row.
#[derive(Clone, Debug)]
pub struct Signals {
    pub sums: Matrix,
    /// The spare row holds the ones that meet the next layer's biases.
    pub values: Matrix,
    /// Slopes after the forward pass; ∂loss/∂sum of each sample after the backward pass.
    pub deltas: Matrix,
}

/// Made once and reused, so that a training step allocates nothing.
#[derive(Clone, Debug)]
pub struct Pass {
    /// A row per input, then a row of ones.
    pub inputs: Matrix,
    /// A row per output, then a spare row.
    pub targets: Matrix,
    pub layers: Vec<Signals>,
    pub(super) scratch: Matrix,
}

/// One layer's part in a prediction: a row per sample.
#[derive(Clone, Debug, PartialEq)]
pub struct LayerTrace {
    pub inputs: Array2<f32>,
    pub sums: Array2<f32>,
    pub activated: Array2<f32>,
}

impl Pass {
    pub fn new(model: &Model) -> Self {
        let tile = |rows| Matrix::zeros(rows, TILE);
        let signals = |rows| Signals { sums: tile(rows), values: tile(rows), deltas: tile(rows) };
        let widest = model.layers().iter().map(|layer| layer.neurons()).max().unwrap_or(0);
        let mut pass = Self {
            inputs: tile(model.inputs() + 1),
            targets: tile(model.outputs() + 1),
            layers: model.layers().iter().map(|layer| signals(layer.neurons() + 1)).collect(),
            scratch: Matrix::zeros(TILE, widest),
        };
        pass.lay_out(TILE);
        pass
    }

    pub fn samples(&self) -> usize {
        self.inputs.columns()
    }

    /// Gets ready for a tile of 1 to [`TILE`] samples.
    #[inline]
    pub fn resize(&mut self, samples: usize) {
        if samples != self.samples() {
            self.lay_out(samples);
        }
    }

    fn lay_out(&mut self, samples: usize) {
        assert!((1..=TILE).contains(&samples));
        let resize = |matrix: &mut Matrix| matrix.reshape(matrix.rows(), samples);
        let resize_with_ones = |matrix: &mut Matrix| {
            resize(matrix);
            matrix.row_lanes_mut(matrix.rows() - 1).fill(ONE);
        };
        resize_with_ones(&mut self.inputs);
        resize(&mut self.targets);
        for layer in &mut self.layers {
            resize_with_ones(&mut layer.values);
            resize(&mut layer.sums);
            resize(&mut layer.deltas);
        }
    }

    /// Loads a tile of inputs, given with a row per sample.
    pub fn load_inputs(&mut self, inputs: ArrayView2<f32>) {
        self.resize(inputs.nrows());
        load(&mut self.inputs, inputs);
    }

    pub fn load_targets(&mut self, targets: ArrayView2<f32>) {
        load(&mut self.targets, targets);
    }

    /// Loads the chosen rows of `inputs`, which is in standard layout.
    #[inline]
    pub fn gather_inputs(&mut self, inputs: &Array2<f32>, rows: &[u32]) {
        self.resize(rows.len());
        let (count, stride) = (inputs.ncols(), self.inputs.stride() * LANES);
        let source = inputs.as_slice().expect("standard layout");
        let tile: &mut [f32] = cast_slice_mut(self.inputs.lanes_mut());
        for (input, tile) in tile.chunks_exact_mut(stride).take(count).enumerate() {
            for (value, &row) in tile.iter_mut().zip(rows) {
                *value = source[row as usize * count + input];
            }
        }
    }

    /// What layer `index` is fed: the inputs, or the values of the layer before.
    pub fn inputs_of(&self, index: usize) -> &Matrix {
        index.checked_sub(1).map_or(&self.inputs, |before| &self.layers[before].values)
    }

    pub fn output(&self) -> &Signals {
        self.layers.last().expect("a model has a layer")
    }

    /// A copy of one of this pass's matrices for people to read: a row per sample, no spare row,
    /// and nothing infinite.
    pub fn read(signal: &Matrix) -> Array2<f32> {
        let mut copy = signal.clone();
        copy.lanes_mut()
            .iter_mut()
            .for_each(|value: &mut Lanes| *value = saturate(*value, LARGEST_VALUE));
        let copy = copy.view();
        Array2::from_shape_fn((signal.columns(), signal.rows() - 1), |(sample, row)| {
            copy[[row, sample]]
        })
    }

    /// Each layer's inputs, sums and values after a forward pass with [`Purpose::Inspect`].
    pub fn trace(&self) -> Vec<LayerTrace> {
        let trace = |(index, layer): (usize, &Signals)| LayerTrace {
            inputs: Self::read(self.inputs_of(index)),
            sums: Self::read(&layer.sums),
            activated: Self::read(&layer.values),
        };
        self.layers.iter().enumerate().map(trace).collect()
    }
}

fn load(tile: &mut Matrix, samples: ArrayView2<f32>) {
    for (row, values) in samples.columns().into_iter().enumerate() {
        tile.row_mut(row).iter_mut().zip(values).for_each(|(to, from)| *to = *from);
    }
}

impl LayerTrace {
    /// Adds the samples of a later tile.
    pub(crate) fn append(&mut self, more: &Self) {
        let parts = [&mut self.inputs, &mut self.sums, &mut self.activated];
        for (whole, more) in parts.into_iter().zip([&more.inputs, &more.sums, &more.activated]) {
            whole
                .append(ndarray::Axis(0), more.view())
                .expect("tiles of one layer are equally wide");
        }
    }
}
