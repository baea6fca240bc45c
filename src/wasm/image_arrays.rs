//! Images as JavaScript gives them.

use super::convert::{from_js, from_js_or_default};
use crate::config::ranges::whole;
use crate::data::{Images, LabeledImages, MAX_IMAGE_BYTES};
use crate::{Error, Result};
use js_sys::{Reflect, Uint8Array, Uint8ClampedArray};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface LabeledImages {
    /** Image after image, in channel, row, column order. */
    pixels: Uint8Array | Uint8ClampedArray;
    /** The class of each image, from 0. */
    labels: ArrayLike<number>;
}
export interface Images {
    /** Channels, height and width. */
    shape: [number, number, number];
    train: LabeledImages;
    test?: LabeledImages;
    /** The name of each class. By default, its number. */
    classes?: string[];
}";

pub fn images_from_js(images: &JsValue) -> Result<Images> {
    let test = field(images, "test");
    let test =
        if test.is_null_or_undefined() { Default::default() } else { labeled("test", &test)? };
    let shape = from_js("shape", &field(images, "shape"))?;
    let mut all = Images::new(shape, labeled("train", &field(images, "train"))?, test);
    let classes: Option<Vec<String>> = from_js_or_default("classes", &field(images, "classes"))?;
    all.classes = classes.unwrap_or(all.classes);
    Ok(all)
}

#[cfg(feature = "full")]
pub fn images_to_js(images: &Images) -> JsValue {
    use super::convert::{object, to_js};
    let bytes = |bytes: &[u8]| JsValue::from(Uint8Array::from(bytes));
    let labeled = |set: &LabeledImages| {
        object(&[("pixels", bytes(&set.pixels)), ("labels", bytes(&set.labels))])
    };
    object(&[
        ("shape", to_js(&images.shape)),
        ("train", labeled(&images.train)),
        ("test", labeled(&images.test)),
        ("classes", to_js(&images.classes)),
    ])
}

fn labeled(name: &str, set: &JsValue) -> Result<LabeledImages> {
    let (pixels, pixels_name) = (field(set, "pixels"), format!("{name}.pixels"));
    if !pixels.is_instance_of::<Uint8Array>() && !pixels.is_instance_of::<Uint8ClampedArray>() {
        return Err(Error::invalid(pixels_name, "must be a Uint8Array"));
    }
    let pixels: Uint8Array = pixels.unchecked_into();
    whole(0, MAX_IMAGE_BYTES).check(&format!("{pixels_name}.length"), pixels.length().into())?;
    let labels = match field(set, "labels").dyn_into::<Uint8Array>() {
        Ok(bytes) => bytes.to_vec(),
        Err(list) => from_js(&format!("{name}.labels"), &list)?,
    };
    Ok(LabeledImages { pixels: pixels.to_vec(), labels })
}

pub fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}
