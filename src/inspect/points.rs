//! The data's points, and the curve of a network with one input, placed for drawing.

use super::{Image, Palette};
use crate::data::{DataKind, DataSettings, Dataset, Feature, Plane, Split, View};
use crate::nn::{Purpose, TargetType};
use crate::train::visit_plane;
use crate::{Result, Trainer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub x: f32,
    pub y: f32,
    /// The class or, for a number target, its place on the diverging scale from −1 to 1.
    pub target: f32,
    pub misclassified: bool,
}

/// At most `most` points of a split, spread evenly.
pub fn dots(trainer: &Trainer, split: &Split, plane: &Plane, most: usize) -> Vec<Dot> {
    let rows = split.sample(most);
    let mut dots: Vec<Dot> =
        rows.iter().map(|&row| dot(trainer.data(), split, plane, row as usize)).collect();
    if !trainer.task().target.is_number() {
        let mut unjudged = dots.iter_mut();
        trainer.visit(split, &rows, Purpose::Predict, |_, pass| {
            for (winner, dot) in trainer.task().winners(pass).zip(&mut unjudged) {
                dot.misclassified = winner != dot.target as usize;
            }
        });
    }
    dots
}

pub fn dot(data: &Dataset, split: &Split, plane: &Plane, row: usize) -> Dot {
    let example = split.rows[row] as usize;
    let value = |column| data.coordinate(example, column);
    let height = (data.examples.targets[example] - data.target_scaling.origin) as f32;
    let y = plane.y.map_or(height, value);
    let target = if data.target().is_number() {
        data.target_shade(split.targets[row])
    } else {
        split.targets[row]
    };
    Dot { x: value(plane.x), y, target, misclassified: false }
}

/// The prediction at `count` evenly spaced x across the view, as heights in the picture.
pub fn curve(trainer: &Trainer, plane: &Plane, view: View, count: usize) -> Vec<f32> {
    let points = (0..count).map(|index| view.at(index as f32 / (count - 1).max(1) as f32, 0.0));
    let mut heights = Vec::with_capacity(count);
    visit_plane(trainer, plane, points, |_, pass| {
        heights.extend(
            pass.output()
                .values
                .row(0)
                .iter()
                .map(|&value| trainer.data().target_scaling.undo_for_picture(value)),
        );
    });
    heights
}

/// The outputs at a spot that has a coordinate for every column. A number counts from its origin.
pub fn outputs_at(trainer: &Trainer, spot: &[f32]) -> Result<Vec<f32>> {
    let (data, mut outputs) = (trainer.data(), Vec::new());
    let plane = Plane { x: 0, y: None, held: spot.to_vec(), ..Plane::default() };
    plane.validate(data.limits.len())?;
    visit_plane(trainer, &plane, [[spot[0], 0.0]], |_, pass| {
        outputs.extend(pass.outputs().iter().map(|&it| data.target_scaling.undo_for_picture(it)));
    });
    Ok(outputs)
}

/// A small picture of a kind of generated data with its usual settings, on a transparent ground.
pub fn thumbnail(kind: DataKind, side: usize, palette: &Palette) -> Result<Image> {
    crate::config::ranges::whole(8, 512).check("side", side as f64)?;
    if matches!(kind, DataKind::Table | DataKind::Images) {
        return Err(crate::Error::invalid("kind", "only generated data has a usual picture"));
    }
    let data = Dataset::generated(&DataSettings::of(kind), &[Feature::X], 0)?;
    let plane = data.plane()?;
    let (view, mut image) = (data.extent(plane), Image::new(side, side));
    let radius = side as f32 / if data.train.len() > 400 { 36.0 } else { 44.0 };
    let place = |share: f32| side as f32 * (0.06 + 0.88 * share);
    for row in 0..data.train.len() {
        let Dot { x, y, target, .. } = dot(&data, &data.train, plane, row);
        let color = match (data.target(), plane.y) {
            (TargetType::Number, None) => palette.positive,
            (TargetType::Number, _) => palette.signed(1.5 * target),
            _ => palette.class(target as usize),
        };
        let [x, y] = view.shares([x, y]).map(place);
        let near = |center: f32| {
            (center - radius - 1.0) as usize..side.min((center + radius + 2.0) as usize)
        };
        for (column, row) in near(y).flat_map(|row| near(x).map(move |column| (column, row))) {
            let cover = radius + 0.5 - (column as f32 + 0.5 - x).hypot(row as f32 + 0.5 - y);
            let (opacity, pixel) = ((cover * 255.0) as u8, &mut image.pixels[row * side + column]);
            if opacity > 0 && opacity >= pixel[3] {
                *pixel = [color.0[0], color.0[1], color.0[2], opacity];
            }
        }
    }
    Ok(image)
}
