use super::convert::{from_js, object, to_js};
use super::lab::Lab;
use crate::Result;
use crate::data::View;
use crate::inspect::dot;
use crate::inspect::worked_step::{Focus, NextUpdate, WorkedStep};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    /// The next step as one point sees it. `with_batch` adds the update, which may take many calls.
    #[wasm_bindgen(
        unchecked_return_type = "{ worked: WorkedStep; share_done: number; finished: boolean }"
    )]
    pub fn worked_step(
        &mut self,
        point: Option<usize>,
        picks: &[u32],
        layer: Option<usize>,
        nudge: Option<f32>,
        with_batch: bool,
    ) -> Result<JsValue> {
        let (trainer, next_update) =
            (self.lab.trainer(), self.views.next_update(&self.lab, with_batch));
        let outcome = next_update.and_then(NextUpdate::outcome);
        let worked = WorkedStep::of(trainer, Focus { point, picks, layer, nudge }, outcome)?;
        Ok(object(&[
            ("worked", to_js(&worked)),
            ("share_done", next_update.map_or(0.0, NextUpdate::share_done).into()),
            ("finished", (!with_batch || outcome.is_some()).into()),
        ]))
    }

    /// Where a training point lies on the picture, and its target as `dots` gives it.
    pub fn point_place(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plane")] plane: JsValue,
        point: usize,
    ) -> Result<Vec<f32>> {
        let (data, plane) = (self.lab.trainer().data(), self.plane(&plane)?);
        let dot = (point < data.train.len()).then(|| dot(data, &data.train, &plane, point));
        Ok(dot.map_or(Vec::new(), |dot| vec![dot.x, dot.y, dot.target]))
    }

    /// Of the `most` training points on show, the one that looks nearest to a spot.
    pub fn nearest_point(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plane")] plane: JsValue,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
        x: f32,
        y: f32,
        most: usize,
    ) -> Result<Option<u32>> {
        let (data, plane) = (self.lab.trainer().data(), self.plane(&plane)?);
        let View { x_min, x_max, y_min, y_max } = from_js("view", &view)?;
        let distance = |&point: &u32| {
            let dot = dot(data, &data.train, &plane, point as usize);
            ((dot.x - x) / (x_max - x_min)).powi(2) + ((dot.y - y) / (y_max - y_min)).powi(2)
        };
        Ok(data.train.sample(most).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))))
    }
}
