//! Learning: the [`Trainer`] that runs an experiment, and the hands-on [`Network`].
//!
//! Start with `step.rs`.

mod architecture;
mod batch;
mod edit;
mod grid;
mod metrics;
mod network;
mod network_spec;
pub mod parallel;
mod predict;
mod repeats;
mod reshape;
mod settings;
mod state;
mod step;
mod trainer;
mod weights;

pub use crate::nn::{OptimizerKind, OptimizerSettings};
pub use architecture::geometries;
pub use batch::Batch;
pub use edit::Edit;
pub use grid::Grid;
pub use metrics::{Evaluation, Metrics, Score};
pub use network::{Network, TrainOptions};
pub use network_spec::{Biases, LayerSpec, NetworkSpec};
pub use predict::{PlaneInputs, visit_plane};
pub use repeats::Repeats;
pub use settings::{HiddenLayer, OutputLayer, PlaygroundMode, Settings};
pub use state::{Progress, Snapshot, State};
pub use trainer::Trainer;
pub use weights::{Weights, matrix_from_rows};
