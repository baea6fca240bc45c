//! The fast arithmetic beneath the layers: vectors of numbers, matrices of vectors, one product.

mod kernel;
mod lanes;
mod matrix;

pub use kernel::{load_constant, multiply, multiply_and_add, multiply_then_scale, transpose};
pub(crate) use lanes::constant;
pub use lanes::*;
pub use matrix::Matrix;
