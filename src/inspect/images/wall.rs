//! Many images with the network's answers: a page of the test set, its worst mistakes, or the images
//! in one cell of the confusion matrix.

use super::{forward_images, images_of};
use crate::data::Split;
use crate::inspect::belief;
use crate::nn::{Pass, Purpose};
use crate::{Result, Trainer};
use serde::{Deserialize, Serialize};
use std::ops::Range;

const MOST_IMAGES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Selection {
    /// Test images in their order. After the last page comes the first again.
    Page(usize),
    Mistakes,
    Cell {
        is_test: bool,
        label: usize,
        answer: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WallSpec {
    pub selection: Selection,
    /// The most images to give.
    pub count: usize,
    /// Columns to the right by which each image is moved before the network reads it.
    pub shift: isize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Answer {
    /// The image's place in its split.
    pub index: usize,
    pub label: usize,
    pub answer: usize,
    /// The network's belief in its answer, from 0 to 1.
    pub confidence: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "WallAnswers"))]
pub struct Wall {
    /// In their order for a page, and otherwise the most confident first.
    pub images: Vec<Answer>,
    pub is_test: bool,
    pub shift: isize,
    /// How many images fit the selection, of those that have been searched.
    pub found: usize,
    pub is_complete: bool,
}

/// Builds a wall a little at a time. It keeps a copy of the network, so that training can go on.
pub struct Search {
    trainer: Trainer,
    spec: WallSpec,
    left: Range<usize>,
    wall: Wall,
}

impl Search {
    pub fn new(trainer: &Trainer, spec: WallSpec) -> Result<Self> {
        let wants_test = !matches!(spec.selection, Selection::Cell { is_test: false, .. });
        // Without test images, the training images stand in for them.
        let is_test = !images_of(trainer)?.test.labels.is_empty() && wants_test;
        let all = split(trainer, is_test).len();
        let count = spec.count.clamp(1, MOST_IMAGES);
        let left = match spec.selection {
            Selection::Page(page) => {
                let start = page % all.div_ceil(count).max(1) * count;
                start..all.min(start + count)
            }
            _ => 0..all,
        };
        let wall =
            Wall { images: Vec::new(), is_test, shift: spec.shift, found: 0, is_complete: false };
        Ok(Self { trainer: trainer.clone(), spec, left, wall })
    }

    /// Reads images for about `work` multiplications. A page is always read to its end.
    pub fn go_on(&mut self, work: usize) -> Result<&Wall> {
        let Self { trainer, spec, left, wall } = self;
        let (model, task) = (trainer.model(), trainer.task());
        let images = split(trainer, wall.is_test);
        let is_page = matches!(spec.selection, Selection::Page(_));
        let tiles = if is_page { usize::MAX } else { work / (model.work() * model.tile()) + 1 };
        let mut pass = Pass::new(model);
        for start in left.clone().step_by(model.tile()).take(tiles) {
            left.start = left.end.min(start + model.tile());
            let tile: Vec<_> = (start..left.start).map(|index| images.pixels(index)).collect();
            forward_images(trainer, &tile, spec.shift, Purpose::Predict, &mut pass)?;
            for (sample, answer) in task.winners(&pass).enumerate() {
                let (index, confidence) = (start + sample, belief(task, &pass, sample, answer));
                wall.add(
                    Answer { index, label: images.targets[index] as usize, answer, confidence },
                    spec,
                );
            }
        }
        wall.is_complete = left.start == left.end;
        Ok(wall)
    }

    pub fn is_complete(&self) -> bool {
        self.wall.is_complete
    }

    pub fn spec(&self) -> WallSpec {
        self.spec
    }
}

fn split(trainer: &Trainer, is_test: bool) -> &Split {
    if is_test { &trainer.data().test } else { &trainer.data().train }
}

impl Wall {
    /// Its images, unmoved, one after another.
    pub fn pixels(&self, trainer: &Trainer) -> Vec<u8> {
        let mut pixels = Vec::new();
        for image in &self.images {
            pixels.extend_from_slice(split(trainer, self.is_test).pixels(image.index));
        }
        pixels
    }

    fn add(&mut self, image: Answer, spec: &WallSpec) {
        let place = match spec.selection {
            Selection::Page(_) => self.images.len(),
            Selection::Mistakes if image.answer == image.label => return,
            Selection::Cell { label, answer, .. }
                if (label, answer) != (image.label, image.answer) =>
            {
                return;
            }
            _ => self.images.partition_point(|other| other.confidence >= image.confidence),
        };
        self.found += 1;
        self.images.insert(place, image);
        self.images.truncate(spec.count.min(MOST_IMAGES));
    }
}
