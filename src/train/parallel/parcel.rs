//! Numbers on their way to another worker of the same program, as the bytes that they are in memory.
//!
//! Both ends are functions, so that a matrix goes straight into a message with a single copy.

use crate::nn::simd::Matrix;
use bytemuck::{Pod, cast_slice, cast_slice_mut};

/// Appends bytes to a message.
pub struct Packer<'a>(pub &'a mut dyn FnMut(&[u8]));

/// Fills a slice with the next bytes of a message.
pub struct Unpacker<'a>(pub &'a mut dyn FnMut(&mut [u8]));

impl Packer<'_> {
    pub fn counts<const N: usize>(&mut self, counts: [u64; N]) {
        self.0(cast_slice(&counts));
    }

    pub fn list<T: Pod>(&mut self, items: &[T]) {
        self.counts([items.len() as u64]);
        self.numbers(items);
    }

    /// Without their count, which the other end must know.
    pub fn numbers<T: Pod>(&mut self, items: &[T]) {
        self.0(cast_slice(items));
    }

    /// Without its shape, which the other end must know.
    pub fn matrix(&mut self, matrix: &Matrix) {
        self.0(cast_slice(matrix.lanes()));
    }
}

impl Unpacker<'_> {
    pub fn counts<const N: usize>(&mut self) -> [u64; N] {
        let mut counts = [0; N];
        self.0(cast_slice_mut(&mut counts));
        counts
    }

    pub fn list<T: Pod>(&mut self) -> Vec<T> {
        let [count] = self.counts();
        self.numbers(count as usize)
    }

    pub fn numbers<T: Pod>(&mut self, count: usize) -> Vec<T> {
        let mut items = vec![T::zeroed(); count];
        self.0(cast_slice_mut(&mut items));
        items
    }

    pub fn matrix(&mut self, matrix: &mut Matrix) {
        self.0(cast_slice_mut(matrix.lanes_mut()));
    }
}
