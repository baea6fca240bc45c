//! A matrix whose rows are whole numbers of [`Lanes`].

use super::{LANES, Lanes, ZERO};
use bytemuck::{cast_slice, cast_slice_mut};
use ndarray::{ArrayView2, ArrayViewMut2, ShapeBuilder};

#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    /// `Lanes` from the start of one row to the next.
    stride: usize,
    data: Vec<Lanes>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let mut matrix = Self { rows, columns, stride: 0, data: Vec::new() };
        matrix.reshape(rows, columns);
        matrix
    }

    pub fn from_view(values: ArrayView2<f32>) -> Self {
        let mut matrix = Self::zeros(values.nrows(), values.ncols());
        matrix.view_mut().assign(&values);
        matrix
    }

    pub fn zeros_like(&self) -> Self {
        Self::zeros(self.rows, self.columns)
    }

    /// Reuses the memory for another shape. The contents are left over from before.
    #[inline]
    pub fn reshape(&mut self, rows: usize, columns: usize) {
        const CACHE_LINE: usize = 16;
        let mut stride = columns.div_ceil(LANES);
        // Many rows a power of two apart would fight over the same few places in the cache.
        if (stride * LANES).is_multiple_of(4 * CACHE_LINE) && rows * columns > 6000 {
            stride += CACHE_LINE / LANES;
        }
        (self.rows, self.columns, self.stride) = (rows, columns, stride);
        if self.data.len() < rows * stride {
            self.data.resize(rows * stride, ZERO);
        }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn stride(&self) -> usize {
        self.stride
    }

    /// How many `Lanes` cover a row.
    pub fn width(&self) -> usize {
        self.columns.div_ceil(LANES)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.data[..])
    }

    /// Every row, padding included: for work that treats all numbers alike.
    #[inline]
    pub fn lanes(&self) -> &[Lanes] {
        &self.data[..self.rows * self.stride]
    }

    #[inline]
    pub fn lanes_mut(&mut self) -> &mut [Lanes] {
        &mut self.data[..self.rows * self.stride]
    }

    #[inline]
    pub fn row_lanes(&self, row: usize) -> &[Lanes] {
        &self.data[row * self.stride..][..self.width()]
    }

    #[inline]
    pub fn row_lanes_mut(&mut self, row: usize) -> &mut [Lanes] {
        let width = self.width();
        &mut self.data[row * self.stride..][..width]
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &cast_slice(self.row_lanes(row))[..self.columns]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let columns = self.columns;
        &mut cast_slice_mut(self.row_lanes_mut(row))[..columns]
    }

    pub fn view(&self) -> ArrayView2<'_, f32> {
        let shape = (self.rows, self.columns).strides((self.stride * LANES, 1));
        ArrayView2::from_shape(shape, cast_slice(&self.data)).expect("the data covers the shape")
    }

    pub fn view_mut(&mut self) -> ArrayViewMut2<'_, f32> {
        let shape = (self.rows, self.columns).strides((self.stride * LANES, 1));
        ArrayViewMut2::from_shape(shape, cast_slice_mut(&mut self.data))
            .expect("the data covers the shape")
    }

    /// The first `rows` rows, as the left side of a product.
    #[inline]
    pub fn top(&self, rows: usize) -> Factor<'_> {
        assert!(rows <= self.rows);
        let values = cast_slice(self.lanes());
        Factor { values, rows, depth: self.columns, row_step: self.stride * LANES, depth_step: 1 }
    }

    /// The transpose, as the left side of a product. Nothing moves: the steps swap.
    #[inline]
    pub fn transposed(&self) -> Factor<'_> {
        let values = cast_slice(self.lanes());
        Factor {
            values,
            rows: self.columns,
            depth: self.rows,
            row_step: 1,
            depth_step: self.stride * LANES,
        }
    }
}

/// A `rows × depth` matrix that the kernel reads one number at a time.
#[derive(Clone, Copy)]
pub struct Factor<'a> {
    pub(super) values: &'a [f32],
    pub(super) rows: usize,
    pub(super) depth: usize,
    pub(super) row_step: usize,
    pub(super) depth_step: usize,
}
