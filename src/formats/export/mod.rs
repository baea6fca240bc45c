//! A network and its results in forms that other programs read.
//!
//! Exported models take raw inputs: features, one-hot encoding and scaling are part of them.

mod numpy;
mod onnx;
mod onnx_proto;
mod python;
pub(crate) mod sheets;

pub use numpy::numpy_script;
pub use onnx::onnx_model;
pub use sheets::{history_csv, predictions_csv};
