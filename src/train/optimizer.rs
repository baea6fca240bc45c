//! Optimizers: how an averaged gradient g becomes a change to a weight w.

use crate::Result;
use crate::config::{choices, ranges::check};
use crate::nn::simd::{Lanes, Matrix, ZERO, all_within, constant, flush, splat, when};
use crate::nn::{BiasRule, Gradients, Model};
use serde::{Deserialize, Serialize};

/// Past these, a run has blown up. They leave room for one more update without overflow.
const LARGEST_WEIGHT: f32 = 1e9;
const LARGEST_GRADIENT: f32 = 1e12;
/// Weights and moments below this become 0 before they can turn subnormal.
const NEGLIGIBLE: f32 = 1e-30;
/// The same for a penalized gradient, which dwindles with its weight and then gets squared.
const NEGLIGIBLE_GRADIENT: f32 = 1e-15;

choices! {
    OptimizerKind {
        Adam "Adam" "Gives each weight its own step size and some momentum; a good first choice.",
        Sgd "SGD" "Plain gradient descent: each weight moves by the learning rate times its gradient.",
        Momentum "Momentum" "Gradient descent that keeps some of its speed, like a ball rolling downhill.",
        Adagrad "AdaGrad" "Takes ever smaller steps for weights that have had large gradients.",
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
        let weights =
            model.layers().iter().flat_map(|layer| layer.weights()).map(|&w| f64::from(w));
        weights.map(|w| self.l1 * w.abs() + 0.5 * self.l2 * w * w).sum()
    }
}

/// What an optimizer remembers.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimizer {
    /// Updates since the moments were last zero.
    pub(crate) age: u64,
    /// For each layer, m (a running gradient or speed) and s (a running squared gradient).
    pub(crate) moments: Vec<[Matrix; 2]>,
}

impl Optimizer {
    pub fn new(model: &Model) -> Self {
        let moments =
            model.layers().iter().map(|layer| [(); 2].map(|()| layer.matrix.zeros_like()));
        Self { age: 0, moments: moments.collect() }
    }

    pub fn age(&self) -> u64 {
        self.age
    }

    /// m and s of a layer, shaped like its matrix.
    pub fn moments(&self, layer: usize) -> &[Matrix; 2] {
        &self.moments[layer]
    }

