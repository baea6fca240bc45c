//! A drawing as an image. The strokes are scaled before they are given a width, so a small drawing
//! and a large one give the same pixels.

use super::raster::{Raster, to_bytes};
use super::{Framing, Object};
use crate::Result;
use crate::config::ranges::{real, whole};

/// The points that the pen passed while it was down: across, then down, in any unit.
pub type Stroke = Vec<[f32; 2]>;

const MAX_POINTS: usize = 20_000;
/// The brightness inside the outline of a solid object.
const FILL: f32 = 0.7;

impl Framing {
    /// The pixels of a drawing, light on black.
    pub fn drawing(&self, strokes: &[Stroke]) -> Result<Vec<u8>> {
        self.validate()?;
        let points = strokes.concat();
        whole(0, MAX_POINTS).check("points", points.len() as f64)?;
        for &value in points.as_flattened() {
            real(-1e6, 1e6).check("points", value.into())?;
        }

        let [channels, rows, columns] = self.shape;
        let object = self.object.unwrap_or(Object { size: rows.min(columns), solid: false });
        let (low, extent) = box_around(&points);
        let (pen, longest) = (object.line_width(), extent[0].max(extent[1]));
        let scale = if longest > 1e-6 { (object.size as f32 - pen) / longest } else { 0.0 };
        let place = |point: [f32; 2]| [0, 1].map(|k| pen / 2.0 + scale * (point[k] - low[k]));

        let mut raster = Raster::zeros((object.size, object.size));
        for stroke in strokes {
            // The first line has no length, so that a tap leaves a dot.
            for (from, to) in stroke.first().into_iter().chain(stroke).zip(stroke) {
                draw_line(&mut raster, place(*from), place(*to), pen);
            }
        }
        if object.solid {
            fill_outlines(&mut raster);
        }
        Ok(to_bytes(&self.centered(raster.view())).repeat(channels))
    }
}

/// Its top left corner and its size.
fn box_around(points: &[[f32; 2]]) -> ([f32; 2], [f32; 2]) {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let low = [0, 1].map(|axis| along(axis).fold(f32::MAX, f32::min));
    (low, [0, 1].map(|axis| along(axis).fold(low[axis], f32::max) - low[axis]))
}

fn draw_line(raster: &mut Raster, [x0, y0]: [f32; 2], [x1, y1]: [f32; 2], width: f32) {
    let (dx, dy) = (x1 - x0, y1 - y0);
    for ((row, column), value) in raster.indexed_iter_mut() {
        let (x, y) = (column as f32 + 0.5 - x0, row as f32 + 0.5 - y0);
        let along = ((x * dx + y * dy) / (dx * dx + dy * dy + 1e-12)).clamp(0.0, 1.0);
        let distance = ((x - along * dx).powi(2) + (y - along * dy).powi(2)).sqrt();
        *value = value.max((width / 2.0 + 0.5 - distance).min(1.0));
    }
}

/// Fills whatever cannot be reached from the edge without crossing a line.
fn fill_outlines(raster: &mut Raster) {
    let last = raster.nrows() - 1;
    let mut is_outside = raster.map(|_| false);
    let mut queue: Vec<_> =
        (0..=last).flat_map(|k| [(0, k), (last, k), (k, 0), (k, last)]).collect();
    while let Some(at @ (row, column)) = queue.pop() {
        if raster.get(at).is_some_and(|&value| value < FILL) && !is_outside[at] {
            is_outside[at] = true;
            queue.extend([(row + 1, column), (row.wrapping_sub(1), column)]);
            queue.extend([(row, column + 1), (row, column.wrapping_sub(1))]);
        }
    }
    raster.zip_mut_with(&is_outside, |value, &is_outside| {
        if !is_outside {
            *value = FILL;
        }
    });
}
