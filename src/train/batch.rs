//! The training points of one step, and how they are cut into tiles.
//! Dropout and shifts are options, and can be skipped on a first reading.

use super::{Settings, State};
use crate::data::Split;
use crate::nn::{Dropout, Pass, Task};
use crate::random::{Stream, mix, shuffle};

/// The order in which one epoch uses the training points.
#[derive(Clone)]
pub(super) struct EpochOrder(Vec<u32>);

impl EpochOrder {
    pub fn new(points: usize) -> Self {
        Self((0..points as u32).collect())
    }

    pub fn begin(&mut self, epoch: u64, settings: &Settings) {
        // The order within a single batch would change nothing but the rounding.
        if settings.shuffle && settings.batch_size.is_some_and(|size| size < self.0.len()) {
            self.0.iter_mut().zip(0..).for_each(|(point, index)| *point = index);
            shuffle(&mut self.0, Stream::Shuffle.key(settings.training_seed(), epoch));
        }
    }

    #[inline]
    pub fn batch<'a>(
        &'a self,
        settings: &'a Settings,
        train: &'a Split,
        task: Task,
        state: &State,
    ) -> Batch<'a> {
        let left = &self.0[state.progress.position..];
        let points = &left[..left.len().min(settings.batch_size.unwrap_or(usize::MAX))];
        Batch {
            points,
            settings,
            train,
            task,
            step: state.progress.step,
            tile_size: state.model.tile(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// Indexes into the training points.
    pub points: &'a [u32],
    settings: &'a Settings,
    train: &'a Split,
    task: Task,
    step: u64,
    tile_size: usize,
}

impl Batch<'_> {
    #[inline]
    pub fn tiles(&self) -> usize {
        self.points.len().div_ceil(self.tile_size)
    }

    /// How many points come before a tile.
    #[inline]
    pub fn start_of(&self, tile: usize) -> usize {
        self.points.len().min(tile * self.tile_size)
    }

    /// Puts one tile's inputs and targets into `pass`.
    #[inline]
    pub fn load(&self, tile: usize, pass: &mut Pass) {
        let first = self.start_of(tile);
        let points = &self.points[first..self.start_of(tile + 1)];
        match self.settings.data.shift {
            0 => self.train.load(points, self.task, pass),
            _ => self.train.load_shifted(points, self.task, pass, |it| self.shift(first + it)),
        }
    }

    /// The dropout for a tile that starts at `first_sample` of the batch.
    #[inline]
    pub fn dropout(&self, first_sample: usize) -> Option<Dropout> {
        (self.settings.dropout > 0.0).then(|| Dropout {
            share: self.settings.dropout as f32,
            key: Stream::Dropout.key(self.settings.training_seed(), self.step),
            first_sample,
        })
    }

    /// How far one sample's image is moved, down and right.
    pub fn shift(&self, sample: usize) -> [isize; 2] {
        let key = Stream::Shift.key(self.settings.training_seed(), self.step);
        let most = self.settings.data.shift as u64;
        [0, 1].map(|axis| {
            (mix(key, 2 * sample as u64 + axis) % (2 * most + 1)) as isize - most as isize
        })
    }
}
