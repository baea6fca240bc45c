//! Ties a trainer to its curves, its timeline and Undo.

mod edit;

pub use edit::Intent;

use super::early_stop::EarlyStop;
use super::gesture::Gesture;
use super::recovery::{Checkpoint, Recovery};
use super::rest::Rest;
use super::scores::Scoring;
use super::spikes::SpikeWatch;
use super::timeline::Timeline;
use super::undo::{Entry, SavedRun, Stack};
use super::{Baseline, History, Scores};
use crate::Trainer;
use crate::train::Snapshot;
use serde::Serialize;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

/// Multiplications between looks at the clock: about a tenth of a millisecond.
const WORK_PER_LOOK: u64 = 300_000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Status {
    /// Counts everything but training that changes the run.
    pub revision: u32,
    /// Differs for each run that starts afresh or is opened.
    pub run: u32,
    pub step: u64,
    pub epoch: u64,
    pub steps_left_in_epoch: usize,
    pub can_step: bool,
    pub diverged: bool,
    pub resting: bool,
    /// The run has ended on the moment with the lowest validation loss.
    pub at_best: bool,
    /// The steps that can be returned to, ending with the latest.
    pub timeline: Vec<u64>,
    pub undo: Option<String>,
    pub redo: Option<String>,
    /// The last change took back one that broke the network, and the run went back with it.
    pub recovery: Option<Recovery>,
}

pub struct Lab {
    trainer: Trainer,
    history: History,
    timeline: Timeline,
    undo: Stack,
    redo: Stack,
    rest: Rest,
    early_stop: EarlyStop,
    spikes: SpikeWatch,
    checkpoint: Option<Arc<Checkpoint>>,
    recovery: Option<Recovery>,
    scoring: Option<Scoring>,
    baseline: OnceCell<Option<Baseline>>,
    gesture: Option<Gesture>,
    /// The trainer is at an earlier snapshot, and the later ones are still there.
    rewound: bool,
    revision: u32,
    run: u32,
}

impl Lab {
    pub fn new(trainer: Trainer) -> Self {
        let mut lab = Self {
            trainer,
            history: History::default(),
            timeline: Timeline::default(),
            undo: Stack::default(),
            redo: Stack::default(),
            rest: Rest::default(),
            early_stop: EarlyStop::default(),
            spikes: SpikeWatch::default(),
            checkpoint: None,
            recovery: None,
            scoring: None,
            baseline: OnceCell::new(),
            gesture: None,
            rewound: false,
            revision: 0,
            run: 0,
        };
        lab.begin_run(None);
        lab
    }

