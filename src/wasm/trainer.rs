use super::convert::{count, from_js, from_js_or_default, to_js};
use super::image_arrays::images_from_js;
use super::samples::Samples;
use super::true_view::TrueView;
use crate::config::ranges::whole;
use crate::data::Dataset;
use crate::formats::save::examples_from_bytes;
use crate::train::{Grid, Repeats};
use crate::{Error, Result, Settings, train};
use js_sys::Float32Array;
use serde::Serialize;
use serde_json::Value;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// One experiment: data, a network and an optimizer.
#[wasm_bindgen]
pub struct Trainer(pub(super) train::Trainer);

#[wasm_bindgen]
impl Trainer {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Settings")] settings: JsValue,
    ) -> Result<Trainer> {
        train::Trainer::new(from_js_or_default("settings", &settings)?).map(Self)
    }

    /// Trains on a table, as `TableReader.examples` gives it.
    pub fn with_table(
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] table: JsValue,
    ) -> Result<Trainer> {
        let table = Arc::new(examples_from_bytes(&bytes_from_js("table", table)?)?);
        train::Trainer::with_table(from_js_or_default("settings", &settings)?, table).map(Self)
    }

    /// Trains on images.
    pub fn with_images(
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Images")] images: JsValue,
    ) -> Result<Trainer> {
        let settings = from_js_or_default("settings", &settings)?;
        train::Trainer::with_images(settings, images_from_js(&images)?).map(Self)
    }

    /// Makes one update, or `steps` of them.
    pub fn step(
        &mut self,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] steps: JsValue,
    ) -> Result<()> {
        let steps = if steps.is_undefined() {
            1
        } else {
            count("steps", &steps, whole(0, u32::MAX as usize))?
        };
        self.0.step_by(steps as u64);
        Ok(())
    }

    #[wasm_bindgen(unchecked_return_type = "Metrics")]
    pub fn metrics(&self) -> JsValue {
        to_js(&self.0.metrics())
    }

    /// How many test rows repeat a training row, and the score on the others.
    #[wasm_bindgen(unchecked_return_type = "Repeats")]
    pub fn repeats(&self) -> JsValue {
        to_js(&Repeats::of(&self.0, usize::MAX))
    }

    /// The outputs at the cell centers of the data's extent, or of `view`: [row][column][output], top row first.
    pub fn predict_grid(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] width: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] height: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "View")] view: JsValue,
    ) -> Result<Float32Array> {
        let grid = self.grid(&width, &height, &view)?.predict(self.0.model());
        Ok(grid.as_slice().unwrap_or_default().into())
    }

    /// The outputs for one point or several, given in the data's own units.
    #[wasm_bindgen(unchecked_return_type = "Results")]
    pub fn predict(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Samples")] points: JsValue,
    ) -> Result<JsValue> {
        let points = Samples::<f64>::from_js("inputs", &points, self.0.data().columns())?;
        Ok(points.shaped_alike(self.0.predict(points.view())?))
    }

    /// The rectangle that holds the data.
    #[wasm_bindgen(unchecked_return_type = "View")]
    pub fn extent(&self) -> Result<JsValue> {
        TrueView::extent(self.0.data())
    }

    /// The points of each split, in the data's own units and with gaps filled.
    #[wasm_bindgen(unchecked_return_type = "Splits<{ inputs: number[][]; targets: number[] }>")]
    pub fn data(&self) -> Result<JsValue> {
        #[derive(Serialize)]
        struct Points<T> {
            inputs: Vec<Vec<T>>,
            targets: Vec<T>,
        }
        fn points<T: Serialize>(data: &Dataset, number: impl Fn(f64) -> T) -> JsValue {
            to_js(&data.splits().map(|split| {
                let rows = || split.rows.iter().map(|&row| row as usize);
                let inputs =
                    |row| (0..data.fills.len()).map(|at| number(data.value(row, at))).collect();
                let targets = rows().map(|row| number(data.examples.targets[row])).collect();
                Points { inputs: rows().map(inputs).collect(), targets }
            }))
        }

        let data = self.0.data();
        if data.images().is_some() {
            return Err(Error::invalid("data", "is for points and tables, not images"));
        }
        Ok(match data.examples.has_32_bit_values() {
            true => points(data, |value| value as f32),
            false => points(data, |value| value),
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Layer[]")]
    pub fn layers(&self) -> JsValue {
        super::network::layers_to_js(self.0.model())
    }

    /// Every setting, defaults included.
    #[wasm_bindgen(unchecked_return_type = "Settings")]
    pub fn settings(&self) -> JsValue {
        to_js(self.0.settings())
    }

    /// Changes the settings that are given, at any depth, and goes on with what the network has learned.
    pub fn configure(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Settings")] changes: JsValue,
    ) -> Result<()> {
        let mut settings = serde_json::json!(self.0.settings());
        overlay(&mut settings, from_js("settings", &changes)?);
        self.0.configure(Settings::from_json(&settings.to_string())?)
    }

    /// Back to step 0: the same as a new Trainer with these settings.
    pub fn reset(&mut self) {
        self.0.reset();
    }

    /// A safetensors file from which `load` goes on bit for bit.
    pub fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    pub fn load(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
    ) -> Result<Trainer> {
        super::built_in_images::load(&bytes_from_js("bytes", bytes)?).map(Self)
    }
}

impl Trainer {
    pub(super) fn grid(&self, width: &JsValue, height: &JsValue, view: &JsValue) -> Result<Grid> {
        let (width, height) =
            (count("width", width, whole(1, 4096))?, count("height", height, whole(1, 4096))?);
        let view = from_js_or_default::<Option<TrueView>>("view", view)?;
        let view = view.map(|view| view.to_picture(self.0.data())).transpose()?;
        Grid::new(&self.0, width, height, view)
    }
}

fn bytes_from_js(name: &str, value: JsValue) -> Result<Vec<u8>> {
    let bytes = super::arrays::bytes(&value).map(|bytes| bytes.to_vec());
    bytes.ok_or_else(|| Error::invalid(name, "must be a Uint8Array or an ArrayBuffer"))
}

/// Objects are merged field by field. Anything else, lists included, is replaced.
fn overlay(settings: &mut Value, changes: Value) {
    match (settings, changes) {
        (Value::Object(fields), Value::Object(changes)) => {
            for (key, change) in changes {
                overlay(fields.entry(key).or_insert(Value::Null), change);
            }
        }
        (old, new) => *old = new,
    }
}
