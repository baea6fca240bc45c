use super::built_in_images::{exactly, load};
use super::convert::{from_js, from_js_or_default, object, to_js};
use crate::formats::link::{self, BuiltInTable, CLASSROOM_LIMIT, MAX_INSTRUCTIONS, MAX_WEIGHTS};
use crate::{Error, Result};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

fn text_of(value: &JsValue) -> Result<String> {
    value.as_string().ok_or_else(|| Error::invalid("link", "must be text"))
}

/// Settings for `new Trainer(…)` that give a TensorFlow Playground link's points and starting weights.
#[wasm_bindgen(unchecked_return_type = "Settings")]
pub fn from_playground_link(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
) -> Result<JsValue> {
    link::from_playground_link(&text_of(&text)?).map(|settings| to_js(&settings))
}

/// The key of the built-in table that `read_link` needs for this link, if it needs one.
#[wasm_bindgen]
pub fn linked_table(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
) -> Result<Option<String>> {
    link::linked_table(&text_of(&text)?)
}

/// Reads a link of Spiral Lab or TensorFlow Playground. `saved` is for `Trainer.load`.
#[wasm_bindgen(
    unchecked_return_type = "{ saved: Uint8Array; page: Required<Page>; notes: string[] }"
)]
pub fn read_link(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "BuiltInTable")] table: JsValue,
) -> Result<JsValue> {
    let table: Option<BuiltInTable> = from_js_or_default("table", &table)?;
    let text = text_of(&text)?;
    let images = link::linked_images(&text)?.as_ref().map(exactly).transpose()?;
    let opened = link::read_link_with(&text, table.as_ref(), images)?;
    Ok(object(&[
        ("saved", Uint8Array::from(&opened.trainer.save()[..]).into()),
        ("page", to_js(&opened.page)),
        ("notes", to_js(&opened.notes)),
    ]))
}

/// The `#` part of a link. Given `saved`, a run with these settings, it holds the weights if they fit.
#[wasm_bindgen(unchecked_return_type = "Link")]
pub fn write_link(
    #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Page")] page: JsValue,
    saved: Option<Vec<u8>>,
    #[wasm_bindgen(unchecked_optional_param_type = "Origin")] table: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ImagesNeeded")] images: JsValue,
) -> Result<JsValue> {
    let trained = saved.as_deref().map(load).transpose()?;
    let (settings, page) = (from_js("settings", &settings)?, from_js("page", &page)?);
    let (table, images) =
        (from_js_or_default("table", &table)?, from_js_or_default("images", &images)?);
    link::write_link_with(&settings, &page, trained.as_ref(), table, images)
        .map(|link| to_js(&link))
}

/// The most weights and characters of instructions that a link holds, and Google Classroom's longest link.
#[wasm_bindgen(
    unchecked_return_type = "{ weights: number; instructions: number; classroom: number }"
)]
pub fn link_limits() -> JsValue {
    object(&[
        ("weights", MAX_WEIGHTS.into()),
        ("instructions", MAX_INSTRUCTIONS.into()),
        ("classroom", CLASSROOM_LIMIT.into()),
    ])
}

/// A saved file's experiment at step 0, to share it untrained.
#[wasm_bindgen]
pub fn restart_saved(saved: &[u8]) -> Result<Vec<u8>> {
    let mut trainer = load(saved)?;
    trainer.reset();
    Ok(trainer.save())
}
