//! The batch's part of a step, tried on a copy: the averaged gradient and the optimizer's update.

use super::layer::table;
use super::{Recording, Sum, SumTerm, WorkedLayer};
use crate::Trainer;
use crate::nn::Matrix;
use crate::nn::{
    BiasRule, Gradients, Model, Optimizer, OptimizerKind, UpdateRule, bias_corrections,
};
use crate::train::State;
use crate::train::parallel::batch_gradients;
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
        let made = !model.has_blown_up(&gradients);
        optimizer.update(&rule, progress.step, model.parameter_list_mut(), &mut gradients.clone());
        let (before, after) = (state.optimizer.clone(), made.then_some((model, optimizer)));
        Self { rule, step: progress.step, gradients, before, after }
    }
}

/// A trainer's next step, worked out a few tiles at a time so that a huge batch holds nothing up.
pub struct NextUpdate {
    copy: Trainer,
    tiles_done: usize,
    outcome: Option<Outcome>,
}

impl NextUpdate {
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
            if self.tiles_done < self.copy.batch().tiles() {
                self.copy.work();
            } else {
                let (gradients, copy) = (batch_gradients(&self.copy), &self.copy);
                self.outcome =
                    Some(Outcome::new(copy.state(), copy.settings().update_rule(), gradients));
            }
        }
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f32 {
        self.tiles_done as f32 / self.copy.batch().tiles().max(1) as f32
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
    /// It leads into or out of a neuron that is switched off.
    SwitchedOff,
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
    /// Adam's m and s, after bias correction.
    pub corrected: [f32; 2],
    pub hold: Option<Hold>,
}

impl WorkedUpdate {
    pub(super) fn new(
        recording: &Recording,
        index: usize,
        worked: &WorkedLayer,
        outcome: &Outcome,
        in_batch: bool,
    ) -> Self {
        let Outcome { rule, step, gradients, before, after } = outcome;
        let (layer, sums, share) =
            (&recording.model.layers()[index], &gradients.totals[index], gradients.share());
        let (model_after, optimizer_after) = after
            .as_ref()
            .map_or((recording.model, before), |(model, optimizer)| (model, optimizer));
        let matrix_after = &model_after.layers()[index].parameter.values;
        let chosen = |matrix: &Matrix| matrix.row(worked.row)[worked.column];
        let [m, s] =
            [0, 1].map(|k| [before, optimizer_after].map(|o| chosen(&o.moments(index)[k])));
        let weight = [&layer.parameter.values, matrix_after].map(chosen);

        let total: f32 = sums.row(worked.row)[worked.tied_columns()].iter().sum();
        let (inputs, deltas) =
            (recording.pass.inputs_of(index), &recording.pass.layers[index].deltas);
        let term = |k| {
            let delta = worked.tied_columns().map(|column| deltas.row(column)[k]).sum();
            SumTerm::product(k, inputs.row(worked.row)[k], delta)
        };
        let known = if in_batch { recording.samples() } else { 0 };
        let mut batch = Sum::new((0..known).map(term).collect(), total, Some(recording.sample));
        batch.others = gradients.samples() - batch.terms.len();
        batch.rest = total - batch.terms.iter().map(|term| term.value).sum::<f32>();

        let is_bias = worked.row == layer.inputs();
        let penalties = match is_bias || weight[0] == 0.0 {
            true => [0.0; 2],
            false => [(rule.l1 as f32).copysign(weight[0]), rule.l2 as f32 * weight[0]],
        };
        let hold = if after.is_none() {
            Some(Hold::BlowsUp)
        } else if layer.parameter.frozen {
            Some(Hold::FrozenLayer)
        } else if is_bias && layer.parameter.bias == BiasRule::Frozen {
            Some(Hold::FrozenBias)
        } else if !layer.parameter.is_trained(worked.row, worked.column) {
            Some(Hold::SwitchedOff)
        } else {
            (!is_bias && rule.l1 > 0.0 && weight[1] == 0.0).then_some(Hold::AtZero)
        };
        let age = before.age() + 1;
        let corrections = bias_corrections(&rule.optimizer, age);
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
            corrected: [0, 1].map(|k| (f64::from([m, s][k][1]) * corrections[k]) as f32),
            m,
            s,
            weight,
            hold,
        }
    }
}
