//! Pictures of each layer's weights, and of what each layer makes of one image.

use super::forward_images;
use crate::inspect::{Image, Palette, finite};
use crate::nn::{Geometry, LayerKind, Pass, Purpose};
use crate::{Result, Trainer};

/// A layer with more filters or neurons shows only the first so many.
const MOST_MAPS: usize = 64;

/// Each picture holds one tile for each filter or neuron, from top to bottom.
#[derive(Clone, Debug)]
pub struct LayerPictures {
    pub geometry: Geometry,
    /// Only for filters, and for neurons that take the pixels themselves.
    pub weights: Option<Image>,
    pub maps: Image,
}

/// The weights shown are those for input channel `source`, or for a layer's last channel.
pub fn layer_pictures(
    trainer: &Trainer,
    pixels: &[u8],
    shift: isize,
    source: usize,
    palette: &Palette,
) -> Result<Vec<LayerPictures>> {
    let mut pass = Pass::new(trainer.model());
    forward_images(trainer, &[pixels], shift, Purpose::Predict, &mut pass)?;
    let mut pictures = Vec::new();
    for (layer, signals) in trainer.model().layers().iter().zip(&pass.layers) {
        let geometry = layer.geometry;
        let tiles = geometry.output[0].min(MOST_MAPS);
        let tile = match layer.kind {
            LayerKind::Conv => Some([geometry.kernel; 2]),
            LayerKind::Dense if pictures.is_empty() => Some([geometry.input[1], geometry.input[2]]),
            _ => None,
        };
        let weights = tile.map(|[height, width]| {
            let area = height * width;
            let first = source.min(geometry.input[0] - 1) * area;
            paint(width, tiles * height, palette, &|at| layer.row(first + at % area)[at / area])
        });
        let [_, height, width] = geometry.output;
        let maps = paint(width, tiles * height, palette, &|at| signals.values.row(at)[0]);
        pictures.push(LayerPictures { geometry, weights, maps });
    }
    Ok(pictures)
}

/// The number farthest from 0 gets the full color.
fn paint(width: usize, height: usize, palette: &Palette, number: &dyn Fn(usize) -> f32) -> Image {
    let mut image = Image::new(width, height);
    let scale = (0..width * height).fold(1e-12, |most: f32, at| most.max(finite(number(at)).abs()));
    for (at, pixel) in image.pixels.iter_mut().enumerate() {
        *pixel = palette.signed(finite(number(at)) / scale).pixel();
    }
    image
}
