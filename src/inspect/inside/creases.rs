//! Where each neuron's weighted sum crosses zero: for a ReLU, where it switches on.

use super::affordable;
use crate::Trainer;
use crate::data::{Plane, View};
use crate::inspect::finite;
use crate::nn::Activation;
use crate::train::visit_plane;

const WORK: usize = 150_000_000;
/// More lines than this, over all layers, would be a blur.
const MOST_NEURONS: usize = 128;

/// One hidden layer's creases.
#[derive(Clone, Debug, Default)]
pub struct Creases {
    /// The neurons that were traced. A linear layer has no creases.
    pub neurons: Vec<usize>,
    /// Short lines: across and down from the view's top left corner, from 0 to 1, for both ends.
    pub segments: Vec<[f32; 4]>,
}

pub fn creases(trainer: &Trainer, plane: &Plane, view: View) -> Vec<Creases> {
    let hidden = &trainer.model().layers()[..trainer.settings().hidden.len()];
    let side = affordable(trainer, WORK, 16 * 16, 64 * 64).isqrt();
    let mut layers = vec![Creases::default(); hidden.len()];
    for (creases, layer) in layers.iter_mut().zip(hidden) {
        if layer.activation != Activation::Linear {
            let working = (0..layer.neurons()).filter(|neuron| !layer.off().contains(neuron));
            creases.neurons = working.take(MOST_NEURONS / hidden.len()).collect();
        }
    }

    let traced: Vec<(usize, usize)> = (0..layers.len())
        .flat_map(|layer| layers[layer].neurons.iter().map(move |&neuron| (layer, neuron)))
        .collect();
    let share = |node: usize| node as f32 / (side - 1) as f32;
    let nodes: Vec<[f32; 2]> =
        (0..side * side).map(|node| view.at(share(node % side), share(node / side))).collect();
    let mut sums = vec![Vec::with_capacity(nodes.len()); traced.len()];
    visit_plane(trainer, plane, nodes, |_, pass| {
        for (sums, &(layer, neuron)) in sums.iter_mut().zip(&traced) {
            sums.extend_from_slice(pass.layers[layer].sums.row(neuron));
        }
    });
    for (sums, &(layer, _)) in sums.iter().zip(&traced) {
        trace_zero(sums, side, &mut layers[layer].segments);
    }
    layers
}

/// Marching squares: in each cell of the grid, joins the places where its edges change sign.
fn trace_zero(sums: &[f32], side: usize, segments: &mut Vec<[f32; 4]>) {
    const CORNERS: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
    for row in 0..side - 1 {
        for column in 0..side - 1 {
            let values = CORNERS.map(|[x, y]| sums[(row + y) * side + column + x]);
            if values.iter().all(|&value| (value > 0.0) == (values[0] > 0.0)) {
                continue;
            }
            let mut start = None;
            for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                let (a, b) = (finite(values[from]), finite(values[to]));
                if (a > 0.0) == (b > 0.0) {
                    continue;
                }
                let place = |axis: usize, cell: usize| {
                    let (from, to) = (CORNERS[from][axis] as f32, CORNERS[to][axis] as f32);
                    (cell as f32 + from + (to - from) * a / (a - b)) / (side - 1) as f32
                };
                let (x, y) = (place(0, column), place(1, row));
                match start.take() {
                    Some((x0, y0)) => segments.push([x0, y0, x, y]),
                    None => start = Some((x, y)),
                }
            }
        }
    }
}
