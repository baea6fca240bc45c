//! How the images of a set are framed. A network can only read a new image that is framed alike.

use super::MAX_SIDE;
use super::raster::{Raster, bounds, median};
use crate::config::ranges::whole;
use crate::{Error, Result};
use ndarray::{ArrayView2, Axis, s};
use serde::{Deserialize, Serialize};

/// A pixel this dark counts as background.
pub(super) const BLANK: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Framing {
    /// Channels, rows and columns.
    pub shape: [usize; 3],
    /// Present if each image is one light object on black. Otherwise a picture fills the frame.
    pub object: Option<Object>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Object {
    /// The longer side of the box around it, in pixels.
    pub size: usize,
    /// A filled shape such as a shirt, and not a few lines.
    pub solid: bool,
}

impl Framing {
    /// MNIST fits each digit into 20 × 20 pixels, and puts its center of mass in the middle of 28 × 28.
    pub const DIGITS: Self =
        Self { shape: [1, 28, 28], object: Some(Object { size: 20, solid: false }) };

    /// Measures some images of a set.
    pub fn of(shape: [usize; 3], pixels: &[u8]) -> Result<Self> {
        check_shape(shape)?;
        let [channels, rows, columns] = shape;
        let (mut corners, mut sizes, mut filled) = (Vec::new(), Vec::new(), Vec::new());
        for image in pixels.chunks_exact(rows * columns) {
            let at = |(row, column)| f32::from(image[row * columns + column]) / 255.0;
            let image = Raster::from_shape_fn((rows, columns), at);
            corners
                .extend([(0, 0), (0, columns - 1), (rows - 1, 0), (rows - 1, columns - 1)].map(at));
            if let Some([down, across]) = bounds(image.view(), BLANK) {
                let ink = image.iter().filter(|&&value| value > BLANK).count();
                sizes.push(down.len().max(across.len()) as f32);
                filled.push(ink as f32 / (down.len() * across.len()) as f32);
            }
        }
        let is_object = channels == 1 && !sizes.is_empty() && median(corners) <= BLANK;
        let size = (median(sizes) as usize).min(rows).min(columns);
        Ok(Self { shape, object: is_object.then(|| Object { size, solid: median(filled) > 0.65 }) })
    }

    pub(super) fn validate(&self) -> Result<()> {
        check_shape(self.shape)?;
        let [channels, rows, columns] = self.shape;
        match self.object {
            Some(_) if channels > 1 => Err(Error::invalid("object", "needs gray images")),
            Some(object) => whole(1, rows.min(columns)).check("object.size", object.size as f64),
            None => Ok(()),
        }
    }

    /// Puts `object` in the frame, with its center of mass as near the middle as there is room for.
    pub(super) fn centered(&self, object: ArrayView2<f32>) -> Raster {
        let [_, rows, columns] = self.shape;
        let mut frame = Raster::zeros((rows, columns));
        let Some([down, across]) = bounds(object, 0.0) else { return frame };
        let object = object.slice(s![down, across]);
        let start = |axis: usize, room: usize| {
            let lines = object.axis_iter(Axis(axis)).enumerate();
            let moment: f32 = lines.map(|(index, line)| index as f32 * line.sum()).sum();
            let start = (room / 2) as f32 - moment / object.sum();
            (start.round() as usize).min(room - object.len_of(Axis(axis)))
        };
        let (top, left) = (start(0, rows), start(1, columns));
        frame.slice_mut(s![top..top + object.nrows(), left..left + object.ncols()]).assign(&object);
        frame
    }
}

impl Object {
    /// The width of a line in pixels. It is about 2.5 in MNIST.
    pub(super) fn line_width(self) -> f32 {
        (self.size as f32 / 8.0).max(1.0)
    }
}

pub(super) fn check_shape([channels, rows, columns]: [usize; 3]) -> Result<()> {
    if ![1, 3].contains(&channels) {
        let problem = format!("An image must have 1 channel (gray) or 3 (color), not {channels}.");
        return Err(Error::Format(problem));
    }
    if ![rows, columns].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(Error::Format(format!(
            "The images are {columns} × {rows} pixels, and each side must be from 1 to {MAX_SIDE}."
        )));
    }
    Ok(())
}
