//! The points that a network learns from.

pub mod brush;
mod dataset;
mod examples;
mod generate;
mod inputs;
mod plane;
mod settings;
mod shapes;

pub use dataset::{Dataset, Split};
pub use examples::{CellFormat, Examples, MAX_CLASSES, Schema, Source, Target};
pub use inputs::{Feature, Input, Scaling, Term};
pub use plane::{Plane, View};
pub use settings::{DataKind, DataSettings, Drawing, DrawnPoint, Traits};
