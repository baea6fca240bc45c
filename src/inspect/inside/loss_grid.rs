//! A grid of losses, painted as a contour map.

use crate::inspect::{Image, Palette};

/// Contour lines cut the range of the loss's logarithm into this many bands.
const BANDS: f32 = 14.0;
/// Smaller losses look alike.
const FLOOR: f32 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub struct LossGrid {
    pub side: usize,
    /// `side` × `side` of them, top row first. The outermost lie on the picture's edges.
    pub losses: Vec<f32>,
}

impl LossGrid {
    /// How far the lowest band goes from the background to the palette's positive color.
    pub const DEEPEST: f32 = 0.7;

    /// The lowest loss and the highest.
    pub fn range(&self) -> [f32; 2] {
        self.losses.iter().fold([f32::MAX, 0.0], |[low, high], &at| [low.min(at), high.max(at)])
    }

    /// The lower the loss, the deeper the color.
    pub fn paint(&self, width: usize, height: usize, palette: &Palette) -> Image {
        let [low, high] = self.range().map(|loss| loss.max(FLOOR).ln());
        let band = |loss: &f32| BANDS * (high - loss.max(FLOOR).ln()) / (high - low).max(1e-3);
        let depths: Vec<f32> = self.losses.iter().map(band).collect();
        // One pixel more each way, for the slopes at the last.
        let wide = stretch_and_turn(&depths, self.side, width + 1);
        let depths = stretch_and_turn(&wide, self.side, height + 1);

        let mut image = Image::new(width, height);
        for (row, pixels) in image.pixels.chunks_exact_mut(width).enumerate() {
            let (here, below) = depths[row * (width + 1)..].split_at(width + 1);
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let depth = here[column];
                let (across, down) = (here[column + 1] - depth, below[column] - depth);
                let slope = (across * across + down * down).sqrt().max(1e-6);
                // The nearest contour, and how many pixels past it this one lies.
                let contour = (depth + 0.5).floor().clamp(1.0, BANDS - 1.0);
                let past = (depth - contour) / slope;
                let band = contour - 1.0 + (past + 0.5).clamp(0.0, 1.0);
                let fill = palette.signed(Self::DEEPEST * band / (BANDS - 1.0));
                *pixel = fill.toward(palette.line, 0.2 * (1.0 - past.abs())).pixel();
            }
        }
        image
    }
}

/// Stretches rows of `from` values to `to` values along a Catmull–Rom spline, and turns them into columns.
fn stretch_and_turn(values: &[f32], from: usize, to: usize) -> Vec<f32> {
    let mut turned = Vec::with_capacity(values.len() / from * to);
    for index in 0..to {
        let at = (index * (from - 1)) as f32 / (to - 1) as f32;
        let cell = (at as usize).min(from - 2);
        let t = at - cell as f32;
        turned.extend(values.chunks_exact(from).map(|row| {
            let (b, c) = (row[cell], row[cell + 1]);
            let a = if cell > 0 { row[cell - 1] } else { 2.0 * b - c };
            let d = if cell + 2 < from { row[cell + 2] } else { 2.0 * c - b };
            let cubic = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            b + 0.5 * t * (c - a + t * cubic)
        }));
    }
    turned
}
