//! Exports for JavaScript. Each takes the bytes of a saved file. With two classes, `threshold` is the
//! probability that the rarer one needs.

use super::arrays::floats;
use super::built_in_images::{load, load_run};
use super::convert::{from_js, image_data, object, to_js};
use super::lab::Lab;
use crate::formats::export::{self, Predictor};
use crate::inspect::{Picture, PictureSpec};
use crate::sweep::Run;
use crate::{Result, Trainer};
use wasm_bindgen::prelude::*;

pub(super) fn predictor(trainer: &Trainer, threshold: Option<f64>) -> Result<Predictor<'_>> {
    threshold.map_or(Ok(trainer.into()), |threshold| Predictor::new(trainer, threshold))
}

/// A Python script that predicts as the saved network does and trains it on, with NumPy alone.
#[wasm_bindgen]
pub fn export_numpy(file: &[u8], threshold: Option<f64>) -> Result<String> {
    Ok(export::numpy_script(predictor(&load(file)?, threshold)?))
}

/// A Jupyter notebook that does the same in PyTorch.
#[wasm_bindgen]
pub fn export_pytorch(file: &[u8], threshold: Option<f64>) -> Result<String> {
    Ok(export::pytorch_notebook(predictor(&load(file)?, threshold)?))
}

/// A Jupyter notebook that does the same in Keras.
#[wasm_bindgen]
pub fn export_keras(file: &[u8], threshold: Option<f64>) -> Result<String> {
    Ok(export::keras_notebook(predictor(&load(file)?, threshold)?))
}

/// The saved network as an ONNX model.
#[wasm_bindgen]
pub fn export_onnx(file: &[u8], threshold: Option<f64>) -> Result<Vec<u8>> {
    Ok(export::onnx_model(predictor(&load(file)?, threshold)?))
}

/// The curves up to the file's step, as CSV. A file without curves gives the scores at that step.
#[wasm_bindgen]
pub fn export_history(file: &[u8]) -> Result<Vec<u8>> {
    let Run { trainer, history } = load_run(file)?;
    Ok(export::history_csv(&trainer, &history))
}

/// Every point with its prediction, as CSV.
#[wasm_bindgen]
pub fn export_predictions(file: &[u8], threshold: Option<f64>) -> Result<Vec<u8>> {
    Ok(export::predictions_csv(predictor(&load(file)?, threshold)?))
}

/// The page's big picture in full detail, with its points and scores, all from the same step.
#[wasm_bindgen(
    unchecked_return_type = "{ shading: { image: ImageData }; curve: Float32Array; train: Float32Array; test: Float32Array; metrics: Metrics }"
)]
pub fn export_picture(
    file: &[u8],
    #[wasm_bindgen(unchecked_param_type = "PictureSpec")] spec: JsValue,
    most_dots: usize,
) -> Result<JsValue> {
    let spec: PictureSpec = from_js("picture", &spec)?;
    let PictureSpec { plane, view, width, threshold, .. } = spec.clone();
    let mut lab = Lab::new(JsValue::UNDEFINED, JsValue::UNDEFINED)?;
    lab.open(file, "")?;
    let plane = plane.or_else(|| lab.lab.trainer().data().plane.clone());
    let shading = image_data(&Picture::finished(lab.lab.trainer(), spec)?);
    let curve = lab.curve(to_js(&plane), to_js(&view), width)?;
    Ok(object(&[
        ("shading", object(&[("image", shading.into())])),
        ("curve", floats(&curve)),
        ("train", lab.dots(to_js(&plane), false, most_dots, threshold)?.into()),
        ("test", lab.dots(to_js(&plane), true, most_dots, threshold)?.into()),
        ("metrics", to_js(&lab.lab.trainer().metrics())),
    ]))
}
