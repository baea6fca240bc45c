//! Learning: optimizers, the [`Trainer`] that runs an experiment, and the hands-on [`Network`].

mod blueprint;
mod edit;
mod metrics;
mod network;
mod network_spec;
mod optimizer;
pub mod parallel;
mod predict;
mod reshape;
mod tally;
mod task;
mod trainer;

pub use edit::Edit;
pub use metrics::{Evaluation, Metrics, Score};
pub use network::{Network, TrainOptions};
pub use network_spec::{Biases, LayerSpec, NetworkSpec, matrix_from_rows};
pub use optimizer::{Optimizer, OptimizerKind, OptimizerSettings, UpdateRule};
pub use tally::Piece;
pub use task::Task;
pub use trainer::{Progress, Snapshot, State, Trainer};
