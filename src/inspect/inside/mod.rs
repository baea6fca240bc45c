//! What goes on between the inputs and the answer.

mod creases;
mod image_untangling;
mod landscape;
mod loss_grid;
mod projection;
mod statistics;
mod trajectory;
mod untangling;

pub use creases::{Creases, creases};
pub use image_untangling::untangling_images;
pub use landscape::Landscape;
pub use loss_grid::LossGrid;
pub use statistics::{LayerStatistics, Statistics, statistics};
pub use trajectory::Trajectory;
pub use untangling::{Untangling, untangling};

use crate::Trainer;
use std::ops::{AddAssign, Mul};

/// How many points `work` multiplications carry through the network, within `least..=most`.
fn affordable(trainer: &Trainer, work: usize, least: usize, most: usize) -> usize {
    (work / trainer.model().work()).clamp(least, most)
}

fn add_scaled<T: Copy + AddAssign + Mul<Output = T>>(total: &mut [T], values: &[T], factor: T) {
    total.iter_mut().zip(values).for_each(|(total, &value)| *total += factor * value);
}
