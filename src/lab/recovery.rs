//! The return to the last healthy moment, when a change that broke the network is taken back.
//!
//! A high learning rate, penalty or dropout leaves neurons dead or saturated, and lowering it again
//! does not repair them. Whether that has happened is found out by training two copies briefly.

use super::undo::SavedRun;
use crate::train::Evaluation;
use crate::{Settings, Trainer};
use serde::Serialize;

/// A value up to this many times one that worked counts as near it.
const NEAR: f64 = 3.2;
/// Each copy gets this many steps or this many multiplications, whichever is less.
const TRIAL_STEPS: u64 = 500;
const TRIAL_WORK: u64 = 150_000_000;
/// A higher value has not worked until it has been in force for this long.
const PROVING_STEPS: u64 = 50;
const SCORED_POINTS: usize = 512;
/// Differences of accuracy or R²: one that chance explains, one that it does not, and a collapse.
const SLIGHT: f64 = 0.03;
const CLEAR: f64 = 0.1;
const SEVERE: f64 = 0.25;

/// A setting that can break a network.
struct Risk {
    name: &'static str,
    value: fn(&Settings) -> f64,
    /// Values up to this are near 0.
    harmless: f64,
}

const RISKS: [Risk; 4] = [
    Risk { name: "learning rate", value: |it| it.learning_rate, harmless: 0.0 },
    Risk { name: "L1 penalty", value: |it| it.l1, harmless: 3e-4 },
    Risk { name: "L2 penalty", value: |it| it.l2, harmless: 1e-3 },
    Risk { name: "dropout", value: |it| it.dropout, harmless: 0.2 },
];

fn risks(settings: &Settings) -> [f64; 4] {
    RISKS.map(|risk| (risk.value)(settings))
}

/// What the user is told about a return.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Recovery {
    /// The setting that was too high.
    pub setting: &'static str,
    /// The step that the run went back to.
    pub step: u64,
}

/// The last moment at which the run was healthy and one of the risky settings was about to change.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub run: SavedRun,
    quality: f64,
    /// The risky settings then, and the highest values with which the run has been healthy.
    values: [f64; 4],
    tolerated: [f64; 4],
}

impl Checkpoint {
    /// Whether a change from `trainer`'s settings to `wanted` needs a checkpoint later than `last`.
    pub fn is_due(last: Option<&Self>, trainer: &Trainer, wanted: &Settings) -> bool {
        let is_healthy = |last: &Self| {
            let evaluation = Evaluation::of(trainer, &trainer.data().train, SCORED_POINTS);
            let least = (last.quality - SLIGHT).max(super::guess_quality(&evaluation) + CLEAR);
            !trainer.progress().diverged
                && trainer.progress().step >= last.step() + PROVING_STEPS
                && score(trainer).quality >= least
                && !last.would_recover(trainer)
        };
        risks(wanted) != risks(trainer.settings())
            && last.is_none_or(|last| !last.is_exceeded_by(trainer.settings()) || is_healthy(last))
    }

    /// Whether taking the risky values back now would lead here. A score does not show all damage:
    /// one step under a huge penalty changes little, yet slows Adam for thousands of steps.
    fn would_recover(&self, trainer: &Trainer) -> bool {
        let ([learning_rate, ..], [_, l1, l2, dropout]) = (self.tolerated, self.values);
        let (mut back, now) = (trainer.clone(), trainer.settings().clone());
        back.configure(Settings { learning_rate, l1, l2, dropout, ..now }).is_ok()
            && self.recover(trainer, &back).is_some()
    }

    /// `run` holds `trainer` as it is now.
    pub fn new(run: SavedRun, trainer: &Trainer, last: Option<&Self>) -> Self {
        let values = risks(trainer.settings());
        let tolerated =
            std::array::from_fn(|k| values[k].max(last.map_or(0.0, |it| it.tolerated[k])));
        Self { run, quality: score(trainer).quality, values, tolerated }
    }

    /// After a Reset with the risky value still in force, the last healthy moment is the new start.
    pub fn moved_to(&self, run: SavedRun, trainer: &Trainer) -> Self {
        Self {
            run,
            quality: score(trainer).quality,
            values: self.values,
            tolerated: self.tolerated,
        }
    }

    pub fn is_exceeded_by(&self, settings: &Settings) -> bool {
        risks(settings).iter().zip(self.values).any(|(&now, then)| now > then)
    }

    pub fn step(&self) -> u64 {
        self.run.snapshot.state().progress.step
    }

    /// The checkpoint's network with the settings of `next`, if the change from `now` to `next` takes
    /// a risky value back and the network would otherwise stay broken.
    pub fn recover(&self, now: &Trainer, next: &Trainer) -> Option<(Trainer, Recovery)> {
        let (from, to) = (risks(now.settings()), risks(next.settings()));
        let is_taken_back = |&k: &usize| {
            let near = RISKS[k].harmless.max(NEAR * self.tolerated[k]);
            from[k] > self.values[k] && to[k] < from[k] && to[k] <= near
        };
        let setting = RISKS[(0..RISKS.len()).find(is_taken_back)?].name;
        if now.model() == &self.run.snapshot.state().model {
            return None;
        }
        let mut healthy = now.at(&self.run.snapshot);
        healthy.configure(next.settings().clone()).ok()?;
        // Other data may have come in since, with which that network cannot go on.
        if healthy.progress().step < self.step() || !healthy.data().source.is(&next.data().source) {
            return None;
        }

        let (at_present, recovered) = (score(now), score_after_trial(&healthy));
        let has_collapsed =
            at_present.quality < self.quality - SEVERE && recovered.quality > self.quality - CLEAR;
        let is_better = |going_on: Score| {
            let lead = recovered.quality - going_on.quality;
            // A run that has gained nothing since the checkpoint has nothing to lose by going back.
            let has_gained = at_present.quality > self.quality + SLIGHT;
            let learns_faster = lead > CLEAR / 2.0 || recovered.loss < 0.75 * going_on.loss - 0.01;
            lead > CLEAR || !has_gained && learns_faster
        };
        let is_broken = has_collapsed
            || recovered.quality >= at_present.quality && is_better(score_after_trial(next));
        let step = healthy.progress().step;
        is_broken.then_some((healthy, Recovery { setting, step }))
    }
}

/// On the training points.
struct Score {
    loss: f64,
    /// Accuracy or R², and 0 for anything worse.
    quality: f64,
}

fn score(trainer: &Trainer) -> Score {
    let score = Evaluation::of(trainer, &trainer.data().train, SCORED_POINTS).score();
    let quality = score.quality().filter(|_| !trainer.progress().diverged);
    Score { loss: score.loss, quality: quality.map_or(0.0, |it| it.max(0.0)) }
}

fn score_after_trial(trainer: &Trainer) -> Score {
    let mut copy = trainer.clone();
    let affordable = TRIAL_WORK / trainer.model().work_in(trainer.batch_size()).max(1);
    // Small batches need more steps to get as far.
    let wanted = TRIAL_STEPS * (100 / trainer.batch_size().max(1)).clamp(1, 10) as u64;
    copy.step_by(affordable.min(wanted));
    score(&copy)
}
