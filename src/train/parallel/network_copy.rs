//! A network as bytes, for a worker that shares no memory. Both ends are the same build, so there is no version.

use crate::bytes::{read_counts, write_counts};
use crate::config::{from_json, to_json};
use crate::nn::Model;
use crate::train::architecture::empty_model;
use crate::train::{Settings, Trainer};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Appends the layers and their weights, for [`NetworkCopy::read`].
pub fn write_network(trainer: &Trainer, out: &mut Vec<u8>) {
    let Settings { hidden, output, loss, bias, .. } = trainer.settings();
    let (hidden, output) = (hidden.clone(), output.clone());
    let [channels, height, width] = trainer.data.shape;
    write_counts([channels, height, width, trainer.task.target.into()].map(|it| it as u64), out);
    write_json(&Settings { hidden, output, loss: *loss, bias: *bias, ..Settings::default() }, out);
    trainer.model().parameter_list().for_each(|parameter| parameter.values.write(out));
}

/// The network that was read last, with the bytes that describe its layers.
#[derive(Default)]
pub struct NetworkCopy(Option<(Vec<u8>, Model)>);

impl NetworkCopy {
    /// Takes a network off the front of `bytes`, and says whether its layers differ from the last one's.
    pub fn read(&mut self, bytes: &mut &[u8]) -> Option<(&mut Model, bool)> {
        let whole = *bytes;
        let [channels, height, width, classes] = read_counts(bytes)?.map(|it| it as usize);
        let layers = read_text(bytes)?;
        let design = &whole[..whole.len() - bytes.len()];
        let is_new = self.0.as_ref().is_none_or(|(known, _)| known != design);
        if is_new {
            let settings: Settings = from_json("settings", layers).ok()?;
            let task = settings.task(classes.into()).ok()?;
            let model = empty_model(&settings, [channels, height, width], task).ok()?;
            self.0 = Some((design.into(), model));
        }
        let (_, model) = self.0.as_mut()?;
        model.parameter_list_mut().try_for_each(|parameter| parameter.values.read(bytes))?;
        Some((model, is_new))
    }

    pub fn model(&self) -> Option<&Model> {
        self.0.as_ref().map(|(_, model)| model)
    }
}

/// Appends what is to be done with a network.
pub fn write_json(value: &impl Serialize, out: &mut Vec<u8>) {
    let text = to_json(value);
    write_counts([text.len() as u64], out);
    out.extend(text.bytes());
}

pub fn read_json<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    from_json("request", read_text(bytes)?).ok()
}

fn read_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let [length] = read_counts(bytes)?;
    str::from_utf8(bytes.split_off(..length as usize)?).ok()
}
