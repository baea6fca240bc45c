//! Typed arrays in and out of JavaScript.

use js_sys::Float32Array;
use wasm_bindgen::prelude::*;

pub fn floats(values: &[f32]) -> JsValue {
    Float32Array::from(values).into()
}

/// The bytes of a `Uint8Array` or an `ArrayBuffer`, not yet copied. Taken as a slice directly, an
/// `ArrayBuffer` would arrive empty.
#[cfg(feature = "full")]
pub fn bytes(value: &JsValue) -> Option<js_sys::Uint8Array> {
    match value.is_instance_of::<js_sys::ArrayBuffer>() {
        true => Some(js_sys::Uint8Array::new(value)),
        false => value.dyn_ref().cloned(),
    }
}
