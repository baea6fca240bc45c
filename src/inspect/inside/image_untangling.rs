//! Training images carried through the layers. They have no plane, and a flat view of hundreds of values
//! would pile ten classes on each other. So each is placed by the classes whose averages it resembles.

use super::untangling::{Untangling, between_corners, corners, single_answer};
use super::{add_scaled, affordable};
use crate::Trainer;
use crate::inspect::finite;
use crate::nn::{Pass, Purpose, TILE};
use ndarray::Array2;

const WORK: usize = 80_000_000;
const MOST_POINTS: usize = 500;
/// Of one layer, for all the images together.
const MOST_VALUES: usize = 2_000_000;
/// A class pulls on an image as its squared distance to this power, inverted.
const FALLOFF: i32 = 5;

pub fn untangling_images(trainer: &Trainer) -> Untangling {
    let (train, layers) = (&trainer.data().train, trainer.model().layers());
    let widest = layers.iter().map(|it| it.geometry.input.iter().product()).fold(1, usize::max);
    let rows =
        train.sample(affordable(trainer, WORK, TILE, MOST_POINTS).min(MOST_VALUES / widest + 1));
    let targets: Vec<f32> = rows.iter().map(|&row| train.targets[row as usize]).collect();
    let corners = corners(trainer.task().target.classes().unwrap_or(0));
    // With two classes, the height only keeps the dots apart.
    let height = |point: usize| 1.6 * point as f32 / rows.len() as f32 - 0.8;

    let (mut tiles, mut end) = (vec![Vec::new(); layers.len()], Vec::new());
    trainer.visit(train, &rows, Purpose::Predict, |_, pass| {
        tiles.iter_mut().enumerate().for_each(|(at, it)| it.push(Pass::read(pass.inputs_of(at))));
        for sample in 0..pass.samples() {
            end.push(match corners.is_empty() {
                true => [single_answer(trainer, pass, sample), height(end.len())],
                false => between_corners(trainer, pass, sample, &corners),
            });
        }
    });
    let stage = |tiles: &Vec<Array2<f32>>| {
        let points: Vec<_> =
            tiles.iter().flat_map(|it| it.rows()).filter_map(|it| it.to_slice()).collect();
        let means = class_means(&points, &targets, corners.len().max(2));
        let place = |(point, values): (usize, &&[f32])| match corners.is_empty() {
            true => pulled(values, &means, &[[-1.0, height(point)], [1.0, height(point)]]),
            false => pulled(values, &means, &corners),
        };
        points.iter().enumerate().map(place).collect()
    };
    let stages = tiles.iter().map(stage).chain([end]).collect();
    Untangling { stages, targets, nodes_per_line: 1, corners }
}

/// Empty for a class that has no point.
fn class_means(points: &[&[f32]], targets: &[f32], classes: usize) -> Vec<Vec<f32>> {
    let mut means = vec![Vec::new(); classes];
    for (values, &class) in points.iter().zip(targets) {
        let (mean, count) =
            (&mut means[class as usize], targets.iter().filter(|&&it| it == class).count());
        mean.resize(values.len(), 0.0);
        add_scaled(mean, values, 1.0 / count as f32);
    }
    means
}

/// The average of the corners, weighted by how near `values` is to each class's mean.
fn pulled(values: &[f32], means: &[Vec<f32>], corners: &[[f32; 2]]) -> [f32; 2] {
    let distance = |mean: &Vec<f32>| match mean.is_empty() {
        true => f32::INFINITY,
        false => finite(values.iter().zip(mean).map(|(a, b)| (a - b) * (a - b)).sum()) + 1e-12,
    };
    let distances: Vec<f32> = means.iter().map(distance).collect();
    let nearest = distances.iter().copied().fold(f32::MAX, f32::min);
    let (mut place, mut total) = ([0.0; 2], 0.0);
    for (distance, corner) in distances.iter().zip(corners) {
        let pull = (nearest / distance).powi(FALLOFF);
        add_scaled(&mut place, corner, pull);
        total += pull;
    }
    place.map(|sum| sum / total)
}
