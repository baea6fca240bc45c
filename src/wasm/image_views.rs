//! The page's runs on images, and its views of them.

use super::arrays::floats;
use super::built_in_images::at_least;
use super::convert::{from_js, image_data, object, to_js};
use super::image_arrays::{field, images_from_js};
use super::lab::Lab;
use crate::data::Images;
use crate::inspect::Palette;
use crate::inspect::images::{Search, Selection, WallSpec, contributions, evidence, read_image};
use crate::random::mix;
use crate::{Result, Trainer};
use js_sys::{Object, Uint8Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type Shape = [channels: number, rows: number, columns: number];
export interface Wall extends WallAnswers { pixels: Uint8Array; finished: boolean }
export interface Reading { answer: number; beliefs: Float32Array; evidence?: ImageData }";

#[derive(Serialize, Tsify)]
pub struct ImageSetInfo {
    /// Of a built-in set.
    name: Option<String>,
    #[tsify(type = "Shape")]
    shape: [usize; 3],
    /// How many images there are, whether in use or not.
    train: usize,
    test: usize,
    /// Tells apart sets of the same size, such as one folder read in two ways.
    checksum: u32,
}

impl ImageSetInfo {
    pub fn of(images: &Images) -> Self {
        let ([train, test], pixels) = (images.counts(), &images.train.pixels);
        // A sample, because this runs after every edit.
        let sample = pixels.iter().step_by((pixels.len() / 20_000) | 1);
        let checksum = sample.fold(0, |sum, &pixel| mix(sum, pixel.into())) as u32;
        Self { name: images.name.clone(), shape: images.shape, train, test, checksum }
    }
}

#[wasm_bindgen]
impl Lab {
    /// Starts a run on the user's own images, or on all that is here of a built-in set.
    pub fn use_images(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Images | ImagesNeeded")] images: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
        label: &str,
    ) -> Result<()> {
        let images = match field(&images, "shape").is_undefined() {
            true => at_least(&from_js("images", &images)?)?,
            false => images_from_js(&images)?.into(),
        };
        self.lab.replace(
            Trainer::with_images(from_js("settings", &settings)?, images)?,
            None,
            label,
        );
        Ok(())
    }

    /// Goes on with more of the run's built-in set.
    pub fn add_images(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ImagesNeeded")] needed: JsValue,
    ) -> Result<()> {
        self.lab.add_images(at_least(&from_js("needed", &needed)?)?)
    }

    /// Each call searches more of the images.
    #[wasm_bindgen(unchecked_return_type = "Wall")]
    pub fn wall(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "WallSpec")] spec: JsValue,
    ) -> Result<Object> {
        let (wall, finished) = self.views.wall.update(&self.lab, from_js("wall", &spec)?)?;
        let pixels = Uint8Array::from(&wall.pixels(self.lab.trainer())[..]);
        let rest = object(&[("pixels", pixels.into()), ("finished", finished.into())]);
        Ok(Object::assign(to_js(wall).unchecked_ref(), rest.unchecked_ref()))
    }

    /// The accuracy on the first 2,000 test images, each moved `shift` pixels to the right.
    #[wasm_bindgen(unchecked_return_type = "{ accuracy: number; revision: number; step: number }")]
    pub fn shifted_accuracy(&self, shift: isize) -> Result<JsValue> {
        let spec = WallSpec { selection: Selection::Page(0), count: 2000, shift };
        let mut search = Search::new(self.lab.trainer(), spec)?;
        let (images, (revision, step)) = (&search.go_on(0)?.images, self.lab.version());
        let right = images.iter().filter(|image| image.answer == image.label).count();
        let accuracy = right as f64 / images.len() as f64;
        Ok(object(&[
            ("accuracy", accuracy.into()),
            ("revision", revision.into()),
            ("step", (step as f64).into()),
        ]))
    }

    /// The answer for one image. With a theme, also a picture of the pixels that drove it.
    #[wasm_bindgen(unchecked_return_type = "Reading")]
    pub fn read_image(&self, pixels: &[u8], shift: isize, dark: Option<bool>) -> Result<JsValue> {
        let trainer = self.lab.trainer();
        let reading = read_image(trainer, pixels, shift)?;
        let paint = |dark| -> Result<_> {
            let contributions = contributions(trainer, pixels, shift)?;
            Ok(image_data(&evidence(&contributions, trainer.data().shape, Palette::new(dark))))
        };
        Ok(object(&[
            ("answer", reading.answer.into()),
            ("beliefs", floats(&reading.beliefs)),
            ("evidence", dark.map(paint).transpose()?.into()),
        ]))
    }
}

/// A wall of a saved run's images, with its scores.
#[cfg(feature = "full")]
#[wasm_bindgen(
    unchecked_return_type = "{ wall: WallAnswers; pixels: Uint8Array; metrics: Metrics }"
)]
pub fn export_wall(
    file: &[u8],
    #[wasm_bindgen(unchecked_param_type = "WallSpec")] spec: JsValue,
) -> Result<JsValue> {
    let trainer = super::built_in_images::load(file)?;
    let mut search = Search::new(&trainer, from_js("wall", &spec)?)?;
    while !search.go_on(usize::MAX)?.is_complete {}
    let wall = search.go_on(0)?;
    let pixels = Uint8Array::from(&wall.pixels(&trainer)[..]);
    Ok(object(&[
        ("wall", to_js(wall)),
        ("pixels", pixels.into()),
        ("metrics", to_js(&trainer.metrics())),
    ]))
}
