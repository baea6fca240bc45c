use super::built_in_images::load_run;
use super::convert::{from_js, image_data, object, to_js};
use crate::Result;
use crate::diagnosis::{self, Case, Outcome};
use crate::sweep;
use js_sys::{Date, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TRIAL: &str = "
export interface Trial {
    label: string;
    remedy: Remedy;
    /** False if the remedy would change a hidden setting. */
    is_allowed: boolean;
    outcome: Outcome;
    score: string;
    image: ImageData | undefined;
}";

/// The page's diagnoses. As with `Sweep`, a trial's `state` goes in and out of each call, so any
/// worker can take any trial further. Its methods may change in any release.
#[wasm_bindgen]
pub struct Diagnosis(diagnosis::Diagnosis);

#[wasm_bindgen]
impl Diagnosis {
    /// `file` is the saved run, and `before` the same run before the change called `last_change`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        file: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Symptom")] symptom: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | undefined")] before: Option<Vec<u8>>,
        last_change: String,
        hidden_parts: Vec<String>,
    ) -> Result<Diagnosis> {
        let before = before.map(|file| load_run(&file)).transpose()?;
        Ok(Self(diagnosis::Diagnosis::new(Case {
            run: load_run(file)?,
            symptom: from_js("symptom", &symptom)?,
            before: before.map(|run| (run.trainer, last_change)),
            hidden_parts,
        })))
    }

    #[wasm_bindgen(unchecked_return_type = "Overview")]
    pub fn overview(&self) -> JsValue {
        to_js(&self.0.overview())
    }

    #[wasm_bindgen(unchecked_return_type = "Next")]
    pub fn next(
        &self,
        #[wasm_bindgen(unchecked_param_type = "(Outcome | undefined)[]")] outcomes: JsValue,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.next(&from_js::<Vec<Option<Outcome>>>("outcomes", &outcomes)?)))
    }

    /// Trains a trial for about `milliseconds`. Gives its state, or its result once it has ended.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array | Trial")]
    pub fn advance(
        &self,
        trial: usize,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | undefined")] state: Option<Vec<u8>>,
        milliseconds: f64,
        #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
    ) -> Result<JsValue> {
        let (mut run, last) = self.0.start(trial)?;
        if let Some(state) = state {
            run.read_state(&state)?;
        }
        let deadline = Date::now() + milliseconds;
        run.advance(last, || Date::now() >= deadline);
        if run.trainer.can_step() && run.trainer.progress().step < last {
            return Ok(Uint8Array::from(&run.write_state()[..]).into());
        }
        let (outcome, look) = (self.0.outcome(&mut run), from_js("look", &look)?);
        let image = (!outcome.diverged).then(|| sweep::boundary(&run.trainer, look)).transpose()?;
        Ok(object(&[
            ("label", self.0.label(trial).into()),
            ("remedy", to_js(self.0.remedy(trial))),
            ("is_allowed", self.0.is_allowed(trial).into()),
            ("outcome", to_js(&outcome)),
            ("score", self.0.score(outcome).into()),
            ("image", image.map(|image| image_data(&image)).into()),
        ]))
    }
}
