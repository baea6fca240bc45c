use super::convert::{from_js, image_data, object, to_js};
use super::lab::Lab;
use crate::Result;
use crate::data::{Plane, Splits};
use crate::inspect::{self, Image, Palette, Picture};
use crate::lab::Sample;
use crate::scoring::Threshold;
use js_sys::{Array, Float32Array, Float64Array, Uint8ClampedArray};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

#[wasm_bindgen(typescript_custom_section)]
const PAINTED: &str = "export interface Painted { pixels: Uint8ClampedArray<ArrayBuffer>; width: number; scale: number; finished: boolean }";

/// Bare pixels can be handed to the page; an ImageData would be copied on the way.
/// Fresh memory costs a third of a picture, so that of one that has been shown is used again.
fn painted((picture, image): (&Picture, &Image), spare: Option<Uint8ClampedArray>) -> JsValue {
    let bytes = image.bytes();
    let spare = spare.filter(|spare| spare.length() as usize == bytes.len());
    let pixels = spare.unwrap_or_else(|| Uint8ClampedArray::new_with_length(bytes.len() as u32));
    pixels.copy_from(bytes);
    object(&[
        ("pixels", pixels.into()),
        ("width", image.width.into()),
        ("scale", picture.scale().into()),
        ("finished", picture.is_finished().into()),
    ])
}

/// Paints a band of the big picture in a worker of its own.
#[wasm_bindgen]
#[derive(Default)]
pub struct Painter(inspect::Painter);

#[wasm_bindgen]
impl Painter {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `request` comes from `Lab.picture_request`.
    pub fn begin(&mut self, request: &[u8], band: usize, bands: usize) -> Result<()> {
        self.0.begin(request, band, bands)
    }

    /// Each call adds detail. It paints over `spare` if that fits.
    #[wasm_bindgen(unchecked_return_type = "Painted")]
    pub fn go_on(&mut self, work: f64, spare: Option<Uint8ClampedArray>) -> Result<JsValue> {
        Ok(painted(self.0.go_on(work as usize)?, spare))
    }
}

#[wasm_bindgen]
impl Lab {
    /// The big picture, with about `work` multiplications spent on it. While the network and `spec`
    /// stay the same, each call adds detail. It paints over `spare` if that fits.
    #[wasm_bindgen(unchecked_return_type = "Painted")]
    pub fn picture(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "PictureSpec")] spec: JsValue,
        work: f64,
        spare: Option<Uint8ClampedArray>,
    ) -> Result<JsValue> {
        let spec = from_js("picture", &spec)?;
        Ok(painted(self.views.picture(&self.lab, spec, work as usize)?, spare))
    }

    /// What a `Painter` needs to make that picture instead.
    pub fn picture_request(
        &self,
        #[wasm_bindgen(unchecked_param_type = "PictureSpec")] spec: JsValue,
    ) -> Result<Vec<u8>> {
        inspect::picture_request(self.lab.trainer(), from_js("picture", &spec)?)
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
