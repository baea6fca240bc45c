//! The settings of an update: the optimizer, the learning rate and the penalties.

use super::{Model, Parameter};
use crate::Result;
use crate::config::{choices, ranges::check};
use serde::{Deserialize, Serialize};

choices! {
    OptimizerKind {
        Adam "Adam" "Gives each weight its own step size and some momentum; a good first choice.",
        Sgd "SGD" "Plain gradient descent: each weight moves by the learning rate times its gradient.",
        Momentum "Momentum" "Gradient descent that adds part of the last update to each new one.",
        Adagrad "AdaGrad" "Takes smaller and smaller steps for weights that have had large gradients.",
        Rmsprop "RMSProp" "Like AdaGrad, but forgets old gradients, so it keeps moving.",
        Adamw "AdamW" "Adam that also shrinks every weight a little at each step.",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OptimizerSettings {
    pub kind: OptimizerKind,
    /// By default 0 for `sgd` and 0.9 for `momentum`, which differ in nothing else.
    pub momentum: Option<f64>,
    /// For `rmsprop`.
    pub rho: f64,
    pub beta1: f64,
    pub beta2: f64,
    /// Added outside the square root.
    pub epsilon: f64,
    /// For `adamw`.
    pub weight_decay: f64,
}

impl Default for OptimizerSettings {
    fn default() -> Self {
        Self::of(OptimizerKind::Adam)
    }
}

impl OptimizerSettings {
    pub fn of(kind: OptimizerKind) -> Self {
        Self {
            kind,
            momentum: None,
            rho: 0.9,
            beta1: 0.9,
            beta2: 0.999,
            epsilon: 1e-7,
            weight_decay: 0.01,
        }
    }

    pub fn momentum(&self) -> f64 {
        self.momentum.unwrap_or(if self.kind == OptimizerKind::Momentum { 0.9 } else { 0.0 })
    }
}

/// The settings that one update depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UpdateRule {
    pub optimizer: OptimizerSettings,
    pub learning_rate: f64,
    pub decay: f64,
    pub l1: f64,
    pub l2: f64,
}

impl UpdateRule {
    pub(crate) fn validate(&self) -> Result<()> {
        let numbers = [
            ("learning_rate", self.learning_rate),
            ("decay", self.decay),
            ("l1", self.l1),
            ("l2", self.l2),
            ("optimizer.momentum", self.optimizer.momentum()),
            ("optimizer.rho", self.optimizer.rho),
            ("optimizer.beta1", self.optimizer.beta1),
            ("optimizer.beta2", self.optimizer.beta2),
            ("optimizer.epsilon", self.optimizer.epsilon),
            ("optimizer.weight_decay", self.optimizer.weight_decay),
        ];
        numbers.into_iter().try_for_each(|(field, value)| check(field, value))
    }

    /// The learning rate in force after `step` updates.
    pub fn rate(&self, step: u64) -> f64 {
        self.learning_rate / (1.0 + self.decay * step as f64)
    }

    /// λ₁·Σ|w| + ½λ₂·Σw², over the weights and not the biases.
    pub fn penalty(&self, model: &Model) -> f64 {
        if self.l1 == 0.0 && self.l2 == 0.0 {
            return 0.0;
        }
        let weights = model.parameter_list().flat_map(Parameter::weights).map(f64::from);
        weights.map(|w| self.l1 * w.abs() + 0.5 * self.l2 * w * w).sum()
    }
}
