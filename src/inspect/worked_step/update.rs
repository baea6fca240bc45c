//! The batch's part of a step, tried on a copy: the averaged gradient and the optimizer's update.

use super::layer::table;
use super::{Sum, SumTerm, Walk, WorkedLayer};
use crate::Trainer;
use crate::nn::simd::Matrix;
use crate::nn::{BiasRule, Gradients, Model};
use crate::train::{Optimizer, OptimizerKind, State, UpdateRule};
use serde::Serialize;

/// What an update will do.
pub struct Outcome {
    rule: UpdateRule,
    step: u64,
    gradients: Gradients,
    before: Optimizer,
    /// `None` if the update would blow up, and so will not be made.
    after: Option<(Model, Optimizer)>,
}

impl Outcome {
    pub(super) fn new(state: &State, rule: UpdateRule, gradients: Gradients) -> Self {
        let State { mut model, mut optimizer, progress } = state.clone();
        let made = optimizer.update(&rule, progress.step, &mut model, &mut gradients.clone());
        let (before, after) = (state.optimizer.clone(), made.then_some((model, optimizer)));
        Self { rule, step: progress.step, gradients, before, after }
    }
}

/// A trainer's next step, worked out a few tiles at a time so that a huge batch holds nothing up.
pub struct Rehearsal {
    copy: Trainer,
    tiles_done: usize,
    outcome: Option<Outcome>,
}

impl Rehearsal {
    pub fn new(trainer: &Trainer) -> Self {
        let mut copy = trainer.clone();
        // The original may be partway through this step.
        copy.rewrite_state(|_| ());
        Self { copy, tiles_done: 0, outcome: None }
    }

    /// Works on at most `tiles` more tiles.
    pub fn go_on(&mut self, tiles: usize) {
        for _ in 0..tiles {
            if self.outcome.is_some() || !self.copy.can_step() {
                return;
            }
            self.tiles_done += 1;
            if self.tiles_done < self.copy.tiles() {
                self.copy.work();
            } else {
                let (gradients, copy) = (self.copy.batch_gradients(), &self.copy);
                self.outcome =
                    Some(Outcome::new(copy.state(), copy.settings().update_rule(), gradients));
            }
        }
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f32 {
        self.tiles_done as f32 / self.copy.tiles().max(1) as f32
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }
}

/// Why a weight does not simply follow the optimizer's formula.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Hold {
    BlowsUp,
    FrozenLayer,
    FrozenBias,
    /// The L1 penalty keeps it at 0, or stops it there.
    AtZero,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkedUpdate {
    /// The layer's window of gradients averaged over the batch, and of weights after the update.
    pub averages: Vec<Vec<f32>>,
    pub weights: Vec<Vec<f32>>,
    /// The chosen weight's gradient summed over the batch: input × delta for each sample.
    pub batch: Sum,
    pub average: f32,
    /// What the L1 and L2 penalties add to the average, and the gradient that results.
    pub penalties: [f32; 2],
    pub gradient: f32,
    pub optimizer: OptimizerKind,
    pub rate: f32,
    /// Updates that the optimizer remembers, this one included.
    pub age: u64,
    /// Each is [before, after].
    pub m: [f32; 2],
    pub s: [f32; 2],
    pub weight: [f32; 2],
    /// Adam's m and s, made up for having started from 0.
    pub corrected: [f32; 2],
    pub hold: Option<Hold>,
}

impl WorkedUpdate {
    pub(super) fn new(
        walk: &Walk,
        index: usize,
        worked: &WorkedLayer,
        outcome: &Outcome,
        in_batch: bool,
    ) -> Self {
        let Outcome { rule, step, gradients, before, after } = outcome;
        let (layer, sums, share) =
            (&walk.model.layers()[index], &gradients.sums[index], gradients.share());
        let (model_after, optimizer_after) =
            after.as_ref().map_or((walk.model, before), |(model, optimizer)| (model, optimizer));
        let matrix_after = &model_after.layers()[index].matrix;
        let chosen = |matrix: &Matrix| matrix.row(worked.row)[worked.column];
        let [m, s] =
            [0, 1].map(|k| [before, optimizer_after].map(|o| chosen(&o.moments(index)[k])));
        let weight = [&layer.matrix, matrix_after].map(chosen);

        let total: f32 = sums.row(worked.row)[worked.tied_columns()].iter().sum();
        let (inputs, deltas) = (walk.forward.inputs_of(index), &walk.backward.layers[index].deltas);
        let term = |k| {
            let delta = worked.tied_columns().map(|column| deltas.row(column)[k]).sum();
            SumTerm::product(k, inputs.row(worked.row)[k], delta)
        };
        let known = if in_batch { walk.samples() } else { 0 };
        let mut batch = Sum::new((0..known).map(term).collect(), total, Some(walk.sample));
        batch.others = gradients.samples() - batch.terms.len();
        batch.rest = total - batch.terms.iter().map(|term| term.value).sum::<f32>();

        let is_bias = worked.row == layer.inputs();
        let penalties = match is_bias || weight[0] == 0.0 {
            true => [0.0; 2],
            false => [(rule.l1 as f32).copysign(weight[0]), rule.l2 as f32 * weight[0]],
        };
        let hold = if after.is_none() {
            Some(Hold::BlowsUp)
        } else if layer.frozen {
            Some(Hold::FrozenLayer)
        } else if is_bias {
            (layer.bias == BiasRule::Frozen).then_some(Hold::FrozenBias)
        } else {
            (rule.l1 > 0.0 && weight[1] == 0.0).then_some(Hold::AtZero)
        };
        let age = before.age() + 1;
        let corrected = |moment: f32, kept: f64| {
            (f64::from(moment) / (1.0 - kept.powi(age.min(1 << 20) as i32))) as f32
        };
        Self {
            averages: table(&worked.rows, &worked.columns, &|i, j| sums.row(i)[j] * share),
            weights: table(&worked.rows, &worked.columns, &|i, j| matrix_after.row(i)[j]),
            batch,
            average: total * share,
            penalties,
            gradient: total * share + penalties[1] + penalties[0],
            optimizer: rule.optimizer.kind,
            rate: rule.rate(*step) as f32,
            age,
            corrected: [
                corrected(m[1], rule.optimizer.beta1),
                corrected(s[1], rule.optimizer.beta2),
            ],
            m,
            s,
            weight,
            hold,
        }
    }
}
