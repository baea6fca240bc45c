//! What goes in and out: saved files, links, homework and exports.

#[cfg(feature = "full")]
pub mod exercise;
#[cfg(feature = "full")]
pub mod export;
#[cfg(feature = "full")]
pub mod link;
pub mod save;
mod saved_data;
mod tensors;

use crate::{Error, Result};

/// Refuses a format that this build does not know yet. `what` is such as "file" or "link".
fn check_version(what: &str, found: u32, newest: u32) -> Result<()> {
    if found <= newest {
        return Ok(());
    }
    Err(Error::Format(format!(
        "This {what} comes from a newer Spiral Lab (format {found}; this one reads {newest})."
    )))
}
