//! A dense layer: every neuron sees every input.
//!
//! With n inputs and m neurons, the layer is one (n + 1) × m matrix M whose last row is the bias.
//! The inputs X get a last row of ones to meet it, so the bias needs no formula of its own.
//! X has a column for each sample, and so do the m rows of Z, A and Δ. ⊙ multiplies entry by entry.
//!
//! ```text
//! forward    Z = Mᵀ·X    A = f(Z)
//! gradient   ∂L/∂M = X·Δᵀ                 where Δ = ∂L/∂Z
//! backward   Δ before = (W·Δ) ⊙ f′(Z before)    where W is M without the bias row
//! ```

use super::layer::{Operation, Scratch};
use super::simd::{Matrix, multiply, multiply_then_scale, transpose};
use super::{Geometry, Layer, Shape, Signals, Window};
use crate::Result;

pub(super) struct Dense;

impl Operation for Dense {
    fn geometry(&self, name: &str, input: Shape, size: usize, window: Window) -> Result<Geometry> {
        window.must_be_empty(name, "a dense layer")?;
        let weights = [input.iter().product(), size];
        Ok(Geometry { input, output: [size, 1, 1], weights, kernel: 1, stride: 1, padding: 0 })
    }

    /// Z = Mᵀ·X, without the rows of X that are all 0.
    #[inline(always)]
    fn forward(&self, layer: &Layer, inputs: &Matrix, sums: &mut Matrix, scratch: &mut Scratch) {
        scratch.active_rows.multiply(&layer.parameter.values, inputs, sums);
    }

    /// ∂L/∂M = X·Δᵀ
    #[inline(always)]
    fn gradient(
        &self,
        layer: &Layer,
        inputs: &Matrix,
        deltas: &Matrix,
        gradient: &mut Matrix,
        scratch: &mut Scratch,
    ) {
        transpose(deltas, layer.neurons(), &mut scratch.transposed);
        multiply(inputs.top(layer.inputs() + 1), &scratch.transposed, gradient);
    }

    /// Δ before = (W·Δ) ⊙ f′(Z before)
    #[inline(always)]
    fn backward(&self, layer: &Layer, own: &Signals, before: &mut Signals, _: &mut Scratch) {
        let weights = layer.parameter.values.top(layer.inputs());
        multiply_then_scale(weights, &own.deltas, &before.slopes, &mut before.deltas);
    }
}
