//! From settings to the layers that they describe.

use super::Task;
use crate::data::Dataset;
use crate::nn::simd::Matrix;
use crate::nn::{Dense, Model};
use crate::random::Stream;
use crate::{Error, Result, Settings};

/// The 8 × 512 maximum has under two million; only a very wide table gets near this.
const MAX_PARAMETERS: usize = 4_000_000;

/// The number of inputs, then the number of neurons in each layer.
pub(super) fn sizes(settings: &Settings, data: &Dataset, task: Task) -> Result<Vec<usize>> {
    let hidden = settings.hidden.iter().map(|layer| layer.size);
    let sizes: Vec<usize> =
        [data.inputs.len()].into_iter().chain(hidden).chain([task.outputs]).collect();
    let parameters: u64 = sizes.windows(2).map(|pair| (pair[0] as u64 + 1) * pair[1] as u64).sum();
    if parameters > MAX_PARAMETERS as u64 {
        let problem = format!("with {} inputs these layers have {parameters} parameters", sizes[0]);
        return Err(Error::invalid("hidden", format!("{problem}; the most is {MAX_PARAMETERS}")));
    }
    Ok(sizes)
}

pub(super) fn starting_model(settings: &Settings, data: &Dataset, task: Task) -> Result<Model> {
    let mut random = settings
        .weights_seed
        .map_or_else(|| data.random.clone(), |seed| Stream::Weights.random(seed, 0));
    let sizes = sizes(settings, data, task)?;
    let matrices = sizes.windows(2).map(|pair| settings.init.draw(pair[0], pair[1], &mut random));
    Ok(assemble(settings, task, matrices))
}

/// Gives each matrix the activation and the rules that the settings name.
pub(super) fn assemble(
    settings: &Settings,
    task: Task,
    matrices: impl Iterator<Item = Matrix>,
) -> Model {
    let layer = |(index, matrix)| {
        let (activation, frozen, off) = match settings.hidden.get::<usize>(index) {
            Some(hidden) => (hidden.activation, hidden.frozen, hidden.off.clone()),
            None => (task.activation, settings.output.frozen, Vec::new()),
        };
        Dense { matrix, activation, bias: settings.bias, frozen, off }
    };
    Model { layers: matrices.enumerate().map(layer).collect(), loss: task.loss }
}
