//! What is holding a run back, if anything is.
//!
//! A few dead neurons or a bumpy curve do no harm by themselves. So a run is examined only when its
//! results are poor: when it fits its training points clearly worse than copying from their nearest
//! neighbors would, and is not catching up. Overfitting alone is judged by the test points.

mod case;
mod faults;
mod overfitting;
mod rates;
mod trend;
mod words;
mod yardstick;

use super::inside::statistics;
use crate::Settings;
use crate::lab::Lab;
use crate::nn::{Activation, BiasRule};
use case::Case;
use overfitting::overfitting;
use trend::Trend;
use yardstick::Yardstick;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    IdenticalNeurons,
    HeavyPenalty,
    RateTooHigh,
    DeadNeurons,
    VanishingGradients,
    RateTooLow,
    NoNonlinearity,
    TooFewNeurons,
    Overfitting,
}

impl Fault {
    /// Causes come before their effects: a high rate kills neurons, which leaves too few.
    pub const ALL: [Self; 9] = [
        Self::IdenticalNeurons,
        Self::HeavyPenalty,
        Self::RateTooHigh,
        Self::DeadNeurons,
        Self::VanishingGradients,
        Self::RateTooLow,
        Self::NoNonlinearity,
        Self::TooFewNeurons,
        Self::Overfitting,
    ];
}

#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub fault: Fault,
    /// A few words without numbers, so that they stay the same while the run goes on.
    pub headline: &'static str,
    pub evidence: String,
    pub remedy: Remedy,
}

#[derive(Clone, Debug)]
pub struct Remedy {
    /// What to call it on a button and in Undo.
    pub label: String,
    pub settings: Settings,
    /// The weights are past saving.
    pub restart: bool,
}

/// `shown` is the fault found last time. It takes less to keep a diagnosis than to make one, so a
/// run on the edge does not flicker.
pub fn diagnose(lab: &Lab, shown: Option<Fault>) -> Option<Diagnosis> {
    let trainer = lab.trainer();
    // Blow-ups and parts that cannot learn have an obvious cause, which no remedy here would touch.
    let (settings, layers) = (trainer.settings(), trainer.model().layers());
    let is_stuck =
        layers.iter().any(|layer| layer.parameter.frozen || layer.activation == Activation::Step);
    if is_stuck || settings.bias == BiasRule::Frozen || !trainer.can_step() {
        return None;
    }
    let trend = Trend::of(lab)?;
    let is_fitting = shown.is_none_or(|fault| fault == Fault::Overfitting);
    let yardstick = (trend.quality < 0.95).then(|| Yardstick::of(trainer)).flatten();
    let is_shown = shown == Some(Fault::Overfitting);
    match yardstick {
        Some(yardstick) if yardstick.is_out_of_reach(&trend, !is_fitting) => {
            let case = Case {
                trainer,
                settings,
                trend,
                yardstick,
                statistics: statistics(trainer),
                shown,
            };
            Fault::ALL.into_iter().find_map(|fault| case.check(fault))
        }
        // A network that has not even caught up with the neighbors is not fitting too well.
        Some(yardstick) if trend.quality < yardstick.quality && !is_shown => None,
        _ => overfitting(trainer, &trend, is_shown),
    }
}
