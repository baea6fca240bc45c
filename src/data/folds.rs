//! Dividing the rows that are not for testing, to train on some and check on the others.

use super::split::SplitInputs;
use super::{Dataset, Split, Splits};
use crate::random::{Stream, shuffle};
use ndarray::Axis;

impl Dataset {
    /// The training and validation rows, dealt into `count` folds with the same mix of classes.
    /// Each fold is the validation split once. No fold has a test row.
    pub fn folds(&self, count: usize, seed: u32) -> impl Iterator<Item = Splits<Vec<u32>>> {
        let mut rows = [&self.train.rows[..], &self.validation.rows].concat();
        shuffle(&mut rows, Stream::Split.key(seed, 1));
        if !self.target().is_number() {
            rows.sort_by_key(|&row| self.examples.targets[row as usize] as usize);
        }
        (0..count).map(move |fold| {
            let mut splits = Splits::<Vec<u32>>::default();
            for (place, &row) in rows.iter().enumerate() {
                if place % count == fold { &mut splits.validation } else { &mut splits.train }
                    .push(row);
            }
            // Without shuffling, batches would otherwise hold one class each.
            shuffle(&mut splits.train, Stream::Split.key(seed, 2));
            splits
        })
    }

    /// The same generated points in other splits.
    pub fn with_rows(mut self, rows: Splits<Vec<u32>>) -> Self {
        let splits = rows.map(|rows| {
            let indexes: Vec<usize> = rows.iter().map(|&row| row as usize).collect();
            let inputs = self.encode(self.examples.inputs.select(Axis(0), &indexes).view());
            let targets = indexes.iter().map(|&row| self.examples.targets[row] as f32).collect();
            Split { rows, targets, inputs: SplitInputs::Numbers(inputs) }
        });
        (self.train, self.validation, self.test) = (splits.train, splits.validation, splits.test);
        self
    }
}
