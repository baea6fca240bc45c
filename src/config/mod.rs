//! What settings are made with: named options, ranges, and JSON with errors that name the field.

mod choice;
mod json;
pub mod ranges;

pub use choice::Choice;
pub(crate) use choice::choices;
pub(crate) use json::quoted;
pub use json::{from_json, to_json};
