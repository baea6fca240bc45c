//! The Network tab and the worked step for images.

use super::convert::{image_data, object, to_js};
use super::lab::Lab;
use crate::Result;
use crate::inspect::images::{CellChoice, WorkedCell, layer_pictures};
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface LayerPictures { geometry: Geometry; weights?: ImageData; maps: ImageData }";

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(unchecked_return_type = "LayerPictures[]")]
    pub fn layer_pictures(
        &self,
        pixels: &[u8],
        shift: isize,
        source: usize,
        dark: bool,
    ) -> Result<Array> {
        let list = Array::new();
        for layer in layer_pictures(self.lab.trainer(), pixels, shift, source, self.palette(dark))?
        {
            list.push(&object(&[
                ("geometry", to_js(&layer.geometry)),
                ("weights", layer.weights.as_ref().map(image_data).into()),
                ("maps", image_data(&layer.maps).into()),
            ]));
        }
        Ok(list)
    }

    /// `null` for a layer that has no cells, as a layer may have just been removed.
    #[wasm_bindgen(unchecked_return_type = "WorkedCell | null")]
    pub fn worked_cell(
        &self,
        pixels: &[u8],
        shift: isize,
        #[wasm_bindgen(unchecked_param_type = "[layer: number, map: number, source: number]")]
        place: &[usize],
        cell: Option<usize>,
        weight: Option<usize>,
        label: Option<usize>,
    ) -> JsValue {
        let &[layer, map, source] = place else { return JsValue::NULL };
        let choice = CellChoice { layer, map, cell, source, weight, label };
        WorkedCell::of(self.lab.trainer(), pixels, shift, choice)
            .map_or(JsValue::NULL, |it| to_js(&it))
    }
}
