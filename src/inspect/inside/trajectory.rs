//! A flat slice through the space of all weights, laid along the path that training took.
//!
//! One axis runs from the first weights to the last. The other points to the side on which the
//! path bulges. Unlike principal components, neither can flip as the run goes on.

use super::add_scaled;
use crate::inspect::finite;
use crate::lab::Lab;
use crate::nn::{Model, Parameter};
use crate::random::mix;
use crate::train::Snapshot;

/// A large network's path is thinned to about this many numbers.
const MOST_WEIGHTS: usize = 1_500_000;

pub struct Trajectory {
    /// The steps of the timeline since the network or its data last changed shape, and until they next do.
    pub steps: Vec<u64>,
    /// The weights, projected on the slice, at each of those steps.
    pub places: Vec<[f32; 2]>,
    /// The length of the last weights, taken as one long vector.
    pub(super) size: f32,
    /// The last weights, which lie at (0, 0).
    origin: Vec<f32>,
    /// At right angles, and of length 1.
    axes: [Vec<f32>; 2],
}

impl Trajectory {
    pub fn of(lab: &Lab) -> Self {
        let (steps, mut offsets): (Vec<u64>, Vec<Vec<f32>>) =
            moments(lab).into_iter().map(|(step, model)| (step, flatten(model))).unzip();
        let origin = offsets[offsets.len() - 1].clone();
        offsets.iter_mut().for_each(|weights| add_scaled(weights, &origin, -1.0));

        let (mut along, mut aside) = (vec![0.0; origin.len()], vec![0.0; origin.len()]);
        add_scaled(&mut along, &offsets[0], -1.0);
        let along = unit(along, None);
        // Weighted by the distance covered, so that it matters little which snapshots are kept.
        for pair in offsets.windows(2) {
            let squares = pair[0].iter().zip(&pair[1]).map(|(a, b)| f64::from(a - b).powi(2));
            let distance = squares.sum::<f64>().sqrt() as f32;
            pair.iter().for_each(|offset| add_scaled(&mut aside, offset, distance));
        }
        let aside = unit(aside, Some(&along));
        let place = |offset: &Vec<f32>| [dot(offset, &along) as f32, dot(offset, &aside) as f32];
        let (places, size) = (offsets.iter().map(place).collect(), dot(&origin, &origin).sqrt());
        Self { steps, places, size: size as f32, origin, axes: [along, aside] }
    }

    /// Gives `model`, which has the shape of the trajectory's network, the weights at a place on the slice.
    pub fn move_to(&self, [x, y]: [f32; 2], model: &mut Model) {
        let mut start = 0;
        for Parameter { values, .. } in model.parameter_list_mut() {
            for row in 0..values.rows() {
                let [along, aside] = self.axes.each_ref().map(|axis| &axis[start..]);
                let (row, parts) = (values.row_mut(row), along.iter().zip(aside));
                for ((weight, origin), (u, v)) in
                    row.iter_mut().zip(&self.origin[start..]).zip(parts)
                {
                    *weight = origin + x * u + y * v;
                }
                start += row.len();
            }
        }
    }
}

/// The present, and the snapshots on both sides of it for which the loss is the same function.
fn moments(lab: &Lab) -> Vec<(u64, &Model)> {
    let (trainer, snapshots) = (lab.trainer(), lab.snapshots());
    let (step, now) = (trainer.progress().step, trainer.settings());
    let is_alike = |snapshot: &&Snapshot| {
        let (then, model) = (snapshot.settings(), &snapshot.state().model);
        let mut layers = model.layers().iter().zip(trainer.model().layers());
        (then.seed, &then.data, &then.features) == (now.seed, &now.data, &now.features)
            && (then.hidden.len(), model.loss()) == (now.hidden.len(), trainer.model().loss())
            && layers.all(|(a, b)| {
                (a.kind, a.geometry, a.activation, a.off())
                    == (b.kind, b.geometry, b.activation, b.off())
            })
    };
    let step_of = |snapshot: &Snapshot| snapshot.state().progress.step;
    let moment = |snapshot| (step_of(snapshot), &Snapshot::state(snapshot).model);
    let earlier = snapshots.iter().copied().rev().filter(|snapshot| step_of(snapshot) < step);
    let later = snapshots.iter().copied().filter(|snapshot| step_of(snapshot) > step);
    let mut moments: Vec<_> = earlier.take_while(is_alike).map(moment).collect();
    moments.reverse();
    moments.push((step, trainer.model()));
    moments.extend(later.take_while(is_alike).map(moment));

    let gap = moments.len().div_ceil((MOST_WEIGHTS / trainer.model().parameters()).max(1));
    let (last, mut places) = (moments[moments.len() - 1].0, (0..gap).cycle());
    moments.retain(|&(at, _)| places.next() == Some(0) || at == step || at == last);
    moments
}

fn flatten(model: &Model) -> Vec<f32> {
    let mut weights = Vec::with_capacity(model.parameters());
    for layer in model.layers() {
        for row in 0..=layer.inputs() {
            weights.extend(layer.row(row).iter().map(|&weight| finite(weight)));
        }
    }
    weights
}

fn dot(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum()
}

/// `direction` at length 1 and at right angles to `other`. Where that leaves nothing, as before the
/// first step, a random direction that is always the same.
fn unit(mut direction: Vec<f32>, other: Option<&[f32]>) -> Vec<f32> {
    for attempt in 0.. {
        let before = dot(&direction, &direction).sqrt();
        if let Some(other) = other {
            let shared = dot(&direction, other) as f32;
            add_scaled(&mut direction, other, -shared);
        }
        let length = dot(&direction, &direction).sqrt();
        if length > 1e-4 * before {
            direction.iter_mut().for_each(|part| *part = (f64::from(*part) / length) as f32);
            break;
        }
        let key = 2 * attempt + u64::from(other.is_some());
        for (index, part) in direction.iter_mut().enumerate() {
            *part = mix(key, index as u64) as i32 as f32;
        }
    }
    direction
}
