use super::convert::{object, to_js};
use super::lab::Lab;
use crate::inspect::diagnosis::{Fault, diagnose};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Diagnosis {
    fault: number; headline: string; evidence: string; remedy: string; settings: Settings; restart: boolean;
}";

#[wasm_bindgen]
impl Lab {
    /// What is holding the run back. `shown` is the `fault` of the diagnosis that is on show.
    #[wasm_bindgen(unchecked_return_type = "Diagnosis | null")]
    pub fn diagnosis(&self, shown: Option<usize>) -> JsValue {
        let shown = Fault::ALL.into_iter().find(|&fault| Some(fault as usize) == shown);
        diagnose(&self.lab, shown).map_or(JsValue::NULL, |found| {
            object(&[
                ("fault", (found.fault as usize).into()),
                ("headline", found.headline.into()),
                ("evidence", found.evidence.into()),
                ("remedy", found.remedy.label.into()),
                ("settings", to_js(&found.remedy.settings)),
                ("restart", found.remedy.restart.into()),
            ])
        })
    }
}
