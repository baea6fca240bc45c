//! Reports, baselines and `fit` for JavaScript.

use super::convert::{from_js, object, to_js};
use super::lab::Lab;
use crate::Result;
use crate::lab::affordable_points;
use crate::scoring::{ClassReport, Report, SplitName};
use js_sys::Object;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    /// Of as many points as can be scored in a moment. With more than two classes, asking again
    /// until it is `finished` scores them all.
    #[wasm_bindgen(unchecked_return_type = "Report & { finished?: boolean }")]
    pub fn report(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SplitName")] split: JsValue,
        threshold: f64,
    ) -> Result<JsValue> {
        let (split, trainer): (SplitName, _) = (from_js("split", &split)?, self.lab.trainer());
        if trainer.task().target.classes().is_none_or(|classes| classes <= 2) {
            return Ok(to_js(&trainer.report(split, threshold, affordable_points(trainer))?));
        }
        let scores = self.lab.scores();
        let points = split.of(scores.metrics.scores()).points;
        let classes =
            (points > 0).then(|| ClassReport::of(split.of(scores.confusion.as_ref()).clone()));
        let report = Report { step: scores.metrics.step, points, classes, number: None };
        let finished = object(&[("finished", scores.finished.into())]);
        Ok(Object::assign(&to_js(&report).into(), &finished.into()).into())
    }

    /// Goes back to the best moment if the run is over, and says whether it is.
    pub fn end_on_best(&mut self, stop_epoch: Option<f64>) -> bool {
        self.lab.end_on_best(stop_epoch.map(|epoch| epoch as u64))
    }
}

#[cfg(feature = "full")]
mod full {
    use super::super::convert::{from_js, from_js_or_default, to_js};
    use super::super::trainer::Trainer;
    use crate::scoring::{self, SplitName};
    use crate::wasm::built_in_images;
    use crate::{Result, Settings, table, train};
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    impl Trainer {
        /// Chooses the L2 penalty and when to stop, without the test rows, and ends on that model.
        #[wasm_bindgen(unchecked_return_type = "Fit")]
        pub fn fit(&mut self) -> Result<JsValue> {
            Ok(to_js(&self.0.fit()?))
        }

        /// Precision, recall and the like for classes, or the errors for a number.
        #[wasm_bindgen(unchecked_return_type = "Report")]
        pub fn report(
            &self,
            #[wasm_bindgen(unchecked_param_type = "SplitName")] split: JsValue,
            #[wasm_bindgen(unchecked_optional_param_type = "number")] threshold: JsValue,
        ) -> Result<JsValue> {
            let threshold: Option<f64> = from_js_or_default("threshold", &threshold)?;
            let split = from_js("split", &split)?;
            Ok(to_js(&self.0.report(split, threshold.unwrap_or(0.5), usize::MAX)?))
        }

        /// What a constant guess and a linear model score on the same splits.
        #[wasm_bindgen(unchecked_return_type = "Baselines")]
        pub fn baselines(&self) -> Result<JsValue> {
            Ok(to_js(&self.0.baselines()?))
        }

        /// How much the loss on a split rises when each column is shuffled, the most important first.
        #[wasm_bindgen(unchecked_return_type = "Importance[]")]
        pub fn importance(
            &self,
            #[wasm_bindgen(unchecked_param_type = "SplitName")] split: JsValue,
        ) -> Result<JsValue> {
            Ok(to_js(&scoring::importance(&self.0, from_js("split", &split)?)?))
        }
    }

    /// Internal to the page.
    #[wasm_bindgen(unchecked_return_type = "Fit")]
    pub fn continue_fit(
        saved: &[u8],
        #[wasm_bindgen(unchecked_param_type = "FitTrial[]")] trials: JsValue,
    ) -> Result<JsValue> {
        Ok(to_js(&built_in_images::load(saved)?.continue_fit(from_js("trials", &trials)?)?))
    }

    /// Internal to the page: a saved run at step 0, on a table with its guessed plan.
    #[wasm_bindgen]
    pub fn start_on_table(
        text: &str,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
    ) -> Result<Vec<u8>> {
        let table = table::read_table(text.as_bytes())?;
        let examples = table.examples(&table.guess(), name)?.into();
        Ok(train::Trainer::with_table(from_js("settings", &settings)?, examples)?.save())
    }

    /// Internal to the page.
    #[wasm_bindgen(unchecked_return_type = "Baselines")]
    pub fn baselines_of_saved(saved: &[u8]) -> Result<JsValue> {
        Ok(to_js(&built_in_images::load(saved)?.baselines()?))
    }

    /// Internal to the page.
    #[wasm_bindgen(unchecked_return_type = "Importance[]")]
    pub fn importance_of_saved(
        saved: &[u8],
        #[wasm_bindgen(unchecked_param_type = "SplitName")] split: JsValue,
    ) -> Result<JsValue> {
        let split: SplitName = from_js("split", &split)?;
        Ok(to_js(&scoring::importance(&built_in_images::load(saved)?, split)?))
    }

    /// Internal to the page.
    #[wasm_bindgen(unchecked_return_type = "[number, number] | null")]
    pub fn axes_of_saved(saved: &[u8]) -> Result<JsValue> {
        let trainer = built_in_images::load(saved)?;
        let (now, (rows, inputs)) = (trainer.settings(), trainer.data().examples.inputs.dim());
        let usual = table::settings_for(rows, inputs);
        let settings = Settings {
            seed: now.seed,
            data: now.data.clone(),
            features: now.features.clone(),
            ..usual
        };
        Ok(to_js(&scoring::telling_axes(&trainer, settings)?))
    }
}
