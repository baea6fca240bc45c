//! A network described layer by layer, with given or random weights.

use super::Weights;
use super::architecture::check_size;
use crate::config::ranges::{check, whole};
use crate::data::check_image_shape;
use crate::nn::{
    Activation, BiasRule, Geometry, Init, Layer, LayerKind, Loss, Model, Shape, Window,
};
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
    /// Channels, height and width, in place of `inputs` when they are images.
    pub input_shape: Option<[usize; 3]>,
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
    pub kind: LayerKind,
    /// The number of neurons or filters, for random weights.
    pub size: Option<usize>,
    /// As in a hidden layer's settings. Given weights have a kernel size of their own.
    pub kernel: Option<usize>,
    pub stride: Option<usize>,
    pub padding: Option<usize>,
    pub weights: Option<Weights>,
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
        Self {
            kind: LayerKind::Dense,
            size: None,
            kernel: None,
            stride: None,
            padding: None,
            weights: None,
            biases: None,
            activation: Activation::Linear,
            bias: BiasRule::PerNeuron,
            frozen: false,
        }
    }
}

impl LayerSpec {
    pub fn random(size: usize, activation: Activation) -> Self {
        Self { size: Some(size), activation, ..Self::default() }
    }

    pub fn given(weights: Vec<Vec<f32>>, biases: Vec<f32>, activation: Activation) -> Self {
        Self {
            weights: Some(Weights::Rows(weights)),
            biases: Some(Biases::Each(biases)),
            activation,
            ..Self::default()
        }
    }

    /// `input` is `None` for a first layer whose weights have to tell it.
    fn build(
        &self,
        name: &str,
        input: Option<Shape>,
        init: &Init,
        random: &mut Random,
    ) -> Result<Layer> {
        let field = |part: &str| format!("{name}.{part}");
        let weights = self.weights.as_ref().map(|it| it.matrix(&field("weights"))).transpose()?;
        let geometry = self.geometry(name, input, weights.as_ref())?;
        let mut layer = Layer::new(self.kind, geometry, self.activation);
        (layer.parameter.bias, layer.parameter.frozen) = (self.bias, self.frozen);

        let ([inputs, neurons], matrix) = (geometry.weights, &mut layer.parameter.values);
        if let Some((given, weights)) = self.weights.as_ref().zip(weights) {
            given.check_shape(&field("weights"), self.kind, &geometry)?;
            matrix.view_mut().slice_mut(s![..inputs, ..]).assign(&weights);
        } else {
            *matrix = init.draw(&geometry, random);
        }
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
        Ok(layer)
    }

    fn geometry(
        &self,
        name: &str,
        input: Option<Shape>,
        weights: Option<&Array2<f32>>,
    ) -> Result<Geometry> {
        let needed =
            |field: &str| Error::invalid(field, "is needed when the weights are not given");
        let input = match (input, self.kind) {
            (Some(shape), _) => shape,
            (None, LayerKind::Dense) => [weights.ok_or_else(|| needed("inputs"))?.nrows(), 1, 1],
            (None, _) => {
                return Err(Error::invalid("input_shape", "is needed for this first layer"));
            }
        };
        whole(1, MAX_NEURONS).check("inputs", input[0] as f64)?;
        let kernel = self.kernel.or(self.weights.as_ref().and_then(Weights::kernel));
        let window = Window { kernel, stride: self.stride, padding: self.padding };
        let size = self.size.or(weights.map(Array2::ncols));
        let geometry = Geometry::new(name, self.kind, input, size.unwrap_or(1), window)?;
        if let inputs @ 1.. = geometry.weights[0] {
            let field = format!("{name}.size");
            let most = MAX_NEURONS.min(MAX_LAYER_WEIGHTS / inputs);
            whole(1, most).check(&field, size.ok_or_else(|| needed(&field))? as f64)?;
        }
        check_size(name, &[geometry]).map(|()| geometry)
    }
}

impl NetworkSpec {
    pub(super) fn build(&self) -> Result<Model> {
        whole(1, 64).check("layers.length", self.layers.len() as f64)?;
        self.init.validate()?;
        if let Some(shape) = self.input_shape {
            check_image_shape("input_shape", shape)?;
            if self.inputs.is_some_and(|inputs| inputs != shape.iter().product::<usize>()) {
                return Err(Error::invalid("inputs", "must be left out when input_shape is given"));
            }
        }
        let first = self.input_shape.or(self.inputs.map(|inputs| [inputs, 1, 1]));
        let (mut layers, mut random) = (Vec::<Layer>::new(), Random::numpy(self.seed));
        for (index, spec) in self.layers.iter().enumerate() {
            let (name, inputs) =
                (format!("layers[{index}]"), layers.last().map(|it| it.geometry.output).or(first));
            if index + 1 < self.layers.len() {
                spec.activation.check_hidden(&format!("{name}.activation"))?;
            }
            layers.push(spec.build(&name, inputs, &self.init, &mut random)?);
        }
        check_size("layers", &layers.iter().map(|layer| layer.geometry).collect::<Vec<_>>())?;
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
        Ok(Model::new(layers, loss))
    }
}
