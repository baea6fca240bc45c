//! A small picture of every neuron, all from one forward pass over a grid.

use super::tiles::{Ramp, TileImage};
use crate::config::ranges::whole;
use crate::data::{Plane, View};
use crate::inspect::{Image, Palette, finite};
use crate::nn::TargetType;
use crate::train::visit_plane;
use crate::{Result, Trainer};

const MAX_SIDE: usize = 128;
const MAX_PIXELS: usize = 1 << 22;
/// A table's inputs are standardized, and most are constant on a slice. Two spreads get the full color.
const TABLE_SCALE: f32 = 2.0;
/// A map begins to fade when it varies by less than this share of its size, or its outgoing weights
/// are all below this size. It keeps at least this share of its color.
const FLAT: f32 = 0.2;
const SMALL_WEIGHT: f32 = 0.05;
const FADED: f32 = 0.12;

/// What the pictures have in common. With one input and a number to predict, they are curves.
#[derive(Clone, Copy)]
pub struct Maps<'a> {
    pub trainer: &'a Trainer,
    pub plane: &'a Plane,
    pub view: View,
    /// Of each neuron's picture, in pixels.
    pub side: usize,
    pub palette: &'a Palette,
}

impl Maps<'_> {
    /// A table's inputs, or every feature that the data has, in use or not: `across` to a row.
    pub fn inputs(&self, across: usize) -> Result<Image> {
        let (data, plane) = (self.trainer.data(), self.plane);
        let (terms, least_scale): (Vec<_>, _) = if self.trainer.table().is_some() {
            (data.inputs.iter().map(|input| input.term).collect(), TABLE_SCALE)
        } else {
            (
                data.features(self.trainer.settings().data.reach())
                    .map(|input| input.term)
                    .collect(),
                0.0,
            )
        };
        let (points, ramp) = (self.points(terms.len())?, self.signed());
        let mut tiles = TileImage::new(terms.len(), across, self.side);
        for (tile, term) in terms.iter().enumerate() {
            let value = |&[x, y]: &[f32; 2]| {
                let column = |column| plane.column_at(column, [x, y], |value| value);
                term.value(|index| f64::from(column(index)) + self.trainer.data().origins[index])
            };
            let mut values: Vec<f32> = points.iter().map(value).collect();
            normalize(&mut values, least_scale);
            tiles.paint(tile, &values, &ramp);
        }
        Ok(tiles.image)
    }

    /// An image for each layer, with `across[layer]` neurons to a row.
    pub fn layers(&self, across: &[usize]) -> Result<Vec<Image>> {
        let layers = self.trainer.model().layers();
        whole(layers.len(), layers.len()).check("across.length", across.len() as f64)?;
        let neurons = layers.iter().map(|layer| layer.neurons()).sum();
        let points = self.points(neurons)?;
        let count = points.len();

        let mut values = vec![0.0; neurons * count];
        visit_plane(self.trainer, self.plane, points, |first, pass| {
            let mut maps = values.chunks_exact_mut(count);
            for (layer, signals) in layers.iter().zip(&pass.layers) {
                for (neuron, map) in (0..layer.neurons()).zip(&mut maps) {
                    map[first..][..pass.samples()].copy_from_slice(signals.values.row(neuron));
                }
            }
        });

        let (mut maps, signed) = (values.chunks_exact_mut(count), self.signed());
        let mut images = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            let mut tiles = TileImage::new(layer.neurons(), across[index], self.side);
            for (neuron, map) in (0..layer.neurons()).zip(&mut maps) {
                if index + 1 == layers.len() {
                    let ramp = self.shade_output(neuron, map);
                    tiles.paint(neuron, map, &ramp);
                } else {
                    normalize(map, 0.0);
                    let strength = self.strength(map, layers[index + 1].row(neuron));
                    map.iter_mut().for_each(|value| *value *= strength);
                    tiles.paint(neuron, map, &signed);
                }
            }
            images.push(tiles.image);
        }
        Ok(images)
    }

    /// How strongly to color a hidden neuron's normalized map. Normalizing would make a neuron that
    /// has lost its inputs the brightest of all, so it fades, as does one whose outputs L1 has cut.
    fn strength(&self, map: &[f32], outgoing: &[f32]) -> f32 {
        let (low, high) =
            map.iter().fold((1f32, -1f32), |(low, high), &v| (low.min(v), high.max(v)));
        let largest = outgoing.iter().fold(0f32, |most, weight| most.max(weight.abs()));
        let used = if self.trainer.settings().l1 > 0.0 { largest / SMALL_WEIGHT } else { 1.0 };
        ((high - low) / FLAT).min(used * used).clamp(FADED, 1.0)
    }

    /// The centers of a picture's pixels, top row first; one row is enough for a curve.
    fn points(&self, pictures: usize) -> Result<Vec<[f32; 2]>> {
        let side = self.side;
        whole(2, MAX_SIDE.min((MAX_PIXELS / pictures).isqrt())).check("side", side as f64)?;
        self.view.validate()?;
        self.plane.validate(self.trainer.data().limits.len())?;
        Ok(self.view.centers(side, if self.trainer.data().is_curve() { 1 } else { side }))
    }

    fn signed(&self) -> Ramp {
        Ramp::new(self.palette.negative, self.palette.background, self.palette.positive)
    }

    /// Puts an output's values on the scale from −1 to 1, and gives that scale's colors.
    fn shade_output(&self, output: usize, values: &mut [f32]) -> Ramp {
        let (task, palette) = (self.trainer.task(), self.palette);
        let low = task.low_target();
        for value in values {
            let share = (finite(*value) - low) / (1.0 - low);
            let shade = match (task.target, task.outputs) {
                (TargetType::Number, _) => self.trainer.data().target_shade(finite(*value)),
                (_, 1) => 2.0 * share - 1.0,
                _ => share,
            };
            *value = shade.clamp(-1.0, 1.0);
        }
        match (task.target, task.outputs) {
            (TargetType::Number, _) => self.signed(),
            (_, 1) => Ramp::new(palette.class(0), palette.background, palette.class(1)),
            _ => Ramp::new(palette.background, palette.background, palette.class(output)),
        }
    }
}

/// Divides by the largest size, as the big picture does, so that a quiet neuron's shape shows too.
fn normalize(values: &mut [f32], least_scale: f32) {
    // Sizes are in the same order as their bits, and the compiler vectorizes a maximum of integers.
    let largest = |values: &[f32]| {
        let least = least_scale.max(1e-6).to_bits();
        f32::from_bits(values.iter().fold(least, |most, value| most.max(value.abs().to_bits())))
    };
    let mut scale = largest(values);
    if !scale.is_finite() {
        values.iter_mut().for_each(|value| *value = finite(*value));
        scale = largest(values);
    }
    values.iter_mut().for_each(|value| *value /= scale);
}
