//! Starting weights.

use super::{Geometry, Matrix};
use crate::Result;
use crate::config::{choices, ranges::check};
use crate::random::Random;
use serde::{Deserialize, Serialize};

choices! {
    /// How starting weights are drawn, for a layer with n inputs and m neurons.
    InitKind {
        He "He" "Random weights sized so that signals keep their strength through ReLU layers.",
        Xavier "Xavier" "Random weights sized to suit tanh and sigmoid layers.",
        Normal "Scale × randn" "Random numbers from a normal distribution, times a scale of your choice.",
        Uniform "Uniform" "Any value between minus and plus the scale, all equally likely.",
        Zeros "Zeros" "Every weight starts at 0, so the neurons of a layer stay identical.",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Init {
    pub kind: InitKind,
    /// For `normal` and `uniform`.
    pub scale: f64,
    /// What every bias starts at.
    pub bias: f64,
}

impl Default for Init {
    fn default() -> Self {
        Self { kind: InitKind::He, scale: 0.1, bias: 0.0 }
    }
}

impl Init {
    pub(crate) fn validate(&self) -> Result<()> {
        check("init.scale", self.scale)?;
        check("init.bias", self.bias)
    }

    /// He weights in place of all zeros, with which added neurons would never learn.
    pub(crate) fn or_random(self) -> Self {
        let is_all_zero = match self.kind {
            InitKind::He | InitKind::Xavier => false,
            InitKind::Normal | InitKind::Uniform => self.scale == 0.0,
            InitKind::Zeros => true,
        };
        if is_all_zero { Self { kind: InitKind::He, ..self } } else { self }
    }

    /// A layer's matrix, biases included.
    pub(crate) fn draw(&self, geometry: &Geometry, random: &mut Random) -> Matrix {
        let [inputs, neurons] = geometry.weights;
        let fan_out = neurons * geometry.kernel.pow(2);
        let mut draw = || match self.kind {
            InitKind::He => random.normal() * (2.0 / inputs as f64).sqrt(),
            InitKind::Xavier => random.normal() * (2.0 / (inputs + fan_out) as f64).sqrt(),
            InitKind::Normal => random.normal() * self.scale,
            InitKind::Uniform => random.between(-self.scale, self.scale),
            InitKind::Zeros => 0.0,
        };
        let mut matrix = Matrix::zeros(inputs + 1, neurons);
        for count in 0..inputs * neurons {
            // Uniform weights come neuron by neuron as in TensorFlow Playground, others row by row as in NumPy.
            let (input, neuron) = match self.kind {
                InitKind::Uniform => (count % inputs, count / inputs),
                _ => (count / neurons, count % neurons),
            };
            matrix.row_mut(input)[neuron] = draw() as f32;
        }
        matrix.row_mut(inputs).fill(self.bias as f32);
        matrix
    }
}
