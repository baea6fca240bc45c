//! The neural network itself: layers, activations, losses, backpropagation and optimizers.
//!
//! Start with `dense.rs`, then `model.rs`. Four things help in reading them:
//!
//! - A batch goes through the layers in *tiles* of a few dozen samples.
//! - A [`Pass`] is the memory for one tile. For each layer it has four matrices, with a row per neuron
//!   and a column per sample: sums Z, values A = f(Z), slopes f′(Z) and deltas Δ = ∂loss/∂Z. Each has
//!   a spare last row. In the values, that row holds the ones that multiply the next layer's biases.
//! - `Lanes` is a few numbers that get the same arithmetic at once. Read it as one number. `splat` and
//!   `constant!` make one from a plain number, `when(condition, x)` is x or 0, and `flush(x, tiny)` is
//!   x unless that is tiny. A matrix's `stride` is the distance from one row to the next.
//! - `choices!` declares an enum, with the label and the sentence that the page shows for each option.

mod activation;
mod conv;
mod dense;
mod dropout;
mod geometry;
mod gradient_sum;
mod gradients;
mod init;
mod layer;
mod loss;
mod model;
mod optimizer;
mod parameter;
mod pass;
mod penalty;
mod pool;
pub(crate) mod simd;
mod sparse;
mod task;
mod update_rule;

pub use activation::{Activation, Formulas};
pub use dropout::Dropout;
pub use geometry::{Geometry, Shape, Window};
pub use gradient_sum::{GradientSum, PartialSum};
pub use gradients::Gradients;
pub use init::{Init, InitKind};
pub use layer::{Layer, LayerKind};
pub use loss::Loss;
pub use model::Model;
pub use optimizer::{Optimizer, bias_corrections};
pub use parameter::{BiasRule, Parameter};
pub use pass::{LayerTrace, Pass, Purpose, Signals};
pub use simd::Matrix;
pub use task::{TargetType, Task};
pub use update_rule::{OptimizerKind, OptimizerSettings, UpdateRule};

/// The most samples in a tile: few enough for its numbers to stay in the processor's cache.
pub const TILE: usize = 64;

/// Whatever leaves a network is held within this, so that nobody is handed an infinity.
pub const LARGEST_VALUE: f32 = 1e15;
