//! A network and its results in forms that other programs read.
//!
//! `description.rs` describes the network once, and each kind of model is written from that. Exported
//! models take raw inputs: filling gaps, one-hot encoding, scaling and features are part of them.

mod description;
mod new_rows;
mod onnx;
mod predictor;
mod python;
pub(crate) mod sheets;

pub use new_rows::{PredictedTable, predict_table};
pub use onnx::onnx_model;
pub use predictor::Predictor;
pub use python::{keras_notebook, numpy_script, pytorch_notebook};
pub use sheets::{history_csv, predictions_csv};
