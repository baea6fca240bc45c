//! A trainer as every export sees it: the steps from raw data to outputs, and the state of training.

use super::Predictor;
use crate::data::{Dataset, Scaling, Source, Term};
use crate::nn::{self, Activation, LayerKind, Matrix, OptimizerKind, Task};
use crate::{Settings, Trainer};
use ndarray::{Array1, Array4, ArrayD};

pub struct Description<'a> {
    pub settings: &'a Settings,
    pub data: &'a Dataset,
    pub task: Task,
    pub predictor: Predictor<'a>,
    pub inputs: Inputs<'a>,
    /// Neurons that are switched off are left out, since they neither give nor learn anything.
    pub layers: Vec<Layer>,
    /// What the loss of each class is multiplied by. Empty if all count the same.
    pub class_weights: Vec<f32>,
    pub batch_size: usize,
    pub steps_done: u64,
    /// The t of Adam's bias correction. An edit can make it less than `steps_done`.
    pub optimizer_age: u64,
}

/// What the first layer is given.
pub enum Inputs<'a> {
    /// A formula over x and y for each input.
    Points(Vec<Term>),
    /// A table's columns, with text as one input for each category. Then gaps are filled, and each input
    /// is standardized.
    Table { columns: &'a [Source], fills: &'a [f64], scalings: Vec<Scaling> },
    /// Pixels of this shape, divided by 255.
    Images(nn::Shape),
}

pub enum Layer {
    /// Dense or a convolution.
    Weighted(Weighted),
    MaxPool(usize),
    AveragePool(usize),
    Dropout,
    /// From images to lists of numbers.
    Flatten,
    /// From a list of this many numbers to an image of one pixel, with as many channels.
    Unflatten(usize),
}

pub struct Weighted {
    /// `None` for a dense layer.
    pub window: Option<Window>,
    pub activation: Activation,
    pub frozen: bool,
    pub values: Tensors,
    /// What the optimizer remembers of each value. Empty before the first step.
    pub moments: Vec<(Moment, Tensors)>,
}

#[derive(Clone, Copy)]
pub struct Window {
    pub kernel: usize,
    pub stride: usize,
    pub padding: usize,
}

/// The m and s of `nn/optimizer.rs`.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    M,
    S,
}

pub struct Tensors {
    /// By channel, row and column of what a neuron sees, and then by neuron.
    weights: Array4<f32>,
    pub biases: Array1<f32>,
}

/// The ways in which programs arrange a layer's weights.
#[derive(Clone, Copy)]
pub enum Layout {
    /// Inputs × neurons, for a convolution too.
    Matrix,
    /// Neurons × inputs, or filters × channels × rows × columns.
    NeuronsFirst,
    /// For images whose channel is the last index: inputs × neurons, or rows × columns × channels × filters.
    ChannelsLast,
}

impl<'a> Description<'a> {
    pub fn of(predictor: Predictor<'a>) -> Self {
        let trainer = predictor.trainer;
        Self {
            predictor,
            settings: trainer.settings(),
            data: trainer.data(),
            task: trainer.task(),
            inputs: inputs(trainer),
            layers: layers(trainer),
            class_weights: trainer.data().class_weights(trainer.settings().class_weights),
            batch_size: trainer.batch_size().max(1),
            steps_done: trainer.progress().step,
            optimizer_age: trainer.state().optimizer.age(),
        }
    }

    pub fn weighted_layers(&self) -> impl Iterator<Item = &Weighted> {
        self.layers.iter().filter_map(|layer| match layer {
            Layer::Weighted(weighted) => Some(weighted),
            _ => None,
        })
    }
}

impl Weighted {
    pub fn neurons(&self) -> usize {
        self.values.biases.len()
    }

    /// How many numbers a dense layer takes, or how many channels a convolution takes.
    pub fn inputs(&self) -> usize {
        let (channels, rows, columns, _) = self.values.weights.dim();
        if self.window.is_some() { channels } else { channels * rows * columns }
    }

    /// The weights of `tensors`, which are this layer's values or one of its moments.
    pub fn arrange(&self, tensors: &Tensors, layout: Layout) -> ArrayD<f32> {
        let (neurons, each) = (self.neurons(), tensors.weights.len() / self.neurons());
        let (axes, as_matrix) = match layout {
            Layout::Matrix => ([0, 1, 2, 3], [each, neurons]),
            Layout::NeuronsFirst => ([3, 0, 1, 2], [neurons, each]),
            Layout::ChannelsLast => ([1, 2, 0, 3], [each, neurons]),
        };
        let weights = tensors.weights.view().permuted_axes(axes);
        let is_matrix = self.window.is_none() || matches!(layout, Layout::Matrix);
        let shape = if is_matrix { &as_matrix[..] } else { weights.shape() };
        ArrayD::from_shape_vec(shape, weights.iter().copied().collect()).expect("as many values")
    }
}

