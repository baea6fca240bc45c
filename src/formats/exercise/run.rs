//! A student's run for one goal: its settings and weights, without the data.

use super::{Goal, Measures};
use crate::config::{from_json, to_json};
use crate::data::{DataSource, Dataset, Examples, Schema, Source};
use crate::formats::link::packing::{pack, unpack};
use crate::formats::link::weights::{weight_bytes, with_weights};
use crate::train::Progress;
use crate::{Error, Result, Settings, Trainer};
use ndarray::Axis;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::Arc;

/// The largest network and the largest drawing.
const MAX_UNPACKED_BYTES: usize = 20_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RecordedRun {
    /// For the student to see. Marking never reads them.
    pub scores: Measures,
    /// Packed like a link.
    pub network: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    settings: Settings,
    progress: Progress,
    /// For a run on only some of the exercise's columns: their places among those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<usize>>,
}

/// A run on the exercise's own data.
pub struct Restored {
    pub trainer: Trainer,
    /// Its settings were for other points or another test set, so it may have seen the test points.
    pub had_other_data: bool,
}

impl RecordedRun {
    /// `start` is the exercise as it was given.
    pub fn of(trainer: &Trainer, start: &Trainer, goal: Goal) -> Result<Self> {
        let columns = columns_of(trainer, start);
        if !on_columns(start, columns.as_deref()).is_some_and(|it| has_same_data(trainer, &it)) {
            return Err(Error::Format(
                "This run has other data than the exercise, so it does not count. Use Undo or Start over.".into(),
            ));
        }
        let (settings, progress) = (trainer.settings().clone(), trainer.progress());
        let network =
            pack(&to_json(&Header { settings, progress, columns }), &weight_bytes(trainer));
        let run = Self { scores: Measures::default(), network };
        // Scored as the teacher will score it: the student may have more of a built-in set of images.
        Ok(Self { scores: Measures::of(&run.restore(start)?.trainer, goal), ..run })
    }

    pub fn restore(&self, start: &Trainer) -> Result<Restored> {
        let damaged = || Error::Format("The run is damaged.".into());
        let (json, weights) = unpack(&self.network, MAX_UNPACKED_BYTES).map_err(|_| damaged())?;
        let Header { settings, progress, columns } =
            from_json("run", &json).map_err(|_| damaged())?;
        let start = &on_columns(start, columns.as_deref()).ok_or_else(damaged)?;
        let as_claimed = start.restarted(settings.clone()).ok();
        let as_claimed = as_claimed.filter(|trainer| has_same_data(trainer, start));
        let had_other_data = as_claimed.is_none();
        let trainer = match as_claimed {
            Some(trainer) => Some(trainer),
            None => {
                let Settings { seed, data, .. } = start.settings().clone();
                start.restarted(Settings { seed, data, ..settings }).ok()
            }
        };
        // The place within the epoch may not exist in the exercise's data.
        let progress = Progress { position: 0, ..progress };
        let trainer = trainer.and_then(|it| with_weights(it, progress, &weights));
        let misfit = || Error::Format("The run’s weights do not fit the exercise.".into());
        Ok(Restored { trainer: trainer.ok_or_else(misfit)?, had_other_data })
    }
}

/// Where the columns of a run's table are in the exercise's, if it has some of those and no others.
fn columns_of(trainer: &Trainer, start: &Trainer) -> Option<Vec<usize>> {
    let (used, all) = (&trainer.table()?.schema.sources, &start.table()?.schema.sources);
    let place = |source: &Source| all.iter().position(|it| it.name == source.name);
    (used.len() < all.len()).then(|| used.iter().map(place).collect())?
}

/// The exercise with only these of its table's columns. Gives nothing if it lacks one.
fn on_columns<'a>(start: &'a Trainer, columns: Option<&[usize]>) -> Option<Cow<'a, Trainer>> {
    let Some(columns) = columns else { return Some(Cow::Borrowed(start)) };
    let table = start.table()?;
    let spans: Vec<_> = table.spans().collect();
    if !columns.is_sorted_by(|one, next| one < next) || *columns.last()? >= spans.len() {
        return None;
    }
    let sources = columns.iter().map(|&column| spans[column].0.clone()).collect();
    let inputs: Vec<_> = columns.iter().flat_map(|&column| spans[column].1.clone()).collect();
    let chosen = Examples {
        // The origin names all the columns.
        schema: Schema { sources, origin: None, ..table.schema.clone() },
        inputs: table.inputs.select(Axis(1), &inputs).as_standard_layout().into_owned(),
        targets: table.targets.clone(),
    };
    Trainer::with_table(start.settings().clone(), chosen.into()).ok().map(Cow::Owned)
}

/// The same points, and the same ones among them for testing.
fn has_same_data(one: &Trainer, other: &Trainer) -> bool {
    fn bits(data: &Dataset) -> impl Iterator<Item = u64> {
        data.examples.inputs.iter().chain(&data.examples.targets).map(|value| value.to_bits())
    }
    let (one, other) = (one.data(), other.data());
    match (&one.source, &other.source) {
        _ if Arc::ptr_eq(one, other) => true,
        // Test images are a set of their own, which no setting changes.
        (DataSource::Images(one), DataSource::Images(other)) => match one.name {
            Some(_) => one.name == other.name,
            None => Arc::ptr_eq(one, other) || one == other,
        },
        _ => one.test.rows == other.test.rows && bits(one).eq(bits(other)),
    }
}
