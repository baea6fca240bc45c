//! The fast arithmetic beneath the layers: vectors of numbers, matrices of vectors, one product.

mod kernel;
mod lanes;
mod matrix;

pub use kernel::{multiply, multiply_then_scale, transpose};
pub use lanes::*;
pub use matrix::Matrix;
