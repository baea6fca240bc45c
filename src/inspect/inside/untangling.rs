//! The plane's grid and the training points, carried through the layers.

use super::affordable;
use super::projection::PointSet;
use crate::Trainer;
use crate::data::Plane;
use crate::inspect::{belief, dots, finite};
use crate::nn::{Pass, Purpose, TILE, TargetType};
use crate::train::visit_plane;
use std::f32::consts::TAU;

const WORK: usize = 100_000_000;
const MOST_POINTS: usize = 600;
/// The view is fitted to the points and to one grid node in this many, which keeps the grid in sight.
const NODE_GAP: usize = 23;
/// How far from the middle a hidden layer's points typically lie, and the most that they are magnified for it.
const SPREAD: f32 = 0.5;
const MOST_ZOOM: f32 = 4.0;
const EDGE: f32 = 1.1;

#[derive(Clone, Debug)]
pub struct Untangling {
    /// The plane, each hidden layer, and the output. Each holds the points and then the grid's
    /// nodes line by line, placed from about −1 to 1 with y upward.
    pub stages: Vec<Vec<[f32; 2]>>,
    /// Each point's class, or its place on the diverging scale.
    pub targets: Vec<f32>,
    pub nodes_per_line: usize,
    /// With three classes or more: where the output puts a point that is certain to be each class.
    pub corners: Vec<[f32; 2]>,
}

pub fn untangling(trainer: &Trainer, plane: &Plane) -> Untangling {
    let (data, task) = (trainer.data(), trainer.task());
    let (budget, extent) = (affordable(trainer, WORK, 3 * TILE, 2000), data.extent(plane));
    let most_points = MOST_POINTS.min(budget / 3);
    let points = dots(trainer, &data.train, plane, most_points);
    let (nodes, nodes_per_line) = grid(budget - most_points, plane.y.is_some());

    let centered = |value: f32, low: f32, high: f32| 2.0 * (value - low) / (high - low) - 1.0;
    let height = |y| plane.y.map_or(0.0, |_| centered(y, extent.y_min, extent.y_max));
    let mut start: Vec<[f32; 2]> = points
        .iter()
        .map(|dot| [centered(dot.x, extent.x_min, extent.x_max), height(dot.y)].map(finite))
        .collect();
    start.extend(&nodes);

    let corners = corners(task.target.classes().unwrap_or(0));
    let mut layers: Vec<PointSet> =
        trainer.settings().hidden.iter().map(|layer| PointSet::new(layer.size)).collect();
    let mut end = Vec::with_capacity(start.len());
    let mut look = |pass: &Pass| {
        layers.iter_mut().zip(&pass.layers).for_each(|(layer, it)| layer.add_tile(&it.values));
        for sample in 0..pass.samples() {
            // A single answer takes one axis, and the plane keeps the other.
            let [x, y] = start[end.len()];
            end.push(match plane.y {
                _ if !corners.is_empty() => between_corners(trainer, pass, sample, &corners),
                Some(_) => [single_answer(trainer, pass, sample), y],
                None => [x, single_answer(trainer, pass, sample)],
            });
        }
    };
    let rows = data.train.sample(most_points);
    trainer.visit(&data.train, &rows, Purpose::Predict, |_, pass| look(pass));
    let places: Vec<[f32; 2]> =
        nodes.iter().map(|[x, y]| extent.at((1.0 + x) / 2.0, (1.0 - y) / 2.0)).collect();
    visit_plane(trainer, plane, places, |_, pass| look(pass));

    let fitted: Vec<usize> =
        (0..points.len()).chain((points.len()..start.len()).step_by(NODE_GAP)).collect();
    let (depth, mut stages) = (layers.len(), vec![start]);
    for (index, layer) in layers.into_iter().enumerate() {
        // Each layer is seen from the side that looks most like its share of the way to the output.
        let share = (index + 1) as f32 / (depth as f32 + 0.5);
        let between = |(from, to): (&[f32; 2], &[f32; 2])| {
            [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
        };
        let guide: Vec<[f32; 2]> = stages[0].iter().zip(&end).map(between).collect();
        stages.push(framed(layer.project(&guide, &fitted), &fitted, points.len()));
    }
    stages.push(end);
    Untangling {
        stages,
        targets: points.iter().map(|dot| dot.target).collect(),
        nodes_per_line,
        corners,
    }
}

/// A regular polygon in the middle of the picture.
pub(super) fn corners(classes: usize) -> Vec<[f32; 2]> {
    let angle = |class: usize| TAU * class as f32 / classes as f32;
    let lowest = angle(classes / 2).cos();
    let (middle, size) = ((1.0 + lowest) / 2.0, (2.0 / (1.0 - lowest)).min(1.15));
    let corner = |class| [size * angle(class).sin(), size * (angle(class).cos() - middle)];
    (0..classes).filter(|_| classes > 2).map(corner).collect()
}

/// A regression pulls its points toward their middle. This spreads them over the picture again.
fn framed(mut places: Vec<[f32; 2]>, fitted: &[usize], points: usize) -> Vec<[f32; 2]> {
    // Fourth powers heed the outer points without hanging on a single one.
    let powers = fitted.iter().flat_map(|&index| places[index]).map(|it| f64::from(it).powi(4));
    let spread = (powers.sum::<f64>() / (2 * fitted.len()) as f64).sqrt().sqrt() as f32;
    // The grid may run over the edge, but no point may.
    let farthest = places[..points].as_flattened().iter().fold(0f32, |most, it| most.max(it.abs()));
    let zoom = (SPREAD / spread).min(EDGE / farthest).min(MOST_ZOOM);
    places.as_flattened_mut().iter_mut().for_each(|value| *value *= zoom);
    places
}

/// At most `most` nodes along the lines of a grid, and how many each line has.
fn grid(most: usize, has_height: bool) -> (Vec<[f32; 2]>, usize) {
    let spread = |index: usize, count: usize| 2.0 * index as f32 / (count - 1) as f32 - 1.0;
    if !has_height {
        let count = most.min(256);
        return ((0..count).map(|node| [spread(node, count), 0.0]).collect(), count);
    }
    let lines = (most / 8).isqrt().max(5);
    let count = most / (2 * lines);
    let mut nodes: Vec<[f32; 2]> =
        (0..lines * count).map(|k| [spread(k % count, count), spread(k / count, lines)]).collect();
    nodes.extend_from_within(..);
    nodes[lines * count..].iter_mut().for_each(|node| node.reverse());
    (nodes, count)
}

/// From −1 for the first class or the lowest target, to 1 for the second or the highest.
pub(super) fn single_answer(trainer: &Trainer, pass: &Pass, sample: usize) -> f32 {
    match trainer.task().target {
        TargetType::Number => {
            trainer.data().target_shade(finite(pass.output().values.row(0)[sample]))
        }
        _ => 2.0 * belief(trainer.task(), pass, sample, 1) - 1.0,
    }
}

/// The average of the classes' corners, weighted by their outputs.
pub(super) fn between_corners(
    trainer: &Trainer,
    pass: &Pass,
    sample: usize,
    corners: &[[f32; 2]],
) -> [f32; 2] {
    let (mut place, mut total) = ([0.0; 2], 1e-9);
    for (class, [x, y]) in corners.iter().enumerate() {
        let vote = belief(trainer.task(), pass, sample, class);
        (place, total) = ([place[0] + vote * x, place[1] + vote * y], total + vote);
    }
    place.map(|sum| sum / total)
}
