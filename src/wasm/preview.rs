use super::built_in_images::load;
use super::convert::{from_js, image_data, object};
use crate::{Result, sweep};
use wasm_bindgen::prelude::*;

/// What a list shows of a saved file.
#[wasm_bindgen(unchecked_return_type = "{ name: string; step: number; picture: ImageData }")]
pub fn preview_saved(
    saved: &[u8],
    #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
) -> Result<JsValue> {
    let trainer = load(saved)?;
    Ok(object(&[
        ("name", trainer.data().examples.schema.name.as_str().into()),
        ("step", (trainer.progress().step as f64).into()),
        ("picture", image_data(&sweep::boundary(&trainer, from_js("look", &look)?)?).into()),
    ]))
}
