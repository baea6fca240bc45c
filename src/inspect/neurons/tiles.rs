//! Many small square pictures in one image, in reading order.

use crate::inspect::{Image, Rgb};

/// Shades on either side of zero.
const STEPS: f32 = 127.0;
/// Adding this rounds a small number and leaves it in the lowest bits: much quicker than `as`.
const ROUNDER: f32 = (1 << 23) as f32;

/// The pixels for the values from −1 to 1.
pub struct Ramp([[u8; 4]; 256]);

impl Ramp {
    pub fn new(negative: Rgb, zero: Rgb, positive: Rgb) -> Self {
        Self(std::array::from_fn(|shade| {
            let value = shade as f32 / STEPS - 1.0;
            zero.toward(if value < 0.0 { negative } else { positive }, 0.9 * value.abs()).pixel()
        }))
    }

    #[inline]
    fn pixel(&self, value: f32) -> [u8; 4] {
        self.0[usize::from((value * STEPS + (STEPS + ROUNDER)).to_bits() as u8)]
    }
}

pub struct TileImage {
    pub image: Image,
    side: usize,
    across: usize,
}

impl TileImage {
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
                pixels.iter_mut().zip(values).for_each(|(to, &v)| *to = ramp.pixel(v));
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
        *pixel = ramp.pixel(if values[at] < 0.0 { -strength } else { strength });
    }
}
