//! One experiment: settings, data, and a network that learns a batch at a time.
//!
//! A step is [`Trainer::gradient`] over the batch's tiles, a merge, and the optimizer's update.

use super::tally::Tally;
use super::{Optimizer, Piece, Task, blueprint};
use crate::data::{DataKind, Dataset, Examples};
use crate::nn::{Dropout, Gradients, Model, Pass, TILE};
use crate::random::{Stream, shuffle};
use crate::{Error, Result, Settings};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// How far a run has come. Shuffling and dropout are hashes of this, so there is no random state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub step: u64,
    /// Finished passes over the training points.
    pub epoch: u64,
    /// Points of this epoch already used.
    pub position: usize,
    pub diverged: bool,
}

/// Everything that training changes.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub model: Model,
    pub optimizer: Optimizer,
    pub progress: Progress,
}

/// A moment of a run, to come back to. Generated points are left out: the settings give them again.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) settings: Arc<Settings>,
    pub(crate) table: Option<Arc<Examples>>,
    pub(crate) state: State,
}

impl Snapshot {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Roughly the memory it holds, the table apart.
    pub fn bytes(&self) -> usize {
        let matrices: usize =
            self.state.model.layers().iter().map(|layer| 3 * layer.matrix.bytes()).sum();
        matrices + size_of_val(&self.settings.data.drawn.points[..]) + 1024
    }
}

#[derive(Clone)]
pub struct Trainer {
    pub(super) settings: Arc<Settings>,
    pub(super) data: Arc<Dataset>,
    pub(super) task: Task,
    pub(super) state: State,
    // The rest is working memory, which follows from the above.
    order: Vec<u32>,
    pass: Pass,
    pub(super) tally: Tally,
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) threads: super::parallel::Threads,
}

impl Trainer {
    pub fn new(settings: Settings) -> Result<Self> {
        let data = dataset(&settings, None)?;
        Self::start(Arc::new(settings), data)
    }

    /// Trains on a table. Of `settings.data`, only `train_share` matters.
    pub fn with_table(mut settings: Settings, table: Arc<Examples>) -> Result<Self> {
        (settings.data.kind, settings.data.classes, settings.data.playground_seed) =
            (DataKind::Table, None, None);
        settings.data.drawn.points.clear();
        let data = dataset(&settings, Some(table))?;
        Self::start(Arc::new(settings), data)
    }

    /// A new run with other settings, sharing this one's data if that is the same.
    pub fn restarted(&self, settings: Settings) -> Result<Self> {
        let data = self.data_for(&settings, self.table())?;
        Self::start(Arc::new(settings), data)
    }

    /// Back to step 0: the same as a new trainer with these settings.
    pub fn reset(&mut self) {
        *self = Self::start(self.settings.clone(), self.data.clone())
            .expect("these settings are in use");
    }

    fn start(settings: Arc<Settings>, data: Arc<Dataset>) -> Result<Self> {
        let task = Task::new(&settings, data.classes())?;
        let model = blueprint::starting_model(&settings, &data, task)?;
        let state =
            State { optimizer: Optimizer::new(&model), model, progress: Progress::default() };
        Ok(Self::from_parts(settings, data, task, state))
    }

    pub(super) fn from_parts(
        settings: Arc<Settings>,
        data: Arc<Dataset>,
        task: Task,
        state: State,
    ) -> Self {
        let (order, pass) = ((0..data.train.len() as u32).collect(), Pass::new(&state.model));
        let mut trainer = Self {
            settings,
            data,
            task,
            state,
            order,
            pass,
            tally: Tally::default(),
            #[cfg(not(target_arch = "wasm32"))]
            threads: Default::default(),
        };
        trainer.order_epoch();
        trainer
    }

