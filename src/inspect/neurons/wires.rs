//! A layer's weights: the strongest few as connections, or all of them as a picture.

use crate::inspect::{Image, Palette, finite};
use crate::nn::Layer;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wire {
    pub from: usize,
    pub to: usize,
    pub weight: f32,
}

/// The `most` largest weights from some inputs of a layer to some of its neurons, largest first.
/// Inputs and neurons that the layer lacks are left out.
pub fn strongest(layer: &Layer, from: Range<usize>, to: Range<usize>, most: usize) -> Vec<Wire> {
    let mut wires: Vec<Wire> = Vec::new();
    let mut to_beat = -1.0;
    for from in from.start..from.end.min(layer.inputs()) {
        for (to, &weight) in layer.row(from).iter().enumerate().take(to.end).skip(to.start) {
            if weight.abs() > to_beat {
                let weight = finite(weight);
                let place = wires.partition_point(|wire| wire.weight.abs() >= weight.abs());
                wires.insert(place, Wire { from, to, weight });
                if wires.len() > most {
                    to_beat = wires.pop().map_or(to_beat, |weakest| weakest.weight.abs());
                }
            }
        }
    }
    wires
}

/// A pixel for each weight, with a column per neuron and a row per input, and the biases as the
/// last row. Also gives the size that gets the full color.
pub fn weight_matrix(layer: &Layer, palette: &Palette) -> (Image, f32) {
    let values = || (0..=layer.inputs()).flat_map(|row| layer.row(row)).map(|&v| finite(v));
    let scale = values().fold(1e-6, |most: f32, value| most.max(value.abs()));
    let pixels = values().map(|value| palette.signed(value / scale).pixel()).collect();
    (Image { width: layer.neurons(), height: layer.inputs() + 1, pixels }, scale)
}