    pub fn trainer(&self) -> &Trainer {
        &self.trainer
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The snapshots of the timeline, oldest first.
    pub fn snapshots(&self) -> Vec<&Snapshot> {
        self.timeline.snapshots.iter().map(Arc::as_ref).collect()
    }

    /// Differs whenever anything about the network or its data does.
    pub fn version(&self) -> (u32, u64) {
        (self.revision, self.trainer.progress().step)
    }

    pub fn status(&self) -> Status {
        let (progress, mut timeline) = (self.trainer.progress(), self.timeline.steps());
        if timeline.last() < Some(&progress.step) {
            timeline.push(progress.step);
        }
        Status {
            revision: self.revision,
            run: self.run,
            step: progress.step,
            epoch: progress.epoch,
            steps_left_in_epoch: self.trainer.steps_left_in_epoch(),
            can_step: self.trainer.can_step(),
            diverged: progress.diverged,
            resting: self.rest.is_resting,
            at_best: self.early_stop.step == Some(progress.step),
            timeline,
            undo: self.undo.label(),
            redo: self.redo.label(),
            recovery: self.recovery,
        }
    }

    /// What simple methods score on this data. It is worked out when first asked for.
    pub fn baseline(&self) -> Option<Baseline> {
        *self.baseline.get_or_init(|| Baseline::of(&self.trainer))
    }

    /// Call again until `finished` for the scores of every point.
    pub fn scores(&mut self) -> &Scores {
        if let Some(scoring) = &mut self.scoring {
            scoring.go_on(&self.trainer);
        }
        self.scoring.get_or_insert_with(|| Scoring::begin(&self.trainer)).latest()
    }

    /// Trains for `steps` steps and says how many it made. It stops sooner at `stop_epoch` or, without
    /// one, when the run comes to rest; and when `out_of_time` says so, even in the middle of a step.
    pub fn advance(
        &mut self,
        steps: u64,
        stop_epoch: Option<u64>,
        mut out_of_time: impl FnMut() -> bool,
    ) -> u64 {
        let tile_work = self
            .trainer
            .model()
            .work_in(self.trainer.batch_size().clamp(8, self.trainer.model().tile()));
        let (tiles_per_look, mut tiles) = (WORK_PER_LOOK / tile_work + 1, 0);
        let mut made = 0;
        while made < steps && !self.end_on_best(stop_epoch) && self.may_step(stop_epoch) {
            if self.step_by_means_of(Trainer::work) {
                made += 1;
            }
            tiles += 1;
            if tiles >= tiles_per_look {
                tiles = 0;
                if out_of_time() {
                    break;
                }
            }
        }
        made
    }

    pub fn may_step(&self, stop_epoch: Option<u64>) -> bool {
        let now = self.trainer.progress();
        let is_over = self.early_stop.step.map_or(self.rest.is_resting, |end| end == now.step);
        self.trainer.can_step() && stop_epoch.map_or(!is_over, |stop| now.epoch < stop)
    }

    /// Says whether the run is over by early stopping, and goes back to its best moment if so.
    #[inline]
    pub fn end_on_best(&mut self, stop_epoch: Option<u64>) -> bool {
        let Some(best) = self.early_stop.step.filter(|_| stop_epoch.is_none()) else {
            return false;
        };
        if best != self.trainer.progress().step {
            self.rewind(u64::MAX);
            self.timeline.insert_best();
            self.rewound = true;
            self.rewind(best);
        }
        true
    }

    fn review_early_stop(&mut self) {
        self.early_stop.review(self.run, &self.trainer, &self.history, &mut self.timeline);
    }

    /// Lets `work` make a step or part of one, and keeps the records. Says whether a step was made.
    #[inline]
    pub fn step_by_means_of<T>(&mut self, work: impl FnOnce(&mut Trainer) -> T) -> bool {
        if self.rewound {
            self.remember(&format!("Train on from step {}", self.trainer.progress().step));
        }
        let before = self.trainer.progress();
        work(&mut self.trainer);
        let after = self.trainer.progress();
        if after.diverged != before.diverged {
            // A drag that is under way goes on, and may yet take the cause back.
            let gesture = self.gesture.take();
            self.changed();
            self.gesture = gesture;
            self.history.record(&self.trainer);
        }
        if after.step == before.step {
            return false;
        }
        self.scoring = None;
        self.timeline.observe(&self.trainer);
        if let Some(sample) = self.history.observe(&self.trainer) {
            self.rest.observe(sample);
        }
        self.spikes.observe(&self.trainer, &mut self.history);
        if self.history.samples.last().is_some_and(|sample| sample.step == after.step) {
            self.review_early_stop();
        }
        true
    }

    /// Ends a rest, and lets a run that has ended on its best moment train past it.
    pub fn wake(&mut self) {
        if self.early_stop.step.take().is_some() {
            self.early_stop.passed_run = Some(self.run);
        }
        self.rest = Rest::default();
    }

    /// Puts another run in this one's place. Undo brings this one back.
    pub fn replace(&mut self, trainer: Trainer, history: Option<History>, label: &str) {
        self.remember(label);
        (self.trainer, self.checkpoint) = (trainer, None);
        self.begin_run(history);
    }

    /// For the first experiment of a visit: there is nothing to go back to.
    pub(crate) fn forget_undo(&mut self) {
        self.undo = Stack::default();
    }

    /// Shows the last kept moment at or before `step`. Later ones stay until the run goes on from here.
    pub fn rewind(&mut self, step: u64) {
        if !self.rewound {
            self.timeline.keep(&self.trainer);
        }
        let index = self.timeline.steps().iter().rposition(|&kept| kept <= step).unwrap_or(0);
        self.trainer.restore(&self.timeline.snapshots[index]);
        self.rewound = index + 1 < self.timeline.snapshots.len();
        self.changed();
    }

    pub fn undo(&mut self) {
        if let Some(Entry { label, run, checkpoint }) = self.undo.pop() {
            self.redo.push(self.entry(&label));
            self.checkpoint = checkpoint;
            self.return_to(run);
        }
    }

    pub fn redo(&mut self) {
        if let Some(Entry { label, run, checkpoint }) = self.redo.pop() {
            self.undo.push(self.entry(&label));
            self.checkpoint = checkpoint;
            self.return_to(run);
        }
    }

    /// Whether Undo, or else Redo, leads to an earlier moment of a timeline. Training on from there
    /// would drop the later ones, so the page pauses first.
    pub fn leads_to_rewound(&self, is_undo: bool) -> bool {
        let stack = if is_undo { &self.undo } else { &self.redo };
        stack.last().is_some_and(|entry| entry.run.rewound)
    }

    /// A run at its furthest, if it is on show or Undo or Redo would bring it back. A stored copy has
    /// no timeline, so it must not be of an earlier moment that is only being looked at.
    pub fn find_run(&self, id: u32) -> Option<(Cow<'_, Trainer>, &History)> {
        let (end, history) = if id == self.run {
            (
                self.timeline.end(self.trainer.progress().step).filter(|_| self.rewound),
                &self.history,
            )
        } else {
            let run = self.undo.find(id).or_else(|| self.redo.find(id))?;
            let end = run.timeline.end(run.snapshot.state().progress.step).filter(|_| run.rewound);
            (end.or(Some(&run.snapshot)), &run.history)
        };
        let trainer = end.map(|end| self.trainer.at(end));
        Some((trainer.map_or(Cow::Borrowed(&self.trainer), Cow::Owned), history))
    }

    /// The run that Undo would bring back and the name of the change, if that was a change to the
    /// network or its training.
    pub fn before_last_change(&self) -> Option<(Trainer, String)> {
        let Entry { label, run, .. } = self.undo.last()?;
        let (then, now) = (run.snapshot.settings(), self.trainer.settings());
        let has_same_data = (then.seed, &then.data) == (now.seed, &now.data)
            && run.snapshot.source.is(&self.trainer.data().source);
        let is_change = !(run.rewound || self.rewound) && (run.id == self.run || then != now);
        (has_same_data && is_change).then(|| (self.trainer.at(&run.snapshot), label.clone()))
    }

    fn saved(&self) -> SavedRun {
        SavedRun {
            id: self.run,
            snapshot: Arc::new(self.trainer.snapshot()),
            history: self.history.clone(),
            timeline: self.timeline.clone(),
            rewound: self.rewound,
        }
    }

    fn entry(&self, label: &str) -> Entry {
        Entry { label: label.into(), run: self.saved(), checkpoint: self.checkpoint.clone() }
    }

    /// Keeps the run for Undo, and lets go of whatever came after the moment on show.
    fn remember(&mut self, label: &str) {
        self.undo.push(self.entry(label));
        self.redo = Stack::default();
        if std::mem::take(&mut self.rewound) {
            self.history.forget_after(self.trainer.progress().step);
            self.timeline.keep(&self.trainer);
            self.checkpoint = self.valid_checkpoint();
            self.revision += 1;
            self.review_early_stop();
        }
    }

    fn return_to(&mut self, run: SavedRun) {
        self.trainer.restore(&run.snapshot);
        (self.history, self.timeline) = (run.history, run.timeline);
        (self.run, self.rewound) = (run.id, run.rewound);
        self.changed();
    }

    fn begin_run(&mut self, history: Option<History>) {
        self.changed();
        (self.history, self.run) = (history.unwrap_or_default(), self.revision);
        self.timeline = Timeline::default();
        self.history.forget_after(self.trainer.progress().step);
        self.record_moment();
    }

    /// Puts a changed network on the curves and the timeline. The page is about to ask for the same scores.
    fn record_moment(&mut self) {
        let metrics = self.scores().metrics;
        self.history.add(metrics);
        self.timeline.keep(&self.trainer);
        self.review_early_stop();
    }

    fn changed(&mut self) {
        self.revision += 1;
        (self.scoring, self.gesture, self.recovery) = (None, None, None);
        (self.spikes, self.baseline, self.rest) = Default::default();
        self.review_early_stop();
    }
}