    /// Validates `settings` and gives their data: this trainer's own, if nothing about it differs.
    pub(super) fn data_for(
        &self,
        settings: &Settings,
        table: Option<Arc<Examples>>,
    ) -> Result<Arc<Dataset>> {
        let (ours, same_table) =
            (&self.settings, table.as_ref().is_none_or(|t| Arc::ptr_eq(t, &self.data.examples)));
        if same_table
            && (ours.seed, &ours.data, &ours.features)
                == (settings.seed, &settings.data, &settings.features)
        {
            return settings.validate().map(|()| self.data.clone());
        }
        dataset(settings, table)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn data(&self) -> &Arc<Dataset> {
        &self.data
    }

    /// The user's table, if that is the data.
    pub fn table(&self) -> Option<Arc<Examples>> {
        (self.settings.data.kind == DataKind::Table).then(|| self.data.examples.clone())
    }

    pub fn task(&self) -> Task {
        self.task
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn model(&self) -> &Model {
        &self.state.model
    }

    pub fn progress(&self) -> Progress {
        self.state.progress
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { settings: self.settings.clone(), table: self.table(), state: self.state.clone() }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        *self = self.at(snapshot);
    }

    /// A trainer at `snapshot`, sharing this one's data if that is the same.
    pub(crate) fn at(&self, snapshot: &Snapshot) -> Self {
        let valid = "a snapshot comes from a working trainer";
        let data = self.data_for(&snapshot.settings, snapshot.table.clone()).expect(valid);
        let task = Task::new(&snapshot.settings, data.classes()).expect(valid);
        Self::from_parts(snapshot.settings.clone(), data, task, snapshot.state.clone())
    }

    /// Lets `change` rewrite the state's numbers, though not its shapes. A step under way starts over.
    pub fn rewrite_state<T>(&mut self, change: impl FnOnce(&mut State) -> T) -> T {
        let before = self.state.progress.epoch;
        let result = change(&mut self.state);
        self.tally.clear();
        if self.state.progress.position >= self.order.len() {
            self.state.progress.position = 0;
        }
        if self.state.progress.epoch != before {
            self.order_epoch();
        }
        result
    }

    pub fn batch_size(&self) -> usize {
        self.settings.batch_size.unwrap_or(usize::MAX).min(self.order.len())
    }

    /// The training points that the next step will learn from.
    #[inline]
    pub fn batch(&self) -> &[u32] {
        let left = &self.order[self.state.progress.position..];
        &left[..self.batch_size().min(left.len())]
    }

    /// Steps left before the epoch ends.
    pub fn steps_left_in_epoch(&self) -> usize {
        (self.order.len() - self.state.progress.position).div_ceil(self.batch_size().max(1))
    }

    /// How many tiles the next batch has.
    pub fn tiles(&self) -> usize {
        self.batch().len().div_ceil(TILE)
    }

    /// `false` once the run has diverged, or while there are no training points.
    pub fn can_step(&self) -> bool {
        !self.state.progress.diverged && !self.order.is_empty()
    }

    /// Makes one update.
    pub fn step(&mut self) {
        while !self.work() {}
    }

    /// Makes `steps` updates. Natively, large ones are split between threads where that is faster.
    pub fn step_by(&mut self, steps: u64) {
        #[cfg(not(target_arch = "wasm32"))]
        if self.useful_workers() > 1 {
            return self.step_by_on_fastest_threads(steps);
        }
        for _ in 0..steps {
            if !self.can_step() {
                break;
            }
            self.step();
        }
    }

    /// Does one tile's share of a step, and says whether the step is over.
    /// Until it is, nothing that can be seen from outside changes.
    pub fn work(&mut self) -> bool {
        if !self.can_step() {
            return true;
        }
        let tile = self.tally.next_tile();
        self.add_tile(tile);
        self.update_if_complete()
    }

    /// The gradients of some tiles of the next batch, for [`Self::merge`] on an identical trainer.
    pub fn gradient(&mut self, tiles: Range<usize>) -> Vec<Piece> {
        self.tally.clear();
        (tiles.start..tiles.end.min(self.tiles())).for_each(|tile| self.add_tile(tile));
        self.tally.take_pieces()
    }

    /// The gradients that the next step will hand to the optimizer.
    pub fn batch_gradients(&mut self) -> Gradients {
        if self.order.is_empty() {
            return Gradients::zeros(self.model());
        }
        (self.tally.next_tile()..self.tiles()).for_each(|tile| self.add_tile(tile));
        let total = self.tally.total().clone();
        self.tally.clear();
        total
    }

    /// The dropout of the next step, for a tile that starts at `first_sample` of the batch.
    #[inline]
    pub fn dropout(&self, first_sample: usize) -> Option<Dropout> {
        (self.settings.dropout > 0.0).then(|| Dropout {
            share: self.settings.dropout as f32,
            key: Stream::Dropout.key(self.settings.training_seed(), self.state.progress.step),
            first_sample,
        })
    }

    fn add_tile(&mut self, tile: usize) {
        let (position, dropout) = (self.state.progress.position, self.dropout(tile * TILE));
        let rows = &self.order
            [position + tile * TILE..position + self.batch().len().min((tile + 1) * TILE)];
        let (model, train, pass) = (&self.state.model, &self.data.train, &mut self.pass);
        pass.gather_inputs(&train.inputs, rows);
        self.task.gather_targets(pass, &train.targets, rows);
        self.tally.add_tile(tile, model, pass, dropout);
    }

    pub(super) fn update_if_complete(&mut self) -> bool {
        if self.tally.next_tile() < self.tiles() {
            return false;
        }
        let State { model, optimizer, progress } = &mut self.state;
        let gradients = self.tally.total();
        if optimizer.update(&self.settings.update_rule(), progress.step, model, gradients) {
            progress.step += 1;
            progress.position += gradients.samples();
        } else {
            progress.diverged = true;
        }
        self.tally.clear();
        if progress.position == self.order.len() {
            (progress.epoch, progress.position) = (progress.epoch + 1, 0);
            self.order_epoch();
        }
        true
    }

    fn order_epoch(&mut self) {
        // The order within a single batch would change nothing but the rounding.
        if self.settings.shuffle && self.batch_size() < self.order.len() {
            self.order.iter_mut().zip(0..).for_each(|(row, index)| *row = index);
            shuffle(
                &mut self.order,
                Stream::Shuffle.key(self.settings.training_seed(), self.state.progress.epoch),
            );
        }
    }
}

fn dataset(settings: &Settings, table: Option<Arc<Examples>>) -> Result<Arc<Dataset>> {
    settings.validate()?;
    let data = match (settings.data.kind, table) {
        (DataKind::Table, Some(table)) => {
            Dataset::from_table(table, settings.data.train_share, settings.seed)
        }
        (DataKind::Table, None) => {
            Err(Error::invalid("data.kind", "\"table\" needs a table, and none was given"))
        }
        _ => Dataset::generated(&settings.data, &settings.features, settings.seed),
    };
    data.map(Arc::new)
}
