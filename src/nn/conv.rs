//! A convolution: one small dense layer, applied to the patch at every position of an image.
//!
//! ```text
//! image    a b c     With a kernel of 2, a patch is 2 × 2 pixels: abde, bcef, degh and efhi. The stride
//!          d e f     is the step from one to the next, and padding is a border of zeros around the
//!          g h i     image. With several channels, such as colors, a patch has all of them.
//! ```
//!
//! Each filter is a neuron of that layer, and its sums at all positions make one channel of the output.
//! An image is a column of a matrix: the pixel at (channel, y, x) is in row (channel·height + y)·width + x.
//! With P the patch at one position, and a last row of ones:
//!
//! ```text
//! forward    Z at the position = Mᵀ·P
//! gradient   ∂L/∂M = Σ P·Δᵀ                      over the positions, which all share the weights
//! backward   Δ before = (Σ W·Δ) ⊙ f′(Z before)   each W·Δ added where its patch lies
//! ```

use super::layer::{Operation, Scratch};
use super::simd::{Matrix, ONE, ZERO, multiply, multiply_and_add, transpose};
use super::{Geometry, Layer, Shape, Signals, Window};
use crate::Result;

pub(super) struct Conv;

impl Operation for Conv {
    fn geometry(&self, name: &str, input: Shape, size: usize, window: Window) -> Result<Geometry> {
        let (kernel, stride) = (window.kernel.unwrap_or(3), window.stride.unwrap_or(1));
        let mut geometry =
            Geometry::sliding(name, input, [kernel, stride, window.padding.unwrap_or(0)])?;
        (geometry.output[0], geometry.weights) = (size, [input[0] * kernel * kernel, size]);
        Ok(geometry)
    }

    #[inline(never)]
    fn forward(&self, layer: &Layer, inputs: &Matrix, sums: &mut Matrix, scratch: &mut Scratch) {
        let (Scratch { patch, at_position, .. }, geometry) = (scratch, &layer.geometry);
        prepare(layer, inputs.columns(), patch, at_position);
        for position in 0..geometry.positions() {
            read_patch(geometry, position, inputs, patch);
            multiply(layer.parameter.values.transposed(), patch, at_position);
            for filter in 0..layer.neurons() {
                sums.copy_rows(filter * geometry.positions() + position, (at_position, filter), 1);
            }
        }
    }

    #[inline(never)]
    fn gradient(
        &self,
        layer: &Layer,
        inputs: &Matrix,
        deltas: &Matrix,
        gradient: &mut Matrix,
        scratch: &mut Scratch,
    ) {
        let (Scratch { patch, at_position, transposed, .. }, geometry) = (scratch, &layer.geometry);
        prepare(layer, inputs.columns(), patch, at_position);
        gradient.lanes_mut().fill(ZERO);
        for position in 0..geometry.positions() {
            read_patch(geometry, position, inputs, patch);
            read_position(geometry, position, deltas, at_position);
            transpose(at_position, layer.neurons(), transposed);
            multiply_and_add(patch.top(layer.inputs() + 1), transposed, gradient);
        }
    }

    #[inline(never)]
    fn backward(&self, layer: &Layer, own: &Signals, before: &mut Signals, scratch: &mut Scratch) {
        let (Scratch { patch, at_position, .. }, geometry) = (scratch, &layer.geometry);
        prepare(layer, own.deltas.columns(), patch, at_position);
        before.deltas.lanes_mut().fill(ZERO);
        for position in 0..geometry.positions() {
            read_position(geometry, position, &own.deltas, at_position);
            multiply(layer.parameter.values.top(layer.inputs()), at_position, patch);
            for_each_line(geometry, position, |in_patch, in_image, pixels| {
                before.deltas.add_rows(in_image, (patch, in_patch), pixels);
            });
        }
        let slopes = before.slopes.lanes();
        before
            .deltas
            .lanes_mut()
            .iter_mut()
            .zip(slopes)
            .for_each(|(delta, &slope)| *delta *= slope);
    }
}

/// A convolution's `inputs()` are the pixels of one patch.
fn prepare(layer: &Layer, samples: usize, patch: &mut Matrix, at_position: &mut Matrix) {
    patch.reshape(layer.inputs() + 1, samples);
    patch.row_lanes_mut(layer.inputs()).fill(ONE);
    at_position.reshape(layer.neurons(), samples);
}

#[inline]
fn read_patch(geometry: &Geometry, position: usize, image: &Matrix, patch: &mut Matrix) {
    if geometry.padding > 0 {
        patch.rows_mut(0, geometry.weights[0]).fill(ZERO);
    }
    for_each_line(geometry, position, |in_patch, in_image, pixels| {
        patch.copy_rows(in_patch, (image, in_image), pixels);
    });
}

/// Each filter's row of `maps` at one position.
#[inline]
fn read_position(geometry: &Geometry, position: usize, maps: &Matrix, out: &mut Matrix) {
    for filter in 0..geometry.output[0] {
        out.copy_rows(filter, (maps, filter * geometry.positions() + position), 1);
    }
}

/// Visits each horizontal line of the patch at `position`, less what lies in the padding: where it
/// starts in the patch, where it starts in the image, and its length.
#[inline(always)]
fn for_each_line(geometry: &Geometry, position: usize, mut visit: impl FnMut(usize, usize, usize)) {
    let Geometry {
        input: [channels, height, width],
        output: [.., across],
        kernel,
        stride,
        padding,
        ..
    } = *geometry;
    let (top, left) = (position / across * stride, position % across * stride);
    // The part of a kernel that is inside the image, when it starts at `start` of the padded image.
    let inside = |start: usize, side: usize| {
        padding.saturating_sub(start)..kernel.min((side + padding).saturating_sub(start))
    };
    let (rows, columns) = (inside(top, height), inside(left, width));
    if columns.is_empty() {
        return;
    }
    for channel in 0..channels {
        for row in rows.clone() {
            let (y, x) = (top + row - padding, left + columns.start - padding);
            let in_patch = (channel * kernel + row) * kernel + columns.start;
            visit(in_patch, (channel * height + y) * width + x, columns.len());
        }
    }
}
