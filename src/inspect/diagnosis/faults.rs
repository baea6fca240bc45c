//! Each fault: how to tell it, what to say, and what to do about it.

use super::case::{Case, LOW_RATE};
use super::trend::Trend;
use super::words::{percent, rough};
use super::{Diagnosis, Fault, Remedy, rates};
use crate::inspect::inside::LayerStatistics;
use crate::nn::{Activation, Init, InitKind, Layer};
use crate::train::OptimizerKind;
use crate::{HiddenLayer, Settings};

/// A headline, the evidence and a remedy.
type Finding = Option<(&'static str, String, Remedy)>;

impl Case<'_> {
    pub fn check(&self, fault: Fault) -> Option<Diagnosis> {
        // Thresholds give way by this factor for the fault that is already on show.
        let ease = if self.shown == Some(fault) { 2.0 } else { 1.0 };
        let (headline, evidence, remedy) = match fault {
            Fault::IdenticalNeurons => self.identical_neurons(),
            Fault::HeavyPenalty => self.heavy_penalty(ease),
            Fault::RateTooHigh => self.rate_too_high(ease),
            Fault::DeadNeurons => self.dead_neurons(ease),
            Fault::VanishingGradients => self
                .saturation(ease)
                .or_else(|| self.fading(ease))
                .or_else(|| self.slow_sigmoids(ease)),
            Fault::RateTooLow => self.rate_too_low(ease),
            Fault::NoNonlinearity => self.no_nonlinearity(ease),
            Fault::TooFewNeurons => self.too_few_neurons(ease),
            Fault::Overfitting => None,
        }?;
        Some(Diagnosis { fault, headline, evidence, remedy })
    }

    fn identical_neurons(&self) -> Finding {
        let is_uniform = |layer: &Layer| {
            let mut rows = (0..=layer.inputs()).map(|row| layer.row(row));
            layer.neurons() > 1 && rows.all(|row| row.iter().all(|&weight| weight == row[0]))
        };
        let hidden = &self.trainer.model().layers()[..self.settings.hidden.len()];
        let index = hidden.iter().position(is_uniform)?;
        // A penalty can also bring every weight to zero.
        if self.has_penalty() && self.settings.init.kind != InitKind::Zeros {
            return None;
        }
        let (count, layer) = (hidden[index].neurons(), index + 1);
        Some((
            "The neurons are identical.",
            format!("All {count} in layer {layer} have the same weights."),
            self.restart("Restart with random weights".into(), &|it| it.init = Init::default()),
        ))
    }

    fn heavy_penalty(&self, ease: f32) -> Finding {
        let (settings, model) = (self.settings, self.trainer.model());
        if settings.dropout >= 0.5 && self.is_flat(2.0 * ease) {
            let share = percent(settings.dropout as f32);
            return Some((
                "Dropout is swamping the fit.",
                format!("With {share} left out, {}.", self.stuck_at()),
                self.go_on("Lower dropout to 10%".into(), &|it| it.dropout = 0.1),
            ));
        }
        if !self.has_penalty() || !self.is_flat(1.5 * ease) || self.is_rate_low() {
            return None;
        }
        let share = (settings.update_rule().penalty(model) / f64::from(self.trend.loss)) as f32;
        // A penalty that has won is small again, because the weights are.
        let is_strong = settings.l1 >= 1e-3 || settings.l2 >= 3e-3;
        let evidence = if share > 0.05 / ease {
            format!("It adds {} to the loss, and {}.", percent(share), self.stuck_at())
        } else if is_strong && !self.is_linear() {
            format!("It holds the weights so small that {}.", self.stuck_at())
        } else {
            return None;
        };
        let lift = |it: &mut Settings| (it.l1, it.l2) = (0.0, 0.0);
        Some((
            "The penalty is swamping the fit.",
            evidence,
            self.restart("Restart without it".into(), &lift),
        ))
    }

    fn rate_too_high(&self, ease: f32) -> Finding {
        let Trend { swing: [low, high], first_loss, peak_loss, roughness, .. } = self.trend;
        let (rate, usual) = (self.rate(), self.usual_rate());
        let is_harmed = self.dead_layer(ease).is_some() || self.saturated_layer(ease).is_some();
        let evidence = if rate > usual && roughness > 0.04 / ease {
            format!("The loss jumps about between {} and {}.", rough(low), rough(high))
        } else if rate > usual && peak_loss > 2.0 * first_loss && (is_harmed || low > first_loss) {
            format!("It threw the loss up to {}, with lasting harm.", rough(peak_loss))
        } else if rate >= 10.0 * usual && is_harmed {
            format!("It knocked out neurons, and {}.", self.stuck_at())
        } else {
            return None;
        };
        let lower = |it: &mut Settings| it.learning_rate = usual;
        let remedy = self.restart(format!("Restart at rate {usual}"), &lower);
        Some(("The learning rate is too high.", evidence, remedy))
    }

    fn dead_neurons(&self, ease: f32) -> Finding {
        let (number, LayerStatistics { dead, neurons, .. }) = self.dead_layer(ease)?;
        // A penalty kills neurons too, and it takes longer to tell whether it is to blame.
        if (self.has_penalty() || self.settings.dropout >= 0.5) && !self.trend.is_mature {
            return None;
        }
        let leak = |it: &mut Settings| swap(it, Activation::Relu, Activation::LeakyRelu);
        let Init { kind, scale, bias } = self.settings.init;
        // Tiny weights are the deeper cause: beside them, a bias's first few steps switch a neuron off for good.
        let is_tiny = matches!(kind, InitKind::Normal | InitKind::Uniform) && scale < 0.1;
        let remedy = if is_tiny {
            self.restart("Restart with He weights".into(), &|it| it.init = Init::default())
        } else if bias < 0.0 {
            self.restart("Restart with bias 0.1".into(), &|it| it.init.bias = 0.1)
        } else {
            // A leak passes 1% of the gradient: enough to prevent the damage, but seldom to undo it.
            self.restart("Restart with leaky ReLU".into(), &leak)
        };
        let evidence = format!("In layer {number}, {dead} of {neurons} never switch on.");
        Some(("Too many ReLUs are dead.", evidence, remedy))
    }

    fn saturation(&self, ease: f32) -> Finding {
        let (number, layer) = self.saturated_layer(ease)?;
        // Trained neurons saturate too, and harmlessly. Those that start so never get going.
        let Init { kind, scale, bias } = self.settings.init;
        let is_scaled = matches!(kind, InitKind::Normal | InitKind::Uniform);
        if !(is_scaled && scale > 1.0 || bias.abs() > 1.0) {
            return None;
        }
        let share = percent(layer.saturated);
        let xavier =
            |it: &mut Settings| it.init = Init { kind: InitKind::Xavier, ..Init::default() };
        Some((
            "The neurons are saturated.",
            format!("In layer {number}, {share} of values are on the flat ends."),
            self.restart("Restart with smaller weights".into(), &xavier),
        ))
    }

    fn fading(&self, ease: f32) -> Finding {
        let (first, last) = (self.hidden().next()?.1, self.statistics.layers.last()?);
        let share = (first.error_size / last.error_size) as f32 * (first.neurons as f32).sqrt();
        if !(share < 0.02 * ease && self.is_flat(ease)) {
            return None;
        }
        let remedy = if self.has_sigmoids() {
            // Plain descent at a rate that suited sigmoids throws a deep ReLU network about.
            let adam = if self.is_plain_descent() { " and Adam" } else { "" };
            self.restart(format!("Restart with ReLU{adam}"), &|it| {
                swap(it, Activation::Sigmoid, Activation::Relu);
                it.init = Init::default();
                if self.is_plain_descent() {
                    self.use_adam(it);
                }
            })
        } else if self.settings.init.kind != InitKind::He {
            self.restart("Restart with He weights".into(), &|it| it.init = Init::default())
        } else {
            return None;
        };
        let bound =
            [0.01, 0.1, 1.0].into_iter().find(|&bound| 100.0 * share < bound).unwrap_or(5.0);
        let evidence = format!("Less than {bound}% of the error signal reaches layer 1.");
        Some(("The gradients are vanishing.", evidence, remedy))
    }

    /// Plain descent leaves even a shallow sigmoid network on a plateau for thousands of steps.
    fn slow_sigmoids(&self, ease: f32) -> Finding {
        if !(self.has_sigmoids() && self.is_plain_descent() && self.is_flat(2.0 * ease)) {
            return None;
        }
        Some((
            "The gradients are too small.",
            format!("A sigmoid's slope is ¼ at most, and {}.", self.stuck_at()),
            self.go_on("Use Adam".into(), &|it| self.use_adam(it)),
        ))
    }

    fn use_adam(&self, settings: &mut Settings) {
        settings.optimizer.kind = OptimizerKind::Adam;
        settings.learning_rate = rates::usual(self.trainer, OptimizerKind::Adam);
    }

    fn rate_too_low(&self, ease: f32) -> Finding {
        let (trend, usual) = (&self.trend, self.usual_rate());
        let is_crawling = trend.is_mature && trend.fall() < 0.25 * ease;
        // A straight boundary that has stopped moving has simply arrived.
        let has_arrived = self.is_linear() && trend.fall() < 0.002 / ease;
        if !is_crawling || !self.is_rate_low() || has_arrived {
            return None;
        }
        let evidence = format!(
            "The loss only creeps, and {} is just {}.",
            self.measure(),
            self.score(trend.quality)
        );
        let decays = self.settings.learning_rate > usual / LOW_RATE;
        let remedy = if decays {
            self.go_on("Turn off the decay".into(), &|it| it.decay = 0.0)
        } else {
            self.go_on(format!("Raise it to {usual}"), &|it| {
                (it.learning_rate, it.decay) = (usual, 0.0)
            })
        };
        Some(("The learning rate is too low.", evidence, remedy))
    }

    fn no_nonlinearity(&self, ease: f32) -> Finding {
        let may_be_slow = self.is_rate_low() && !self.trend.is_mature;
        if !self.is_linear() || self.trend.fall() > 0.01 * ease || may_be_slow {
            return None;
        }
        let (cause, remedy) = if self.settings.hidden.is_empty() {
            let add = |it: &mut Settings| it.hidden = Settings::default().hidden;
            ("There is no hidden layer", self.restart("Add hidden layers".into(), &add))
        } else {
            let bend = |it: &mut Settings| swap(it, Activation::Linear, Activation::Relu);
            ("Linear layers add up to one", self.restart("Restart with ReLU".into(), &bend))
        };
        Some(("The network cannot bend.", format!("{cause}, so {}.", self.stuck_at()), remedy))
    }

    fn too_few_neurons(&self, ease: f32) -> Finding {
        let narrowest = self.hidden().map(|(_, layer)| layer.neurons).min()?;
        // A roomy network can sit on a plateau for a while and then take off.
        let is_held_back = self.has_penalty() || self.trainer.batch_size() < rates::STEADY_BATCH;
        let is_stuck = match narrowest {
            ..8 => self.trend.is_mature && self.trend.fall() < 0.1 * ease,
            8..=32 => self.trend.is_old && self.is_flat(ease) && !is_held_back,
            _ => false,
        };
        if !is_stuck || self.is_linear() {
            return None;
        }
        let size = (4 * narrowest).clamp(16, 64);
        let widen = |it: &mut Settings| {
            for layer in &mut it.hidden {
                *layer = HiddenLayer::new(layer.size.max(size), layer.activation);
            }
        };
        let possible = self.score(self.yardstick.quality);
        Some((
            "There are too few neurons.",
            format!("With {narrowest}, {}; {possible} is in reach.", self.stuck_at()),
            self.restart(format!("Restart with layers of {size}"), &widen),
        ))
    }
}

fn swap(settings: &mut Settings, from: Activation, to: Activation) {
    let layers = settings.hidden.iter_mut().filter(|layer| layer.activation == from);
    layers.for_each(|layer| layer.activation = to);
}
