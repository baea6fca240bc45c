//! A photo or a scan as an image.

use super::framing::BLANK;
use super::raster::{Raster, bounds, brightest, median, resized, thickened, to_bytes};
use super::{Framing, Object};
use crate::config::ranges::whole;
use crate::{Error, Result};
use ndarray::{ArrayView2, Axis, s};

/// A browser shrinks a photo to this before it is prepared.
const MAX_PHOTO_SIDE: usize = 512;
/// Less contrast than this share of the strongest is shadow or the grain of the paper.
const NOISE: f32 = 0.2;

impl Framing {
    /// The pixels of a photo, which is given as red, green, blue and opacity, top row first.
    pub fn photo(&self, rgba: &[u8], width: usize) -> Result<Vec<u8>> {
        self.validate()?;
        whole(1, MAX_PHOTO_SIDE).check("width", width as f64)?;
        if !rgba.len().is_multiple_of(4 * width) {
            return Err(Error::invalid("photo", "must be whole rows of four bytes a pixel"));
        }
        whole(1, MAX_PHOTO_SIDE).check("height", (rgba.len() / (4 * width)) as f64)?;

        let colors = colors(rgba.as_chunks().0, width);
        let gray = 0.299 * &colors[0] + 0.587 * &colors[1] + 0.114 * &colors[2];
        Ok(match self.object {
            Some(object) => to_bytes(&self.centered(fitted(contrast(&gray), object).view())),
            None if self.shape[0] == 1 => self.filled(gray.view()),
            None => colors.iter().flat_map(|color| self.filled(color.view())).collect(),
        })
    }

    /// The largest middle part that has the frame's proportions.
    fn filled(&self, photo: ArrayView2<f32>) -> Vec<u8> {
        let ([_, rows, columns], (height, width)) = (self.shape, photo.dim());
        let kept =
            [(width * rows / columns).clamp(1, height), (height * columns / rows).clamp(1, width)];
        let (top, left) = ((height - kept[0]) / 2, (width - kept[1]) / 2);
        to_bytes(&resized(photo.slice(s![top..top + kept[0], left..left + kept[1]]), rows, columns))
    }
}

/// Red, green and blue. Transparent parts become white, or black if the rest is nearly white.
fn colors(pixels: &[[u8; 4]], width: usize) -> [Raster; 3] {
    let share = |byte: u8| f32::from(byte) / 255.0;
    let opaque = pixels.iter().filter(|pixel| pixel[3] > 127);
    let is_light = median(opaque.map(|pixel| share(pixel[1]))) > 0.8;
    let backdrop = if is_light { 0.0 } else { 1.0 };
    [0, 1, 2].map(|color| {
        Raster::from_shape_fn((pixels.len() / width, width), |(row, column)| {
            let pixel = pixels[row * width + column];
            backdrop + share(pixel[3]) * (share(pixel[color]) - backdrop)
        })
    })
}

/// How far each pixel stands out from the background, so that dark on light becomes light on dark.
fn contrast(gray: &Raster) -> Raster {
    let (rows, columns) = gray.dim();
    let edge = |axis, index| median(gray.index_axis(Axis(axis), index).iter().copied());
    let [top, bottom, left, right] =
        [edge(0, 0), edge(0, rows - 1), edge(1, 0), edge(1, columns - 1)];
    // Paper is seldom lit evenly. An edge that differs by more than light would has the object on it.
    let level = median([top, bottom, left, right]);
    let slope = |from: f32, to: f32| if (to - from).abs() < 0.5 * level { to - from } else { 0.0 };
    let (down, across) = (slope(top, bottom), slope(left, right));
    let level =
        median([top + down / 2.0, bottom - down / 2.0, left + across / 2.0, right - across / 2.0]);
    let mut contrast = Raster::from_shape_fn((rows, columns), |(row, column)| {
        let (y, x) = (row as f32 / rows as f32 - 0.5, column as f32 / columns as f32 - 0.5);
        gray[(row, column)] - (level + y * down + x * across)
    });
    // Cubes give the decision to the few pixels that stand out most.
    if contrast.iter().map(|value| value.powi(3)).sum::<f32>() < 0.0 {
        contrast *= -1.0;
    }
    let peak = brightest(&contrast).max(BLANK / NOISE);
    contrast.mapv(|value| if value > NOISE * peak { value / peak } else { 0.0 })
}

/// Crops `ink` to the object and scales it to the object's size.
fn fitted(mut ink: Raster, object: Object) -> Raster {
    remove_specks(&mut ink);
    let Some([down, across]) = bounds(ink.view(), 0.0) else { return ink };
    let (height, width) = (down.len(), across.len());
    // A pen is far thinner than a line of the set, and would fade to nothing.
    let wanted = object.line_width() * height.max(width) as f32 / object.size as f32;
    let reach = if object.solid { 0 } else { ((wanted - line_width(&ink)) / 2.0) as usize };
    let mut padded = Raster::zeros((height + 2 * reach, width + 2 * reach));
    padded
        .slice_mut(s![reach..reach + height, reach..reach + width])
        .assign(&ink.slice(s![down, across]));

    let scale = object.size as f32 / padded.nrows().max(padded.ncols()) as f32;
    let scaled = |side: usize| ((scale * side as f32).round() as usize).max(1);
    let small =
        resized(thickened(&padded, reach).view(), scaled(padded.nrows()), scaled(padded.ncols()));
    &small / brightest(&small)
}

/// Twice the area over the length of the outline.
fn line_width(ink: &Raster) -> f32 {
    let is_ink = ink.map(|&value| value > 0.0);
    let crossings = |axis| {
        let pairs = is_ink.axis_windows(Axis(axis), 2).into_iter();
        pairs
            .map(|pair| pair.lanes(Axis(axis)).into_iter().filter(|two| two[0] != two[1]).count())
            .sum::<usize>()
    };
    2.0 * is_ink.iter().filter(|&&ink| ink).count() as f32
        / (crossings(0) + crossings(1)).max(1) as f32
}

/// Clears every connected patch that has less than a twentieth of the largest one's pixels.
fn remove_specks(ink: &mut Raster) {
    let (mut unseen, mut patches) = (ink.map(|&value| value > 0.0), Vec::new());
    for start in ndarray::indices(ink.dim()) {
        let (mut queue, mut patch) = (vec![start], Vec::new());
        while let Some(at @ (row, column)) = queue.pop() {
            if unseen.get_mut(at).is_some_and(std::mem::take) {
                patch.push(at);
                let near = |k: usize| [k.wrapping_sub(1), k, k + 1];
                queue.extend(near(row).into_iter().flat_map(|row| near(column).map(|k| (row, k))));
            }
        }
        patches.extend((!patch.is_empty()).then_some(patch));
    }
    let largest = patches.iter().map(Vec::len).max().unwrap_or(0);
    for &at in patches.iter().filter(|patch| 20 * patch.len() < largest).flatten() {
        ink[at] = 0.0;
    }
}
