//! What the output layer is asked to do, and how classes become target numbers and back.

use super::simd::{LANES, Lanes, ONE, ZERO, splat, when};
use super::{Activation, Loss, Pass};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// What is to be predicted. In JSON it is the number of classes, with 0 for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "usize", into = "usize")]
pub enum TargetType {
    Classes(usize),
    Number,
}

impl TargetType {
    pub fn classes(self) -> Option<usize> {
        match self {
            Self::Classes(count) => Some(count),
            Self::Number => None,
        }
    }

    pub fn is_number(self) -> bool {
        self == Self::Number
    }
}

impl From<usize> for TargetType {
    fn from(classes: usize) -> Self {
        if classes == 0 { Self::Number } else { Self::Classes(classes) }
    }
}

impl From<TargetType> for usize {
    fn from(target: TargetType) -> Self {
        target.classes().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Task {
    #[serde(rename = "classes")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number"))]
    pub target: TargetType,
    /// One per class, except that two classes share one output unless it is a softmax.
    pub outputs: usize,
    pub loss: Loss,
    pub activation: Activation,
}

impl Task {
    /// A loss or an output activation that is not given is the usual one for the target.
    pub fn new(
        target: TargetType,
        loss: Option<Loss>,
        activation: Option<Activation>,
    ) -> Result<Self> {
        let loss = match (target, loss) {
            (TargetType::Classes(_), loss) => loss.unwrap_or(Loss::SoftmaxCrossEntropy),
            (TargetType::Number, None | Some(Loss::HalfSquaredError)) => Loss::HalfSquaredError,
            (TargetType::Number, Some(_)) => {
                let problem = "must be half_squared_error when the target is a number";
                return Err(Error::invalid("loss", problem));
            }
        };
        let activation = activation.unwrap_or(loss.activations()[0]);
        if !loss.activations().contains(&activation) {
            let allowed = crate::config::to_json(loss.activations());
            let problem = format!("with this loss, must be one of {allowed}");
            return Err(Error::invalid("output.activation", problem));
        }
        let outputs = match target {
            TargetType::Classes(count) if count > 2 || activation == Activation::Softmax => count,
            _ => 1,
        };
        Ok(Self { target, outputs, loss, activation })
    }

    /// The target that means "not this class". "This class" is always 1.
    pub fn low_target(&self) -> f32 {
        match self.activation {
            Activation::Tanh => -1.0,
            Activation::Linear if self.outputs == 1 => -1.0,
            _ => 0.0,
        }
    }

    /// A lead of 1 in the output sums stands for this much in log odds.
    pub fn log_odds_per_sum(&self) -> f32 {
        match self.activation {
            Activation::Tanh => 2.0,
            Activation::Linear => 4.0,
            _ => 1.0,
        }
    }

    /// Fills `pass.targets` for the chosen rows, from class indexes or numbers.
    #[inline]
    pub fn gather_targets(&self, pass: &mut Pass, targets: &[f32], rows: &[u32]) {
        // Class indexes go in the spare row, and are spread over the outputs from there.
        let given = pass.targets.row_mut(if self.target.is_number() { 0 } else { self.outputs });
        given.iter_mut().zip(rows).for_each(|(target, &row)| *target = targets[row as usize]);
        let TargetType::Classes(classes) = self.target else { return };
        let (stride, low) = (pass.targets.stride(), splat(self.low_target()));
        let (outputs, labels) = pass.targets.lanes_mut().split_at_mut(self.outputs * stride);
        let mut class = splat((classes - self.outputs) as f32);
        for row in outputs.chunks_exact_mut(stride) {
            row.iter_mut()
                .zip(&*labels)
                .for_each(|(y, label)| *y = label.simd_eq(class).bitselect(ONE, low));
            class += ONE;
        }
    }

    /// Each sample's predicted class, after a forward pass. A tie goes to the lowest.
    pub fn winners<'a>(&self, pass: &'a Pass) -> impl Iterator<Item = usize> + use<'a> {
        let (sums, outputs) = (&pass.output().sums, self.outputs);
        let winners = move |lane: usize| {
            let sum = |output: usize| sums.row_lanes(output)[lane];
            if outputs == 1 {
                return when(sum(0).simd_gt(ZERO), ONE);
            }
            let compare = |(winner, best): (Lanes, Lanes), output: usize| {
                let is_better = sum(output).simd_gt(best);
                (is_better.bitselect(splat(output as f32), winner), best.fast_max(sum(output)))
            };
            (1..outputs).fold((ZERO, sum(0)), compare).0
        };
        let lanes =
            (0..pass.samples().div_ceil(LANES)).flat_map(move |lane| winners(lane).to_array());
        lanes.take(pass.samples()).map(|winner| winner as usize)
    }
}
