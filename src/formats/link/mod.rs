//! Experiments as links: our own, and those of TensorFlow Playground.

mod own;
pub(crate) mod packing;
mod page;
mod playground;
mod repair;
mod replay;
pub(crate) mod weights;

pub use own::{CLASSROOM_LIMIT, Link, MAX_WEIGHTS, write_link, write_link_with};
pub(crate) use own::{images_of, origin_of};
pub use page::{MAX_INSTRUCTIONS, Page};
pub use playground::from_playground_link;

use crate::data::{Images, ImagesNeeded};
use crate::{Error, Result, Trainer};
use std::sync::Arc;

/// [`write_link`] refuses to make a longer one.
pub const MAX_LINK_BYTES: usize = 250_000;

/// What a link leads to.
pub struct Opened {
    pub trainer: Trainer,
    pub page: Page,
    /// Sentences for the user: what the link held, and what could not be taken as it stood.
    pub notes: Vec<String>,
}

/// A table that comes with the page, and that a link names instead of holding it.
#[derive(serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BuiltInTable {
    pub name: String,
    pub text: String,
}

/// Reads a link of either kind: a whole address, or its `#` part.
pub fn read_link(text: &str) -> Result<Opened> {
    read_link_with(text, None, None)
}

/// The key of the built-in table that a link is for, if it is for one.
pub fn linked_table(text: &str) -> Result<Option<String>> {
    let text = repair::repaired(text)?;
    repair::fragment(&text).strip_prefix(own::PREFIX).map_or(Ok(None), own::table_key)
}

/// The built-in images that a link is for, if it is for any.
pub fn linked_images(text: &str) -> Result<Option<ImagesNeeded>> {
    let text = repair::repaired(text)?;
    repair::fragment(&text).strip_prefix(own::PREFIX).map_or(Ok(None), own::images_needed)
}

/// [`read_link`] with the table that [`linked_table`] names, or the images that [`linked_images`] does.
pub fn read_link_with(
    text: &str,
    table: Option<&BuiltInTable>,
    images: Option<Arc<Images>>,
) -> Result<Opened> {
    let text = repair::repaired(text)?;
    match repair::fragment(&text).strip_prefix(own::PREFIX) {
        Some(code) => own::read(code, table, images),
        None => playground::read(&text),
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Format(format!("This link is damaged: {cause}"))
}
