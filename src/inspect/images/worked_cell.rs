//! One cell of a convolution or a pool, forward and backward, for one image.

use super::forward_images;
use crate::inspect::worked_step::{Sum, SumTerm, largest};
use crate::nn::{Geometry, Gradients, Layer, LayerKind, Pass, Purpose};
use crate::{Error, Result, Trainer};
use serde::Serialize;

/// Which cell to follow. A number that is too large stands for the last.
#[derive(Clone, Copy, Debug, Default)]
pub struct CellChoice {
    pub layer: usize,
    /// Which of the layer's maps.
    pub map: usize,
    /// Counted row by row. By default, the cell whose value counts most for the loss.
    pub cell: Option<usize>,
    /// The input map whose patch is written out. A pool has only one for each of its own maps.
    pub source: usize,
    /// The weight in that patch whose gradient is written out. By default, that of the largest product.
    pub weight: Option<usize>,
    /// The true class. By default, the network's answer.
    pub label: Option<usize>,
}

/// Each list has a number for each place of the window, row by row.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkedCell {
    pub layer: usize,
    pub geometry: Geometry,
    pub map: usize,
    pub cell: usize,
    pub source: usize,
    pub weight: usize,
    pub label: usize,
    /// The top, left and side of the square of the image that the cell depends on.
    pub seen: [isize; 3],
    /// The same for its patch of the layer's input.
    pub window: [isize; 3],
    pub inputs: Vec<f32>,
    /// Empty for a pool, as are the products and the gradients.
    pub weights: Vec<f32>,
    pub products: Vec<f32>,
    /// The products added up, and what the other input maps add.
    pub subtotal: f32,
    pub others: f32,
    pub bias: f32,
    pub sum: f32,
    pub value: f32,
    pub loss: f32,
    /// ∂L/∂a
    pub arriving: f32,
    pub slope: f32,
    /// ∂L/∂z
    pub delta: f32,
    /// This cell's part of ∂L/∂x for each input.
    pub passed_back: Vec<f32>,
    /// ∂L/∂w for each weight, from all the cells of the map.
    pub gradients: Vec<f32>,
    pub bias_gradient: f32,
    /// x × δ in each cell of the map, for the chosen weight.
    pub gradient: Sum,
}

