//! Why a run blew up, and settings with which it would not.

use crate::config::ranges::range_of;
use crate::data::Term;
use crate::nn::Init;
use crate::{Settings, Trainer};
use serde::Serialize;

/// Weights times samples that the search for a remedy may spend on each rate that it tries.
const TRIAL_WORK: u64 = 30_000_000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Divergence {
    pub cause: String,
    /// What to call the remedy on a button.
    pub remedy: String,
    /// The settings to start again with.
    pub settings: Settings,
}

impl Divergence {
    pub fn of(trainer: &Trainer) -> Self {
        let (before, data) = (trainer.settings(), trainer.data());
        let (rate, mut settings) = (before.learning_rate, before.clone());
        let lowest = range_of("learning_rate").map_or(0.0, |range| range.min);
        let largest_input = data
            .train
            .numbers()
            .into_iter()
            .flatten()
            .fold(0f32, |most, value| most.max(value.abs()));
        let has_products = data.inputs.iter().any(|input| matches!(input.term, Term::Product(..)));

        let starts_too_large = starts_too_large(trainer);
        let cause = if starts_too_large {
            settings.init = Init::default();
            "The starting weights are too large: each layer magnifies the one before.".into()
        } else if rate * before.l2 >= 2.0 {
            format!(
                "An L2 penalty of {} at learning rate {rate} throws each weight past zero, farther every step.",
                before.l2
            )
        } else if has_products && largest_input > 5.0 {
            format!(
                "Squared inputs reach {largest_input:.0} here, too large for learning rate {rate}."
            )
        } else if trainer.batch_size() < 4 {
            format!(
                "Learning rate {rate} is too high for such small batches: one odd point throws the weights far off."
            )
        } else {
            format!("Learning rate {rate} is too high: each step overshoots by more than the last.")
        };

        // Powers of ten keep the suggestion a round number.
        let highest = if starts_too_large { rate } else { rate / 3.0 };
        let rates = (0..=5).map(|power| 1.0 / 10f64.powi(power)).filter(|&lower| lower <= highest);
        let holds = |&lower: &f64| {
            stays_calm(trainer, Settings { learning_rate: lower, ..settings.clone() })
        };
        settings.learning_rate = rates.into_iter().find(holds).unwrap_or(lowest);
        let weights = if starts_too_large { " with He weights" } else { "" };
        let remedy = format!("Restart{weights} at rate {}", settings.learning_rate);
        Self { cause, remedy, settings }
    }
}

/// Whether the run begins with far more loss than it would with the usual weights.
fn starts_too_large(trainer: &Trainer) -> bool {
    let first_loss = |init| {
        let fresh = trainer.restarted(Settings { init, ..trainer.settings().clone() });
        fresh.map_or(0.0, |fresh| fresh.evaluate(64).train.score().loss)
    };
    let init = trainer.settings().init;
    init != Init::default() && first_loss(init) > 1000.0 * first_loss(Init::default())
}

/// Whether a short trial run lowers the loss, penalty included, without blowing up.
fn stays_calm(trainer: &Trainer, settings: Settings) -> bool {
    let work = trainer.model().work() as u64 * trainer.batch_size().max(16) as u64;
    let (steps, Ok(mut trial)) = ((TRIAL_WORK / work).min(2000), trainer.restarted(settings))
    else {
        return false;
    };
    if steps == 0 {
        // Too slow to try: trust a rate that is usual for any network.
        return trial.settings().learning_rate <= 0.01;
    }
    let loss = |trial: &Trainer| {
        let metrics = trial.metrics_from(&trial.evaluate(256));
        metrics.train.loss + metrics.penalty
    };
    let at_first = loss(&trial);
    trial.step_by(steps);
    !trial.progress().diverged && loss(&trial) < at_first
}
