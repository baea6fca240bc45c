//! `Network` for JavaScript, and the arrays that it shares with `Trainer`.

use super::convert::{from_js, from_js_or_default, to_js};
use crate::nn::{self, Activation, BiasRule, Model};
use crate::train::{self, matrix_from_rows};
use crate::{Error, Result};
use js_sys::{Array, ArrayBuffer, Reflect};
use ndarray::{Array2, ArrayView2, s};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "/** One sample, or a batch with a row per sample. */
export type Samples = ArrayLike<number> | ArrayLike<number>[];";

/// One sample or a batch. Results come back in the form that was given.
pub(super) struct Samples {
    rows: Array2<f32>,
    is_single: bool,
}

impl Samples {
    pub fn from_js(name: &str, value: &JsValue) -> Result<Self> {
        let is_single = !Reflect::get_u32(value, 0).is_ok_and(|first| first.is_object());
        // JSON takes far longer, but it says what is wrong and where.
        let rows = match is_single {
            true => vec![from_js(name, value)?],
            false => plain_rows(value).map_or_else(|| from_js(name, value), Ok)?,
        };
        Ok(Self { rows: matrix_from_rows(name, &rows)?, is_single })
    }

    pub fn view(&self) -> ArrayView2<'_, f32> {
        self.rows.view()
    }

    pub fn shaped_alike(&self, results: ArrayView2<f32>) -> JsValue {
        if self.is_single { to_js(&results.row(0).to_vec()) } else { to_js(&rows(results)) }
    }
}

fn plain_rows(batch: &JsValue) -> Option<Vec<Vec<f32>>> {
    let items = |list: &JsValue| {
        (list.is_array() || ArrayBuffer::is_view(list)).then(|| Array::from(list).into_iter())
    };
    let number = |item: JsValue| Some(item.as_f64()? as f32).filter(|number| number.is_finite());
    items(batch)?.map(|row| items(&row)?.map(number).collect()).collect()
}

fn rows(matrix: ArrayView2<f32>) -> Vec<Vec<f32>> {
    matrix.rows().into_iter().map(|row| row.to_vec()).collect()
}

#[derive(Serialize, Tsify)]
struct Layer {
    /// A row per input, a column per neuron.
    weights: Vec<Vec<f32>>,
    biases: Vec<f32>,
    activation: Activation,
    bias: BiasRule,
    frozen: bool,
}

pub(super) fn layers_to_js(model: &Model) -> JsValue {
    let layer = |dense: &nn::Dense| Layer {
        weights: rows(dense.weights()),
        biases: dense.biases().to_vec(),
        activation: dense.activation,
        bias: dense.bias,
        frozen: dense.frozen,
    };
    to_js(&model.layers().iter().map(layer).collect::<Vec<_>>())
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
    layers: Vec<LayerGradients>,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct LayerGradients {
    weights: Vec<Vec<f32>>,
    biases: Vec<f32>,
}

impl Gradients {
    fn of(gradients: &nn::Gradients) -> Self {
        let layer = |matrix: &Array2<f32>| LayerGradients {
            weights: rows(matrix.slice(s![..-1, ..])),
            biases: matrix.slice(s![-1, ..]).to_vec(),
        };
        Self {
            samples: gradients.samples(),
            layers: gradients.average().iter().map(layer).collect(),
        }
    }

    fn summed(self) -> Result<nn::Gradients> {
        let matrix = |mut layer: LayerGradients| {
            layer.weights.push(layer.biases);
            matrix_from_rows("gradients", &layer.weights)
        };
        let layers: Vec<_> = self.layers.into_iter().map(matrix).collect::<Result<_>>()?;
        nn::Gradients::from_average(self.samples, &layers)
    }
}

/// The average over all the samples of several results of `Network.gradients`.
#[wasm_bindgen(unchecked_return_type = "Gradients")]
pub fn merge_gradients(
    #[wasm_bindgen(unchecked_param_type = "Gradients[]")] parts: JsValue,
) -> Result<JsValue> {
    let mut parts =
        from_js::<Vec<Gradients>>("gradients", &parts)?.into_iter().map(Gradients::summed);
    let mut total =
        parts.next().ok_or_else(|| Error::invalid("gradients", "must not be empty"))??;
    parts.try_for_each(|part| total.merge(&part?))?;
    Ok(to_js(&Gradients::of(&total)))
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

    #[wasm_bindgen(unchecked_return_type = "number[] | number[][]")]
    pub fn predict(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] inputs: JsValue,
    ) -> Result<JsValue> {
        let inputs = Samples::from_js("inputs", &inputs)?;
        Ok(inputs.shaped_alike(self.0.predict(inputs.view())?.view()))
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
    #[wasm_bindgen(unchecked_return_type = "number[] | number[][]")]
    pub fn error(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] inputs: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Samples")] targets: JsValue,
    ) -> Result<JsValue> {
        let (inputs, targets) = examples(&inputs, &targets)?;
        Ok(inputs.shaped_alike(self.0.error(inputs.view(), targets.view())?.view()))
    }

    /// The loss, averaged over the samples.
    pub fn loss(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] inputs: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Samples")] targets: JsValue,
    ) -> Result<f64> {
        let (inputs, targets) = examples(&inputs, &targets)?;
        self.0.loss(inputs.view(), targets.view())
    }

    #[wasm_bindgen(unchecked_return_type = "Gradients")]
    pub fn gradients(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] inputs: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Samples")] targets: JsValue,
    ) -> Result<JsValue> {
        let (inputs, targets) = examples(&inputs, &targets)?;
        Ok(to_js(&Gradients::of(&self.0.gradients(inputs.view(), targets.view())?)))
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
        let (inputs, targets) = examples(&inputs, &targets)?;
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

fn examples(inputs: &JsValue, targets: &JsValue) -> Result<(Samples, Samples)> {
    Ok((Samples::from_js("inputs", inputs)?, Samples::from_js("targets", targets)?))
}
