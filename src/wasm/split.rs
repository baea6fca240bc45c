//! What js/crew.js needs to split a batch between workers. None of it is meant for other callers.

use super::lab::Lab;
use crate::train::parallel::{self, Packer, Unpacker};
use crate::{Result, train};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// Internal to `Crew`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Gauge(parallel::Gauge);

#[wasm_bindgen]
impl Gauge {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn record(&mut self, tiles: usize, milliseconds: f64) {
        self.0.record(tiles, milliseconds);
    }
}

/// Internal to `Crew`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Helper(parallel::Helper);

#[wasm_bindgen]
impl Helper {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The reply takes over the errand's buffer if it fits.
    pub fn run(&mut self, errand: Uint8Array) -> Result<Uint8Array> {
        unpack(&errand, |errand| self.0.run(errand))?;
        Ok(pack(Some(errand), &|out| self.0.pack_reply(out)))
    }
}

/// Gives a class the methods of a round. The class needs `trainer_to_split` and `train_by`.
macro_rules! splittable {
    ($class:ty) => {
        #[wasm_bindgen]
        impl $class {
            /// Internal to `Crew`.
            pub fn split_useful_workers(&self) -> usize {
                self.trainer_to_split().useful_workers()
            }

            /// Internal to `Crew`.
            pub fn split_workers(&self, gauge: &mut Gauge, available: usize) -> usize {
                gauge.0.workers(self.trainer_to_split(), available)
            }

            /// Internal to `Crew`: the tile at which each share starts, then the end of the last.
            pub fn split_deal(&self, workers: usize) -> Vec<u32> {
                let trainer = self.trainer_to_split();
                let ends = trainer.deal(workers).into_iter().map(|share| share.end);
                let bounds = [trainer.next_tile()].into_iter().chain(ends);
                bounds.filter(|_| trainer.can_step()).map(|tile| tile as u32).collect()
            }

            /// Internal to `Crew`.
            pub fn split_errand(
                &self,
                start: usize,
                end: usize,
                spare: Option<Uint8Array>,
            ) -> Uint8Array {
                pack(spare, &|out| self.trainer_to_split().pack_errand(start..end, out))
            }

            /// Internal to `Crew`: says whether the step was made.
            pub fn split_work_until(&mut self, end: usize) -> bool {
                self.train_by(|trainer| trainer.work_until(end))
            }

            /// Internal to `Crew`: says whether the step was made.
            pub fn split_merge(&mut self, reply: &Uint8Array) -> bool {
                self.train_by(|trainer| unpack(reply, |reply| trainer.merge_reply(reply)))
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

/// A message with a buffer of its own. Using `spare` again saves the browser clearing fresh memory.
pub(super) fn pack(spare: Option<Uint8Array>, write: &dyn Fn(&mut Packer)) -> Uint8Array {
    let mut length = 0;
    write(&mut Packer(&mut |bytes| length += bytes.len() as u32));
    let fitting = spare.filter(|spare| spare.length() >= length);
    let (message, mut at) = (fitting.unwrap_or_else(|| Uint8Array::new_with_length(length)), 0);
    write(&mut Packer(&mut |bytes| next(&message, &mut at, bytes.len()).copy_from(bytes)));
    message
}

pub(super) fn unpack<T>(message: &Uint8Array, read: impl FnOnce(&mut Unpacker) -> T) -> T {
    let mut at = 0;
    read(&mut Unpacker(&mut |bytes| next(message, &mut at, bytes.len()).copy_to(bytes)))
}

fn next(message: &Uint8Array, at: &mut u32, length: usize) -> Uint8Array {
    let start = std::mem::replace(at, *at + length as u32);
    message.subarray(start, *at)
}
