//! Small pictures with a class each.

use super::{DataKind, MAX_CLASSES};
use crate::config::ranges::{MAX_POINTS, whole};
use crate::nn::Shape;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// Of all the pixels together.
pub const MAX_IMAGE_BYTES: usize = 250_000_000;
/// Of one image, over all its channels.
const MAX_PIXELS: usize = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LabeledImages {
    /// Image after image, in channel, row, column order. 255 is the network's 1.
    pub pixels: Vec<u8>,
    /// The class of each image, from 0.
    pub labels: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Images {
    pub shape: Shape,
    pub train: LabeledImages,
    pub test: LabeledImages,
    /// The name of each class.
    pub classes: Vec<String>,
    /// Set for a built-in set, which links and saved files name instead of holding it.
    pub name: Option<String>,
}

/// The first so many training and test images of a built-in set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ImagesNeeded {
    pub name: String,
    pub train: usize,
    pub test: usize,
}

impl Images {
    /// Images whose classes are named by their numbers.
    pub fn new(shape: Shape, train: LabeledImages, test: LabeledImages) -> Self {
        let last = train.labels.iter().chain(&test.labels).fold(1, |most, &label| label.max(most));
        let classes = (0..=last).map(|class| class.to_string()).collect();
        Self { shape, train, test, classes, name: None }
    }

    /// The bytes of one image.
    #[inline]
    pub fn size(&self) -> usize {
        self.shape[0] * self.shape[1] * self.shape[2]
    }

    pub fn bytes(&self) -> usize {
        self.train.pixels.len() + self.test.pixels.len()
    }

    /// What to call them, such as "Digits".
    pub fn title(&self) -> String {
        let mut title = self.name.clone().unwrap_or_else(|| DataKind::Images.label().into());
        title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        title
    }

    /// How many training images and how many test images there are.
    pub fn counts(&self) -> [usize; 2] {
        [self.train.labels.len(), self.test.labels.len()]
    }

    pub fn holds(&self, [train, test]: [usize; 2]) -> bool {
        self.train.labels.len() >= train && self.test.labels.len() >= test
    }

    /// A copy of the first so many, which it must hold.
    pub fn first(&self, [train, test]: [usize; 2]) -> Self {
        let first = |set: &LabeledImages, count: usize| LabeledImages {
            pixels: set.pixels[..count * self.size()].into(),
            labels: set.labels[..count].into(),
        };
        let (train, test) = (first(&self.train, train), first(&self.test, test));
        Self {
            shape: self.shape,
            train,
            test,
            classes: self.classes.clone(),
            name: self.name.clone(),
        }
    }

    /// Writes `image`, moved down and right, over `out`. What it no longer covers is left as it is.
    pub fn shift(&self, image: &[u8], [down, right]: [isize; 2], out: &mut [u8]) {
        let [_, height, width] = self.shape;
        let (from, to) = ((-right).max(0) as usize, right.max(0) as usize);
        let Some(kept) = width.checked_sub(from + to) else { return };
        for (line, pixels) in image.chunks_exact(width).enumerate() {
            if (0..height as isize).contains(&((line % height) as isize + down)) {
                let start = line.wrapping_add_signed(down) * width + to;
                out[start..][..kept].copy_from_slice(&pixels[from..][..kept]);
            }
        }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        check_image_shape("shape", self.shape)?;
        whole(2, MAX_CLASSES).check("classes", self.classes.len() as f64)?;
        whole(0, MAX_IMAGE_BYTES).check("pixels.length", self.bytes() as f64)?;
        for (name, set, least) in [("train", &self.train, 1), ("test", &self.test, 0)] {
            let (count, size) = (set.labels.len(), self.size());
            whole(least, MAX_POINTS).check(&format!("{name}.labels.length"), count as f64)?;
            let (wanted, found) = (count as u64 * size as u64, set.pixels.len());
            if found as u64 != wanted {
                let problem =
                    format!("must be {wanted} bytes ({count} images of {size}), not {found}");
                return Err(Error::invalid(format!("{name}.pixels"), problem));
            }
            let highest = set.labels.iter().copied().max().unwrap_or(0);
            whole(0, self.classes.len() - 1).check(&format!("{name}.labels"), highest.into())?;
        }
        Ok(())
    }
}

pub fn check_image_shape(field: &str, shape @ [channels, height, width]: Shape) -> Result<()> {
    let pixels: f64 = shape.iter().map(|&side| side as f64).product();
    if (1.0..=MAX_PIXELS as f64).contains(&pixels) {
        return Ok(());
    }
    let problem =
        format!("must hold 1 to {MAX_PIXELS} pixels, not {channels} × {height} × {width}");
    Err(Error::invalid(field, problem))
}
