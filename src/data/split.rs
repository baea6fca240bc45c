//! The training, validation and test points.

use super::Images;
use crate::nn::{Pass, Task};
use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One of something for each split. It can also be read from a list of two: training, then test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Splits<T> {
    /// What the network learns from.
    pub train: T,
    /// For the final score alone.
    pub test: T,
    /// For choosing settings and when to stop.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "T"))]
    pub validation: T,
}

impl Splits<&'static str> {
    pub const NAMES: Self = Self { train: "train", test: "test", validation: "validation" };
}

impl<T> Splits<T> {
    /// In the order of [`Self::into_array`].
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Splits<U> {
        Splits {
            train: change(self.train),
            test: change(self.test),
            validation: change(self.validation),
        }
    }

    pub fn zip<U>(self, other: Splits<U>) -> Splits<(T, U)> {
        Splits {
            train: (self.train, other.train),
            test: (self.test, other.test),
            validation: (self.validation, other.validation),
        }
    }

    pub fn as_ref(&self) -> Splits<&T> {
        Splits { train: &self.train, test: &self.test, validation: &self.validation }
    }

    pub fn as_mut(&mut self) -> Splits<&mut T> {
        Splits { train: &mut self.train, test: &mut self.test, validation: &mut self.validation }
    }

    /// Training, test, validation.
    pub fn into_array(self) -> [T; 3] {
        [self.train, self.test, self.validation]
    }
}

/// The points of one split.
pub struct Split {
    /// Where each point is in the examples, or among the training or the test images.
    pub rows: Vec<u32>,
    /// A class index or a (standardized) number per point.
    pub targets: Vec<f32>,
    pub(super) inputs: SplitInputs,
}

pub(super) enum SplitInputs {
    /// A row of network inputs per point.
    Numbers(Array2<f32>),
    /// Pixels stay bytes until a tile of them is loaded.
    Pixels { images: Arc<Images>, are_test_images: bool },
}

impl Split {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The indexes of at most `most` points, spread evenly.
    pub fn sample(&self, most: usize) -> Vec<u32> {
        let count = self.len().min(most) as u64;
        (0..count).map(|k| (k * self.len() as u64 / count) as u32).collect()
    }

    /// A row of network inputs per point. `None` for images.
    pub fn numbers(&self) -> Option<ArrayView2<'_, f32>> {
        match &self.inputs {
            SplitInputs::Numbers(numbers) => Some(numbers.view()),
            SplitInputs::Pixels { .. } => None,
        }
    }

    /// One image. Empty for other data.
    #[inline]
    pub fn pixels(&self, point: usize) -> &[u8] {
        let SplitInputs::Pixels { images, are_test_images } = &self.inputs else { return &[] };
        let set = if *are_test_images { &images.test } else { &images.train };
        &set.pixels[self.rows[point] as usize * images.size()..][..images.size()]
    }

    /// What the network is given for one point.
    pub fn inputs_of(&self, point: usize) -> Vec<f32> {
        match self.numbers() {
            Some(numbers) => numbers.row(point).to_vec(),
            None => self.pixels(point).iter().map(|&pixel| f32::from(pixel) / 255.0).collect(),
        }
    }

    /// Puts the inputs and targets of a tile of points into `pass`.
    #[inline(always)]
    pub fn load(&self, points: &[u32], task: Task, pass: &mut Pass) {
        match &self.inputs {
            SplitInputs::Numbers(numbers) => pass.gather_inputs(numbers, points),
            SplitInputs::Pixels { .. } => {
                pass.gather_pixels(points.len(), &|sample| self.pixels(points[sample] as usize));
            }
        }
        task.gather_targets(pass, &self.targets, points);
    }

    /// [`Self::load`] with each image moved down and right by `shift(sample)` pixels.
    pub fn load_shifted(
        &self,
        points: &[u32],
        task: Task,
        pass: &mut Pass,
        shift: impl Fn(usize) -> [isize; 2],
    ) {
        let SplitInputs::Pixels { images, .. } = &self.inputs else {
            return self.load(points, task, pass);
        };
        let (size, mut moved) = (images.size(), std::mem::take(&mut pass.pixel_buffer));
        moved.clear();
        moved.resize(points.len() * size, 0);
        for (sample, out) in moved.chunks_exact_mut(size).enumerate() {
            images.shift(self.pixels(points[sample] as usize), shift(sample), out);
        }
        pass.gather_pixels(points.len(), &|sample| &moved[sample * size..]);
        pass.pixel_buffer = moved;
        task.gather_targets(pass, &self.targets, points);
    }
}
