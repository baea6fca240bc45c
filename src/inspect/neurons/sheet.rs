//! Many small square pictures in one image, in reading order.

use crate::inspect::{Image, Rgb};

const SHADES: usize = 129;

/// The colors of the values from −1 to 1.
pub struct Ramp([Rgb; SHADES]);

impl Ramp {
    pub fn new(negative: Rgb, zero: Rgb, positive: Rgb) -> Self {
        Self(std::array::from_fn(|shade| {
            let value = shade as f32 / (SHADES / 2) as f32 - 1.0;
            zero.toward(if value < 0.0 { negative } else { positive }, 0.9 * value.abs())
        }))
    }

    #[inline]
    fn color(&self, value: f32) -> Rgb {
        self.0[(((value + 1.0) * (SHADES / 2) as f32 + 0.5) as usize).min(SHADES - 1)]
    }
}

pub struct Sheet {
    pub image: Image,
    side: usize,
    across: usize,
}

impl Sheet {
    pub fn new(tiles: usize, across: usize, side: usize) -> Self {
        let across = across.clamp(1, tiles);
        Self { image: Image::new(across * side, tiles.div_ceil(across) * side), side, across }
    }

    /// Paints `side`² values from −1 to 1 as a heat map, or `side` of them as a curve.
    pub fn paint(&mut self, tile: usize, values: &[f32], ramp: &Ramp) {
        let (side, width) = (self.side, self.image.width);
        let corner = (tile / self.across * width + tile % self.across) * side;
        for (row, pixels) in self.image.pixels[corner..].chunks_mut(width).take(side).enumerate() {
            if values.len() == side {
                curve_row(&mut pixels[..side], row, values, ramp);
            } else {
                let values = &values[row * side..][..side];
                pixels.iter_mut().zip(values).for_each(|(to, &v)| *to = ramp.color(v).pixel());
            }
        }
    }
}

/// One row of pixels of a curve, which is shaded down or up to zero at half height.
fn curve_row(pixels: &mut [[u8; 4]], row: usize, values: &[f32], ramp: &Ramp) {
    let half = values.len() as f32 / 2.0;
    // In pixels above zero.
    let (here, height) = (half - row as f32 - 0.5, |at: usize| 0.85 * half * values[at]);
    for (at, pixel) in pixels.iter_mut().enumerate() {
        let slope = (height((at + 1).min(values.len() - 1)) - height(at.saturating_sub(1))) / 2.0;
        let distance = (here - height(at)).abs() / (1.0 + slope * slope).sqrt();
        let line = (0.5 + half / 24.0 - distance).clamp(0.0, 1.0);
        let is_under = here * height(at) > 0.0 && here.abs() < height(at).abs();
        let strength = line.max(if is_under { 0.3 } else { 0.0 });
        *pixel = ramp.color(if values[at] < 0.0 { -strength } else { strength }).pixel();
    }
}
