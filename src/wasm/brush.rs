use super::convert::from_js;
use super::lab::Lab;
use crate::data::DataKind;
use crate::data::brush::{Brush, Tool, traced};
use crate::lab::Intent;
use crate::train::Edit;
use crate::{Error, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    /// Turns the current points into a drawing. The network keeps what it has learned.
    pub fn trace(&mut self, label: String) -> Result<()> {
        let mut settings = self.lab.trainer().settings().clone();
        settings.data = traced(&settings.data, self.lab.trainer().data())?;
        self.lab.edit(&Edit::Settings(settings.into()), &Intent { label, ..Intent::default() })
    }

    /// Touches the drawing at each x, y of `spots`.
    pub fn paint(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "'point' | 'spray' | 'erase'")] tool: &str,
        class_index: usize,
        radius: f32,
        spots: &[f32],
        #[wasm_bindgen(unchecked_param_type = "Intent")] intent: JsValue,
    ) -> Result<()> {
        let tool = match tool {
            "point" => Tool::Point,
            "spray" => Tool::Spray,
            "erase" => Tool::Erase,
            _ => return Err(Error::invalid("tool", "must be point, spray or erase")),
        };
        let mut settings = self.lab.trainer().settings().clone();
        let before = settings.data.drawn.points.len();
        settings
            .data
            .drawn
            .paint(Brush { tool, class: class_index, radius }, spots.as_chunks().0)?;
        // Erasing thin air is no change, and neither is a stroke that outlives its drawing.
        if settings.data.drawn.points.len() == before || settings.data.kind != DataKind::Drawn {
            return Ok(());
        }
        self.lab.edit(&Edit::Settings(settings.into()), &from_js("intent", &intent)?)
    }
}
