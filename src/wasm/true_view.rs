//! JavaScript's numbers have 64 bits, so a `Trainer`'s views there need no origin.

use super::convert::to_js;
use crate::Result;
use crate::data::{Dataset, View};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrueView {
    x_min: f64,
    x_max: f64,
    y_min: f64,
    y_max: f64,
}

impl TrueView {
    pub fn extent(data: &Dataset) -> Result<JsValue> {
        let (view, [x, y]) = (data.extent(data.plane()?), origins(data)?);
        if [x, y] == [0.0; 2] {
            // With the short digits of 32 bits.
            return Ok(to_js(&view));
        }
        let [x_min, x_max] = [view.x_min, view.x_max].map(|it| f64::from(it) + x);
        let [y_min, y_max] = [view.y_min, view.y_max].map(|it| f64::from(it) + y);
        Ok(to_js(&Self { x_min, x_max, y_min, y_max }))
    }

    pub fn to_picture(&self, data: &Dataset) -> Result<View> {
        let [x, y] = origins(data)?;
        let [x_min, x_max] = [self.x_min, self.x_max].map(|it| (it - x) as f32);
        let [y_min, y_max] = [self.y_min, self.y_max].map(|it| (it - y) as f32);
        Ok(View { x_min, x_max, y_min, y_max })
    }
}

fn origins(data: &Dataset) -> Result<[f64; 2]> {
    let plane = data.plane()?;
    Ok([data.origins[plane.x], plane.y.map_or(data.target_scaling.origin, |y| data.origins[y])])
}
