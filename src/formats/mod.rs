//! What goes in and out: saved files, links and exports.

#[cfg(feature = "full")]
pub mod export;
#[cfg(feature = "full")]
pub mod link;
pub mod save;
