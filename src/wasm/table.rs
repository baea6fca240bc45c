//! Tables for JavaScript.

use super::convert::{count, from_js, from_js_or_default, object, to_js};
use super::exports::predictor;
use super::image_arrays::images_to_js;
use super::trainer::Trainer;
use crate::config::ranges::whole;
use crate::config::to_json;
use crate::formats::export::predict_table;
use crate::formats::save::examples_to_bytes;
use crate::table::{IMAGE_SHAPE, Origin, Table, WrittenTable, check_size, read_table_with};
use crate::{Error, Result};
use js_sys::{Function, Object, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;

const IMAGES_PREVIEWED: usize = 24;

/// Describes a table: its rows, its columns and whatever was left out.
#[wasm_bindgen(unchecked_return_type = "TableSummary")]
pub fn read_table(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer | string")] bytes: JsValue,
) -> Result<JsValue> {
    Ok(TableReader::new(bytes, JsValue::UNDEFINED, None)?.summary())
}

/// Throws if a file of this many bytes is too large to read as a table.
#[wasm_bindgen]
pub fn check_table_size(bytes: f64) -> Result<()> {
    check_size(bytes as usize)
}

/// A table kept in memory while its user chooses what to learn from it.
#[wasm_bindgen]
pub struct TableReader(Table);

#[wasm_bindgen]
impl TableReader {
    /// `on_progress` hears the share done, from 0 to 1.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer | string")] bytes: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "ReadOptions")] options: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "(share: number) => void")]
        on_progress: Option<Function>,
    ) -> Result<Self> {
        let options = from_js_or_default("options", &options)?;
        let report = |share: f64| {
            if let Some(listener) = &on_progress {
                // A listener that throws is no reason to lose the table.
                let _ = listener.call1(&JsValue::NULL, &share.into());
            }
        };
        read_table_with(&bytes_of(&bytes)?, &options, report).map(Self)
    }

    #[wasm_bindgen(unchecked_return_type = "TableSummary")]
    pub fn summary(&self) -> JsValue {
        to_js(self.0.summary())
    }

    /// The likeliest plan, for the given target column if there is one.
    #[wasm_bindgen(unchecked_return_type = "Plan")]
    pub fn guess(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] target: JsValue,
    ) -> Result<JsValue> {
        if target.is_null_or_undefined() {
            return Ok(to_js(&self.0.guess()));
        }
        Ok(to_js(&self.0.guess_for(self.column("target", &target)?)?))
    }

    /// Counts what `examples` would give, or throws as it would.
    #[wasm_bindgen(unchecked_return_type = "PlanOutcome")]
    pub fn check(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plan")] plan: JsValue,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.check(&from_js("plan", &plan)?)?))
    }

    /// Settings that suit the table under this plan.
    #[wasm_bindgen(unchecked_return_type = "Settings")]
    pub fn settings(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plan")] plan: JsValue,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.check(&from_js("plan", &plan)?)?.starting_settings()))
    }

    /// The rows that have a target, packed for a trainer.
    pub fn examples(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plan")] plan: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "string")] name: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Origin")] origin: JsValue,
    ) -> Result<Vec<u8>> {
        let name: Option<String> = from_js_or_default("name", &name)?;
        let name = name.as_deref().unwrap_or("Table");
        let origin: Option<Origin> = from_js_or_default("origin", &origin)?;
        let mut examples = self.0.examples(&from_js("plan", &plan)?, name)?;
        examples.schema.origin = origin.as_ref().map(to_json);
        Ok(examples_to_bytes(&examples))
    }

    /// The first few rows as images, with `target` as their class. Empty unless the table holds images.
    #[wasm_bindgen(unchecked_return_type = "{ shape: Shape; pixels: number[]; label: string }[]")]
    pub fn first_images(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] target: JsValue,
    ) -> Result<JsValue> {
        let images = self.0.first_images(self.column("target", &target)?, IMAGES_PREVIEWED)?;
        let image =
            |(pixels, label)| json!({ "shape": IMAGE_SHAPE, "pixels": pixels, "label": label });
        Ok(to_js(&images.into_iter().map(image).collect::<Vec<_>>()))
    }

    /// A table of 784 pixel columns as `Trainer.with_images` takes it, with `target` as the class.
    #[wasm_bindgen(unchecked_return_type = "Images")]
    pub fn images(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] target: JsValue,
    ) -> Result<JsValue> {
        Ok(images_to_js(&self.0.images(self.column("target", &target)?)?))
    }

    fn column(&self, name: &str, index: &JsValue) -> Result<usize> {
        count(name, index, whole(0, self.0.summary().columns.len() - 1))
    }

    /// Whether this has the columns of the table that `schema` describes, but no target.
    pub fn holds_new_rows_for(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Schema")] schema: JsValue,
    ) -> Result<bool> {
        Ok(self.0.holds_new_rows_for(&from_js("schema", &schema)?))
    }
}

#[wasm_bindgen]
impl Trainer {
    /// Predicts each row of a file that has the columns of this trainer's table.
    #[wasm_bindgen(unchecked_return_type = "PredictedTable & { file: Uint8Array }")]
    pub fn predict_table(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer | string")] bytes: JsValue,
        threshold: Option<f64>,
    ) -> Result<JsValue> {
        let predicted = predict_table(predictor(&self.0, threshold)?, &bytes_of(&bytes)?)?;
        let file = object(&[("file", Uint8Array::from(&predicted.file[..]).into())]);
        Ok(Object::assign(&Object::from(to_js(&predicted)), &Object::from(file)).into())
    }
}

/// The columns of a saved file's table that are in use, as CSV.
#[wasm_bindgen(unchecked_return_type = "WrittenTable")]
pub fn table_of_saved(saved: &[u8]) -> Result<JsValue> {
    Ok(to_js(&WrittenTable::of(&super::built_in_images::load(saved)?.data().examples)))
}

fn bytes_of(value: &JsValue) -> Result<Vec<u8>> {
    if let Some(text) = value.as_string() {
        return Ok(text.into_bytes());
    }
    let array = super::arrays::bytes(value)
        .ok_or_else(|| Error::invalid("bytes", "must be a Uint8Array, an ArrayBuffer or text"))?;
    // Before the copy, since WebAssembly never gives memory back.
    check_size(array.length() as usize)?;
    Ok(array.to_vec())
}
