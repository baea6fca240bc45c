//! Everything that training changes, as one value.

use super::Settings;
use crate::data::DataSource;
use crate::nn::{Matrix, Model, Optimizer};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// No run gets near this, and JavaScript counts exactly up to it.
const MAX_STEPS: u64 = 1 << 52;

/// How far a run has come. Shuffling, dropout and shifts are hashes of this, so there is no random state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub step: u64,
    /// Finished passes over the training points.
    pub epoch: u64,
    /// Points of this epoch already used.
    pub position: usize,
    pub diverged: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub model: Model,
    pub optimizer: Optimizer,
    pub progress: Progress,
}

impl State {
    /// For each layer: its matrix, and the optimizer's m and s for it.
    pub fn matrices(&self) -> impl Iterator<Item = [&Matrix; 3]> {
        let layers = self.model.parameter_list().zip(&self.optimizer.moments);
        layers.map(|(parameter, [m, s])| [&parameter.values, m, s])
    }

    pub fn matrices_mut(&mut self) -> impl Iterator<Item = [&mut Matrix; 3]> {
        let layers = self.model.parameter_list_mut().zip(&mut self.optimizer.moments);
        layers.map(|(parameter, [m, s])| [&mut parameter.values, m, s])
    }

    /// Whether training on `points` points could have led to this. It relies on that to stay finite.
    pub(super) fn validate(&self, points: usize) -> Result<()> {
        let Progress { step, epoch, position, .. } = self.progress;
        if position >= points.max(1) || step.max(epoch).max(self.optimizer.age) > MAX_STEPS {
            return Err(Error::invalid("progress", "the step count does not fit the data"));
        }
        for (parameter, matrices) in self.model.parameter_list().zip(self.matrices()) {
            let mut allowed = matrices.iter().zip([-1e36..=1e36, -1e20..=1e20, 0.0..=1e36]);
            if !allowed.all(|(matrix, range)| matrix.view().iter().all(|it| range.contains(it))) {
                let problem = "holds a value that is too large or not finite";
                return Err(Error::invalid(&parameter.name, problem));
            }
        }
        Ok(())
    }
}

/// A moment of a run, to come back to. Generated points are left out: the settings give them again.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) settings: Arc<Settings>,
    pub(crate) source: DataSource,
    pub(crate) state: State,
}

impl Snapshot {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Roughly the memory it holds, apart from its source of data.
    pub fn bytes(&self) -> usize {
        let matrices: usize = self.state.matrices().flatten().map(Matrix::bytes).sum();
        matrices + size_of_val(&self.settings.data.drawn.points[..]) + 1024
    }
}
