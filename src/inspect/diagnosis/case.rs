//! What is known about a struggling run, and the questions that several faults ask of it.

use super::trend::Trend;
use super::words::{percent, rough};
use super::yardstick::Yardstick;
use super::{Fault, Remedy, rates};
use crate::inspect::inside::{LayerSurvey, Survey};
use crate::nn::Activation;
use crate::{Settings, Trainer};

/// A run that fits its training points poorly and is not catching up.
pub(super) struct Case<'a> {
    pub trainer: &'a Trainer,
    pub settings: &'a Settings,
    pub trend: Trend,
    pub yardstick: Yardstick,
    pub survey: Survey,
    pub shown: Option<Fault>,
}

impl Case<'_> {
    /// The hidden layers, counted from 1.
    pub fn hidden(&self) -> impl Iterator<Item = (usize, &LayerSurvey)> {
        (1..).zip(&self.survey.layers[..self.settings.hidden.len()])
    }

    /// A narrow layer with a dead neuron or two is above all too narrow.
    pub fn dead_layer(&self, ease: f32) -> Option<(usize, &LayerSurvey)> {
        self.hidden().find(|(_, layer)| {
            let share = layer.dead as f32 / layer.neurons as f32;
            (layer.neurons >= 8 && share >= 0.7 - 0.1 * ease)
                || (layer.neurons >= 3 && share == 1.0)
        })
    }

    pub fn saturated_layer(&self, ease: f32) -> Option<(usize, &LayerSurvey)> {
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

    pub fn is_rate_low(&self) -> bool {
        self.rate() < rates::usual(self.trainer) / 2.9
    }

    fn measure(&self) -> &'static str {
        if self.trainer.task().classes > 0 { "accuracy" } else { "R²" }
    }

    pub fn score(&self, quality: f32) -> String {
        if self.trainer.task().classes > 0 { percent(quality) } else { rough(quality) }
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
