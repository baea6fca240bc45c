//! `Network` for JavaScript.

use super::convert::{from_js, from_js_or_default, to_js};
use super::samples::{Samples, rows};
use crate::nn::{self, Activation, BiasRule, LayerKind, Model};
use crate::train::{self, Weights, matrix_from_rows};
use crate::{Error, Result};
use ndarray::{Array2, s};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// In the form that the constructor takes, with only the fields that its kind has.
#[derive(Serialize, Tsify)]
struct Layer {
    #[serde(skip_serializing_if = "LayerKind::is_dense")]
    kind: LayerKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    kernel: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stride: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    padding: Option<usize>,
    /// A row per input and a column per neuron; by filter, channel, row and column for a convolution.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "any[]")]
    weights: Option<Weights>,
    biases: Vec<f32>,
    activation: Activation,
    bias: BiasRule,
    frozen: bool,
}

pub(super) fn layers_to_js(model: &Model) -> JsValue {
    let describe = |layer: &nn::Layer| {
        let (kind, geometry) = (layer.kind, &layer.geometry);
        Layer {
            kind,
            kernel: (!kind.is_dense()).then_some(geometry.kernel),
            stride: (kind == LayerKind::Conv).then_some(geometry.stride),
            padding: (kind == LayerKind::Conv).then_some(geometry.padding),
            weights: Weights::of(layer.weights(), filter_side(layer)),
            biases: layer.biases().to_vec(),
            activation: layer.activation,
            bias: layer.parameter.bias,
            frozen: layer.parameter.frozen,
        }
    };
    to_js(&model.layers().iter().map(describe).collect::<Vec<_>>())
}

/// A row per sample.
#[derive(Serialize, Tsify)]
struct LayerTrace {
    inputs: Vec<Vec<f32>>,
    sums: Vec<Vec<f32>>,
    activated: Vec<Vec<f32>>,
}

/// Averaged over the samples.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct Gradients {
    samples: usize,
    /// `null` for a pool.
    #[tsify(type = "LayerGradients[]")]
    layers: Vec<Option<LayerGradients>>,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct LayerGradients {
    #[tsify(type = "any[]")]
    weights: Weights,
    biases: Vec<f32>,
}

impl Gradients {
    /// `kernels` has the side of the filters for each convolution.
    fn of(gradients: &nn::Gradients, kernels: &[Option<usize>]) -> Self {
        let layer = |(matrix, &kernel): (&Array2<f32>, _)| {
            let weights = Weights::of(matrix.slice(s![..-1, ..]), kernel)?;
            Some(LayerGradients { weights, biases: matrix.slice(s![-1, ..]).to_vec() })
        };
        let layers = gradients.average().iter().zip(kernels).map(layer).collect();
        Self { samples: gradients.samples(), layers }
    }

    fn summed(&self) -> Result<nn::Gradients> {
        let matrix = |layer: &Option<LayerGradients>| {
            let Some(LayerGradients { weights, biases }) = layer else {
                return Ok(Array2::zeros((1, 0)));
            };
            let mut all = rows(weights.matrix("gradients")?.view());
            all.push(biases.clone());
            matrix_from_rows("gradients", &all)
        };
        let layers: Vec<_> = self.layers.iter().map(matrix).collect::<Result<_>>()?;
        nn::Gradients::from_average(self.samples, &layers)
    }
}

/// The average over all the samples of several results of `Network.gradients`.
#[wasm_bindgen(unchecked_return_type = "Gradients")]
pub fn merge_gradients(
    #[wasm_bindgen(unchecked_param_type = "Gradients[]")] parts: JsValue,
) -> Result<JsValue> {
    let parts: Vec<Gradients> = from_js("gradients", &parts)?;
    let (first, rest) =
        parts.split_first().ok_or_else(|| Error::invalid("gradients", "must not be empty"))?;
    let mut total = first.summed()?;
    rest.iter().try_for_each(|part| total.merge(&part.summed()?))?;
    let kernels: Vec<_> =
        first.layers.iter().map(|layer| layer.as_ref()?.weights.kernel()).collect();
    Ok(to_js(&Gradients::of(&total, &kernels)))
}

fn filter_side(layer: &nn::Layer) -> Option<usize> {
    (layer.kind == LayerKind::Conv).then_some(layer.geometry.kernel)
}

