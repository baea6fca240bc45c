use super::convert::{from_js_or_default, object, to_js};
use super::lab::Lab;
use crate::Result;
use crate::inspect::symptom::symptom;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    /// Whether the run needs a diagnosis. `shown` is the kind of symptom that was found last time.
    #[wasm_bindgen(unchecked_return_type = "Symptom | null")]
    pub fn symptom(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "SymptomKind")] shown: JsValue,
    ) -> Result<JsValue> {
        Ok(to_js(&symptom(&self.lab, from_js_or_default("shown", &shown)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "{ file: Uint8Array; label: string } | undefined")]
    pub fn save_before_last_change(&self) -> JsValue {
        self.lab.before_last_change().map_or(JsValue::UNDEFINED, |(trainer, label)| {
            object(&[
                ("file", Uint8Array::from(&trainer.save()[..]).into()),
                ("label", label.into()),
            ])
        })
    }
}
