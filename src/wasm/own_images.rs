//! A user's drawings, photos and IDX files for JavaScript.

use super::convert::{from_js, object, to_js};
use super::image_arrays::images_to_js;
use crate::Result;
use crate::data::LabeledImages;
use crate::images::{self, Framing, Stroke};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// How the given images of a set are framed.
#[wasm_bindgen(unchecked_return_type = "Framing")]
pub fn framing_of(
    #[wasm_bindgen(unchecked_param_type = "[number, number, number]")] shape: JsValue,
    pixels: &[u8],
) -> Result<JsValue> {
    Ok(to_js(&Framing::of(from_js("shape", &shape)?, pixels)?))
}

/// The pixels of a drawing. Each stroke is a list of points: across, then down, in any unit.
#[wasm_bindgen]
pub fn frame_drawing(
    #[wasm_bindgen(unchecked_param_type = "Framing")] framing: JsValue,
    #[wasm_bindgen(unchecked_param_type = "[number, number][][]")] strokes: JsValue,
) -> Result<Vec<u8>> {
    from_js::<Framing>("framing", &framing)?.drawing(&from_js::<Vec<Stroke>>("strokes", &strokes)?)
}

/// The pixels of a photo, which is given as an `ImageData` holds it.
#[wasm_bindgen]
pub fn frame_photo(
    #[wasm_bindgen(unchecked_param_type = "Framing")] framing: JsValue,
    rgba: &[u8],
    width: usize,
) -> Result<Vec<u8>> {
    from_js::<Framing>("framing", &framing)?.photo(rgba, width)
}

/// Holds back a fifth of each class for testing.
#[wasm_bindgen(unchecked_return_type = "Images")]
pub fn split_images(
    #[wasm_bindgen(unchecked_param_type = "[number, number, number]")] shape: JsValue,
    pixels: Vec<u8>,
    labels: Vec<u8>,
    classes: Vec<String>,
) -> Result<JsValue> {
    let all = LabeledImages { pixels, labels };
    Ok(images_to_js(&images::split_images(from_js("shape", &shape)?, &all, classes)?))
}

/// Reads IDX files of images and of labels, gzipped or not. `skipped` has a sentence for each bad file.
#[wasm_bindgen(unchecked_return_type = "{ images: Images; skipped: string[] }")]
pub fn read_idx(names: Vec<String>, files: Vec<Uint8Array>) -> Result<JsValue> {
    let files: Vec<_> = files.iter().map(Uint8Array::to_vec).collect();
    let named: Vec<_> =
        names.iter().zip(&files).map(|(name, file)| (&name[..], &file[..])).collect();
    let (images, skipped) = images::images_from_idx(&named)?;
    Ok(object(&[("images", images_to_js(&images)), ("skipped", to_js(&skipped))]))
}
