//! A small, fast neural network that you can watch learning.

pub mod data;
mod error;

pub use error::{Error, Result};
