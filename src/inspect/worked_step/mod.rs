//! One update, number by number: a point's way forward and back, the batch's average, the new weight.
//!
//! Nothing here computes a network a second time. The numbers are read from the training code's own
//! [`Pass`] and optimizer, and only cut down to what a page can show.

#[cfg(feature = "full")]
mod homework;
mod layer;
#[cfg(feature = "full")]
mod notation;
mod nudge;
mod recording;
mod sum;
mod update;

#[cfg(feature = "full")]
pub use homework::{Homework, HomeworkLayer};
pub use layer::WorkedLayer;
pub use nudge::Nudge;
pub(super) use sum::largest;
pub use sum::{Sum, SumTerm};
pub use update::{Hold, NextUpdate, Outcome, WorkedUpdate};

use crate::nn::{Loss, Pass};
use crate::{Error, Result, Trainer};
use recording::Recording;
use serde::Serialize;

/// What the reader has chosen. Whatever is missing or out of range is chosen for them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus<'a> {
    /// A training point, or a typed-in sample.
    pub point: Option<usize>,
    /// The row and the column of one weight in each layer, in turn.
    pub picks: &'a [u32],
    /// The layer whose chosen weight is nudged and updated. By default, the last.
    pub layer: Option<usize>,
    /// How far to nudge that weight each way.
    pub nudge: Option<f32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkedStep {
    /// Updates made so far.
    pub step: u64,
    pub point: usize,
    pub points: usize,
    /// The point's row in the matrices that have a row per sample.
    pub sample: usize,
    pub in_batch: bool,
    pub batch_size: usize,
    pub layers: Vec<WorkedLayer>,
    /// The targets of the output layer's columns on show.
    pub targets: Vec<f32>,
    /// Output minus target, for the same columns.
    pub errors: Vec<f32>,
    pub loss_kind: Loss,
    /// The point's loss. Each term holds an output's target, its value and its part of the loss.
    pub loss: Sum,
    /// What that loss is then multiplied by.
    pub class_weight: f32,
    /// The average over the samples that the matrices show.
    pub mean_loss: f32,
    /// The layer that `nudge` and `update` are about.
    pub followed: usize,
    pub nudge: Option<Nudge>,
    pub update: Option<WorkedUpdate>,
}

impl WorkedStep {
    /// The trainer's next step, as one training point sees it. `outcome` adds the batch's part.
    pub fn of(trainer: &Trainer, focus: Focus, outcome: Option<&Outcome>) -> Result<Self> {
        if !trainer.can_step() {
            return Err(Error::invalid("step", "this run has no next step"));
        }
        if trainer.data().images().is_some() {
            return Err(Error::invalid("data", "the worked step needs points, not images"));
        }
        let (train, batch) = (&trainer.data().train, trainer.batch().points);
        // Not the very first: a spiral starts at (0, 0), where most numbers are 0.
        let usual = batch[batch.len() / 6];
        let point = focus.point.filter(|&point| point < train.len()).map_or(usual, |at| at as u32);
        let place = batch.iter().position(|&row| row == point);

        let mut pass = Pass::new(trainer.model());
        train.load(&[point], trainer.task(), &mut pass);
        let recording = Recording::new(
            trainer.model(),
            pass,
            0,
            place.and_then(|at| trainer.batch().dropout(at)),
        );
        Ok(Self {
            step: trainer.progress().step,
            point: point as usize,
            points: train.len(),
            batch_size: batch.len(),
            ..Self::from_recording(&recording, focus, outcome, place.is_some())
        })
    }

    /// For a recording whose samples are all there are.
    fn from_recording(
        recording: &Recording,
        focus: Focus,
        outcome: Option<&Outcome>,
        in_batch: bool,
    ) -> Self {
        let last = recording.model.layers().len() - 1;
        let layers: Vec<_> = (0..=last)
            .map(|index| {
                WorkedLayer::new(recording, index, focus.picks.get(2 * index..2 * index + 2))
            })
            .collect();
        let followed = focus.layer.unwrap_or(last).min(last);
        let outputs = &layers[last].columns;
        Self {
            step: 0,
            point: recording.sample,
            points: recording.samples(),
            sample: recording.sample,
            in_batch,
            batch_size: recording.samples(),
            targets: outputs.iter().map(|&output| recording.target(output)).collect(),
            errors: outputs.iter().map(|&output| recording.error(output)).collect(),
            loss_kind: recording.model.loss(),
            loss: recording.loss_by_output(),
            class_weight: recording.class_weight(),
            mean_loss: recording.model.total_loss(&recording.pass) as f32
                / recording.samples() as f32,
            followed,
            nudge: focus.nudge.map(|by| Nudge::new(recording, followed, &layers[followed], by)),
            update: outcome.map(|outcome| {
                WorkedUpdate::new(recording, followed, &layers[followed], outcome, in_batch)
            }),
            layers,
        }
    }
}
