//! Permutation importance: shuffle one column among the rows, and see how much worse the loss gets.

use super::{Patience, SplitName};
use crate::data::{Dataset, Split};
use crate::nn::{Pass, Purpose};
use crate::random::{Stream, shuffle};
use crate::{Error, Result, Settings, Trainer};
use ndarray::{Array2, Axis, s};
use serde::Serialize;
use std::collections::HashSet;
use std::ops::Range;

const SHUFFLES: u64 = 5;
/// Multiplications for all columns together, and for training a copy: each under a second.
const WORK: u64 = 2_000_000_000;
const LEAST_POINTS: u64 = 32;
/// A column with no more different values than this holds codes or counts.
const FEW_VALUES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Importance {
    pub name: String,
    /// Its place among the table's input columns.
    pub column: usize,
    /// The mean rise of the loss over five shuffles. Near or below 0, the network does not use it.
    pub rise: f64,
}

/// Each column of the table, or each input of generated data, the most important first. The values
/// of a text column are shuffled together.
pub fn importance(trainer: &Trainer, split: SplitName) -> Result<Vec<Importance>> {
    let split = split.of(trainer.data().splits());
    let numbers =
        split.numbers().ok_or_else(|| Error::invalid("data", "images have no columns"))?;
    if split.is_empty() {
        return Ok(Vec::new());
    }
    let columns = columns(trainer);
    let most = WORK / (trainer.model().work_in(columns.len()) * SHUFFLES);
    let points: Vec<usize> =
        split.sample(most.max(LEAST_POINTS) as usize).into_iter().map(|it| it as usize).collect();
    let original = numbers.select(Axis(0), &points).as_standard_layout().into_owned();
    let targets: Vec<f32> = points.iter().map(|&point| split.targets[point]).collect();
    let (usual, mut inputs) = (mean_loss(trainer, &original, &targets), original.clone());

    let mut all = Vec::new();
    for (column, (name, span)) in columns.into_iter().enumerate() {
        let (part, mut rise) = (original.slice(s![.., span.clone()]), 0.0);
        for round in 0..SHUFFLES {
            let mut order: Vec<usize> = (0..points.len()).collect();
            shuffle(&mut order, Stream::Split.key(trainer.settings().seed, 3 + round));
            inputs.slice_mut(s![.., span.clone()]).assign(&part.select(Axis(0), &order));
            rise += (mean_loss(trainer, &inputs, &targets) - usual) / SHUFFLES as f64;
        }
        inputs.slice_mut(s![.., span]).assign(&part);
        all.push(Importance { name, column, rise });
    }
    all.sort_by(|a, b| b.rise.total_cmp(&a.rise));
    Ok(all)
}

/// Each column's name, and the inputs that it fills.
fn columns(trainer: &Trainer) -> Vec<(String, Range<usize>)> {
    let data = trainer.data();
    match trainer.table() {
        Some(table) => table.spans().map(|(source, span)| (source.name.clone(), span)).collect(),
        None => data.inputs.iter().zip(0..).map(|(it, at)| (it.name.clone(), at..at + 1)).collect(),
    }
}

fn mean_loss(trainer: &Trainer, inputs: &Array2<f32>, targets: &[f32]) -> f64 {
    let (model, points) = (trainer.model(), Vec::from_iter(0..targets.len() as u32));
    let (mut pass, mut total) = (Pass::new(model), 0.0);
    for tile in points.chunks(model.tile()) {
        pass.gather_inputs(inputs, tile);
        trainer.task().gather_targets(&mut pass, targets, tile);
        model.forward(&mut pass, Purpose::Predict);
        total += model.total_loss(&pass);
    }
    total / targets.len() as f64
}

/// The axes for a table's picture: the two columns that matter most to a network with `settings`,
/// which is trained for the purpose, but at least one continuous one. `None` if the table has no more than two.
pub fn telling_axes(trainer: &Trainer, settings: Settings) -> Result<Option<[usize; 2]>> {
    let data = trainer.data();
    if trainer.table().is_none() || data.examples.schema.sources.len() <= 2 {
        return Ok(None);
    }
    let name = if data.validation.is_empty() { SplitName::Train } else { SplitName::Validation };
    let mut copy = trainer.restarted(settings)?;
    train_briefly(&mut copy, name.of(data.splits()));
    let ranked = importance(&copy, name)?;
    let axes: Vec<_> = ranked.iter().map(|it| axis_of(data, it.column)).collect();
    let is_continuous = |&input: &usize| {
        let values = data.train.rows.iter().map(|&row| data.value(row as usize, input).to_bits());
        let mut seen = HashSet::new();
        values.filter(|&value| seen.insert(value)).nth(FEW_VALUES).is_some()
    };
    // On two columns with few values, the dots would cover each other on a few spots.
    let second = axes.iter().position(is_continuous).unwrap_or(1).max(1);
    Ok(Some([axes[0], axes[second]]))
}

fn train_briefly(trainer: &mut Trainer, judge: &Split) {
    const GAP: u64 = 10;
    let most = (WORK / (3 * trainer.model().work_in(trainer.batch_size()))).clamp(GAP, 1000);
    let (patience, mut curve) = (Patience::new(trainer, 3 * GAP), Vec::new());
    for step in (GAP..=most).step_by(GAP as usize) {
        trainer.step_by(GAP);
        curve.push((step, crate::train::Evaluation::of(trainer, judge, 512).score().loss));
        if patience.has_run_out(curve.iter().copied()) {
            break;
        }
    }
}

/// A text column is shown by its commonest value.
fn axis_of(data: &Dataset, column: usize) -> usize {
    let (_, span) = data.examples.spans().nth(column).expect("the column is the table's");
    let held = |input: usize| data.plane.as_ref().map_or(0.0, |plane| plane.held[input]);
    span.clone().find(|&input| held(input) == 1.0).unwrap_or(span.start)
}
