//! The matrix product that the forward pass, the backward pass and the gradients all share.
//!
//! `out[r][c] = Σₖ left[r][k] · right[k][c]`, added up in the order of k. A small block of `out`
//! stays in registers while k runs, so each number loaded is used several times.
#![allow(unsafe_code, reason = "bounds are checked once per product, not once per multiplication")]
#![allow(clippy::needless_range_loop, reason = "plain loops are unrolled even in a build for size")]

use super::matrix::Factor;
use super::{LANES, Lanes, Matrix, ZERO, splat};
use bytemuck::{cast_slice, cast_slice_mut};
use wide::f32x4;

/// `out = left · right`. Further rows of `right` and `out` are left alone.
pub fn multiply(left: Factor, right: &Matrix, out: &mut Matrix) {
    product(left, right, out, None, |sum, _| sum);
}

/// `out = out + left · right`
pub fn multiply_and_add(left: Factor, right: &Matrix, out: &mut Matrix) {
    product(left, right, out, None, |sum, old| sum + old);
}

/// `out = (left · right) ⊙ scale`, element by element.
pub fn multiply_then_scale(left: Factor, right: &Matrix, scale: &Matrix, out: &mut Matrix) {
    assert!(scale.rows() == out.rows() && scale.stride() == out.stride());
    product(left, right, out, Some(scale), |sum, scale| sum * scale);
}

/// `finish` takes each sum and the same entry of `other`, which is laid out as `out` and is `out` by default.
#[inline(always)]
fn product(
    left: Factor,
    right: &Matrix,
    out: &mut Matrix,
    other: Option<&Matrix>,
    finish: impl Fn(Lanes, Lanes) -> Lanes + Copy,
) {
    let width = right.width();
    assert!(left.rows > 0 && left.rows <= out.rows() && width == out.width());
    assert!(left.depth > 0 && left.depth <= right.rows());
    assert!(
        (left.rows - 1) * left.row_step + (left.depth - 1) * left.depth_step < left.values.len()
    );

    let mut column = 0;
    while column < width {
        let (out_stride, out) = (out.stride(), out.lanes_mut()[column..].as_mut_ptr());
        let strip = Strip {
            left,
            right: right.lanes()[column..].as_ptr(),
            right_stride: right.stride(),
            out,
            other: other.map_or(out.cast_const(), |other| other.lanes()[column..].as_ptr()),
            out_stride,
            finish,
        };
        // SAFETY: the asserts cover every row and every k, and no strip is wider than what remains.
        // Eight running sums fill the processor's pipelines and still fit its sixteen registers.
        column += unsafe {
            match width - column {
                1 => strip.run::<4, 1>(),
                2 => strip.run::<4, 2>(),
                3 => strip.run::<2, 3>(),
                _ => strip.run::<2, 4>(),
            }
        };
    }
}

/// A few neighboring columns of `right` and `out`.
struct Strip<'a, Finish> {
    left: Factor<'a>,
    right: *const Lanes,
    right_stride: usize,
    out: *mut Lanes,
    other: *const Lanes,
    out_stride: usize,
    finish: Finish,
}

impl<Finish: Fn(Lanes, Lanes) -> Lanes> Strip<'_, Finish> {
    /// Fills the strip, `ROWS` rows at a time, and returns its width.
    ///
    /// # Safety
    /// `right` must have `left.depth` rows and `out` `left.rows`, of at least `WIDTH` lanes each.
    #[inline(never)]
    unsafe fn run<const ROWS: usize, const WIDTH: usize>(&self) -> usize {
        let (mut row, rows) = (0, self.left.rows);
        while row + ROWS <= rows {
            unsafe { self.block::<ROWS, WIDTH>(row) };
            row += ROWS;
        }
        if ROWS > 3 && row + 3 == rows {
            unsafe { self.block::<3, WIDTH>(row) };
            row += 3;
        }
        for row in row..rows {
            unsafe { self.block::<1, WIDTH>(row) };
        }
        WIDTH
    }

    #[inline(always)]
    unsafe fn block<const ROWS: usize, const WIDTH: usize>(&self, row: usize) {
        let mut sums = [[ZERO; WIDTH]; ROWS];
        unsafe { self.add_terms(row, 0, &mut sums, |left, right, _| left * right) };
        for k in 1..self.left.depth {
            unsafe { self.add_terms(row, k, &mut sums, Lanes::mul_add) };
        }
        for r in 0..ROWS {
            for c in 0..WIDTH {
                let at = (row + r) * self.out_stride + c;
                unsafe { *self.out.add(at) = (self.finish)(sums[r][c], *self.other.add(at)) };
            }
        }
    }

    /// Takes term `k` into each of a block's sums.
    #[inline(always)]
    unsafe fn add_terms<const ROWS: usize, const WIDTH: usize>(
        &self,
        row: usize,
        k: usize,
        sums: &mut [[Lanes; WIDTH]; ROWS],
        combine: impl Fn(Lanes, Lanes, Lanes) -> Lanes,
    ) {
        let Factor { values, row_step, depth_step, .. } = self.left;
        let right = unsafe { *self.right.add(k * self.right_stride).cast::<[Lanes; WIDTH]>() };
        for r in 0..ROWS {
            let left =
                splat(unsafe { *values.get_unchecked((row + r) * row_step + k * depth_step) });
            for c in 0..WIDTH {
                sums[r][c] = combine(left, right[c], sums[r][c]);
            }
        }
    }
}

/// Makes `out` the transpose of the first `rows` rows, 4 × 4 numbers at a time, with zeros as padding.
pub fn transpose(matrix: &Matrix, rows: usize, out: &mut Matrix) {
    static ZEROS: [f32x4; crate::nn::TILE / 4] = [f32x4::ZERO; _];
    let quads = matrix.columns().div_ceil(4);
    out.reshape(quads * 4, rows);
    let (width, stride) = (out.width() * LANES / 4, out.stride() * LANES / 4);
    let out: &mut [f32x4] = cast_slice_mut(out.lanes_mut());
    let (source, source_stride): (&[f32x4], _) =
        (cast_slice(matrix.lanes()), matrix.stride() * LANES / 4);
    for column in 0..width {
        let row = |k: usize| match column * 4 + k {
            row if row < rows => &source[row * source_stride..][..quads],
            _ => &ZEROS[..quads],
        };
        let (a, b, c, d) = (row(0), row(1), row(2), row(3));
        for quad in 0..quads {
            let turned = f32x4::transpose([a[quad], b[quad], c[quad], d[quad]]);
            for (k, turned) in turned.into_iter().enumerate() {
                // SAFETY: `out` was just given `4 · quads` rows of `stride`, and `column < width ≤ stride`.
                unsafe { *out.get_unchecked_mut((quad * 4 + k) * stride + column) = turned };
            }
        }
    }
}

/// Reads a constant from memory. Left to themselves, browsers rebuild a vector constant from
/// scratch at every use, which takes longer than the arithmetic around it.
#[inline(always)]
pub fn load_constant(constant: &'static Lanes) -> Lanes {
    // SAFETY: a reference is always valid to read.
    unsafe { std::ptr::read_volatile(constant) }
}
