//! What training has changed in a run, as bytes. Unlike a saved file, they leave out the settings and
//! the data. Browsers store them, so every layout that docs/formats.md lists must stay readable.

use super::Run;
use crate::bytes::{read_counts, write_counts};
use crate::data::Splits;
use crate::lab::Sample;
use crate::train::{Progress, State};
use crate::{Error, Result};

/// Version 1 began with the step, which is never a number this large.
const VERSION_2: &[u8] = b"state 2\n";

impl Run {
    pub fn write_state(&self) -> Vec<u8> {
        let (state, mut bytes) = (self.trainer.state(), VERSION_2.to_vec());
        let Progress { step, epoch, position, diverged } = state.progress;
        write_counts(
            [step, epoch, position as u64, diverged.into(), state.optimizer.age],
            &mut bytes,
        );
        state.matrices().flatten().for_each(|matrix| matrix.write(&mut bytes));
        write_counts([self.history.samples.len() as u64], &mut bytes);
        for sample in &self.history.samples {
            write_counts(numbers_of(sample).map(f64::to_bits), &mut bytes);
        }
        bytes
    }

    /// Becomes the run that [`Self::write_state`] wrote, which must have had the same settings.
    pub fn read_state(&mut self, bytes: &[u8]) -> Result<()> {
        let mut state = self.trainer.state().clone();
        let samples = read(bytes, &mut state)
            .ok_or_else(|| Error::Format("A stored network does not fit its settings.".into()))?;
        self.trainer.take_state(state).map(|()| self.history.samples = samples)
    }
}

fn read(stored: &[u8], state: &mut State) -> Option<Vec<Sample>> {
    let mut bytes = stored.strip_prefix(VERSION_2).unwrap_or(stored);
    let [step, epoch, position, diverged, age] = read_counts(&mut bytes)?;
    state.progress = Progress { step, epoch, position: position as usize, diverged: diverged > 0 };
    state.optimizer.age = age;
    state.matrices_mut().flatten().try_for_each(|matrix| matrix.read(&mut bytes))?;

    let ([count], has_validation) = (read_counts(&mut bytes)?, stored.starts_with(VERSION_2));
    let mut sample = || {
        let [step, epoch, a, b, c, d] = read_counts(&mut bytes)?.map(f64::from_bits);
        let [e, f] = if has_validation {
            read_counts(&mut bytes)?.map(f64::from_bits)
        } else {
            [f64::NAN; 2]
        };
        let [loss, quality] = [[a, b, e], [c, d, f]].map(|[train, test, validation]| {
            Splits { train, test, validation }
                .map(|score| (!score.is_nan()).then_some(score as f32))
        });
        Some(Sample { step: step as u64, epoch: epoch as u64, loss, quality })
    };
    (0..count).map(|_| sample()).collect()
}

/// NaN stands for a missing score.
fn numbers_of(&Sample { step, epoch, loss, quality }: &Sample) -> [f64; 8] {
    let [[a, b, e], [c, d, f]] =
        [loss, quality].map(|scores| scores.into_array().map(|it| it.map_or(f64::NAN, f64::from)));
    [step as f64, epoch as f64, a, b, c, d, e, f]
}
