//! Ways to look at a network. None of them changes it.

mod field;
mod image;
pub mod images;
pub mod inside;
pub mod neurons;
pub mod palette;
mod picture;
mod points;
mod progressive;
pub mod symptom;
pub mod worked_step;

pub use field::{Field, Subject};
pub use image::Image;
pub use palette::{Palette, Rgb};
pub use picture::{Painter, Picture, PictureSpec, picture_request};
pub use points::{Dot, curve, dot, dots, outputs_at, thumbnail};
pub use progressive::ProgressiveViews;

use crate::nn::{LARGEST_VALUE, Pass, Task};

/// A network that has blown up may hold anything.
#[inline]
fn finite(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-LARGEST_VALUE, LARGEST_VALUE) }
}

/// How much the network believes that a sample is of `class`, from 0 to 1.
fn belief(task: Task, pass: &Pass, sample: usize, class: usize) -> f32 {
    let (value, low) = (pass.output().values.row(class % task.outputs)[sample], task.low_target());
    let belief = ((finite(value) - low) / (1.0 - low)).clamp(0.0, 1.0);
    if task.outputs == 1 && class == 0 { 1.0 - belief } else { belief }
}
