//! The neural network itself: layers, activations, losses and backpropagation.
//!
//! Start with [`Dense`], then [`Model`]. Samples travel through all layers in tiles, held in a
//! [`Pass`] as matrices with one row per neuron and one column per sample.

mod activation;
mod dense;
mod dropout;
mod gradients;
mod init;
mod loss;
mod model;
mod pass;
pub mod simd;

pub use activation::{Activation, Formulas};
pub use dense::{BiasRule, Dense};
pub use dropout::Dropout;
pub use gradients::Gradients;
pub use init::{Init, InitKind};
pub use loss::Loss;
pub use model::Model;
pub use pass::{LayerTrace, Pass, Purpose, Signals};

/// The most samples in a tile: few enough for its numbers to stay in the processor's cache.
pub const TILE: usize = 64;

/// Whatever leaves a network is held within this, so that nobody is handed an infinity.
pub const LARGEST_VALUE: f32 = 1e15;
