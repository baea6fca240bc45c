//! From settings to the layers that they describe.

use super::Settings;
use crate::data::Dataset;
use crate::nn::{Geometry, Layer, LayerKind, Model, Shape, Task, Window};
use crate::random::Stream;
use crate::{Error, Result};

/// The 8 × 512 maximum has under two million; only very wide inputs get near this.
const MAX_PARAMETERS: u64 = 4_000_000;
/// For one image: the values of all layers, which take 256 bytes each in a pass, and the multiplications.
const MAX_VALUES: u64 = 1 << 20;
const MAX_WORK: u64 = 300_000_000;

/// The sizes of every layer, the output last.
pub fn geometries(settings: &Settings, input: Shape, outputs: usize) -> Result<Vec<Geometry>> {
    let hidden = settings.hidden.iter().map(|layer| (layer.kind, layer.size, layer.window()));
    let mut all: Vec<Geometry> = Vec::new();
    for (kind, size, window) in hidden.chain([(LayerKind::Dense, outputs, Window::default())]) {
        let name = format!("hidden[{}]", all.len());
        let geometry =
            Geometry::new(&name, kind, all.last().map_or(input, |it| it.output), size, window)?;
        check_size(&name, &[geometry])?;
        all.push(geometry);
    }
    let parameters: u64 =
        all.iter().map(|it| (it.weights[0] as u64 + 1) * it.weights[1] as u64).sum();
    if parameters > MAX_PARAMETERS {
        let inputs: usize = input.iter().product();
        let problem = format!("with {inputs} inputs these layers have {parameters} parameters");
        return Err(Error::invalid("hidden", format!("{problem}; the most is {MAX_PARAMETERS}")));
    }
    check_size("hidden", &all).map(|()| all)
}

/// Convolutions have few weights, and can still need too much memory or time.
pub(super) fn check_size(field: &str, layers: &[Geometry]) -> Result<()> {
    let values: u64 =
        layers.iter().map(|layer| layer.output.iter().map(|&it| it as u64).product::<u64>()).sum();
    let work = || layers.iter().map(Geometry::work).sum();
    let problem = match values {
        values if values > MAX_VALUES => {
            format!("{values} values for each sample; the most is {MAX_VALUES}")
        }
        _ => match work() {
            0..=MAX_WORK => return Ok(()),
            work => format!("{work} multiplications for each sample; the most is {MAX_WORK}"),
        },
    };
    Err(Error::invalid(field, format!("would make {problem}")))
}

/// The layers with their activations and rules, and with every weight 0.
pub(super) fn empty_model(settings: &Settings, input: Shape, task: Task) -> Result<Model> {
    let layer = |(index, geometry)| {
        let hidden = settings.hidden.get::<usize>(index);
        let mut layer = match hidden {
            Some(hidden) => Layer::new(hidden.kind, geometry, hidden.activation),
            None => Layer::new(LayerKind::Dense, geometry, task.activation),
        };
        let off = hidden.filter(|_| layer.neurons() > 0).map(|hidden| hidden.off.clone());
        layer.parameter.off_columns = off.unwrap_or_default();
        layer.parameter.frozen = hidden.map_or(settings.output.frozen, |hidden| hidden.frozen);
        layer.parameter.bias = settings.bias;
        layer
    };
    let layers = geometries(settings, input, task.outputs)?.into_iter().enumerate().map(layer);
    Ok(Model::new(layers.collect(), task.loss))
}

pub(super) fn starting_model(settings: &Settings, data: &Dataset, task: Task) -> Result<Model> {
    let mut random = match (settings.weights_seed, settings.first_seed) {
        (Some(seed), _) => Stream::Weights.random(seed, 0),
        (None, Some(seed)) => data.random_with_seed(&settings.data, seed),
        (None, None) => data.random.clone(),
    };
    let mut model = empty_model(settings, data.shape, task)?;
    for layer in &mut model.layers {
        layer.parameter.values = settings.init.draw(&layer.geometry, &mut random);
    }
    Ok(model)
}
