//! Values in and out of JavaScript. They travel as JSON, so that unknown fields are noticed.

use crate::config::{from_json, to_json};
use crate::inspect::Image;
use crate::{Error, Result};
use js_sys::{Array, ArrayBuffer, JSON, Object, Reflect, Uint8ClampedArray};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

/// Lets exported functions return the crate's own `Result`.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = JsError::new(&error.to_string()).into();
        if let Error::NeedsImages { name, train, test } = error {
            let needed = crate::data::ImagesNeeded { name, train, test };
            Reflect::set(&thrown, &"needed".into(), &to_js(&needed)).unwrap_throw();
        }
        thrown
    }
}

/// `name` is what errors call the value.
pub fn from_js<T: DeserializeOwned>(name: &str, value: &JsValue) -> Result<T> {
    from_json(name, &json_of(name, value)?)
}

/// As [`from_js`], with the default for a value that was left out.
pub fn from_js_or_default<T: DeserializeOwned + Default>(name: &str, value: &JsValue) -> Result<T> {
    if value.is_null_or_undefined() { Ok(T::default()) } else { from_js(name, value) }
}

fn json_of(name: &str, value: &JsValue) -> Result<String> {
    // JSON would turn NaN into null, which means "the default", and a typed array into an object.
    let mut replace = |_key, value: JsValue| {
        Ok(Some(match value.as_f64() {
            Some(number) if !number.is_finite() => number.to_string().into(),
            None if ArrayBuffer::is_view(&value) => Array::from(&value).into(),
            // It would turn a Promise or a Map into {}, which means "all the defaults".
            None if value.is_object() && !is_plain(&value) => {
                return Err(JsError::new("not plain"));
            }
            _ => value,
        }))
    };
    let text = JSON::stringify_with_replacer_func(value, &mut replace, None)
        .ok()
        .and_then(|text| text.as_string());
    text.ok_or_else(|| Error::invalid(name, "must be plain numbers, text, arrays and objects"))
}

fn is_plain(value: &JsValue) -> bool {
    let describe: js_sys::Function =
        Reflect::get(&Object::new(), &"toString".into()).unwrap_throw().into();
    value.is_array() || describe.call0(value).is_ok_and(|kind| kind == "[object Object]")
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    parse(&to_json(value))
}

fn parse(text: &str) -> JsValue {
    JSON::parse(text).unwrap_throw()
}

/// A whole number. Taken as an integer directly, −1 and 2.5 would be changed without a word.
#[cfg(feature = "full")]
pub fn count(name: &str, value: &JsValue, range: crate::config::ranges::Range) -> Result<usize> {
    let number = value.as_f64().ok_or_else(|| Error::invalid(name, format!("must be {range}")))?;
    range.check(name, number).map(|()| number as usize)
}

/// An object with fields that JSON cannot carry, such as images and typed arrays.
pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &(*name).into(), value).unwrap_throw();
    }
    object.into()
}

/// A copy with a buffer of its own, which can be transferred to the page.
pub fn image_data(image: &Image) -> ImageData {
    ImageData::new_with_js_u8_clamped_array(
        &Uint8ClampedArray::from(image.bytes()),
        image.width as u32,
    )
    .unwrap_throw()
}