    /// Makes update number `step` (from 0). If the run has blown up, changes nothing and says `false`.
    #[must_use]
    pub fn update(
        &mut self,
        rule: &UpdateRule,
        step: u64,
        model: &mut Model,
        gradients: &mut Gradients,
    ) -> bool {
        let largest_sum = LARGEST_GRADIENT * gradients.samples as f32;
        if !all_within(gradients.sums.iter(), largest_sum)
            || !all_within(model.layers.iter().map(|layer| &layer.matrix), LARGEST_WEIGHT)
        {
            return false;
        }
        self.age += 1;

        let settings = &rule.optimizer;
        let number = |value: f64| splat(value as f32);
        let (rate, epsilon) = (number(rule.rate(step)), number(settings.epsilon));
        // The running average kept·old + (1 − kept)·new.
        let average = |kept: f64| {
            let (kept, taken) = (number(kept), number(1.0 - kept));
            move |old: Lanes, new: Lanes| flush(kept * old + taken * new, constant!(NEGLIGIBLE))
        };
        let shrink =
            if settings.kind == OptimizerKind::Adamw { settings.weight_decay } else { 0.0 };
        let penalties = Penalties {
            l1: rule.l1 as f32,
            l2: rule.l2 as f32,
            shrink: (rule.rate(step) * shrink) as f32,
        };
        let (age, moments) = (self.age.min(1 << 20) as i32, &mut self.moments);
        let update = Update { model, gradients, moments, penalties };

        // Each rule takes g, m and s, and gives what to subtract from w.
        match settings.kind {
            OptimizerKind::Sgd | OptimizerKind::Momentum => {
                let momentum = number(settings.momentum());
                update.by(|g, m, _| {
                    *m = flush(momentum * *m + rate * g, constant!(NEGLIGIBLE));
                    *m
                });
            }
            OptimizerKind::Adagrad => update.by(|g, _, s| {
                *s = flush(*s + g * g, constant!(NEGLIGIBLE));
                rate * g / (s.sqrt() + epsilon)
            }),
            OptimizerKind::Rmsprop => {
                let squares = average(settings.rho);
                update.by(|g, _, s| {
                    *s = squares(*s, g * g);
                    rate * g / (s.sqrt() + epsilon)
                });
            }
            OptimizerKind::Adam | OptimizerKind::Adamw => {
                let (gradients, squares) = (average(settings.beta1), average(settings.beta2));
                // Averages that start from 0 are too small at first; these make up for it.
                let [m_boost, s_boost] =
                    [settings.beta1, settings.beta2].map(|b| number(1.0 / (1.0 - b.powi(age))));
                let rate = rate * m_boost;
                update.by(|g, m, s| {
                    (*m, *s) = (gradients(*m, g), squares(*s, g * g));
                    rate * *m / ((*s * s_boost).sqrt() + epsilon)
                });
            }
        }
        true
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Penalties {
    l1: f32,
    l2: f32,
    /// AdamW's share of each weight to take off, apart from the gradient.
    shrink: f32,
}

impl Penalties {
    const NONE: Self = Self { l1: 0.0, l2: 0.0, shrink: 0.0 };

    /// The new weight, when the penalties join the gradient before the optimizer sees it.
    #[inline(always)]
    fn weight_after(
        self,
        w: Lanes,
        data_gradient: Lanes,
        change: impl FnOnce(Lanes) -> Lanes,
    ) -> Lanes {
        let (l1, is_zero) = (splat(self.l1), w.simd_eq(ZERO));
        let has_l1 = l1.simd_gt(ZERO);
        // Under L1, a weight stays at zero until the data pulls harder than λ, and stops when it gets there.
        let stays = has_l1 & is_zero & data_gradient.abs().simd_le(l1);
        let g = data_gradient + w * self.l2 + when(!is_zero, l1.copysign(w));
        let after =
            w - w * self.shrink - change(when(!stays, flush(g, constant!(NEGLIGIBLE_GRADIENT))));
        let crossed = has_l1 & !is_zero & after.flip_signs(w).simd_lt(ZERO);
        flush(when(!(stays | crossed), after), constant!(NEGLIGIBLE))
    }
}

/// Walks over every parameter that may learn.
struct Update<'a> {
    model: &'a mut Model,
    gradients: &'a mut Gradients,
    moments: &'a mut [[Matrix; 2]],
    penalties: Penalties,
}

impl Update<'_> {
    #[inline(never)]
    fn by(self, change: impl Fn(Lanes, &mut Lanes, &mut Lanes) -> Lanes) {
        let share = splat(self.gradients.share());
        for ((layer, sums), [m, s]) in
            self.model.layers.iter_mut().zip(&mut self.gradients.sums).zip(self.moments)
        {
            if layer.frozen {
                continue;
            }
            if layer.bias == BiasRule::Shared {
                let biases = sums.row_mut(layer.inputs());
                biases.fill(biases.iter().sum());
            }
            let weights = layer.inputs() * sums.stride();
            let learning =
                if layer.bias == BiasRule::Frozen { weights } else { sums.lanes().len() };
            let penalized = if self.penalties == Penalties::NONE { 0 } else { weights };
            let w = &mut layer.matrix.lanes_mut()[..learning];
            let (m, s) = (&mut m.lanes_mut()[..learning], &mut s.lanes_mut()[..learning]);
            let sums = &sums.lanes()[..learning];
            for i in 0..penalized.min(learning) {
                w[i] = self
                    .penalties
                    .weight_after(w[i], sums[i] * share, |g| change(g, &mut m[i], &mut s[i]));
            }
            for i in penalized..learning {
                w[i] -= change(sums[i] * share, &mut m[i], &mut s[i]);
            }
        }
    }
}
