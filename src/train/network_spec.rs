//! A network described layer by layer, with given or random weights.

use crate::config::ranges::{check, whole};
use crate::nn::simd::Matrix;
use crate::nn::{Activation, BiasRule, Dense, Init, Loss, Model};
use crate::random::Random;
use crate::{Error, Result};
use ndarray::{Array2, s};
use serde::{Deserialize, Serialize};

const MAX_LAYER_WEIGHTS: usize = 1 << 22;
const MAX_NEURONS: usize = 1 << 14;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NetworkSpec {
    /// Needed only when the first layer's weights are not given.
    pub inputs: Option<usize>,
    pub layers: Vec<LayerSpec>,
    /// By default, cross-entropy after a softmax and half squared error otherwise.
    pub loss: Option<Loss>,
    /// For the weights and biases that are not given.
    pub init: Init,
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LayerSpec {
    /// The number of neurons, for random weights.
    pub size: Option<usize>,
    /// A row per input, a column per neuron.
    pub weights: Option<Vec<Vec<f32>>>,
    pub biases: Option<Biases>,
    pub activation: Activation,
    pub bias: BiasRule,
    pub frozen: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "must be a finite number, or one for each neuron")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Biases {
    Same(f32),
    Each(Vec<f32>),
}

impl Default for LayerSpec {
    fn default() -> Self {
        let (activation, bias) = (Activation::Linear, BiasRule::PerNeuron);
        Self { size: None, weights: None, biases: None, activation, bias, frozen: false }
    }
}

impl LayerSpec {
    pub fn random(size: usize, activation: Activation) -> Self {
        Self { size: Some(size), activation, ..Self::default() }
    }

    pub fn given(weights: Vec<Vec<f32>>, biases: Vec<f32>, activation: Activation) -> Self {
        Self {
            weights: Some(weights),
            biases: Some(Biases::Each(biases)),
            activation,
            ..Self::default()
        }
    }

    fn build(
        &self,
        name: &str,
        inputs: Option<usize>,
        init: &Init,
        random: &mut Random,
    ) -> Result<Dense> {
        let field = |part: &str| format!("{name}.{part}");
        let weights = self
            .weights
            .as_deref()
            .map(|rows| matrix_from_rows(&field("weights"), rows))
            .transpose()?;
        let missing =
            |field: String| Error::invalid(field, "is needed when the weights are not given");
        let inputs = inputs
            .or(weights.as_ref().map(Array2::nrows))
            .ok_or_else(|| missing("inputs".into()))?;
        let neurons = self
            .size
            .or(weights.as_ref().map(Array2::ncols))
            .ok_or_else(|| missing(field("size")))?;
        whole(1, MAX_NEURONS).check("inputs", inputs as f64)?;
        whole(1, MAX_NEURONS.min(MAX_LAYER_WEIGHTS / inputs))
            .check(&field("size"), neurons as f64)?;

        let mut matrix = match &weights {
            None => init.draw(inputs, neurons, random),
            Some(weights) if weights.dim() == (inputs, neurons) => {
                let mut matrix = Matrix::zeros(inputs + 1, neurons);
                matrix.view_mut().slice_mut(s![..inputs, ..]).assign(weights);
                matrix
            }
            Some(weights) => {
                let (rows, columns) = weights.dim();
                let problem = format!(
                    "must be {inputs} × {neurons} (inputs × neurons), not {rows} × {columns}"
                );
                return Err(Error::invalid(field("weights"), problem));
            }
        };
        let biases = matrix.row_mut(inputs);
        match &self.biases {
            None => biases.fill(init.bias as f32),
            Some(Biases::Same(value)) => biases.fill(*value),
            Some(Biases::Each(values)) if values.len() == neurons => biases.copy_from_slice(values),
            Some(Biases::Each(values)) => {
                return Err(Error::invalid(
                    field("biases"),
                    format!("must be {neurons} numbers, not {}", values.len()),
                ));
            }
        }
        if self.bias == BiasRule::Shared && biases.iter().any(|&bias| bias != biases[0]) {
            return Err(Error::invalid(
                field("biases"),
                "must all be the same when the bias is shared",
            ));
        }
        for (&value, index) in matrix.view().iter().zip(0..) {
            check("weight", value.into()).map_err(|error| {
                error.about(field(if index < inputs * neurons { "weights" } else { "biases" }))
            })?;
        }
        Ok(Dense { bias: self.bias, frozen: self.frozen, ..Dense::new(matrix, self.activation) })
    }
}

impl NetworkSpec {
    pub(super) fn build(&self) -> Result<Model> {
        whole(1, 64).check("layers.length", self.layers.len() as f64)?;
        self.init.validate()?;
        let (mut layers, mut random) = (Vec::<Dense>::new(), Random::numpy(self.seed));
        for (index, spec) in self.layers.iter().enumerate() {
            let (name, inputs) =
                (format!("layers[{index}]"), layers.last().map(Dense::neurons).or(self.inputs));
            if index + 1 < self.layers.len() {
                spec.activation.check_hidden(&format!("{name}.activation"))?;
            }
            layers.push(spec.build(&name, inputs, &self.init, &mut random)?);
        }
        let last = layers[layers.len() - 1].activation;
        let usual = if last == Activation::Softmax {
            Loss::SoftmaxCrossEntropy
        } else {
            Loss::HalfSquaredError
        };
        let loss = self.loss.unwrap_or(usual);
        if loss != usual && !loss.activations().contains(&last) {
            return Err(Error::invalid(
                "loss",
                format!("{} does not suit a last layer of {}", loss.label(), last.label()),
            ));
        }
        Ok(Model { layers, loss })
    }
}

/// A matrix from its rows, which must be equally long.
pub fn matrix_from_rows(field: &str, rows: &[Vec<f32>]) -> Result<Array2<f32>> {
    let columns = rows.first().map_or(0, Vec::len);
    if columns == 0 {
        return Err(Error::invalid(field, "must not be empty"));
    }
    if let Some(odd) = rows.iter().position(|row| row.len() != columns) {
        return Err(Error::invalid(
            field,
            format!("row {odd} has {} numbers, but row 0 has {columns}", rows[odd].len()),
        ));
    }
    Ok(Array2::from_shape_fn((rows.len(), columns), |(row, column)| rows[row][column]))
}
