//! One experiment: settings, data, and a network that learns a batch at a time.

use super::batch::EpochOrder;
use super::{Batch, Progress, Settings, Snapshot, State, architecture};
use crate::Result;
use crate::data::{DataKind, DataSource, Dataset, Examples, Images};
use crate::nn::{GradientSum, Model, Optimizer, Pass, Task};
use std::sync::Arc;

#[derive(Clone)]
pub struct Trainer {
    pub(super) settings: Arc<Settings>,
    pub(super) data: Arc<Dataset>,
    pub(super) task: Task,
    pub(super) state: State,
    // The rest is working memory, which follows from the above.
    pub(super) order: EpochOrder,
    pub(super) pass: Pass,
    pub(super) gradient_sum: GradientSum,
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) threads: super::parallel::Threads,
}

impl Trainer {
    pub fn new(settings: Settings) -> Result<Self> {
        Self::with_source(settings, &DataSource::Generated)
    }

    /// Trains on a table. Of `settings.data`, only the two shares matter.
    pub fn with_table(settings: Settings, table: Arc<Examples>) -> Result<Self> {
        Self::with_source(settings, &DataSource::Table(table))
    }

    /// Trains on images. Of `settings.data`, only `points`, `validation_share` and `shift` matter.
    pub fn with_images(settings: Settings, images: impl Into<Arc<Images>>) -> Result<Self> {
        Self::with_source(settings, &DataSource::Images(images.into()))
    }

    pub fn with_source(mut settings: Settings, source: &DataSource) -> Result<Self> {
        adapt(&mut settings, source);
        let data = dataset(&settings, source)?;
        Self::start(Arc::new(settings), data)
    }

    /// A new run with other settings, sharing this one's data if that is the same.
    pub fn restarted(&self, settings: Settings) -> Result<Self> {
        let data = self.data_for(&settings, &self.data.source)?;
        Self::start(Arc::new(settings), data)
    }

    /// Back to step 0: the same as a new trainer with these settings.
    pub fn reset(&mut self) {
        *self = Self::start(self.settings.clone(), self.data.clone())
            .expect("these settings are in use");
    }

    /// Step 0 on data that is ready. The settings must be valid.
    pub(crate) fn start(settings: Arc<Settings>, data: Arc<Dataset>) -> Result<Self> {
        let task = settings.task(data.target())?;
        let model = architecture::starting_model(&settings, &data, task)?;
        let optimizer = Optimizer::new(model.parameter_list());
        let state = State { model, optimizer, progress: Progress::default() };
        Ok(Self::from_parts(settings, data, task, state))
    }

    pub(super) fn from_parts(
        settings: Arc<Settings>,
        data: Arc<Dataset>,
        task: Task,
        mut state: State,
    ) -> Self {
        state.model.class_weights = data.class_weights(settings.class_weights);
        let (mut order, pass) = (EpochOrder::new(data.train.len()), Pass::new(&state.model));
        order.begin(state.progress.epoch, &settings);
        Self {
            settings,
            data,
            task,
            state,
            order,
            pass,
            gradient_sum: GradientSum::default(),
            #[cfg(not(target_arch = "wasm32"))]
            threads: Default::default(),
        }
    }

    /// Validates `settings` and gives their data: this trainer's own, if nothing about it differs.
    pub(super) fn data_for(
        &self,
        settings: &Settings,
        source: &DataSource,
    ) -> Result<Arc<Dataset>> {
        let ours = &self.settings;
        if source.is(&self.data.source)
            && (ours.seed, &ours.data, &ours.features)
                == (settings.seed, &settings.data, &settings.features)
        {
            return settings.validate().map(|()| self.data.clone());
        }
        dataset(settings, source)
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

    /// What the next step will learn from.
    #[inline]
    pub fn batch(&self) -> Batch<'_> {
        self.order.batch(&self.settings, &self.data.train, self.task, &self.state)
    }

    pub fn batch_size(&self) -> usize {
        self.settings.batch_size.unwrap_or(usize::MAX).min(self.data.train.len())
    }

    pub fn steps_left_in_epoch(&self) -> usize {
        (self.data.train.len() - self.state.progress.position).div_ceil(self.batch_size().max(1))
    }

    /// `false` once the run has diverged, or while there are no training points.
    #[inline]
    pub fn can_step(&self) -> bool {
        !self.state.progress.diverged && !self.data.train.is_empty()
    }

    pub fn snapshot(&self) -> Snapshot {
        let (settings, source) = (self.settings.clone(), self.data.source.clone());
        Snapshot { settings, source, state: self.state.clone() }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        *self = self.at(snapshot);
    }

    /// A trainer at `snapshot`, sharing this one's data if that is the same.
    pub(crate) fn at(&self, snapshot: &Snapshot) -> Self {
        let valid = "a snapshot comes from a working trainer";
        let data = self.data_for(&snapshot.settings, &snapshot.source).expect(valid);
        let task = snapshot.settings.task(data.target()).expect(valid);
        Self::from_parts(snapshot.settings.clone(), data, task, snapshot.state.clone())
    }

    /// Goes on from a copy of its state whose numbers were read from outside, if they are possible.
    pub(crate) fn take_state(&mut self, state: State) -> Result<()> {
        state.validate(self.data.train.len()).map(|()| self.rewrite_state(|ours| *ours = state))
    }

    /// Lets `change` rewrite the state's numbers, though not its shapes. A step under way starts over.
    pub fn rewrite_state<T>(&mut self, change: impl FnOnce(&mut State) -> T) -> T {
        let before = self.state.progress.epoch;
        let result = change(&mut self.state);
        self.gradient_sum.clear();
        if self.state.progress.position >= self.data.train.len() {
            self.state.progress.position = 0;
        }
        if self.state.progress.epoch != before {
            self.order.begin(self.state.progress.epoch, &self.settings);
        }
        result
    }
}

/// Makes `settings` ask for a table or images, if `source` is one of those.
pub(super) fn adapt(settings: &mut Settings, source: &DataSource) {
    let data = &mut settings.data;
    data.kind = match source {
        DataSource::Generated => return,
        DataSource::Table(_) => DataKind::Table,
        DataSource::Images(_) => DataKind::Images,
    };
    (data.classes, data.playground_seed) = (None, None);
    data.drawn.points.clear();
}

fn dataset(settings: &Settings, source: &DataSource) -> Result<Arc<Dataset>> {
    settings.validate()?;
    Dataset::new(&settings.data, &settings.features, settings.seed, source).map(Arc::new)
}
