use super::convert::{from_js, to_js};
use crate::Result;
use crate::number::readings;
use wasm_bindgen::prelude::*;

/// What typed text can mean: no number, one, or two to choose from.
#[wasm_bindgen(unchecked_return_type = "number[]")]
pub fn read_number(
    text: &str,
    #[wasm_bindgen(unchecked_param_type = "NumberKind")] kind: JsValue,
) -> Result<JsValue> {
    Ok(to_js(&readings(text, from_js("kind", &kind)?)))
}
