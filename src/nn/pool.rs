//! Pooling: each channel is cut into blocks of k × k pixels, and each block becomes one number.
//!
//! ```text
//!            max pool                                   average pool
//! forward    z = the largest x                          z = Σ x / k²
//! backward   the first x that equals z gets all of δ    each x gets δ / k²
//! ```
//!
//! As after any layer, that is then multiplied by the slope before. `conv.rs` says where pixels are.

use super::layer::{Operation, Scratch};
use super::simd::{Matrix, ZERO, splat, when};
use super::{Geometry, Layer, Shape, Signals, Window};
use crate::Result;

pub(super) enum Pool {
    Max,
    Average,
}

impl Operation for Pool {
    fn geometry(&self, name: &str, input: Shape, _: usize, window: Window) -> Result<Geometry> {
        // Only the kernel may be given.
        Window { kernel: None, ..window }.must_be_empty(name, "a pool")?;
        let kernel = window.kernel.unwrap_or(2);
        Geometry::sliding(name, input, [kernel, kernel, 0])
    }

    #[inline(never)]
    fn forward(&self, layer: &Layer, inputs: &Matrix, sums: &mut Matrix, _: &mut Scratch) {
        let (geometry, share) = (&layer.geometry, share(layer));
        for_each_block(geometry, |block, corner| {
            let sums = sums.row_lanes_mut(block);
            sums.fill(if matches!(self, Self::Max) { splat(f32::NEG_INFINITY) } else { ZERO });
            for_each_pixel(geometry, corner, |pixel| {
                for (z, &x) in sums.iter_mut().zip(inputs.row_lanes(pixel)) {
                    *z = match self {
                        Self::Max => z.fast_max(x),
                        Self::Average => *z + x * share,
                    };
                }
            });
        });
    }

    /// A pool has no weights.
    fn gradient(&self, _: &Layer, _: &Matrix, _: &Matrix, _: &mut Matrix, _: &mut Scratch) {}

    #[inline(never)]
    fn backward(&self, layer: &Layer, own: &Signals, before: &mut Signals, scratch: &mut Scratch) {
        let (geometry, share) = (&layer.geometry, share(layer));
        // Pixels that are in no block have no effect.
        if geometry.input[1..].iter().any(|side| side % geometry.kernel > 0) {
            before.deltas.lanes_mut().fill(ZERO);
        }
        // The part of a block's δ that no pixel has had yet.
        let remaining = &mut scratch.at_position;
        remaining.reshape(1, own.deltas.columns());
        for_each_block(geometry, |block, corner| {
            remaining.copy_rows(0, (&own.deltas, block), 1);
            let (remaining, sums) = (remaining.row_lanes_mut(0), own.sums.row_lanes(block));
            for_each_pixel(geometry, corner, |pixel| {
                let (values, slopes) =
                    (before.values.row_lanes(pixel), before.slopes.row_lanes(pixel));
                for (lane, delta) in before.deltas.row_lanes_mut(pixel).iter_mut().enumerate() {
                    let given = match self {
                        Self::Max => {
                            let given = when(values[lane].simd_eq(sums[lane]), remaining[lane]);
                            // So that a later pixel with the same value gets 0.
                            remaining[lane] -= given;
                            given
                        }
                        Self::Average => remaining[lane] * share,
                    };
                    *delta = given * slopes[lane];
                }
            });
        });
    }
}

/// 1 / k²
fn share(layer: &Layer) -> f32 {
    1.0 / layer.geometry.kernel.pow(2) as f32
}

/// Visits each block with its place in the output and the place of its top left pixel in the input.
#[inline(always)]
fn for_each_block(geometry: &Geometry, mut visit: impl FnMut(usize, usize)) {
    let Geometry { input: [channels, height, width], output: [_, down, across], kernel, .. } =
        *geometry;
    for channel in 0..channels {
        for y in 0..down {
            for x in 0..across {
                let corner = (channel * height + y * kernel) * width + x * kernel;
                visit((channel * down + y) * across + x, corner);
            }
        }
    }
}

#[inline(always)]
fn for_each_pixel(geometry: &Geometry, corner: usize, mut visit: impl FnMut(usize)) {
    for y in 0..geometry.kernel {
        for x in 0..geometry.kernel {
            visit(corner + y * geometry.input[2] + x);
        }
    }
}
