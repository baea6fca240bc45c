use super::arrays::floats;
use super::convert::{from_js, image_data, object, to_js};
use super::lab::Lab;
use crate::Result;
use crate::data::View;
use crate::inspect::inside::{self, LossGrid};
use js_sys::Array;
use wasm_bindgen::prelude::*;

const LARGEST_SIDE: usize = 1200;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Untangling {
    stages: Float32Array[]; targets: Float32Array; nodes_per_line: number; corners: Float32Array;
}
export interface Creases { neurons: number; segments: Float32Array }
export interface Landscape {
    image: ImageData; deepest: number; low: number; high: number; points: number;
    /** Across and down from 0 to 1, for each of `steps`. `steps[present]` is the step on show. */
    path: Float32Array; steps: number[]; present: number;
}";

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(unchecked_return_type = "Statistics")]
    pub fn statistics(&self) -> JsValue {
        to_js(&inside::statistics(self.lab.trainer()))
    }

    #[wasm_bindgen(unchecked_return_type = "Untangling")]
    pub fn untangling(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plane")] plane: JsValue,
    ) -> Result<JsValue> {
        let trainer = self.lab.trainer();
        let untangling = match trainer.data().images() {
            Some(_) => inside::untangling_images(trainer),
            None => inside::untangling(trainer, &self.plane(&plane)?),
        };
        let stages: Array = untangling.stages.iter().map(|it| floats(it.as_flattened())).collect();
        Ok(object(&[
            ("stages", stages.into()),
            ("targets", floats(&untangling.targets)),
            ("nodes_per_line", untangling.nodes_per_line.into()),
            ("corners", floats(untangling.corners.as_flattened())),
        ]))
    }

    /// For each hidden layer.
    #[wasm_bindgen(unchecked_return_type = "Creases[]")]
    pub fn creases(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plane")] plane: JsValue,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
    ) -> Result<Array> {
        let view: View = from_js("view", &view)?;
        view.validate()?;
        let layers = inside::creases(self.lab.trainer(), &self.plane(&plane)?, view);
        let describe = |layer: &inside::Creases| {
            let segments = floats(layer.segments.as_flattened());
            object(&[("neurons", layer.neurons.len().into()), ("segments", segments)])
        };
        Ok(layers.iter().map(describe).collect())
    }

    /// Each call measures more of the landscape. `map` comes only when there is a new one to show.
    #[wasm_bindgen(unchecked_return_type = "{ map: Landscape | null; finished: boolean }")]
    pub fn landscape(&mut self, width: usize, height: usize, dark: bool) -> JsValue {
        let palette = self.palette(dark);
        let (landscape, grid) = self.views.landscape(&self.lab);
        let [width, height] = [width, height].map(|side| side.clamp(1, LARGEST_SIDE));
        let map = grid.map_or(JsValue::NULL, |grid| {
            let ([low, high], steps) = (grid.range(), &landscape.trajectory.steps);
            object(&[
                ("image", image_data(&grid.paint(width, height, palette)).into()),
                ("deepest", LossGrid::DEEPEST.into()),
                ("low", low.into()),
                ("high", high.into()),
                ("points", landscape.points.into()),
                ("path", floats(landscape.path().as_flattened())),
                ("steps", to_js(steps)),
                ("present", steps.iter().filter(|&&step| step < landscape.step).count().into()),
            ])
        });
        let finished = landscape.is_finished() && !landscape.is_outdated(&self.lab);
        object(&[("map", map), ("finished", finished.into())])
    }
}
