//! JSON in, with errors that name the field.

use super::ranges::range_of;
use crate::{Error, Result};
use serde::de::DeserializeOwned;

/// Reads `text` as a `T`. `name` is what errors call the value as a whole.
pub fn from_json<T: DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(
        |error| {
            let field = match error.path().to_string() {
                path if path == "." => name.to_string(),
                path if path.starts_with('[') => format!("{name}{path}"),
                path => path,
            };
            // The position in the text means nothing to a caller who passed an object.
            let message = error.inner().to_string();
            let problem = message.split(" at line ").next().unwrap_or_default();
            match (range_of(&field), problem.rsplit_once(", expected ")) {
                (Some(range), Some((found, "u32" | "usize" | "f32" | "f64"))) => {
                    Error::invalid(field, format!("must be {range} ({found})"))
                }
                (_, Some((found, expected))) if expected.starts_with("struct ") => {
                    Error::invalid(field, format!("must be an object with named fields ({found})"))
                }
                _ => Error::invalid(field, problem.replace("f32", "a finite number")),
            }
        },
    )
}
