//! Small pictures of a network: what it predicts, and its weights.

use crate::config::ranges::whole;
use crate::data::{Plane, View};
use crate::inspect::{Image, Palette, Picture, PictureSpec, Rgb, Subject, curve, dots};
use crate::nn::TargetType;
use crate::{Result, Trainer};
use serde::Deserialize;

const MOST_DOTS: usize = 400;
/// A weight map has at most this many rows and columns; a larger layer shows evenly spaced ones.
const MAP_SIDE: usize = 128;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Look {
    /// Width and height in pixels.
    pub side: usize,
    pub dark: bool,
    /// Draws the training points too.
    pub points: bool,
}

/// The prediction over the data's extent: a boundary, a landscape or, with one input, a curve.
/// For images, the confusion matrix.
pub fn boundary(trainer: &Trainer, look: Look) -> Result<Image> {
    if trainer.data().images().is_some() {
        return super::image_pictures::confusion(trainer, look);
    }
    let mut sketch = Sketch::new(trainer, look)?;
    let Look { side, dark, .. } = look;
    if !trainer.data().is_curve() {
        let (subject, line_width) = (Subject::Prediction, 1.6);
        let (view, plane, hard) = (sketch.view, None, false);
        let spec = PictureSpec {
            width: side,
            height: side,
            view,
            plane,
            subject,
            hard,
            dark,
            line_width,
            draft: false,
            threshold: None,
        };
        sketch.image = Picture::finished(trainer, spec)?;
    }
    if look.points || trainer.data().is_curve() {
        sketch.points(trainer, None);
    }
    if trainer.data().is_curve() {
        sketch.curve(trainer, Palette::of(trainer.settings(), dark).line, 1.0);
    }
    Ok(sketch.image)
}

/// An image that is drawn on in the data's units.
pub(super) struct Sketch {
    pub image: Image,
    pub plane: Plane,
    pub view: View,
    palette: &'static Palette,
}

impl Sketch {
    pub fn new(trainer: &Trainer, Look { side, dark, .. }: Look) -> Result<Self> {
        whole(8, 1024).check("side", side as f64)?;
        let plane = trainer.data().plane()?.clone();
        let View { x_min, x_max, y_min, y_max } = trainer.data().extent(&plane);
        let (x_gap, y_gap) = (0.04 * (x_max - x_min), 0.04 * (y_max - y_min));
        let view = View {
            x_min: x_min - x_gap,
            x_max: x_max + x_gap,
            y_min: y_min - y_gap,
            y_max: y_max + y_gap,
        };
        let (mut image, palette) = (Image::new(side, side), Palette::of(trainer.settings(), dark));
        image.pixels.fill(palette.background.pixel());
        Ok(Self { image, plane, view, palette })
    }

    /// The training points, in their own colors unless one is given.
    pub fn points(&mut self, trainer: &Trainer, color: Option<Rgb>) {
        let (data, side) = (trainer.data(), self.image.width as f32);
        let radius = (side / 110.0).max(1.0);
        for dot in dots(trainer, &data.train, &self.plane, MOST_DOTS) {
            let color = color.unwrap_or(match data.target() {
                TargetType::Number if trainer.data().is_curve() => self.palette.class(0),
                TargetType::Number => self.palette.signed(dot.target),
                _ => self.palette.class(dot.target as usize),
            });
            let [x, y] = self.view.shares([dot.x, dot.y]).map(|share| side * share);
            for row in self.near(y, y, radius) {
                for column in self.near(x, x, radius) {
                    let distance = (column as f32 + 0.5 - x).hypot(row as f32 + 0.5 - y);
                    self.blend(column, row, color, radius + 0.5 - distance);
                }
            }
        }
    }

    pub fn curve(&mut self, trainer: &Trainer, color: Rgb, opacity: f32) {
        let heights = curve(trainer, &self.plane, self.view, self.image.width + 1);
        for (column, ends) in heights.windows(2).enumerate() {
            let [left, right] = [ends[0], ends[1]].map(|height| self.row_of(height));
            let (top, bottom) = (left.min(right), left.max(right));
            for row in self.near(top, bottom, 1.2) {
                let center = row as f32 + 0.5;
                let distance = (top - center).max(center - bottom).max(0.0);
                self.blend(column, row, color, opacity * (1.7 - distance).min(1.0));
            }
        }
    }

    fn row_of(&self, y: f32) -> f32 {
        self.image.height as f32 * self.view.shares([0.0, y])[1]
    }

    /// The rows or columns within `reach` of a span.
    fn near(&self, from: f32, to: f32, reach: f32) -> std::ops::Range<usize> {
        (from - reach - 1.0) as usize..self.image.width.min((to + reach + 2.0) as usize)
    }

    fn blend(&mut self, column: usize, row: usize, color: Rgb, share: f32) {
        let pixel = &mut self.image.pixels[row * self.image.width + column];
        *pixel = Rgb([pixel[0], pixel[1], pixel[2]]).toward(color, share).pixel();
    }
}

/// The size that 95 % of the weights stay within: a scale that a few huge ones cannot wash out.
pub fn weight_scale(trainer: &Trainer) -> f32 {
    let weights = trainer.model().layers().iter().flat_map(|layer| layer.weights());
    let mut sizes: Vec<f32> = weights.map(|weight| weight.abs()).collect();
    let place = sizes.len() * 95 / 100;
    *sizes.select_nth_unstable_by(place, f32::total_cmp).1
}

/// A pixel for each weight of each layer: a row per input, a column per neuron. ±`scale` gets the full color.
pub fn weight_maps(trainer: &Trainer, scale: f32, dark: bool) -> Vec<Image> {
    let map = |weights: ndarray::ArrayView2<f32>| {
        let (inputs, neurons) = weights.dim();
        let (width, height) = (neurons.min(MAP_SIDE), inputs.min(MAP_SIDE));
        let pixel = |index: usize| {
            let weight =
                weights[[index / width * inputs / height, index % width * neurons / width]];
            Palette::of(trainer.settings(), dark).signed(weight / scale).pixel()
        };
        Image { width, height, pixels: (0..width * height).map(pixel).collect() }
    };
    trainer.model().layers().iter().map(|layer| map(layer.weights())).collect()
}
