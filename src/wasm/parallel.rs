//! What js/data-parallel.js needs to split a batch or a grid between workers. None of it is for other callers.

use super::lab::Lab;
use crate::Result;
use crate::train::{self, parallel};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// Internal to `DataParallel`.
#[wasm_bindgen]
#[derive(Default)]
pub struct WorkerTuner(parallel::WorkerTuner);

#[wasm_bindgen]
impl WorkerTuner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn record(&mut self, tiles: usize, milliseconds: f64) {
        self.0.record(tiles, milliseconds);
    }
}

/// Internal to `DataParallel`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Helper(parallel::Helper);

#[wasm_bindgen]
impl Helper {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn answer(&mut self, request: Uint8Array) -> Result<Uint8Array> {
        let mut reply = Vec::with_capacity(request.length() as usize);
        self.0.answer(&request.to_vec(), &mut reply)?;
        Ok(message(&reply, Some(request)))
    }
}

/// Gives a class the methods of a round. The class needs `trainer_to_split` and `train_by`.
macro_rules! splittable {
    ($class:ty) => {
        #[wasm_bindgen]
        impl $class {
            /// Internal to `DataParallel`.
            pub fn split_useful_workers(&self) -> usize {
                parallel::useful_workers(self.trainer_to_split())
            }

            /// Internal to `DataParallel`.
            pub fn split_workers(&self, tuner: &mut WorkerTuner, available: usize) -> usize {
                tuner.0.workers(self.trainer_to_split(), available)
            }

            /// Internal to `DataParallel`: the tile at which each share starts, then the end of the last.
            pub fn split_shares(&self, workers: usize) -> Vec<u32> {
                let trainer = self.trainer_to_split();
                let ends = parallel::shares(trainer, workers).into_iter().map(|share| share.end);
                let bounds = [parallel::next_tile(trainer)].into_iter().chain(ends);
                bounds.filter(|_| trainer.can_step()).map(|tile| tile as u32).collect()
            }

            /// Internal to `DataParallel`.
            pub fn split_request(
                &mut self,
                start: usize,
                end: usize,
                spare: Option<Uint8Array>,
            ) -> Uint8Array {
                let room = spare.as_ref().map_or(0, |spare| spare.buffer().byte_length());
                let mut request = Vec::with_capacity(room as usize);
                self.train_by(|trainer| parallel::write_request(trainer, start..end, &mut request));
                message(&request, spare)
            }

            /// Internal to `DataParallel`: says whether the step was made.
            pub fn split_work_until(&mut self, end: usize) -> bool {
                self.train_by(|trainer| parallel::work_until(trainer, end))
            }

            /// Internal to `DataParallel`: says whether the step was made.
            pub fn split_merge(&mut self, reply: &[u8]) -> bool {
                self.train_by(|trainer| _ = parallel::merge_reply(trainer, reply))
            }
        }
    };
}

splittable!(Lab);

impl Lab {
    fn trainer_to_split(&self) -> &train::Trainer {
        self.lab.trainer()
    }

    fn train_by(&mut self, work: impl FnOnce(&mut train::Trainer)) -> bool {
        self.lab.step_by_means_of(work)
    }
}

#[cfg(feature = "full")]
use super::trainer::Trainer;
#[cfg(feature = "full")]
splittable!(Trainer);

#[cfg(feature = "full")]
impl Trainer {
    fn trainer_to_split(&self) -> &train::Trainer {
        &self.0
    }

    fn train_by(&mut self, work: impl FnOnce(&mut train::Trainer)) -> bool {
        let before = self.0.progress().step;
        work(&mut self.0);
        self.0.progress().step > before
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Trainer {
    /// Internal to `DataParallel`: the requests for the shares of `predict_grid`.
    pub fn split_grid(
        &self,
        workers: usize,
        width: JsValue,
        height: JsValue,
        view: JsValue,
    ) -> Result<Vec<Uint8Array>> {
        let requests =
            parallel::grid_requests(&self.0, &self.grid(&width, &height, &view)?, workers);
        Ok(requests.iter().map(|request| request[..].into()).collect())
    }
}

/// Internal to `DataParallel`: the bytes of the rows that a request of `split_grid` asks for.
#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn answer_grid(request: &[u8]) -> Result<Uint8Array> {
    let values = parallel::answer_grid_request(request);
    let values = values.ok_or_else(|| crate::Error::invalid("request", "is damaged"))?;
    Ok(bytemuck::cast_slice::<_, u8>(&values).into())
}

/// `bytes` in a buffer that can be transferred. Using that of `spare` saves the browser clearing fresh memory.
fn message(bytes: &[u8], spare: Option<Uint8Array>) -> Uint8Array {
    let length = bytes.len() as u32;
    let Some(buffer) = spare.map(|it| it.buffer()).filter(|it| it.byte_length() >= length) else {
        return bytes.into();
    };
    let message = Uint8Array::new_with_byte_offset_and_length(&buffer, 0, length);
    message.copy_from(bytes);
    message
}
