//! The JavaScript face of the crate: conversions only, and the one place that knows about browsers.

mod catalog;
mod convert;
mod lab;
mod network;
mod pictures;
#[cfg(feature = "files")]
mod table;
mod trainer;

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
