//! How the loss changes with each weight and bias.

use super::{Matrix, Model};
use crate::config::ranges::{real, whole};
use crate::{Error, Result};
use ndarray::Array2;

/// Gradients summed over some samples. Sums can be merged; averaging comes last.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradients {
    pub(crate) samples: usize,
    /// Shaped like each layer's matrix: the last row belongs to the biases.
    pub(crate) totals: Vec<Matrix>,
}

impl Gradients {
    /// The gradients of no samples, to accumulate others into.
    pub fn zeros(model: &Model) -> Self {
        Self {
            samples: 0,
            totals: model.parameter_list().map(|parameter| parameter.values.zeros_like()).collect(),
        }
    }

    /// The inverse of [`Self::average`].
    pub fn from_average(samples: usize, layers: &[Array2<f32>]) -> Result<Self> {
        whole(0, 1_000_000_000).check("gradients.samples", samples as f64)?;
        layers
            .iter()
            .flatten()
            .try_for_each(|&value| real(-1e20, 1e20).check("gradients", value.into()))?;
        let sum = |average: &Array2<f32>| Matrix::from_view((average * samples as f32).view());
        Ok(Self { samples, totals: layers.iter().map(sum).collect() })
    }

    pub fn samples(&self) -> usize {
        self.samples
    }

    /// Each layer's gradient averaged over the samples, with the biases' as the last row.
    pub fn average(&self) -> Vec<Array2<f32>> {
        let share = self.share();
        self.totals.iter().map(|sum| sum.view().mapv(|total| total * share)).collect()
    }

    /// What each sample counts for in the average.
    pub(crate) fn share(&self) -> f32 {
        1.0 / self.samples.max(1) as f32
    }

    /// Takes in the samples of `other`.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        other.check_shapes(self.totals.iter())?;
        self.add(other);
        Ok(())
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.samples = self.samples.saturating_add(other.samples);
        for (sum, more) in self.totals.iter_mut().zip(&other.totals) {
            sum.lanes_mut().iter_mut().zip(more.lanes()).for_each(|(sum, &more)| *sum += more);
        }
    }

    pub(crate) fn check_fits(&self, model: &Model) -> Result<()> {
        self.check_shapes(model.parameter_list().map(|parameter| &parameter.values))
    }

    pub(crate) fn is_finite(&self) -> bool {
        super::simd::all_within(self.totals.iter(), f32::MAX)
    }

    fn check_shapes<'a>(&self, expected: impl Iterator<Item = &'a Matrix>) -> Result<()> {
        let shape = |matrix: &Matrix| (matrix.rows() - 1, matrix.columns());
        let (found, expected): (Vec<_>, Vec<_>) =
            (self.totals.iter().map(shape).collect(), expected.map(shape).collect());
        if found == expected {
            return Ok(());
        }
        Err(Error::invalid(
            "gradients",
            format!("the weights must have the shapes {expected:?}, not {found:?}"),
        ))
    }
}
