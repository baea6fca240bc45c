//! The settings of every cell, and what training them all will cost.

use super::axis::{Axis, Value};
use crate::config::ranges::whole;
use crate::nn::{Activation, Geometry};
use crate::train::geometries;
use crate::{Error, Result, Settings, Trainer};
use serde::{Deserialize, Serialize};

const MAX_STEPS: usize = 1_000_000;
const MAX_SEEDS: usize = 1000;
/// Of all the networks together. With its two moments, each takes twelve bytes.
const MAX_PARAMETERS: u64 = 32_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Design {
    Grid {
        rows: Axis,
        columns: Axis,
    },
    /// One row: the same settings with weight seeds from 1 to this.
    Seeds(u32),
}

impl Default for Design {
    fn default() -> Self {
        Self::Grid { rows: Axis::HiddenSize, columns: Axis::LearningRate }
    }
}

/// All that a plan needs to know of the data.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Problem {
    pub inputs: usize,
    pub outputs: usize,
    /// Training points.
    pub points: usize,
    #[serde(default)]
    pub image_shape: Option<[usize; 3]>,
}

impl Problem {
    pub fn of(trainer: &Trainer) -> Self {
        let (model, points) = (trainer.model(), trainer.data().train.len());
        let image_shape = trainer.data().images().map(|images| images.shape);
        Self { inputs: model.inputs(), outputs: model.outputs(), points, image_shape }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SweepPlan {
    /// The value that each row and each column stands for.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub steps: u64,
    /// For each cell, row by row: about how long it takes one core of a recent laptop.
    pub seconds: Vec<f64>,
    #[serde(skip)]
    pub settings: Vec<Settings>,
}

impl SweepPlan {
    pub fn new(base: &Settings, problem: Problem, design: Design, steps: u64) -> Result<Self> {
        base.validate()?;
        whole(1, MAX_STEPS).check("steps", steps as f64)?;
        if problem.points == 0 {
            return Err(Error::invalid("data", "there are no training points to learn from"));
        }
        let (rows, columns) = values(base, problem, design)?;
        let settings: Vec<Settings> = if rows.is_empty() {
            columns.iter().map(|column| column.apply(base.clone())).collect()
        } else {
            let pairs =
                rows.iter().flat_map(|&row| columns.iter().map(move |&column| [row, column]));
            pairs.map(|pair| apply_both(base, pair)).collect()
        };

        let total: u64 = settings.iter().map(|cell| parameters(cell, problem)).sum();
        if total > MAX_PARAMETERS {
            let (count, [total, most]) = (settings.len(), [total, MAX_PARAMETERS].map(millions));
            let problem = format!(
                "these {count} networks have {total} million weights together, and there is room for {most} million"
            );
            return Err(Error::invalid("hidden", problem));
        }
        let seconds =
            settings.iter().map(|cell| steps as f64 * step_seconds(cell, problem)).collect();
        let [rows, columns] =
            [rows, columns].map(|axis| axis.into_iter().map(Value::label).collect());
        Ok(Self { rows, columns, steps, seconds, settings })
    }
}

fn values(base: &Settings, problem: Problem, design: Design) -> Result<(Vec<Value>, Vec<Value>)> {
    match design {
        Design::Seeds(count) => {
            whole(1, MAX_SEEDS).check("seeds", count.into())?;
            Ok((Vec::new(), (1..=count).map(Value::Seed).collect()))
        }
        Design::Grid { rows, columns } if rows == columns => {
            Err(Error::invalid("columns", "must vary another setting than the rows do"))
        }
        Design::Grid { rows, columns } if !(rows.suits(base) && columns.suits(base)) => {
            Err(Error::invalid("noise", "can be varied for generated points only"))
        }
        Design::Grid { rows, columns } => {
            Ok((rows.values(base, problem), columns.values(base, problem)))
        }
    }
}

fn apply_both(base: &Settings, mut pair: [Value; 2]) -> Settings {
    // Depth goes last, or a size would give a network of depth 0 a layer.
    if matches!(pair[0], Value::Depth(_)) {
        pair.reverse();
    }
    pair[1].apply(pair[0].apply(base.clone()))
}

fn millions(count: u64) -> u64 {
    count.div_ceil(1_000_000)
}

/// Adds up something of each layer of a network for images. Its sizes depend on their shape.
fn over_image_layers(
    settings: &Settings,
    problem: Problem,
    of: fn(&Geometry) -> u64,
) -> Option<u64> {
    Some(geometries(settings, problem.image_shape?, problem.outputs).ok()?.iter().map(of).sum())
}

fn parameters(settings: &Settings, problem: Problem) -> u64 {
    let of_layer = |layer: &Geometry| (layer.weights[0] as u64 + 1) * layer.weights[1] as u64;
    if let Some(count) = over_image_layers(settings, problem, of_layer) {
        return count;
    }
    let sizes = || settings.hidden.iter().map(|layer| layer.size);
    let (inputs, neurons) =
        ([problem.inputs].into_iter().chain(sizes()), sizes().chain([problem.outputs]));
    inputs.zip(neurons).map(|(inputs, neurons)| (inputs as u64 + 1) * neurons as u64).sum()
}

/// Fitted to the benchmark's times for WebAssembly, with a fifth more for the curves.
fn step_seconds(settings: &Settings, problem: Problem) -> f64 {
    let per_neuron = |activation| match activation {
        Activation::Relu | Activation::LeakyRelu | Activation::Linear => 0.3,
        _ => 2.0,
    };
    let hidden = settings.hidden.iter();
    let activations: f64 =
        hidden.map(|layer| layer.size as f64 * per_neuron(layer.activation)).sum();
    let batch = settings.batch_size.unwrap_or(usize::MAX).min(problem.points).next_multiple_of(4);
    let parameters = parameters(settings, problem) as f64;
    let work =
        over_image_layers(settings, problem, Geometry::work).map_or(parameters, |it| it as f64);
    let nanoseconds = batch as f64 * (0.2 * work + activations + 12.0) + 1.5 * parameters + 400.0;
    1.2e-9 * nanoseconds
}
