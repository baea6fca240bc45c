//! A matrix whose rows are whole numbers of [`Lanes`].

use super::{LANES, Lanes, ZERO, multiply, saturate};
use bytemuck::{cast_slice, cast_slice_mut};
use ndarray::{ArrayView2, ArrayViewMut2, ShapeBuilder};

#[derive(Clone, Debug, Default, PartialEq)]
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
        // Many rows a power of two apart would all map to the same few places in the cache.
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

    /// `count` rows from `first` on, padding included.
    #[inline]
    pub(in crate::nn) fn rows_mut(&mut self, first: usize, count: usize) -> &mut [Lanes] {
        &mut self.data[first * self.stride..][..count * self.stride]
    }

    /// Overwrites `count` rows from `first` on with those of an equally wide matrix from a given row on.
    #[inline(always)]
    pub(in crate::nn) fn copy_rows(&mut self, first: usize, source: (&Self, usize), count: usize) {
        // A plain copy would become `memory.copy`, which browsers run slowly for a few numbers.
        self.combine_rows(first, source, count, |_, new| new + ZERO);
    }

    /// The same, but adds them.
    #[inline(always)]
    pub(in crate::nn) fn add_rows(&mut self, first: usize, source: (&Self, usize), count: usize) {
        self.combine_rows(first, source, count, |old, new| old + new);
    }

    /// Becomes the chosen rows of `source`.
    pub(in crate::nn) fn select_rows(&mut self, source: &Self, rows: &[usize]) {
        (self.rows, self.columns, self.stride) = (rows.len(), source.columns, source.stride);
        self.data.resize(self.data.len().max(self.rows * self.stride), ZERO);
        for (to, &from) in rows.iter().enumerate() {
            self.copy_rows(to, (source, from), 1);
        }
    }

    #[inline(always)]
    fn combine_rows(
        &mut self,
        first: usize,
        (from, start): (&Self, usize),
        count: usize,
        combine: impl Fn(Lanes, Lanes) -> Lanes,
    ) {
        debug_assert_eq!(self.stride, from.stride);
        let new = &from.data[start * self.stride..][..count * self.stride];
        let ((old, old_rest), (new, new_rest)) =
            (self.rows_mut(first, count).as_chunks_mut(), new.as_chunks());
        for ([a, b, c, d], &[e, f, g, h]) in old.iter_mut().zip(new) {
            (*a, *b, *c, *d) = (combine(*a, e), combine(*b, f), combine(*c, g), combine(*d, h));
        }
        old_rest.iter_mut().zip(new_rest).for_each(|(old, &new)| *old = combine(*old, new));
    }

    /// This matrix times the first rows of `right`.
    pub fn times(&self, right: &Self) -> Self {
        let mut product = Self::zeros(self.rows, right.columns);
        multiply(self.top(self.rows), right, &mut product);
        product
    }

    /// Holds every number within ±`limit`, with 0 for NaN.
    #[inline]
    pub fn saturate(&mut self, limit: f32) {
        self.lanes_mut().iter_mut().for_each(|value| *value = saturate(*value, limit));
    }

    /// Appends the numbers row by row, as little-endian 32-bit floats. Saved files, links, browser
    /// storage and messages between workers all hold matrices in this form.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        const { assert!(cfg!(target_endian = "little")) };
        (0..self.rows).for_each(|row| bytes.extend_from_slice(cast_slice(self.row(row))));
    }

    /// Takes what [`Self::write`] wrote of a matrix of this shape. `None` if there are too few bytes.
    pub fn read(&mut self, bytes: &mut &[u8]) -> Option<()> {
        (0..self.rows).try_for_each(|row| {
            let row: &mut [u8] = cast_slice_mut(self.row_mut(row));
            bytes.split_off(..row.len()).map(|next| row.copy_from_slice(next))
        })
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
