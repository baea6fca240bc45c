//! What the output layer is asked to do, and how classes become target numbers and back.

use crate::nn::simd::{Lanes, Matrix, ONE, ZERO, splat, when};
use crate::nn::{Activation, Loss, Pass};
use crate::{Error, Result, Settings};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Task {
    /// 0 when the target is a number.
    pub classes: usize,
    /// One per class, except that two classes share one output unless it is a softmax.
    pub outputs: usize,
    pub loss: Loss,
    pub activation: Activation,
}

impl Task {
    pub fn new(settings: &Settings, classes: usize) -> Result<Self> {
        let usual = if classes == 0 { Loss::HalfSquaredError } else { Loss::SoftmaxCrossEntropy };
        let loss = settings.loss.unwrap_or(usual);
        if classes == 0 && loss != Loss::HalfSquaredError {
            return Err(Error::invalid(
                "loss",
                "must be half_squared_error when the target is a number",
            ));
        }
        let activation = settings.output.activation.unwrap_or(loss.activations()[0]);
        if !loss.activations().contains(&activation) {
            let allowed = crate::config::to_json(loss.activations());
            return Err(Error::invalid(
                "output.activation",
                format!("with this loss, must be one of {allowed}"),
            ));
        }
        let outputs = if classes > 2 || activation == Activation::Softmax { classes } else { 1 };
        Ok(Self { classes, outputs, loss, activation })
    }

    /// The target that means "not this class". "This class" is always 1.
    pub fn low_target(&self) -> f32 {
        match self.activation {
            Activation::Tanh => -1.0,
            Activation::Linear if self.outputs == 1 => -1.0,
            _ => 0.0,
        }
    }

    /// Fills `pass.targets` for the chosen rows, from class indexes or numbers.
    #[inline]
    pub fn gather_targets(&self, pass: &mut Pass, targets: &[f32], rows: &[u32]) {
        // Class indexes go in the spare row, and are spread over the outputs from there.
        let given = pass.targets.row_mut(if self.classes == 0 { 0 } else { self.outputs });
        given.iter_mut().zip(rows).for_each(|(target, &row)| *target = targets[row as usize]);
        if self.classes == 0 {
            return;
        }
        let (stride, low) = (pass.targets.stride(), splat(self.low_target()));
        let (outputs, labels) = pass.targets.lanes_mut().split_at_mut(self.outputs * stride);
        let mut class = splat((self.classes - self.outputs) as f32);
        for row in outputs.chunks_exact_mut(stride) {
            row.iter_mut()
                .zip(&*labels)
                .for_each(|(y, label)| *y = label.simd_eq(class).bitselect(ONE, low));
            class += ONE;
        }
    }

    /// The winning class, from the last layer's sums. A tie goes to the lowest.
    pub fn winner(&self, sums: &Matrix, lane: usize) -> Lanes {
        let sum = |output: usize| sums.row_lanes(output)[lane];
        if self.outputs == 1 {
            return when(sum(0).simd_gt(ZERO), ONE);
        }
        let challenge = |(winner, best): (Lanes, Lanes), output: usize| {
            (
                sum(output).simd_gt(best).bitselect(splat(output as f32), winner),
                best.fast_max(sum(output)),
            )
        };
        (1..self.outputs).fold((ZERO, sum(0)), challenge).0
    }
}
