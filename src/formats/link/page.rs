//! What a link says about the page around the experiment.

use crate::Result;
use crate::config::ranges::whole;
use crate::formats::exercise::Exercise;
use serde::{Deserialize, Serialize};

/// In characters.
pub const MAX_INSTRUCTIONS: usize = 2000;
const MAX_HIDDEN_PARTS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Page {
    /// Plain text, shown above the controls.
    pub instructions: String,
    /// Names from `PARTS` in `www/state/visibility.ts`.
    pub hidden_parts: Vec<String>,
    pub restart_on_change: bool,
    pub show_test: bool,
    pub hard_shading: bool,
    /// Whether Step finishes an epoch instead of making one update.
    pub step_by_epoch: bool,
    /// Steps per second, or epochs if the settings have `playground`. The page takes its slowest speed that is at least this.
    pub speed: Option<u32>,
    pub stop_epoch: Option<u32>,
    pub tab: Option<String>,
    /// Parts with questions and goals, shown below the instructions.
    pub exercise: Option<Exercise>,
}

impl Page {
    /// Without the right answers.
    pub fn for_students(self) -> Self {
        Self { exercise: self.exercise.map(Exercise::for_students), ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.exercise.iter().try_for_each(Exercise::validate)?;
        let length = self.instructions.chars().count();
        whole(0, MAX_INSTRUCTIONS).check("instructions.length", length as f64)?;
        whole(0, MAX_HIDDEN_PARTS).check("hidden_parts.length", self.hidden_parts.len() as f64)
    }
}
