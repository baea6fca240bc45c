//! The points that a network learns from.

pub mod brush;
mod classes;
mod dataset;
mod examples;
#[cfg(feature = "full")]
mod folds;
mod generate;
mod images;
mod inputs;
mod leak;
mod plane;
mod settings;
mod shapes;
mod split;
mod standardize;

pub use classes::ClassWeights;
pub use dataset::{DataSource, Dataset};
pub use examples::{CellFormat, Examples, MAX_CLASSES, Schema, Source, Target};
pub use images::{Images, ImagesNeeded, LabeledImages, MAX_IMAGE_BYTES, check_image_shape};
pub use inputs::{Feature, Input, Scaling, Term, load_plane};
pub use plane::{Plane, View};
pub use settings::{DataKind, DataSettings, Drawing, DrawnPoint, Traits};
pub use split::{Split, Splits};
