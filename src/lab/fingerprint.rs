//! Tells whether two runs have the same data, without the two being in the same worker.

use crate::Trainer;
use crate::random::mix;

/// A hash of the points, and of which split each is in.
pub fn data_fingerprint(trainer: &Trainer) -> u32 {
    let data = trainer.data();
    let numbers = data.examples.inputs.iter().chain(&data.examples.targets).map(|it| it.to_bits());
    let rows = data
        .splits()
        .into_array()
        .into_iter()
        .flat_map(|split| split.rows.iter().map(|&row| u64::from(row)).chain([u64::MAX]));
    // Images are many, so all their labels count but only some of their pixels.
    let labels = data.train.targets.iter().map(|it| it.to_bits().into());
    let some = data.train.sample(256).into_iter();
    let pixels = some.flat_map(|point| data.train.pixels(point as usize)).map(|&it| it.into());
    numbers.chain(rows).chain(labels).chain(pixels).fold(0, mix) as u32
}