/// A network to work with by hand, on your own inputs and targets.
#[wasm_bindgen]
pub struct Network(train::Network);

#[wasm_bindgen]
impl Network {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "NetworkSpec")] spec: JsValue,
    ) -> Result<Network> {
        train::Network::new(&from_js_or_default("network", &spec)?).map(Self)
    }

    #[wasm_bindgen(unchecked_return_type = "Results")]
    pub fn predict(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] inputs: JsValue,
    ) -> Result<JsValue> {
        let inputs = Samples::from_js("inputs", &inputs, self.0.model().inputs())?;
        Ok(inputs.shaped_alike(self.0.predict(inputs.view())?))
    }

    /// Each layer's inputs, sums and activated values in the last prediction.
    #[wasm_bindgen(unchecked_return_type = "LayerTrace[]")]
    pub fn trace(&self) -> JsValue {
        let layer = |trace: &nn::LayerTrace| LayerTrace {
            inputs: rows(trace.inputs.view()),
            sums: rows(trace.sums.view()),
            activated: rows(trace.activated.view()),
        };
        to_js(&self.0.trace().iter().map(layer).collect::<Vec<_>>())
    }

    /// Target minus output, at each output.
    #[wasm_bindgen(unchecked_return_type = "Results")]
    pub fn error(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] inputs: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Samples")] targets: JsValue,
    ) -> Result<JsValue> {
        let (inputs, targets) = self.examples(&inputs, &targets)?;
        Ok(inputs.shaped_alike(self.0.error(inputs.view(), targets.view())?))
    }

    /// The loss, averaged over the samples.
    pub fn loss(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] inputs: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Samples")] targets: JsValue,
    ) -> Result<f64> {
        let (inputs, targets) = self.examples(&inputs, &targets)?;
        self.0.loss(inputs.view(), targets.view())
    }

    #[wasm_bindgen(unchecked_return_type = "Gradients")]
    pub fn gradients(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] inputs: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Samples")] targets: JsValue,
    ) -> Result<JsValue> {
        let (inputs, targets) = self.examples(&inputs, &targets)?;
        let kernels: Vec<_> = self.0.layers().iter().map(filter_side).collect();
        Ok(to_js(&Gradients::of(&self.0.gradients(inputs.view(), targets.view())?, &kernels)))
    }

    /// The gradient of the loss for each input.
    #[wasm_bindgen(unchecked_return_type = "Results")]
    pub fn input_gradients(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] inputs: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Samples")] targets: JsValue,
    ) -> Result<JsValue> {
        let (inputs, targets) = self.examples(&inputs, &targets)?;
        Ok(inputs.shaped_alike(self.0.input_gradients(inputs.view(), targets.view())?))
    }

    /// One update from the gradients of `gradients` or `merge_gradients`.
    pub fn apply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Gradients")] gradients: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "TrainOptions")] options: JsValue,
    ) -> Result<()> {
        let gradients = from_js::<Gradients>("gradients", &gradients)?.summed()?;
        self.0.apply(&gradients, &from_js_or_default("options", &options)?)
    }

    /// One update averaged over all the samples, unless `batch_size` or `epochs` says otherwise.
    pub fn train(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] inputs: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Samples")] targets: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "TrainOptions")] options: JsValue,
    ) -> Result<()> {
        let (inputs, targets) = self.examples(&inputs, &targets)?;
        self.0.train(inputs.view(), targets.view(), &from_js_or_default("options", &options)?)
    }

    /// The current layers, in the form that the constructor takes.
    #[wasm_bindgen(unchecked_return_type = "Layer[]")]
    pub fn layers(&self) -> JsValue {
        layers_to_js(self.0.model())
    }

    /// Each layer as one (n + 1) × m matrix whose last row is the bias.
    #[wasm_bindgen(unchecked_return_type = "number[][][]")]
    pub fn matrices(&self) -> JsValue {
        to_js(&self.0.layers().iter().map(|layer| rows(layer.matrix())).collect::<Vec<_>>())
    }
}

impl Network {
    fn examples(
        &self,
        inputs: &JsValue,
        targets: &JsValue,
    ) -> Result<(Samples<f32>, Samples<f32>)> {
        let model = self.0.model();
        let inputs = Samples::from_js("inputs", inputs, model.inputs())?;
        Ok((inputs, Samples::from_js("targets", targets, model.outputs())?))
    }
}
