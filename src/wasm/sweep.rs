use super::built_in_images::{load, load_run};
use super::convert::{from_js, image_data, object, to_js};
use crate::config::Choice;
use crate::inspect::Image;
use crate::lab::affordable_points;
use crate::sweep::{self, Axis, Band, Look, Run, SweepPlan};
use crate::{Error, Result, Settings, Trainer};
use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::prelude::*;

/// Until a cell is finished, it is scored on this many points at most.
const INTERIM_POINTS: usize = 512;
/// A finished one is scored on all points, or on at least this many. All of Digits would take longer
/// than the training.
const LEAST_FINAL_POINTS: usize = 2000;

/// The settings that a sweep from `settings` can vary.
#[wasm_bindgen(unchecked_return_type = "Choice<Axis>[]")]
pub fn sweep_axes(
    #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
) -> Result<JsValue> {
    let settings: Settings = from_js("settings", &settings)?;
    let suitable = Axis::CHOICES.iter().filter(|choice| choice.value.suits(&settings));
    Ok(to_js(&suitable.collect::<Vec<&Choice<Axis>>>()))
}

/// A sweep's rows, columns and cost, without its data. Or the reason why it cannot run.
#[wasm_bindgen(unchecked_return_type = "SweepPlan | string")]
pub fn preview_sweep(
    #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Problem")] problem: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Design")] design: JsValue,
    steps: f64,
) -> Result<JsValue> {
    let (settings, problem) = (from_js("settings", &settings)?, from_js("problem", &problem)?);
    match SweepPlan::new(&settings, problem, from_js("design", &design)?, steps as u64) {
        Err(Error::Invalid { problem, .. }) => Ok(problem.into()),
        plan => Ok(to_js(&plan?)),
    }
}

/// The page's sweeps. It keeps no progress: a cell's `state` goes in and out of each call, so any
/// worker can take any cell further. Its methods may change in any release.
#[wasm_bindgen]
pub struct Sweep(sweep::Sweep);

#[wasm_bindgen]
impl Sweep {
    /// `file` is a saved run, which gives the data and the settings that are not varied.
    #[wasm_bindgen(constructor)]
    pub fn new(
        file: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Design")] design: JsValue,
        steps: f64,
    ) -> Result<Sweep> {
        sweep::Sweep::new(load(file)?, from_js("design", &design)?, steps as u64).map(Self)
    }

    #[wasm_bindgen(unchecked_return_type = "SweepPlan")]
    pub fn plan(&self) -> JsValue {
        to_js(self.0.plan())
    }

    pub fn data_fingerprints(&self) -> Result<Vec<u32>> {
        self.0.data_fingerprints()
    }

    /// Trains a cell toward step `last` for about `milliseconds` at most.
    #[wasm_bindgen(
        unchecked_return_type = "{ state: Uint8Array; metrics: Metrics; exact: Splits<boolean>; blown_up: boolean; image: ImageData }"
    )]
    pub fn advance(
        &self,
        cell: usize,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | undefined")] state: Option<Uint8Array>,
        last: f64,
        milliseconds: f64,
        #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
    ) -> Result<JsValue> {
        let mut run = self.resume(cell, state.as_ref())?;
        let deadline = Date::now() + milliseconds;
        run.advance(last as u64, || Date::now() >= deadline);

        let (trainer, data) = (&run.trainer, run.trainer.data());
        let is_finished = trainer.progress().step >= self.0.plan().steps;
        let most = if is_finished {
            affordable_points(trainer).max(LEAST_FINAL_POINTS)
        } else {
            INTERIM_POINTS
        };
        let evaluations = trainer.evaluate(most);
        Ok(object(&[
            ("state", Uint8Array::from(&run.write_state()[..]).into()),
            ("metrics", to_js(&trainer.metrics_from(&evaluations))),
            ("blown_up", run.has_blown_up(&evaluations.train).into()),
            ("exact", to_js(&data.splits().map(|it| it.len() <= most))),
            ("image", image_data(&sweep::boundary(trainer, from_js("look", &look)?)?).into()),
        ]))
    }

    /// A cell as a saved file.
    pub fn save(&self, cell: usize, state: Uint8Array) -> Result<Vec<u8>> {
        Ok(self.resume(cell, Some(&state))?.save())
    }

    /// The band and the disagreement of all the cells that have not diverged, if any.
    #[wasm_bindgen(
        unchecked_return_type = "{ band: Band; image: ImageData; share: number } | undefined"
    )]
    pub fn summary(
        &self,
        states: Vec<Uint8Array>,
        #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
    ) -> Result<JsValue> {
        let runs = states.iter().enumerate().map(|(cell, state)| self.resume(cell, Some(state)));
        let mut runs: Vec<Run> = runs.collect::<Result<_>>()?;
        runs.retain(|run| !run.trainer.progress().diverged);
        if runs.is_empty() {
            return Ok(JsValue::UNDEFINED);
        }
        runs.iter_mut().for_each(|run| _ = run.history.record(&run.trainer));
        let map = sweep::disagreement(&trainers(&runs), from_js("look", &look)?)?;
        Ok(object(&[
            ("band", to_js(&Band::of(&runs))),
            ("image", image_data(&map.image).into()),
            ("share", map.share.into()),
        ]))
    }

    fn resume(&self, cell: usize, state: Option<&Uint8Array>) -> Result<Run> {
        let mut run = self.0.start(cell)?;
        if let Some(state) = state {
            run.read_state(&state.to_vec())?;
        }
        Ok(run)
    }
}

#[wasm_bindgen(typescript_custom_section)]
const COMPARISON: &str = "
export interface Portrait {
    band: Band;
    progress: { step: number; epoch: number; diverged: boolean };
    /** What was changed while it trained. */
    changes: string[];
    boundary: ImageData;
    weights: ImageData[];
}

export interface Comparison {
    runs: Portrait[];
    /** The size of weight that gets the full color, in every run. */
    scale: number;
    differences: Difference[];
}";

/// Saved runs side by side.
#[wasm_bindgen(unchecked_return_type = "Comparison")]
pub fn compare_runs(
    files: Vec<Uint8Array>,
    #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
) -> Result<JsValue> {
    let look: Look = from_js("look", &look)?;
    let runs: Vec<Run> =
        files.iter().map(|file| load_run(&file.to_vec())).collect::<Result<_>>()?;
    let trainers = trainers(&runs);
    // The weights of a run that has blown up would wash out all the others'.
    let calm = trainers.iter().filter(|trainer| !trainer.progress().diverged);
    let scale = calm.map(|trainer| sweep::weight_scale(trainer)).fold(0.01, f32::max);
    let to_image = |image: &Image| JsValue::from(image_data(image));
    let portrait = |run: &Run| {
        let weights = sweep::weight_maps(&run.trainer, scale, look.dark);
        Ok(object(&[
            ("band", to_js(&Band::of(std::slice::from_ref(run)))),
            ("progress", to_js(&run.trainer.progress())),
            ("changes", to_js(&sweep::changes(run))),
            ("boundary", to_image(&sweep::boundary(&run.trainer, look)?)),
            ("weights", weights.iter().map(to_image).collect::<Array>().into()),
        ]))
    };
    Ok(object(&[
        ("runs", runs.iter().map(portrait).collect::<Result<Array>>()?.into()),
        ("scale", scale.into()),
        ("differences", to_js(&sweep::differences(&trainers))),
    ]))
}

fn trainers(runs: &[Run]) -> Vec<&Trainer> {
    runs.iter().map(|run| &run.trainer).collect()
}
