//! One channel of a picture of any size.

use ndarray::{Array2, ArrayView2, Axis};

/// Brightness from 0 to 1, by row and then column.
pub(super) type Raster = Array2<f32>;

/// Each new pixel is the average of the area that it covers, so thin lines fade but never vanish.
pub(super) fn resized(raster: ArrayView2<f32>, rows: usize, columns: usize) -> Raster {
    with_rows(with_rows(raster, rows).t(), columns).reversed_axes()
}

fn with_rows(raster: ArrayView2<f32>, rows: usize) -> Raster {
    let span = raster.nrows() as f32 / rows as f32;
    let mut result = Raster::zeros((rows, raster.ncols()));
    for (index, mut row) in result.rows_mut().into_iter().enumerate() {
        let (top, bottom) = (index as f32 * span, (index + 1) as f32 * span);
        for source in top as usize..raster.nrows().min(bottom.ceil() as usize) {
            let overlap = bottom.min(source as f32 + 1.0) - top.max(source as f32);
            row.scaled_add(overlap / span, &raster.row(source));
        }
    }
    result
}

/// Each pixel takes the brightest value within `reach` rows and columns.
pub(super) fn thickened(raster: &Raster, reach: usize) -> Raster {
    let mut result = raster.clone();
    for axis in [Axis(0), Axis(1)] {
        for mut line in result.lanes_mut(axis) {
            let before = line.to_vec();
            for (index, value) in line.iter_mut().enumerate() {
                let near = index.saturating_sub(reach)..before.len().min(index + reach + 1);
                *value = brightest(&before[near]);
            }
        }
    }
    result
}

/// The rows and the columns of the smallest box around the pixels that are brighter than `floor`.
pub(super) fn bounds(raster: ArrayView2<f32>, floor: f32) -> Option<[std::ops::Range<usize>; 2]> {
    let span = |axis| {
        let has_ink = || raster.axis_iter(Axis(axis)).map(|line| brightest(line) > floor);
        Some(has_ink().position(|ink| ink)?..has_ink().rposition(|ink| ink)? + 1)
    };
    Some([span(0)?, span(1)?])
}

pub(super) fn brightest<'a>(values: impl IntoIterator<Item = &'a f32>) -> f32 {
    values.into_iter().fold(0.0, |most, &value| value.max(most))
}

pub(super) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}

pub(super) fn to_bytes(raster: &Raster) -> Vec<u8> {
    raster.iter().map(|value| (255.0 * value).round() as u8).collect()
}
