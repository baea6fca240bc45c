use super::built_in_images::{exactly, images_for};
use super::convert::{from_js, from_js_or_default, object, to_js};
use super::image_views::ImageSetInfo;
use crate::data::{Feature, Plane, Schema};
use crate::formats::save::{examples_from_bytes, load, save};
use crate::inspect::ProgressiveViews;
use crate::lab;
use crate::nn::Task;
use crate::{Result, Settings, Trainer};
use serde::Serialize;
use std::sync::Arc;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use web_sys::Performance;

/// What stays the same from one step to the next.
#[derive(Serialize, Tsify)]
struct Setup {
    settings: Settings,
    task: Task,
    schema: Schema,
    images: Option<ImageSetInfo>,
    /// The name of each of the data's columns, and the lowest and highest value that pictures show of it.
    columns: Vec<String>,
    limits: Vec<[f32; 2]>,
    target_limits: [f32; 2],
    /// What to add to a picture's coordinates for the true values.
    origins: Vec<f64>,
    target_origin: f64,
    /// Images have none, and get one of no columns.
    plane: Plane,
    /// The name of each of the network's inputs.
    inputs: Vec<String>,
    /// The features that this data has, whether in use or not, with their names.
    features: Vec<(Feature, String)>,
    train_points: usize,
    validation_points: usize,
    test_points: usize,
    batch_size: usize,
    momentum: f64,
    parameters: usize,
}

/// The page's engine. Its methods may change in any release.
#[wasm_bindgen]
pub struct Lab {
    pub(super) lab: lab::Lab,
    pub(super) views: ProgressiveViews,
    clock: Performance,
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Settings")] settings: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "ImagesNeeded")] images: JsValue,
    ) -> Result<Lab> {
        let settings = from_js_or_default("settings", &settings)?;
        let lab = lab::Lab::new(match from_js_or_default("images", &images)? {
            Some(needed) => Trainer::with_images(settings, exactly(&needed)?)?,
            None => Trainer::new(settings)?,
        });
        let clock = js_sys::Reflect::get(&js_sys::global(), &"performance".into())
            .unwrap_throw()
            .unchecked_into();
        Ok(Self { lab, views: ProgressiveViews::default(), clock })
    }

    #[wasm_bindgen(unchecked_return_type = "Setup")]
    pub fn setup(&self) -> JsValue {
        let trainer = self.lab.trainer();
        let (data, settings) = (trainer.data(), trainer.settings());
        let features = data.features(settings.data.reach()).filter(|_| trainer.table().is_none());
        to_js(&Setup {
            settings: settings.clone(),
            task: trainer.task(),
            schema: data.examples.schema.clone(),
            images: data.images().map(|images| ImageSetInfo::of(images)),
            columns: data.examples.column_names(),
            limits: data.limits.clone(),
            target_limits: data.target_limits,
            origins: data.origins.clone(),
            target_origin: data.target_scaling.origin,
            plane: data.plane.clone().unwrap_or_default(),
            inputs: data.inputs.iter().map(|input| input.name.clone()).collect(),
            features: features.filter_map(|input| Some((input.feature?, input.name))).collect(),
            train_points: data.train.len(),
            validation_points: data.validation.len(),
            test_points: data.test.len(),
            batch_size: trainer.batch_size(),
            momentum: settings.optimizer.momentum(),
            parameters: trainer.model().parameters(),
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Status")]
    pub fn status(&self) -> JsValue {
        to_js(&self.lab.status())
    }

    #[wasm_bindgen(unchecked_return_type = "Scores")]
    pub fn scores(&mut self) -> JsValue {
        to_js(self.lab.scores())
    }

    pub fn may_step(&self, stop_epoch: Option<f64>) -> bool {
        self.lab.may_step(stop_epoch.map(|epoch| epoch as u64))
    }

    /// Trains for at most `steps` steps and about `milliseconds`, and says how many steps it made.
    pub fn advance(&mut self, steps: f64, milliseconds: f64, stop_epoch: Option<f64>) -> f64 {
        let deadline = self.clock.now() + milliseconds;
        self.lab.advance(steps as u64, stop_epoch.map(|epoch| epoch as u64), || {
            self.clock.now() >= deadline
        }) as f64
    }

    pub fn wake(&mut self) {
        self.lab.wake();
    }

    pub fn edit(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Edit")] edit: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Intent")] intent: JsValue,
    ) -> Result<()> {
        self.lab.edit(&from_js("edit", &edit)?, &from_js("intent", &intent)?)
    }

    /// Starts a run on a table, as `TableReader.examples` gives it.
    pub fn use_table(
        &mut self,
        table: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
        label: &str,
    ) -> Result<()> {
        let trainer = Trainer::with_table(
            from_js("settings", &settings)?,
            Arc::new(examples_from_bytes(table)?),
        )?;
        self.lab.replace(trainer, None, label);
        Ok(())
    }

    pub fn rewind(&mut self, step: f64) {
        self.lab.rewind(step as u64);
    }

    pub fn undo(&mut self) {
        self.lab.undo();
    }

    pub fn redo(&mut self) {
        self.lab.redo();
    }

    pub fn leads_to_rewound(&self, is_undo: bool) -> bool {
        self.lab.leads_to_rewound(is_undo)
    }

    pub fn data_fingerprint(&self) -> u32 {
        lab::data_fingerprint(self.lab.trainer())
    }

    pub fn save(&self) -> Vec<u8> {
        self.lab.save()
    }

    #[wasm_bindgen(
        unchecked_return_type = "{ saved: Uint8Array; name: string; step: number } | undefined"
    )]
    pub fn save_run(&self, id: u32) -> JsValue {
        self.lab.find_run(id).map_or(JsValue::UNDEFINED, |(trainer, history)| {
            object(&[
                ("saved", js_sys::Uint8Array::from(&save(&trainer, Some(history))[..]).into()),
                ("name", trainer.data().examples.schema.name.as_str().into()),
                ("step", (trainer.progress().step as f64).into()),
            ])
        })
    }

    pub fn resume(&mut self, bytes: &[u8]) -> Result<()> {
        self.open(bytes, "").map(|()| self.lab.forget_undo())
    }

    pub fn open(&mut self, bytes: &[u8], label: &str) -> Result<()> {
        let (trainer, history) = load(bytes, images_for(bytes)?)?;
        self.lab.replace(trainer, history, label);
        Ok(())
    }
}
