//! The JavaScript face of the crate: conversions only, and the one place that knows about browsers.

mod arrays;
mod brush;
mod built_in_images;
mod catalog;
mod convert;
#[cfg(feature = "full")]
mod diagnosis;
#[cfg(feature = "full")]
mod exercise;
#[cfg(feature = "full")]
mod exports;
#[cfg(feature = "full")]
mod homework;
mod image_arrays;
mod image_layers;
mod image_views;
mod inside;
mod lab;
#[cfg(feature = "full")]
mod links;
#[cfg(feature = "full")]
mod network;
mod neurons;
mod number;
#[cfg(feature = "full")]
mod own_images;
mod parallel;
mod pictures;
#[cfg(feature = "full")]
mod preview;
mod rows;
#[cfg(feature = "full")]
mod samples;
mod scoring;
#[cfg(feature = "full")]
mod sweep;
mod symptom;
#[cfg(feature = "full")]
mod table;
#[cfg(feature = "full")]
mod trainer;
#[cfg(feature = "full")]
mod true_view;
mod worked_step;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// A seed from the system's source of randomness, short enough to write down.
#[wasm_bindgen]
pub fn fresh_seed() -> Result<u32, JsError> {
    getrandom::u32().map(|bits| bits % 1_000_000).map_err(|error| JsError::new(&error.to_string()))
}
