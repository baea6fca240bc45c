//! The plain network of examples/plain_network.rs, given the engine's weights. The two share no arithmetic.
//! A new activation needs one line in `activate`, and the tests of gradients then cover it.

#[allow(dead_code, reason = "its `main` runs as an example")]
#[path = "../../examples/plain_network.rs"]
pub mod plain;

use ndarray::{Array1, Array2, ArrayView1, s};
use spiral_lab::Trainer;
use spiral_lab::nn::{Activation, Loss, Model};

pub fn activate(activation: Activation, z: f64) -> f64 {
    let sigmoid = 1.0 / (1.0 + (-z).exp());
    match activation {
        Activation::Linear | Activation::Softmax => z,
        Activation::Relu => z.max(0.0),
        Activation::LeakyRelu => z.max(0.01 * z),
        Activation::Tanh => z.tanh(),
        Activation::Sigmoid => sigmoid,
        Activation::Elu if z > 0.0 => z,
        Activation::Elu => z.exp_m1(),
        Activation::Gelu => {
            let scale = (2.0 / std::f64::consts::PI).sqrt();
            0.5 * z * (1.0 + (scale * (z + 0.044715 * z.powi(3))).tanh())
        }
        Activation::Silu => z * sigmoid,
        Activation::Softplus => z.exp().ln_1p(),
        Activation::Sine => z.sin(),
        Activation::Step => f64::from(z > 0.0),
    }
}

pub fn matrices(model: &Model) -> Vec<Array2<f64>> {
    model.layers().iter().map(|layer| layer.matrix().mapv(f64::from)).collect()
}

/// The model's layers, had they these matrices. `dropout` is empty, or holds what each layer's neurons
/// are multiplied by. That comes to the same as multiplying the weights after them.
pub fn layers(
    model: &Model,
    matrices: &[Array2<f64>],
    dropout: &[Array1<f64>],
) -> Vec<plain::Layer> {
    let factor = |layer: usize, neuron: usize| match model.layers()[layer].off().contains(&neuron) {
        true => 0.0,
        false => dropout.get(layer).map_or(1.0, |factors| factors[neuron]),
    };
    let layer = |(index, matrix): (usize, &Array2<f64>)| {
        let (activation, weights) = (model.layers()[index].activation, matrix.slice(s![..-1, ..]));
        let value = move |z| activate(activation, z);
        let scaled = |(input, row): (usize, ArrayView1<f64>)| {
            (&row * index.checked_sub(1).map_or(1.0, |before| factor(before, input))).to_vec()
        };
        plain::Layer {
            weights: weights.rows().into_iter().enumerate().map(scaled).collect(),
            biases: matrix.slice(s![-1, ..]).to_vec(),
            activation: Box::new(move |z| (value(z), (value(z + 1e-7) - value(z - 1e-7)) / 2e-7)),
        }
    };
    matrices.iter().enumerate().map(layer).collect()
}

/// Every layer's sums, likewise.
pub fn sums(
    model: &Model,
    matrices: &[Array2<f64>],
    inputs: &[f32],
    dropout: &[Array1<f64>],
) -> Vec<Array1<f64>> {
    let point: Vec<f64> = inputs.iter().map(|&input| input.into()).collect();
    let traces = plain::forward(&layers(model, matrices, dropout), &point);
    traces.into_iter().map(|trace| trace.sums.into()).collect()
}

/// The loss of one training point, likewise.
pub fn loss(
    trainer: &Trainer,
    matrices: &[Array2<f64>],
    point: usize,
    dropout: &[Array1<f64>],
) -> f64 {
    let (train, task) = (&trainer.data().train, trainer.task());
    let inputs = train.inputs_of(point);
    let z = sums(trainer.model(), matrices, &inputs, dropout).pop().unwrap();
    let label = f64::from(train.targets[point]);
    let target = |output: usize| match task.target.classes() {
        None => label,
        Some(classes) if (output + classes - task.outputs) as f64 == label => 1.0,
        _ => task.low_target().into(),
    };
    let each = z.iter().enumerate().map(|(output, &z)| (z, target(output)));
    match task.loss {
        Loss::SoftmaxCrossEntropy => plain::loss(&z.to_vec(), label as usize).0,
        Loss::SigmoidBinaryCrossEntropy => each.map(|(z, y)| z.exp().ln_1p() - y * z).sum(),
        Loss::HalfSquaredError => {
            each.map(|(z, y)| 0.5 * (activate(task.activation, z) - y).powi(2)).sum()
        }
    }
}
