//! What goes on between the inputs and the answer.

mod creases;
mod journey;
mod landscape;
mod projection;
mod relief;
mod route;
mod survey;

pub use creases::{Creases, creases};
pub use journey::{Journey, journey};
pub use landscape::Landscape;
pub use relief::Relief;
pub use route::Route;
pub use survey::{LayerSurvey, Survey, survey};

use crate::Trainer;
use std::ops::{AddAssign, Mul};

/// How many points `work` multiplications carry through the network, within `least..=most`.
fn affordable(trainer: &Trainer, work: usize, least: usize, most: usize) -> usize {
    (work / trainer.model().parameters()).clamp(least, most)
}

fn add_scaled<T: Copy + AddAssign + Mul<Output = T>>(total: &mut [T], values: &[T], factor: T) {
    total.iter_mut().zip(values).for_each(|(total, &value)| *total += factor * value);
}
