//! A shortcut for a dense layer's product: an input that is 0 in every sample adds nothing to any sum.
//!
//! That is common. Neighboring points of a picture switch off the same half of a ReLU layer, and digits
//! have blank margins. The other terms keep their order, so the sums keep their bits.

use super::simd::{Matrix, ZERO, multiply};

/// With fewer inputs, neurons or samples, copying takes about as long as the multiplications that it saves.
const LEAST_NEURONS: usize = 16;
const LEAST_SAMPLES: usize = 32;

/// The inputs that are not all 0, and their weights.
#[derive(Clone, Debug, Default)]
pub(super) struct ActiveRows {
    indexes: Vec<usize>,
    weights: Matrix,
    inputs: Matrix,
}

impl ActiveRows {
    /// `sums = weightsᵀ · inputs`
    #[inline(always)]
    pub fn multiply(&mut self, weights: &Matrix, inputs: &Matrix, sums: &mut Matrix) {
        let is_large = weights.rows().min(weights.columns()) >= LEAST_NEURONS
            && inputs.columns() >= LEAST_SAMPLES;
        let (weights, inputs) = match is_large && self.gather(weights, inputs) {
            true => (&self.weights, &self.inputs),
            false => (weights, inputs),
        };
        multiply(weights.transposed(), inputs, sums);
    }

    /// Copies the active rows, and says so, if at least a quarter can be left out.
    #[inline(never)]
    fn gather(&mut self, weights: &Matrix, inputs: &Matrix) -> bool {
        let rows = weights.rows();
        let is_active = |&row: &usize| inputs.row_lanes(row).iter().any(|x| x.simd_ne(ZERO).any());
        self.indexes.clear();
        self.indexes.reserve(rows);
        self.indexes.extend((0..rows).filter(is_active));
        let is_sparse = 4 * self.indexes.len() <= 3 * rows;
        for (copy, whole) in [(&mut self.weights, weights), (&mut self.inputs, inputs)] {
            // Room for every row is made at once, so that no later step allocates.
            copy.reshape(rows, whole.columns());
            if is_sparse {
                copy.select_rows(whole, &self.indexes);
            }
        }
        is_sparse
    }
}
