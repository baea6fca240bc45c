//! The points that a network learns from.

mod examples;

pub use examples::{Examples, Schema, Source, Target};
