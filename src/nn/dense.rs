//! A dense layer: every neuron sees every input.
//!
//! With n inputs and m neurons, the layer is one (n + 1) × m matrix M whose last row is the bias.
//! The inputs X get a last row of ones to meet it, so the bias needs no formula of its own:
//!
//! ```text
//! forward    Z = Mᵀ·X    A = f(Z)
//! gradient   ∂L/∂M = X·Δᵀ                 where Δ = ∂L/∂Z
//! backward   Δ before = (W·Δ) ⊙ f′(Z before)    where W is M without the bias row
//! ```

use super::activation::softmax;
use super::simd::{Matrix, ZERO, multiply, multiply_then_scale, saturate, transpose};
use super::{Activation, LARGEST_VALUE, Purpose, Signals};
use crate::config::choices;
use ndarray::{ArrayView1, ArrayView2, Axis};

choices! {
    /// How training treats a layer's biases.
    BiasRule {
        PerNeuron "One per neuron" "Each neuron learns its own bias.",
        Shared "One per layer" "The neurons of a layer share a single bias.",
        Frozen "Frozen" "Biases keep their starting values.",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dense {
    pub(crate) matrix: Matrix,
    pub activation: Activation,
    pub bias: BiasRule,
    /// Training leaves a frozen layer alone.
    pub frozen: bool,
    /// Neurons that give 0 and learn nothing.
    pub(crate) off: Vec<usize>,
}

impl Dense {
    pub(crate) fn new(matrix: Matrix, activation: Activation) -> Self {
        Self { matrix, activation, bias: BiasRule::PerNeuron, frozen: false, off: Vec::new() }
    }

    pub fn inputs(&self) -> usize {
        self.matrix.rows() - 1
    }

    pub fn neurons(&self) -> usize {
        self.matrix.columns()
    }

    /// The weights, one row per input, and then the biases as the last row.
    pub fn matrix(&self) -> ArrayView2<'_, f32> {
        self.matrix.view()
    }

    pub fn weights(&self) -> ArrayView2<'_, f32> {
        self.matrix().split_at(Axis(0), self.inputs()).0
    }

    pub fn biases(&self) -> ArrayView1<'_, f32> {
        self.matrix.row(self.inputs()).into()
    }

    pub fn off(&self) -> &[usize] {
        &self.off
    }

    pub fn parameters(&self) -> usize {
        self.inputs() * self.neurons()
            + if self.bias == BiasRule::Shared { 1 } else { self.neurons() }
    }

    /// A = f(Mᵀ·X). For learning, `out.deltas` is left holding the slopes f′(Z).
    pub(super) fn forward(
        &self,
        inputs: &Matrix,
        out: &mut Signals,
        purpose: Purpose,
        is_last: bool,
    ) {
        multiply(self.matrix.transposed(), inputs, &mut out.values);

        let count = self.neurons() * out.values.stride();
        let sums = &mut out.values.lanes_mut()[..count];
        if is_last {
            for (z, kept) in sums.iter_mut().zip(out.sums.lanes_mut()) {
                *z = saturate(*z, LARGEST_VALUE);
                *kept = *z;
            }
        } else if purpose == Purpose::Inspect {
            out.sums.lanes_mut()[..count].copy_from_slice(sums);
        }

        let slopes = (purpose != Purpose::Predict).then(|| out.deltas.lanes_mut());
        self.activation.apply(sums, slopes);
        if self.activation == Activation::Softmax {
            softmax(&mut out.values, self.neurons());
        }
        for &neuron in &self.off {
            out.values.row_lanes_mut(neuron).fill(ZERO);
            out.deltas.row_lanes_mut(neuron).fill(ZERO);
        }
    }

    /// ∂L/∂M = X·Δᵀ, summed over the tile's samples.
    pub(super) fn gradient(
        &self,
        inputs: &Matrix,
        deltas: &Matrix,
        scratch: &mut Matrix,
        out: &mut Matrix,
    ) {
        transpose(deltas, self.neurons(), scratch);
        multiply(inputs.top(self.inputs() + 1), scratch, out);
    }

    /// Turns the slopes of the layer before into its deltas: (W·Δ) ⊙ f′.
    pub(super) fn backward(&self, deltas: &Matrix, slopes_before: &mut Matrix) {
        multiply_then_scale(self.matrix.top(self.inputs()), deltas, slopes_before);
    }
}
