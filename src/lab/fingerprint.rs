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
    numbers.chain(rows).fold(0, mix) as u32
}
