//! A share of a batch for a worker that shares no memory: weights and points go out, gradients return.
//!
//! A request holds all that it needs. A helper therefore keeps no copy of the data, cannot miss an
//! edit, and can be replaced at any moment. Both ends are the same build, so there is no version.

use super::next_tile;
use crate::bytes::{read_counts, write_counts};
use crate::config::{from_json, to_json};
use crate::nn::{Dropout, GradientSum, Model, PartialSum, Pass};
use crate::train::architecture::empty_model;
use crate::train::{Settings, Trainer};
use crate::{Error, Result};
use std::ops::Range;

/// Asks a [`Helper`] for the gradients of some tiles of the next batch.
pub fn write_request(trainer: &mut Trainer, tiles: Range<usize>, out: &mut Vec<u8>) {
    let Settings { hidden, output, loss, bias, .. } = trainer.settings();
    let (hidden, output) = (hidden.clone(), output.clone());
    let layers =
        to_json(&Settings { hidden, output, loss: *loss, bias: *bias, ..Settings::default() });
    let [channels, height, width] = trainer.data.shape;
    let sizes = [channels, height, width, trainer.task.target.into(), layers.len()];
    write_counts(sizes.map(|size| size as u64), out);
    out.extend(layers.bytes());
    trainer.model().parameter_list().for_each(|parameter| parameter.values.write(out));
    let class_weights = &trainer.model().class_weights;
    write_counts([class_weights.len() as u64], out);
    class_weights.iter().for_each(|weight| write_counts([weight.to_bits().into()], out));

    let Trainer { settings, data, task, state, order, pass, .. } = trainer;
    let batch = order.batch(settings, &data.train, *task, state);
    let (share, key) = batch.dropout(0).map_or((0.0, 0), |dropout| (dropout.share, dropout.key));
    let (start, end) = (tiles.start as u64, tiles.end as u64);
    write_counts([state.progress.step, start, end, share.to_bits().into(), key], out);
    for tile in tiles {
        batch.load(tile, pass);
        write_counts([pass.samples() as u64], out);
        pass.inputs.write(out);
        pass.targets.write(out);
    }
}

/// Merges what a [`Helper`] has sent back, unless the run has moved on since the request.
pub fn merge_reply(trainer: &mut Trainer, mut reply: &[u8]) -> Option<()> {
    let [step, parts] = read_counts(&mut reply)?;
    for _ in 0..parts {
        let [start, end, samples] = read_counts(&mut reply)?.map(|count| count as usize);
        if (step, start) != (trainer.progress().step, next_tile(trainer)) {
            return None;
        }
        let mut gradients = trainer.gradient_sum.buffer(&trainer.state.model);
        gradients.samples = samples;
        gradients.totals.iter_mut().try_for_each(|sum| sum.read(&mut reply))?;
        trainer.merge(PartialSum { tiles: start..end, gradients });
    }
    Some(())
}

/// The other end of a request. It keeps only working memory from one to the next.
#[derive(Default)]
pub struct Helper {
    /// The start of the last request, which describes the layers, and a network like that.
    network: Option<(Vec<u8>, Model, Pass)>,
    sum: GradientSum,
}

impl Helper {
    /// Appends the reply, for [`merge_reply`], to `out`.
    pub fn answer(&mut self, request: &[u8], out: &mut Vec<u8>) -> Result<()> {
        let step =
            self.sum_gradients(request).ok_or_else(|| Error::invalid("request", "is damaged"))?;
        write_counts([step, self.sum.parts().len() as u64], out);
        for PartialSum { tiles, gradients } in self.sum.parts() {
            write_counts([tiles.start, tiles.end, gradients.samples].map(|it| it as u64), out);
            gradients.totals.iter().for_each(|sum| sum.write(out));
        }
        Ok(())
    }

    /// Gives the step that the request is for.
    fn sum_gradients(&mut self, request: &[u8]) -> Option<u64> {
        let mut rest = request;
        let [channels, height, width, classes, length] =
            read_counts(&mut rest)?.map(|it| it as usize);
        let layers = str::from_utf8(rest.split_off(..length)?).ok()?;
        let design = &request[..request.len() - rest.len()];
        if self.network.as_ref().is_none_or(|(known, ..)| known != design) {
            let settings: Settings = from_json("settings", layers).ok()?;
            let task = settings.task(classes.into()).ok()?;
            let model = empty_model(&settings, [channels, height, width], task).ok()?;
            let pass = Pass::new(&model);
            *self =
                Self { network: Some((design.into(), model, pass)), sum: GradientSum::default() };
        }
        let (_, model, pass) = self.network.as_mut()?;
        model.parameter_list_mut().try_for_each(|parameter| parameter.values.read(&mut rest))?;
        let [weights] = read_counts(&mut rest)?;
        let weight = |_| read_counts(&mut rest).map(|[bits]| f32::from_bits(bits as u32));
        model.class_weights = (0..weights).map(weight).collect::<Option<_>>()?;

        let [step, start, end, share, key] = read_counts(&mut rest)?;
        let share = f32::from_bits(share as u32);
        self.sum.clear();
        for tile in start as usize..end as usize {
            let [samples] = read_counts(&mut rest)?;
            pass.resize(samples as usize);
            pass.inputs.read(&mut rest)?;
            pass.targets.read(&mut rest)?;
            let dropout = Dropout { share, key, first_sample: tile * model.tile() };
            self.sum.add_tile(tile, model, pass, (share > 0.0).then_some(dropout));
        }
        Some(step)
    }
}
