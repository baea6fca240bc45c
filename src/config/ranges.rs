//! The valid range of every number in the settings. Validation and the page's sliders both read it.

use super::quoted;
use crate::{Error, Result};
use serde::Serialize;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub whole: bool,
}

pub const fn whole(min: usize, max: usize) -> Range {
    Range { min: min as f64, max: max as f64, whole: true }
}

pub const fn real(min: f64, max: f64) -> Range {
    Range { min, max, whole: false }
}

pub const MAX_POINTS: usize = 100_000;
const SEED: Range = whole(0, u32::MAX as usize);

/// By path in the settings, without list indexes. A list's own range is that of its length.
pub const RANGES: &[(&str, Range)] = &[
    ("seed", SEED),
    ("weights_seed", SEED),
    ("first_seed", SEED),
    ("data.points", whole(1, MAX_POINTS)),
    ("data.classes", whole(2, 10)),
    ("data.noise", real(0.0, 1.0)),
    ("data.turns", real(0.25, 5.0)),
    ("data.wrong_labels", real(0.0, 0.5)),
    ("data.train_share", real(0.1, 1.0)),
    ("data.validation_share", real(0.0, 0.5)),
    ("data.shift", whole(0, 16)),
    ("data.drawn.points", whole(0, 5_000)),
    ("data.drawn.reach", real(0.001, 1000.0)),
    ("hidden", whole(0, 8)),
    ("hidden.size", whole(1, 512)),
    ("hidden.kernel", whole(1, 64)),
    ("hidden.stride", whole(1, 64)),
    ("hidden.padding", whole(0, 32)),
    ("init.scale", real(0.0, 10.0)),
    ("init.bias", real(-10.0, 10.0)),
    ("optimizer.momentum", real(0.0, 0.999)),
    ("optimizer.rho", real(0.0, 0.9999)),
    ("optimizer.beta1", real(0.0, 0.999)),
    ("optimizer.beta2", real(0.0, 0.9999)),
    ("optimizer.epsilon", real(1e-12, 0.1)),
    ("optimizer.weight_decay", real(0.0, 1.0)),
    ("learning_rate", real(1e-5, 10.0)),
    ("decay", real(0.0, 1.0)),
    ("batch_size", whole(1, 1_000_000)),
    ("l1", real(0.0, 10.0)),
    ("l2", real(0.0, 10.0)),
    ("dropout", real(0.0, 0.9)),
    ("weight", real(-1e6, 1e6)),
];

/// The range of a field such as `hidden[2].size`.
pub fn range_of(field: &str) -> Option<Range> {
    let path: String = field.split(['[', ']']).step_by(2).collect();
    RANGES.iter().find(|(name, _)| *name == path).map(|&(_, range)| range)
}

/// Checks a field that [`RANGES`] lists.
pub fn check(field: &str, value: f64) -> Result<()> {
    range_of(field).expect("the field is listed in RANGES").check(field, value)
}

impl Range {
    pub fn check(self, field: &str, value: f64) -> Result<()> {
        if (self.min..=self.max).contains(&value) && (!self.whole || value.fract() == 0.0) {
            return Ok(());
        }
        Err(Error::invalid(field, format!("must be {self}, not {}", quoted(value))))
    }

    pub fn clamp(self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.whole { "a whole number" } else { "a number" };
        write!(f, "{kind} from {} to {}", quoted(self.min), quoted(self.max))
    }
}
