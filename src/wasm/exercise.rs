//! Homework for JavaScript. `start` is always the exercise's experiment, as a saved file.

use super::built_in_images::load;
use super::convert::{from_js, image_data, object, to_js};
use crate::formats::exercise::{self, Exercise, HandIn, LIMITS, Marks, RecordedRun};
use crate::formats::link::Page;
use crate::sweep::{self, Look};
use crate::{Error, Result};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "ExerciseLimits")]
pub fn exercise_limits() -> JsValue {
    to_js(&LIMITS)
}

/// The page without the right answers.
#[wasm_bindgen(unchecked_return_type = "Required<Page>")]
pub fn page_for_students(
    #[wasm_bindgen(unchecked_param_type = "Page")] page: JsValue,
) -> Result<JsValue> {
    let page: Page = from_js("page", &page)?;
    page.validate().map(|()| to_js(&page.for_students()))
}

/// A saved run as a hand-in holds it. Throws if its data is not the exercise's.
#[wasm_bindgen(unchecked_return_type = "RecordedRun")]
pub fn record_run(
    saved: &[u8],
    start: &[u8],
    #[wasm_bindgen(unchecked_param_type = "Goal")] goal: JsValue,
) -> Result<JsValue> {
    RecordedRun::of(&load(saved)?, &load(start)?, from_js("goal", &goal)?).map(|run| to_js(&run))
}

#[wasm_bindgen]
pub fn write_hand_in(
    #[wasm_bindgen(unchecked_param_type = "Work")] work: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Exercise")] exercise: JsValue,
    start: &[u8],
) -> Result<String> {
    let (work, exercise) = (from_js("work", &work)?, from_js("exercise", &exercise)?);
    HandIn::new(work, exercise, &load(start)?)?.write()
}

/// The exercise that most of the files answer, with a link to its data if it has one.
#[wasm_bindgen(unchecked_return_type = "[Exercise, string | null] | null")]
pub fn exercise_of_hand_ins(files: Vec<Uint8Array>) -> JsValue {
    to_js(&exercise::most_common_exercise(files.iter().map(Uint8Array::to_vec)))
}

/// `pictures` has an entry for each file, and in it one for each goal whose run was scored.
#[wasm_bindgen(unchecked_return_type = "{ marks: Marks; pictures: (ImageData | undefined)[][] }")]
pub fn mark_batch(
    #[wasm_bindgen(unchecked_param_type = "Exercise")] exercise: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | undefined")] start: Option<Vec<u8>>,
    names: Vec<String>,
    files: Vec<Uint8Array>,
    #[wasm_bindgen(unchecked_param_type = "Look")] look: JsValue,
) -> Result<JsValue> {
    let (exercise, look): (Exercise, Look) =
        (from_js("exercise", &exercise)?, from_js("look", &look)?);
    exercise.validate()?;
    if names.len() != files.len() {
        return Err(Error::invalid("names", "must have one entry for each file"));
    }
    let start = start.as_deref().map(load).transpose()?;
    let pictures: Vec<Array> = files.iter().map(|_| Array::new()).collect();
    let named = names.into_iter().zip(files.iter().map(Uint8Array::to_vec));
    let marks = exercise::mark_batch(&exercise, start.as_ref(), named, |file, goal, trainer| {
        if let Ok(picture) = sweep::boundary(trainer, look) {
            pictures[file].set(goal as u32, image_data(&picture).into());
        }
    });
    Ok(object(&[
        ("marks", to_js(&marks)),
        ("pictures", pictures.into_iter().collect::<Array>().into()),
    ]))
}

/// One table from the results of `mark_batch`.
#[wasm_bindgen(unchecked_return_type = "{ marks: Marks; csv: Uint8Array }")]
pub fn join_marks(
    #[wasm_bindgen(unchecked_param_type = "Exercise")] exercise: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Marks[]")] batches: JsValue,
) -> Result<JsValue> {
    let marks = Marks::join(from_js::<Vec<Marks>>("batches", &batches)?);
    let csv = exercise::marks_csv(&from_js("exercise", &exercise)?, &marks);
    Ok(object(&[("marks", to_js(&marks)), ("csv", Uint8Array::from(&csv[..]).into())]))
}

/// The run that a hand-in holds for the part with the id `part`, as a saved file.
#[wasm_bindgen]
pub fn run_of_hand_in(file: &[u8], part: u32, start: &[u8]) -> Result<Vec<u8>> {
    let run = HandIn::read(file)?.work.runs.remove(&part);
    let run = run.ok_or_else(|| Error::invalid("part", "has no run in this hand-in"))?;
    Ok(run.restore(&load(start)?)?.trainer.save())
}

#[wasm_bindgen]
pub fn write_teacher_file(
    #[wasm_bindgen(unchecked_param_type = "Page")] page: JsValue,
    start: &[u8],
) -> Result<Vec<u8>> {
    exercise::write_teacher_file(&from_js("page", &page)?, start)
}

#[wasm_bindgen(unchecked_return_type = "{ page: Required<Page>; saved: Uint8Array }")]
pub fn read_teacher_file(file: &[u8]) -> Result<JsValue> {
    let (page, saved) = exercise::read_teacher_file(file)?;
    Ok(object(&[("page", to_js(&page)), ("saved", Uint8Array::from(saved).into())]))
}
