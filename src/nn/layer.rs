//! A layer turns its inputs into sums, and its activation turns those into values.
//!
//! How the sums are made depends on the kind of layer. To add a kind, write its [`Operation`] in a
//! file of its own and add an entry to the table.

use super::conv::Conv;
use super::dense::Dense;
use super::pool::Pool;
use super::simd::{Matrix, ZERO};
use super::sparse::ActiveRows;
use super::{Activation, BiasRule, Geometry, Parameter, Purpose, Shape, Signals, Window};
use crate::Result;
use ndarray::{ArrayView1, ArrayView2, Axis};

macro_rules! layer_kinds {
    ($($name:ident $label:literal $about:literal => $operation:expr;)*) => {
        crate::config::choices! {
            /// How a layer makes its sums.
            LayerKind { $($name $label $about,)* }
        }

        // A `match` and not a `dyn Operation`: browsers make indirect calls slowly.
        impl Operation for LayerKind {
            fn geometry(&self, name: &str, input: Shape, size: usize, window: Window) -> Result<Geometry> {
                match self { $(Self::$name => $operation.geometry(name, input, size, window),)* }
            }

            #[inline(always)]
            fn forward(&self, layer: &Layer, x: &Matrix, z: &mut Matrix, scratch: &mut Scratch) {
                match self { $(Self::$name => $operation.forward(layer, x, z, scratch),)* }
            }

            #[inline(always)]
            fn gradient(&self, layer: &Layer, x: &Matrix, deltas: &Matrix, out: &mut Matrix, scratch: &mut Scratch) {
                match self { $(Self::$name => $operation.gradient(layer, x, deltas, out, scratch),)* }
            }

            #[inline(always)]
            fn backward(&self, layer: &Layer, own: &Signals, before: &mut Signals, scratch: &mut Scratch) {
                match self { $(Self::$name => $operation.backward(layer, own, before, scratch),)* }
            }
        }
    };
}

layer_kinds! {
    Dense "Dense" "Every neuron has a weight for every input." => Dense;
    Conv "Convolution" "Each filter applies the same small set of weights to every patch of the image." => Conv;
    MaxPool "Max pool" "Shrinks the image by keeping the largest value of each block." => Pool::Max;
    AveragePool "Average pool" "Shrinks the image by averaging each block." => Pool::Average;
}

impl LayerKind {
    pub fn is_dense(&self) -> bool {
        *self == Self::Dense
    }
}

/// The arithmetic of one kind of layer, with X its inputs, M its matrix, Z its sums and Δ = ∂L/∂Z.
pub(super) trait Operation {
    /// The layer's sizes, or the reason why it does not fit `input`. `name` is what errors call it.
    fn geometry(&self, name: &str, input: Shape, size: usize, window: Window) -> Result<Geometry>;

    /// Z from X.
    fn forward(&self, layer: &Layer, inputs: &Matrix, sums: &mut Matrix, scratch: &mut Scratch);

    /// ∂L/∂M from X and Δ, summed over the samples.
    fn gradient(
        &self,
        layer: &Layer,
        inputs: &Matrix,
        deltas: &Matrix,
        gradient: &mut Matrix,
        scratch: &mut Scratch,
    );

    /// The Δ of the layer before: ∂L/∂X times that layer's slopes.
    fn backward(&self, layer: &Layer, own: &Signals, before: &mut Signals, scratch: &mut Scratch);
}

/// Working memory that the layers share, so that a step allocates none.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    pub active_rows: ActiveRows,
    /// Δᵀ.
    pub transposed: Matrix,
    /// What a filter covers at one position of an image.
    pub patch: Matrix,
    /// Each filter's number at that position, or a pool's for one block.
    pub at_position: Matrix,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub kind: LayerKind,
    pub geometry: Geometry,
    /// Empty for a pool.
    pub parameter: Parameter,
    pub activation: Activation,
}

impl Layer {
    /// A layer whose weights and biases are all 0.
    pub(crate) fn new(kind: LayerKind, geometry: Geometry, activation: Activation) -> Self {
        let [weights, neurons] = geometry.weights;
        let parameter = Parameter::new(Matrix::zeros(weights + 1, neurons));
        let activation = if neurons == 0 { Activation::Linear } else { activation };
        Self { kind, geometry, parameter, activation }
    }

    /// How many weights each neuron has.
    pub fn inputs(&self) -> usize {
        self.geometry.weights[0]
    }

    /// A filter counts as one neuron, and a pool has none.
    pub fn neurons(&self) -> usize {
        self.geometry.weights[1]
    }

    /// The weights, one row per input, and then the biases as the last row.
    pub fn matrix(&self) -> ArrayView2<'_, f32> {
        self.parameter.values.view()
    }

    /// One row of [`Self::matrix`].
    pub fn row(&self, row: usize) -> &[f32] {
        self.parameter.values.row(row)
    }

    pub fn weights(&self) -> ArrayView2<'_, f32> {
        self.matrix().split_at(Axis(0), self.inputs()).0
    }

    pub fn biases(&self) -> ArrayView1<'_, f32> {
        self.row(self.inputs()).into()
    }

    /// The neurons that give 0 and learn nothing.
    pub fn off(&self) -> &[usize] {
        &self.parameter.off_columns
    }

    /// How many numbers it can learn.
    pub fn parameters(&self) -> usize {
        let biases = if self.parameter.bias == BiasRule::Shared { 1 } else { self.neurons() };
        self.inputs() * self.neurons() + biases.min(self.neurons())
    }

    /// A = f(Z), and f′(Z) for learning.
    #[inline]
    pub(super) fn activate(&self, signals: &mut Signals, purpose: Purpose) {
        self.activation.apply(signals, purpose);
        for row in self.off().iter().flat_map(|&neuron| self.geometry.rows_of(neuron)) {
            signals.values.row_lanes_mut(row).fill(ZERO);
            signals.slopes.row_lanes_mut(row).fill(ZERO);
        }
    }
}
