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
