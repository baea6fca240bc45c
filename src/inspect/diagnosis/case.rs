//! What is known about a struggling run, and the questions that several faults ask of it.

use super::trend::Trend;
use super::words::{percent, rough};
use super::yardstick::Yardstick;
use super::{Fault, Remedy, rates};
use crate::inspect::inside::{LayerStatistics, Statistics};
use crate::nn::Activation;
use crate::train::OptimizerKind;
use crate::{Settings, Trainer};

/// A rate is low when the usual one is this many times as high: just under one notch of 1, 3, 10.
pub(super) const LOW_RATE: f64 = 2.9;

/// A run that fits its training points poorly and is not catching up.
///
/// A question's `ease` is 1, or 2 to make a yes easier for the fault that is already on show.
pub(super) struct Case<'a> {
    pub trainer: &'a Trainer,
    pub settings: &'a Settings,
    pub trend: Trend,
    pub yardstick: Yardstick,
    pub statistics: Statistics,
    pub shown: Option<Fault>,
}

impl Case<'_> {
    /// The hidden layers, counted from 1.
    pub fn hidden(&self) -> impl Iterator<Item = (usize, &LayerStatistics)> {
        (1..).zip(&self.statistics.layers[..self.settings.hidden.len()])
    }

    /// A narrow layer with a dead neuron or two is above all too narrow.
    pub fn dead_layer(&self, ease: f32) -> Option<(usize, &LayerStatistics)> {
        self.hidden().find(|(_, layer)| {
            let share = layer.dead as f32 / layer.neurons as f32;
            (layer.neurons >= 8 && share >= 0.7 - 0.1 * ease)
                || (layer.neurons >= 3 && share == 1.0)
        })
    }

    pub fn saturated_layer(&self, ease: f32) -> Option<(usize, &LayerStatistics)> {
        self.hidden().find(|(_, layer)| layer.saturated > 0.8 - 0.1 * ease)
    }

    pub fn has_penalty(&self) -> bool {
        self.settings.l1 > 0.0 || self.settings.l2 > 0.0
    }

    pub fn is_linear(&self) -> bool {
        self.settings.hidden.iter().all(|layer| layer.activation == Activation::Linear)
    }

    pub fn is_flat(&self, ease: f32) -> bool {
        self.trend.is_mature && self.trend.fall() < 0.02 * ease * ease
    }

    pub fn rate(&self) -> f64 {
        self.settings.update_rule().rate(self.trainer.progress().step)
    }

    pub fn usual_rate(&self) -> f64 {
        rates::usual(self.trainer, self.settings.optimizer.kind)
    }

    pub fn is_rate_low(&self) -> bool {
        self.rate() < self.usual_rate() / LOW_RATE
    }

    /// Whether a step is as small as its gradient, rather than sized for each weight.
    pub fn is_plain_descent(&self) -> bool {
        matches!(self.settings.optimizer.kind, OptimizerKind::Sgd | OptimizerKind::Momentum)
    }

    pub fn has_sigmoids(&self) -> bool {
        self.settings.hidden.iter().any(|layer| layer.activation == Activation::Sigmoid)
    }

    pub fn measure(&self) -> &'static str {
        if !self.trainer.task().target.is_number() { "accuracy" } else { "R²" }
    }

    pub fn score(&self, quality: f32) -> String {
        if !self.trainer.task().target.is_number() { percent(quality) } else { rough(quality) }
    }

    pub fn stuck_at(&self) -> String {
        format!("{} stays near {}", self.measure(), self.score(self.trend.quality))
    }

    pub fn go_on(&self, label: String, change: &dyn Fn(&mut Settings)) -> Remedy {
        let mut settings = self.settings.clone();
        change(&mut settings);
        Remedy { label, settings, restart: false }
    }

    pub fn restart(&self, label: String, change: &dyn Fn(&mut Settings)) -> Remedy {
        Remedy { restart: true, ..self.go_on(label, change) }
    }
}
