//! The neural network itself: layers, activations, losses, backpropagation and optimizers.
//!
//! Start with `dense.rs`, then `model.rs`. A batch goes through all layers in tiles of a few samples,
//! held in a [`Pass`] as matrices with one row per neuron and one column per sample.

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
