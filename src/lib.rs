//! A small, fast neural network that you can watch learning.
//!
//! ```
//! use spiral_lab::{Settings, Trainer};
//!
//! let mut trainer = Trainer::new(Settings::default())?;
//! trainer.step_by(1_000);
//! assert!(trainer.metrics().train.accuracy > Some(0.9));
//! # Ok::<(), spiral_lab::Error>(())
//! ```

mod bytes;
pub mod config;
pub mod data;
#[cfg(feature = "full")]
pub mod diagnosis;
mod error;
pub mod formats;
#[cfg(feature = "full")]
pub mod images;
pub mod inspect;
pub mod lab;
pub mod nn;
pub mod number;
pub mod random;
pub mod scoring;
#[cfg(feature = "full")]
pub mod sweep;
#[cfg(feature = "full")]
pub mod table;
pub mod train;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use error::{Error, Result};
#[cfg(feature = "full")]
pub use formats::link::from_playground_link;
pub use ndarray;
pub use train::{HiddenLayer, Metrics, Network, Settings, Trainer};

/// The manual's Rust examples run as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/api.md")]
    struct Api;
}
