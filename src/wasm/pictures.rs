use super::convert::{from_js, image_data, object, to_js};
use super::lab::Lab;
use crate::Result;
use crate::data::{Plane, Splits};
use crate::inspect::{self, Palette};
use crate::lab::Sample;
use crate::scoring::Threshold;
use js_sys::{Array, Float32Array, Float64Array, Uint8ClampedArray};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

#[wasm_bindgen]
impl Lab {
    /// The big picture, with about `work` multiplications spent on it. While the network and `spec`
    /// stay the same, each call adds detail.
    #[wasm_bindgen(
        unchecked_return_type = "{ pixels: Uint8ClampedArray<ArrayBuffer>; width: number; scale: number; finished: boolean }"
    )]
    pub fn picture(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "PictureSpec")] spec: JsValue,
        work: f64,
    ) -> Result<JsValue> {
        let (picture, image) =
            self.views.picture(&self.lab, from_js("picture", &spec)?, work as usize)?;
        // Bare pixels can be handed to the page; an ImageData would be copied on the way.
        let bytes = image.bytes();
        let spare = self.spare_pixels.take().filter(|spare| spare.length() as usize == bytes.len());
        let pixels =
            spare.unwrap_or_else(|| Uint8ClampedArray::new_with_length(bytes.len() as u32));
        pixels.copy_from(bytes);
        Ok(object(&[
            ("pixels", pixels.into()),
            ("width", image.width.into()),
            ("scale", picture.scale().into()),
            ("finished", picture.is_finished().into()),
        ]))
    }

    /// Takes back the pixels of a picture that has been shown: fresh memory costs a third of a picture.
    pub fn recycle(&mut self, pixels: Uint8ClampedArray) {
        self.spare_pixels = Some(pixels);
    }

    /// The history for drawing: training, test and validation values, with NaN where there is none.
    #[wasm_bindgen(
        unchecked_return_type = "{ steps: Float64Array; loss: Float64Array[]; quality: Float64Array[]; marks: Mark[]; best: number | null }"
    )]
    pub fn curves(&self) -> JsValue {
        let history = self.lab.history();
        let column = |of: &dyn Fn(&Sample) -> f64| {
            JsValue::from(Float64Array::from(
                &history.samples.iter().map(of).collect::<Vec<_>>()[..],
            ))
        };
        let by_split = |of: fn(&Sample) -> Splits<Option<f32>>| {
            let side = |side: usize| {
                column(&|sample| of(sample).into_array()[side].map_or(f64::NAN, f64::from))
            };
            Array::of3(&side(0), &side(1), &side(2)).into()
        };
        object(&[
            ("steps", column(&|sample| sample.step as f64)),
            ("loss", by_split(|sample| sample.loss)),
            ("quality", by_split(|sample| sample.quality)),
            ("marks", to_js(&history.marks)),
            ("best", history.best_step().map_or(JsValue::NULL, |step| (step as f64).into())),
        ])
    }

    /// At most `most` training or test points, as x, y, target and misclassified (0 or 1) each.
    pub fn dots(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plane")] plane: JsValue,
        test: bool,
        most: usize,
        threshold: Option<f64>,
    ) -> Result<Float32Array> {
        let trainer = self.lab.trainer();
        let split = if test { &trainer.data().test } else { &trainer.data().train };
        let mut dots = inspect::dots(trainer, split, &self.plane(&plane)?, most);
        if let Some(threshold) =
            threshold.map_or(Ok(None), |it| Threshold::new(trainer.data(), it))?
        {
            for (dot, odds) in dots.iter_mut().zip(trainer.log_odds(split, &split.sample(most))) {
                dot.misclassified = threshold.class(odds) != dot.target as usize;
            }
        }
        let numbers: Vec<f32> = dots
            .iter()
            .flat_map(|dot| [dot.x, dot.y, dot.target, dot.misclassified.into()])
            .collect();
        Ok(numbers[..].into())
    }

    /// The prediction at `count` evenly spaced x across the view.
    pub fn curve(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plane")] plane: JsValue,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
        count: usize,
    ) -> Result<Vec<f32>> {
        Ok(inspect::curve(
            self.lab.trainer(),
            &self.plane(&plane)?,
            from_js("view", &view)?,
            count.min(4096),
        ))
    }

    /// The outputs at a spot that has a coordinate for every column.
    pub fn predict(&self, spot: &[f32]) -> Result<Vec<f32>> {
        inspect::outputs_at(self.lab.trainer(), spot)
    }
}

impl Lab {
    /// A plane that fits the current data.
    pub(super) fn plane(&self, plane: &JsValue) -> Result<Plane> {
        let plane: Plane = from_js("plane", plane)?;
        plane.validate(self.lab.trainer().data().limits.len()).map(|()| plane)
    }
}

/// A small picture of a kind of generated data.
#[wasm_bindgen]
pub fn data_thumbnail(
    #[wasm_bindgen(unchecked_param_type = "DataKind")] kind: JsValue,
    side: usize,
    dark: bool,
    playground: bool,
) -> Result<ImageData> {
    let palette = if playground { Palette::playground(dark) } else { Palette::new(dark) };
    Ok(image_data(&inspect::thumbnail(from_js("kind", &kind)?, side, palette)?))
}
