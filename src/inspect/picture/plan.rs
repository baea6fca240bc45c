//! What a picture is to show.

use crate::config::ranges::{real, whole};
use crate::data::{Plane, View};
use crate::inspect::{Field, Palette, Subject};
use crate::scoring::Threshold;
use crate::{Result, Trainer};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PictureSpec {
    pub width: usize,
    pub height: usize,
    pub view: View,
    /// By default, the data's own.
    #[serde(default)]
    pub plane: Option<Plane>,
    #[serde(default)]
    pub subject: Subject,
    /// One flat color for each class, or for each sign.
    #[serde(default)]
    pub hard: bool,
    #[serde(default)]
    pub dark: bool,
    /// Of the boundary, in pixels: 0 to 4.
    #[serde(default)]
    pub line_width: f32,
    /// Leaves out the last pixel or so of precision, which nobody can see in a moving picture.
    #[serde(default)]
    pub draft: bool,
    /// With two classes, the probability that the positive one needs, if not a half.
    #[serde(default)]
    pub threshold: Option<f64>,
}

/// A checked spec with what it needs of the data. With a network, it is enough to paint from.
#[derive(Serialize, Deserialize)]
pub(super) struct PicturePlan {
    pub spec: PictureSpec,
    pub field: Field,
    /// The lead at which the second of two classes wins.
    pub boundary: Option<f32>,
    is_playground: bool,
}

impl PicturePlan {
    pub fn new(trainer: &Trainer, spec: PictureSpec) -> Result<Self> {
        whole(1, 4096).check("width", spec.width as f64)?;
        whole(1, 4096).check("height", spec.height as f64)?;
        real(0.0, 4.0).check("line_width", spec.line_width.into())?;
        spec.view.validate()?;
        let own_plane = trainer.data().plane()?;
        let field = Field::new(trainer, spec.plane.as_ref().unwrap_or(own_plane), spec.subject)?;
        let threshold = spec.threshold.filter(|_| spec.subject == Subject::Prediction);
        let threshold = threshold.map_or(Ok(None), |it| Threshold::new(trainer.data(), it))?;
        let is_playground = trainer.settings().playground.is_some();
        Ok(Self { spec, field, boundary: threshold.map(Threshold::boundary), is_playground })
    }

    pub fn palette(&self) -> &'static Palette {
        let dark = self.spec.dark;
        if self.is_playground { Palette::playground(dark) } else { Palette::new(dark) }
    }

    /// The rows of pixels in one of some bands, cut between the largest cells. A neuron's colors are
    /// scaled to its largest value anywhere, so its picture is all in the first band.
    pub fn band(&self, band: usize, bands: usize) -> Range<usize> {
        let bands = if self.spec.subject == Subject::Prediction { bands.max(1) } else { 1 };
        let (height, cell) = (self.spec.height, super::COARSEST);
        let top = |band: usize| match band < bands {
            true => ((band * height / bands + cell / 2) / cell * cell).min(height),
            false => height,
        };
        top(band)..top(band + 1)
    }
}