impl WorkedCell {
    pub fn of(trainer: &Trainer, pixels: &[u8], shift: isize, choice: CellChoice) -> Result<Self> {
        let (model, task, index) = (trainer.model(), trainer.task(), choice.layer);
        let layer = model.layers().get(index).filter(|layer| !layer.kind.is_dense());
        let layer =
            layer.ok_or_else(|| Error::invalid("layer", "must be a convolution or a pool"))?;
        let (mut pass, mut all_gradients) = (Pass::new(model), Gradients::zeros(model));
        forward_images(trainer, &[pixels], shift, Purpose::Learn(None), &mut pass)?;
        let label = choice.label.or(task.winners(&pass).next()).unwrap_or(0);
        let label = label.min(task.outputs.max(2) - 1);
        task.gather_targets(&mut pass, &[label as f32], &[0]);
        model.differentiate_loss(&mut pass);

        // With slopes of 1, the layer's deltas are ∂L/∂a.
        let mut linear = pass.clone();
        let geometry = layer.geometry;
        (0..geometry.values()).for_each(|row| linear.layers[index].slopes.row_mut(row)[0] = 1.0);
        model.backward(&mut linear, &mut all_gradients);
        model.backward(&mut pass, &mut all_gradients);

        let (own, positions, area) =
            (&pass.layers[index], geometry.positions(), geometry.kernel.pow(2));
        let map = choice.map.min(geometry.output[0] - 1);
        let delta_at = |cell: usize| own.deltas.row(map * positions + cell)[0];
        let effect = |cell: usize| own.values.row(map * positions + cell)[0] * delta_at(cell);
        let cell = choice.cell.unwrap_or_else(|| largest(positions, &effect)).min(positions - 1);
        let is_conv = layer.kind == LayerKind::Conv;
        let source = if is_conv { choice.source.min(geometry.input[0] - 1) } else { map };
        let row = map * positions + cell;
        let input = |source, cell, place| {
            input_row(&geometry, source, cell, place)
                .map_or(0.0, |at| pass.inputs_of(index).row(at)[0])
        };

        let mut worked = Self {
            layer: index,
            geometry,
            map,
            cell,
            source,
            weight: 0,
            label,
            seen: square_seen(&model.layers()[..=index], cell),
            window: square_seen(&model.layers()[index..=index], cell),
            inputs: Vec::new(),
            weights: Vec::new(),
            products: Vec::new(),
            subtotal: 0.0,
            others: 0.0,
            bias: 0.0,
            sum: own.sums.row(row)[0],
            value: own.values.row(row)[0],
            loss: model.total_loss(&pass) as f32,
            arriving: linear.layers[index].deltas.row(row)[0],
            slope: own.slopes.row(row)[0],
            delta: delta_at(cell),
            passed_back: Vec::new(),
            gradients: Vec::new(),
            bias_gradient: 0.0,
            gradient: Sum::new(Vec::new(), 0.0, None),
        };
        (0..area).for_each(|place| worked.inputs.push(input(source, cell, place)));
        if !is_conv {
            worked.pass_back_through_pool(layer.kind);
            return Ok(worked);
        }

        let gradient_of = |row: usize| all_gradients.totals[index].row(row)[map];
        for row in 0..layer.inputs() {
            let weight = layer.row(row)[map];
            let product = weight * input(row / area, cell, row % area);
            if row / area == source {
                worked.weights.push(weight);
                worked.products.push(product);
                worked.passed_back.push(weight * worked.delta);
                worked.gradients.push(gradient_of(row));
                worked.subtotal += product;
            } else {
                worked.others += product;
            }
        }
        let weight =
            choice.weight.unwrap_or_else(|| largest(area, &|at| worked.products[at])).min(area - 1);
        worked.weight = weight;
        worked.bias = layer.row(layer.inputs())[map];
        worked.bias_gradient = gradient_of(layer.inputs());
        let terms =
            (0..positions).map(|at| SumTerm::product(at, input(source, at, weight), delta_at(at)));
        worked.gradient = Sum::new(terms.collect(), worked.gradients[weight], Some(cell));
        Ok(worked)
    }

    fn pass_back_through_pool(&mut self, kind: LayerKind) {
        let winner = self.inputs.iter().position(|&input| input == self.sum);
        for place in 0..self.inputs.len() {
            self.passed_back.push(match kind {
                LayerKind::MaxPool if Some(place) == winner => self.delta,
                LayerKind::MaxPool => 0.0,
                _ => self.delta / self.inputs.len() as f32,
            });
        }
    }
}

/// Which of the layer's inputs lies at one place of a cell's window. The padding has none.
fn input_row(geometry: &Geometry, source: usize, cell: usize, place: usize) -> Option<usize> {
    let Geometry { input: [_, height, width], output, kernel, stride, padding, .. } = *geometry;
    let y = (cell / output[2] * stride + place / kernel).checked_sub(padding)?;
    let x = (cell % output[2] * stride + place % kernel).checked_sub(padding)?;
    (y < height && x < width).then_some((source * height + y) * width + x)
}

/// The square of the first layer's input that one cell of the last layer depends on.
fn square_seen(layers: &[Layer], cell: usize) -> [isize; 3] {
    let across = layers[layers.len() - 1].geometry.output[2];
    let start = [(cell / across) as isize, (cell % across) as isize, 1];
    layers.iter().rev().fold(start, |[top, left, side], Layer { geometry, .. }| {
        let (stride, padding) = (geometry.stride as isize, geometry.padding as isize);
        let side = (side - 1) * stride + geometry.kernel as isize;
        [top * stride - padding, left * stride - padding, side]
    })
}
