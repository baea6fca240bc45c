//! Settings that suit most tables, so that one click starts training.

use super::PlanOutcome;
use crate::Settings;
use crate::data::{DataKind, DataSettings};

/// A smaller table, such as a truth table, needs every row, and a test on a few would say nothing.
const FEWEST_ROWS_TO_SPLIT: usize = 20;
/// Up to this many rows, and values in them, a step over all of them is quick.
const FULL_BATCH_ROWS: usize = 2_500;
const FULL_BATCH_VALUES: usize = 200_000;
const MINI_BATCH: usize = 128;
/// With more inputs, a first layer of the usual size would near the limit on parameters.
const MANY_INPUTS: usize = 200_000;

impl PlanOutcome {
    pub fn starting_settings(&self) -> Settings {
        let is_small = self.rows <= FULL_BATCH_ROWS && self.rows * self.inputs <= FULL_BATCH_VALUES;
        let train_share = if self.rows < FEWEST_ROWS_TO_SPLIT { 1.0 } else { 0.7 };
        let settings = Settings {
            data: DataSettings { train_share, ..DataSettings::of(DataKind::Table) },
            // Real tables are small and noisy: without a penalty, the network soon memorizes them.
            l2: 0.003,
            batch_size: (!is_small).then_some(MINI_BATCH),
            ..Settings::default()
        };
        if self.inputs > MANY_INPUTS { settings.with_hidden_size(8) } else { settings }
    }
}
