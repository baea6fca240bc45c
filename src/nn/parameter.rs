//! A named matrix of numbers to learn, which knows which of them are trained and which are penalized.

use super::penalty::Penalties;
use super::simd::{Lanes, Matrix, splat};
use crate::config::choices;

choices! {
    /// How training treats a layer's biases.
    BiasRule {
        PerNeuron "One per neuron" "Each neuron learns its own bias.",
        Shared "One per layer" "The neurons of a layer share a single bias.",
        Frozen "Frozen" "Biases keep their starting values.",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// As in a saved file, such as `layers.0`.
    pub name: String,
    /// A column per neuron: its weights, which are penalized, and then its bias, which is not.
    pub values: Matrix,
    pub bias: BiasRule,
    /// Training leaves all of it alone.
    pub frozen: bool,
    /// It also leaves alone the weights into and out of neurons that are switched off.
    pub(crate) off_columns: Vec<usize>,
    pub(super) off_rows: Vec<usize>,
}

impl Parameter {
    pub(super) fn new(values: Matrix) -> Self {
        let (name, off_columns, off_rows) = Default::default();
        Self { name, values, bias: BiasRule::PerNeuron, frozen: false, off_columns, off_rows }
    }

    pub fn bias_row(&self) -> usize {
        self.values.rows() - 1
    }

    pub fn weights(&self) -> impl Iterator<Item = f32> {
        (0..self.bias_row()).flat_map(|row| self.values.row(row)).copied()
    }

    /// Whether training may change one entry.
    pub fn is_trained(&self, row: usize, column: usize) -> bool {
        let is_off = || self.off_columns.contains(&column);
        !self.frozen
            && match self.bias {
                _ if row < self.bias_row() => !is_off() && !self.off_rows.contains(&row),
                BiasRule::PerNeuron => !is_off(),
                BiasRule::Shared => true,
                BiasRule::Frozen => false,
            }
    }

    /// Subtracts `change(g, m, s)` from each trained entry, where g is its gradient with the penalties
    /// and m and s are its moments. `sums` holds the gradients summed over the samples.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        (sums, one_over_samples): (&mut Matrix, f32),
        [m, s]: &mut [Matrix; 2],
        penalties: Penalties,
        change: impl Fn(Lanes, &mut Lanes, &mut Lanes) -> Lanes,
    ) {
        if self.bias == BiasRule::Shared {
            let biases = sums.row_mut(self.bias_row());
            biases.fill(biases.iter().sum());
        }
        // Taken as one long row, the weights come first and the biases last.
        let weights_end = self.bias_row() * sums.stride();
        let trained_end =
            if self.bias == BiasRule::Frozen { weights_end } else { sums.lanes().len() };
        let penalized_end = if penalties == Penalties::NONE { 0 } else { weights_end };

        let (w, sums) = (&mut self.values.lanes_mut()[..trained_end], &sums.lanes()[..trained_end]);
        let (m, s, one_over_samples) = (
            &mut m.lanes_mut()[..trained_end],
            &mut s.lanes_mut()[..trained_end],
            splat(one_over_samples),
        );
        for i in 0..penalized_end.min(trained_end) {
            w[i] = penalties.weight_after(w[i], sums[i] * one_over_samples, |g| {
                change(g, &mut m[i], &mut s[i])
            });
        }
        for i in penalized_end..trained_end {
            w[i] -= change(sums[i] * one_over_samples, &mut m[i], &mut s[i]);
        }
    }

    #[inline(always)]
    pub(super) fn has_neurons_off(&self) -> bool {
        !self.off_columns.is_empty() || !self.off_rows.is_empty()
    }

    /// Visits the entries of `matrix`, which is shaped like the values, that belong to neurons that are
    /// switched off, always in the same order.
    fn for_each_off(&self, matrix: &mut Matrix, visit: &mut dyn FnMut(&mut f32)) {
        for &row in &self.off_rows {
            matrix.row_mut(row).iter_mut().for_each(&mut *visit);
        }
        let rows = matrix.rows() - usize::from(self.bias == BiasRule::Shared);
        for &column in &self.off_columns {
            (0..rows).for_each(|row| visit(&mut matrix.row_mut(row)[column]));
        }
    }

    /// Copies those of the values to `kept`.
    #[inline(never)]
    pub(super) fn set_aside_off(&mut self, kept: &mut Vec<f32>) {
        let mut values = std::mem::take(&mut self.values);
        self.for_each_off(&mut values, &mut |w| kept.push(*w));
        self.values = values;
    }

    /// Moves them back from `kept`.
    #[inline(never)]
    pub(super) fn put_back_off(&mut self, kept: &mut Vec<f32>) {
        let (mut values, mut kept) = (std::mem::take(&mut self.values), kept.drain(..));
        self.for_each_off(&mut values, &mut |w| *w = kept.next().unwrap_or(*w));
        self.values = values;
    }

    /// Puts 0 in `matrix`, which is shaped like the values, wherever they are not trained.
    pub(crate) fn clear_untrained(&self, matrix: &mut Matrix) {
        if self.frozen {
            *matrix = matrix.zeros_like();
        } else if self.bias == BiasRule::Frozen {
            matrix.row_mut(self.bias_row()).fill(0.0);
        }
        self.for_each_off(matrix, &mut |value| *value = 0.0);
    }
}
