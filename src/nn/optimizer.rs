//! Optimizers: how a gradient g becomes a change to a weight w.
//!
//! g is the average of ∂loss/∂w over the batch, plus the gradient of the penalties (`penalty.rs`).
//!
//! ```text
//! SGD, momentum   m ← μ·m + rate·g                              w ← w − m
//! AdaGrad         s ← s + g²                                    w ← w − rate·g / (√s + ε)
//! RMSProp         s ← ρ·s + (1 − ρ)·g²                          w ← w − rate·g / (√s + ε)
//! Adam, AdamW     m ← β₁·m + (1 − β₁)·g   s ← β₂·s + (1 − β₂)·g²   w ← w − rate·m̂ / (√ŝ + ε)
//! ```
//!
//! m and s, the *moments*, are running totals or averages of g and g², kept for each weight. μ, ρ, β₁
//! and β₂ say how much of them is kept at each step; plain SGD has μ = 0. ε prevents a division by 0.
//! The moments start at 0, so Adam corrects for that: after t updates, m̂ = m / (1 − β₁ᵗ) and
//! ŝ = s / (1 − β₂ᵗ).

use super::penalty::Penalties;
use super::simd::{Lanes, Matrix, constant, flush, splat};
use super::{Gradients, OptimizerKind, OptimizerSettings, Parameter, UpdateRule};

/// Weights and moments below this become 0: processors are very slow with far smaller numbers.
pub(super) const NEGLIGIBLE: f32 = 1e-30;

/// What an optimizer remembers.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimizer {
    /// The updates since the moments were 0: the t of the bias correction.
    pub(crate) age: u64,
    /// m and s for each parameter, shaped like its values.
    pub(crate) moments: Vec<[Matrix; 2]>,
    /// Holds the weights of switched-off neurons during an update, and is empty otherwise.
    set_aside: Vec<f32>,
}

impl Optimizer {
    /// Makes update number `step`, counted from 0.
    pub fn update<'a>(
        &mut self,
        rule: &UpdateRule,
        step: u64,
        parameters: impl Iterator<Item = &'a mut Parameter>,
        gradients: &mut Gradients,
    ) {
        self.age += 1;
        let (settings, rate) = (&rule.optimizer, rule.rate(step));
        let decay = if settings.kind == OptimizerKind::Adamw { settings.weight_decay } else { 0.0 };
        let penalties =
            Penalties { l1: rule.l1 as f32, l2: rule.l2 as f32, shrink: (rate * decay) as f32 };
        let (rate, epsilon) = (number(rate), number(settings.epsilon));

        // Each formula takes g, m and s, and gives what to subtract from w.
        match settings.kind {
            OptimizerKind::Sgd | OptimizerKind::Momentum => {
                let momentum = number(settings.momentum());
                self.apply(parameters, gradients, penalties, |g, m, _| {
                    *m = flush(momentum * *m + rate * g, constant!(NEGLIGIBLE));
                    *m
                });
            }
            OptimizerKind::Adagrad => self.apply(parameters, gradients, penalties, |g, _, s| {
                *s = flush(*s + g * g, constant!(NEGLIGIBLE));
                rate * g / (s.sqrt() + epsilon)
            }),
            OptimizerKind::Rmsprop => {
                let average_s = moving_average(settings.rho);
                self.apply(parameters, gradients, penalties, |g, _, s| {
                    *s = average_s(*s, g * g);
                    rate * g / (s.sqrt() + epsilon)
                });
            }
            OptimizerKind::Adam | OptimizerKind::Adamw => {
                let [average_m, average_s] = [settings.beta1, settings.beta2].map(moving_average);
                let [m_correction, s_correction] = bias_corrections(settings, self.age).map(number);
                let corrected_rate = rate * m_correction;
                self.apply(parameters, gradients, penalties, |g, m, s| {
                    (*m, *s) = (average_m(*m, g), average_s(*s, g * g));
                    corrected_rate * *m / ((*s * s_correction).sqrt() + epsilon)
                });
            }
        }
    }

    /// Has every parameter that is being trained subtract `formula` from its weights.
    #[inline(never)]
    fn apply<'a>(
        &mut self,
        parameters: impl Iterator<Item = &'a mut Parameter>,
        gradients: &mut Gradients,
        penalties: Penalties,
        formula: impl Fn(Lanes, &mut Lanes, &mut Lanes) -> Lanes + Copy,
    ) {
        let one_over_samples = gradients.share();
        for ((parameter, sums), moments) in
            parameters.zip(&mut gradients.totals).zip(&mut self.moments)
        {
            if parameter.frozen {
                continue;
            }
            // Whole rows are updated at once, so single entries are held still by putting them back.
            if parameter.has_neurons_off() {
                parameter.set_aside_off(&mut self.set_aside);
            }
            parameter.descend((sums, one_over_samples), moments, penalties, formula);
            if !self.set_aside.is_empty() {
                parameter.put_back_off(&mut self.set_aside);
            }
        }
    }

    pub fn new<'a>(parameters: impl Iterator<Item = &'a Parameter>) -> Self {
        let zeros = |parameter: &Parameter| [(); 2].map(|()| parameter.values.zeros_like());
        Self { age: 0, moments: parameters.map(zeros).collect(), set_aside: Vec::new() }
    }

    pub fn age(&self) -> u64 {
        self.age
    }

    /// m and s of one parameter.
    pub fn moments(&self, index: usize) -> &[Matrix; 2] {
        &self.moments[index]
    }

    /// Goes back to t = 1 with the same m̂ and ŝ. Without this, a weight that joins a long run with
    /// moments of 0 gets no bias correction, and Adam moves it by three times the rate.
    pub(crate) fn restart_bias_correction(&mut self, settings: &OptimizerSettings) {
        if self.age > 1 && matches!(settings.kind, OptimizerKind::Adam | OptimizerKind::Adamw) {
            let [old, new] = [self.age, 1].map(|age| bias_corrections(settings, age));
            for (moment, k) in self.moments.iter_mut().flatten().zip([0, 1].into_iter().cycle()) {
                moment.lanes_mut().iter_mut().for_each(|value| *value *= number(old[k] / new[k]));
            }
            self.age = 1;
        }
    }
}

/// What Adam multiplies m and s by after `age` updates.
pub fn bias_corrections(settings: &OptimizerSettings, age: u64) -> [f64; 2] {
    [settings.beta1, settings.beta2].map(|beta| 1.0 / (1.0 - beta.powi(age.min(1 << 20) as i32)))
}

/// β·old + (1 − β)·new
#[inline(always)]
fn moving_average(beta: f64) -> impl Fn(Lanes, Lanes) -> Lanes + Copy {
    let (kept, taken) = (number(beta), number(1.0 - beta));
    move |old, new| flush(kept * old + taken * new, constant!(NEGLIGIBLE))
}

#[inline(always)]
fn number(value: f64) -> Lanes {
    splat(value as f32)
}
