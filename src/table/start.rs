//! Settings that suit most tables, so that one click starts training.

use super::PlanOutcome;
use crate::Settings;
use crate::data::{DataKind, DataSettings};
use crate::nn::{Init, InitKind};

/// A smaller table, such as a truth table, needs every row, and a test on a few would say nothing.
const FEWEST_ROWS_TO_SPLIT: usize = 20;
/// With fewer, validation rows would be too few to choose by.
const FEWEST_ROWS_TO_VALIDATE: usize = 60;
/// Up to this many rows, and values in them, a step over all of them is quick.
const FULL_BATCH_ROWS: usize = 2_500;
const FULL_BATCH_VALUES: usize = 200_000;
const MINI_BATCH: usize = 128;
/// With more inputs, a first layer of the usual size would near the limit on parameters.
const MANY_INPUTS: usize = 200_000;

impl PlanOutcome {
    pub fn starting_settings(&self) -> Settings {
        settings_for(self.rows, self.inputs)
    }
}

pub fn settings_for(rows: usize, inputs: usize) -> Settings {
    let (train_share, validation_share) = match rows {
        ..FEWEST_ROWS_TO_SPLIT => (1.0, 0.0),
        FEWEST_ROWS_TO_SPLIT..FEWEST_ROWS_TO_VALIDATE => (0.8, 0.0),
        _ => (0.8, 0.15),
    };
    let is_small = rows <= FULL_BATCH_ROWS && rows * inputs <= FULL_BATCH_VALUES;
    let settings = Settings {
        data: DataSettings { train_share, validation_share, ..DataSettings::of(DataKind::Table) },
        // Without a penalty, the network soon memorizes a small, noisy table. More rows need less.
        l2: match rows {
            ..3_000 => 0.003,
            3_000..10_000 => 0.001,
            _ => 0.0003,
        },
        // From larger weights or with larger steps, the first predictions swing widely. A swing that
        // happens to suit the few validation rows would then be kept as the best moment.
        init: Init { kind: InitKind::Xavier, ..Init::default() },
        learning_rate: 0.005,
        batch_size: (!is_small).then_some(MINI_BATCH),
        ..Settings::default()
    };
    if inputs > MANY_INPUTS { settings.with_hidden_size(8) } else { settings }
}
