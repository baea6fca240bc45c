//! What goes in and out: saved files, links and exports.

pub mod save;