fn inputs(trainer: &Trainer) -> Inputs<'_> {
    let data = trainer.data();
    let terms = data.inputs.iter().map(|input| input.term);
    if data.images().is_some() {
        Inputs::Images(data.shape)
    } else if trainer.table().is_some() {
        let scaling = |term| if let Term::Column(_, it) = term { it } else { Scaling::NONE };
        let (columns, scalings) = (&data.examples.schema.sources, terms.map(scaling).collect());
        Inputs::Table { columns, fills: &data.fills, scalings }
    } else {
        Inputs::Points(terms.collect())
    }
}

fn layers(trainer: &Trainer) -> Vec<Layer> {
    let (mut layers, mut is_image) = (Vec::new(), trainer.data().images().is_some());
    // The channels or neurons that reach the next layer.
    let mut channels: Vec<usize> = (0..trainer.model().input_shape()[0]).collect();
    for (index, layer) in trainer.model().layers().iter().enumerate() {
        if index > 0 && layer.neurons() > 0 && trainer.settings().dropout > 0.0 {
            layers.push(Layer::Dropout);
        }
        if is_image == layer.kind.is_dense() {
            layers.push(if is_image { Layer::Flatten } else { Layer::Unflatten(channels.len()) });
            is_image = !is_image;
        }
        layers.push(match layer.kind {
            LayerKind::MaxPool => Layer::MaxPool(layer.geometry.kernel),
            LayerKind::AveragePool => Layer::AveragePool(layer.geometry.kernel),
            LayerKind::Dense | LayerKind::Conv => {
                Layer::Weighted(weighted(trainer, index, &mut channels))
            }
        });
    }
    layers
}

/// Reads only `channels`, and replaces them with its own.
fn weighted(trainer: &Trainer, index: usize, channels: &mut Vec<usize>) -> Weighted {
    let layer = &trainer.model().layers()[index];
    let nn::Geometry { input: [_, height, width], kernel, stride, padding, .. } = layer.geometry;
    let window = (layer.kind == LayerKind::Conv).then_some(Window { kernel, stride, padding });
    let [rows, columns] = if window.is_some() { [kernel; 2] } else { [height, width] };

    let mut neurons: Vec<_> = (0..layer.neurons()).filter(|it| !layer.off().contains(it)).collect();
    // Frameworks refuse a layer with no neurons, so one stays that always gives 0.
    let is_off = neurons.is_empty();
    neurons.extend(is_off.then_some(0));
    let tensors = |matrix: &Matrix| {
        let value = |row, neuron| if is_off { 0.0 } else { matrix.row(row)[neuron] };
        let shape = (channels.len(), rows, columns, neurons.len());
        Tensors {
            weights: Array4::from_shape_fn(shape, |(channel, row, column, neuron)| {
                value((channels[channel] * rows + row) * columns + column, neurons[neuron])
            }),
            biases: neurons.iter().map(|&neuron| value(layer.inputs(), neuron)).collect(),
        }
    };
    let moments = trainer.state().optimizer.moments(index);
    let moment = |&moment: &Moment| (moment, tensors(&moments[moment as usize]));
    let weighted = Weighted {
        window,
        activation: if is_off { Activation::Linear } else { layer.activation },
        frozen: layer.parameter.frozen || is_off,
        values: tensors(&layer.parameter.values),
        moments: moments_in_use(trainer).iter().map(moment).collect(),
    };
    *channels = neurons;
    weighted
}

fn moments_in_use(trainer: &Trainer) -> &'static [Moment] {
    let optimizer = &trainer.settings().optimizer;
    match optimizer.kind {
        _ if trainer.state().optimizer.age() == 0 => &[],
        OptimizerKind::Sgd | OptimizerKind::Momentum if optimizer.momentum() == 0.0 => &[],
        OptimizerKind::Sgd | OptimizerKind::Momentum => &[Moment::M],
        OptimizerKind::Adagrad | OptimizerKind::Rmsprop => &[Moment::S],
        OptimizerKind::Adam | OptimizerKind::Adamw => &[Moment::M, Moment::S],
    }
}
