use super::convert::{from_js, to_js};
use crate::Result;
use crate::inspect::worked_step::{Focus, Homework};
use wasm_bindgen::prelude::*;

/// Works through a typed-in network. The other arguments are those of `Lab.worked_step`.
#[wasm_bindgen(unchecked_return_type = "WorkedStep")]
pub fn solve_homework(
    #[wasm_bindgen(unchecked_param_type = "Homework")] homework: JsValue,
    point: Option<usize>,
    picks: &[u32],
    layer: Option<usize>,
    nudge: Option<f32>,
) -> Result<JsValue> {
    let homework: Homework = from_js("homework", &homework)?;
    Ok(to_js(&homework.solve(Focus { point, picks, layer, nudge })?))
}
