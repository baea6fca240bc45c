//! JSON in, with errors that name the field, and JSON out.
//!
//! Everything goes through one parser and one writer. A copy of each for every type would make
//! the page's download a tenth larger.

use super::ranges::range_of;
use crate::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::io::Write;

/// Reads `text` as a `T`. `name` is what errors call the value as a whole.
pub fn from_json<T: DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    serde_path_to_error::deserialize(&parse(name, text)?).map_err(|error| explain(name, &error))
}

#[inline(never)]
fn parse(name: &str, text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| Error::invalid(name, error.to_string()))
}

#[inline(never)]
fn explain(name: &str, error: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    let field = match error.path().to_string() {
        path if path == "." => name.to_string(),
        path if path.starts_with('[') => format!("{name}{path}"),
        path => path,
    };
    let problem = error.inner().to_string();
    match (range_of(&field), problem.rsplit_once(", expected ")) {
        (Some(range), Some((found, "u32" | "usize" | "f32" | "f64"))) => {
            Error::invalid(field, format!("must be {range} ({found})"))
        }
        (_, Some((found, expected))) if expected.starts_with("struct ") => {
            Error::invalid(field, format!("must be an object with named fields ({found})"))
        }
        _ => Error::invalid(field, problem.replace("f32", "a finite number")),
    }
}

pub fn to_json(value: &(impl Serialize + ?Sized)) -> String {
    let mut text = Vec::new();
    serde_json::to_writer(&mut text as &mut dyn Write, value).expect("only plain data is written");
    String::from_utf8(text).expect("JSON is UTF-8")
}

/// A number as a message quotes it: 1e300, and not its 301 digits.
pub(crate) fn quoted(value: f64) -> String {
    if value == 0.0 || (1e-5..1e15).contains(&value.abs()) || !value.is_finite() {
        return value.to_string();
    }
    // JSON's writer is part of the page's download already. `{:e}` would add a second.
    let narrow = value as f32;
    let text = if f64::from(narrow) == value { to_json(&narrow) } else { to_json(&value) };
    text.split('+').collect()
}
