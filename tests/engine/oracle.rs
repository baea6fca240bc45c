//! A plain network in 64-bit numbers that shares no arithmetic with the engine.
//! A new activation needs one line in `activate`, and the tests of gradients then cover it.

use ndarray::{Array1, Array2, s};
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

/// Every layer's sums, had the layers these matrices. `dropout` is empty, or holds what each
/// layer's neurons are multiplied by.
pub fn sums(
    model: &Model,
    matrices: &[Array2<f64>],
    inputs: &[f32],
    dropout: &[Array1<f64>],
) -> Vec<Array1<f64>> {
    let mut values: Array1<f64> = inputs.iter().map(|&input| input.into()).collect();
    let forward = |(index, matrix): (usize, &Array2<f64>)| {
        let (layer, mut sums) = (&model.layers()[index], matrix.slice(s![-1, ..]).to_owned());
        values.iter().zip(matrix.rows()).for_each(|(&x, row)| sums.scaled_add(x, &row));
        values = sums.mapv(|z| activate(layer.activation, z));
        dropout.get(index).into_iter().for_each(|factors| values *= factors);
        layer.off().iter().for_each(|&neuron| values[neuron] = 0.0);
        sums
    };
    matrices.iter().enumerate().map(forward).collect()
}

/// The loss of one training point, likewise.
pub fn loss(
    trainer: &Trainer,
    matrices: &[Array2<f64>],
    point: usize,
    dropout: &[Array1<f64>],
) -> f64 {
    let (train, task) = (&trainer.data().train, trainer.task());
    let inputs = train.inputs.row(point).to_vec();
    let z = sums(trainer.model(), matrices, &inputs, dropout).pop().unwrap();
    let label = f64::from(train.targets[point]);
    let target = |output: usize| match task.classes {
        0 => label,
        _ if (output + task.classes - task.outputs) as f64 == label => 1.0,
        _ => task.low_target().into(),
    };
    let each = z.iter().enumerate().map(|(output, &z)| (z, target(output)));
    match task.loss {
        Loss::SoftmaxCrossEntropy => z.exp().sum().ln() - z[label as usize],
        Loss::SigmoidBinaryCrossEntropy => each.map(|(z, y)| z.exp().ln_1p() - y * z).sum(),
        Loss::HalfSquaredError => {
            each.map(|(z, y)| 0.5 * (activate(task.activation, z) - y).powi(2)).sum()
        }
    }
}
