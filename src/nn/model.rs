//! A stack of dense layers and a loss: the forward pass and backpropagation.

use super::{Dense, Dropout, Gradients, Loss, Pass, Purpose};

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// At least one, each taking as many inputs as the one before has neurons.
    pub(crate) layers: Vec<Dense>,
    pub(crate) loss: Loss,
}

impl Model {
    pub fn layers(&self) -> &[Dense] {
        &self.layers
    }

    pub fn loss(&self) -> Loss {
        self.loss
    }

    pub fn output_layer(&self) -> &Dense {
        &self.layers[self.layers.len() - 1]
    }

    pub fn inputs(&self) -> usize {
        self.layers[0].inputs()
    }

    pub fn outputs(&self) -> usize {
        self.output_layer().neurons()
    }

    pub fn parameters(&self) -> usize {
        self.layers.iter().map(Dense::parameters).sum()
    }

    /// Carries `pass.inputs` through every layer.
    pub fn forward(&self, pass: &mut Pass, purpose: Purpose) {
        self.forward_with(pass, purpose, None);
    }

    pub fn forward_with(&self, pass: &mut Pass, purpose: Purpose, dropout: Option<Dropout>) {
        let mut inputs = &pass.inputs;
        for (index, (layer, signals)) in self.layers.iter().zip(&mut pass.layers).enumerate() {
            let is_last = index + 1 == self.layers.len();
            layer.forward(inputs, signals, purpose, is_last);
            if let Some(dropout) = dropout.filter(|_| !is_last) {
                dropout.apply(index, signals);
            }
            inputs = &signals.values;
        }
    }

    /// After a forward pass that kept its slopes, carries the error against `pass.targets` back
    /// through every layer, and overwrites `gradients` with this tile's.
    pub fn backward(&self, pass: &mut Pass, gradients: &mut Gradients) {
        let Pass { inputs, targets, layers: signals, scratch } = pass;
        self.loss.deltas(&mut signals[self.layers.len() - 1], targets);
        for (index, layer) in self.layers.iter().enumerate().rev() {
            let (earlier, rest) = signals.split_at_mut(index);
            let (deltas, gradient) = (&rest[0].deltas, &mut gradients.sums[index]);
            match earlier.last_mut() {
                Some(before) => {
                    layer.gradient(&before.values, deltas, scratch, gradient);
                    layer.backward(deltas, &mut before.deltas);
                }
                None => layer.gradient(inputs, deltas, scratch, gradient),
            }
        }
        gradients.samples = inputs.columns();
    }

    /// The loss summed over the tile's samples, after a forward pass.
    pub fn total_loss(&self, pass: &Pass) -> f64 {
        self.loss.total(pass.output(), &pass.targets)
    }
}
