//! The experiment that the page opens on.

use crate::data::{DataKind, DataSettings};
use crate::nn::Activation;
use crate::{HiddenLayer, Settings};

/// The arms do not overlap and GELU has no corners, so the boundary is a smooth spiral, and it stays
/// one however long the run goes on.
pub fn opening() -> Settings {
    Settings {
        // With a seed of their own, the starting weights stay the same when the data changes.
        weights_seed: Some(0),
        data: DataSettings {
            points: Some(200),
            noise: Some(0.25),
            turns: 1.75,
            ..DataSettings::of(DataKind::EvenSpiral)
        },
        hidden: vec![HiddenLayer::new(16, Activation::Gelu); 2],
        ..Settings::default()
    }
}
