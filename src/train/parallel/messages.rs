//! A share of a batch for a worker that shares no memory: weights and points go out, gradients return.
//!
//! A request holds all that it needs. A helper therefore keeps no copy of the data, cannot miss an
//! edit, and can be replaced at any moment.

use super::network_copy::{NetworkCopy, write_network};
use super::next_tile;
use crate::bytes::{read_counts, write_counts};
use crate::nn::{Dropout, GradientSum, PartialSum, Pass};
use crate::train::Trainer;
use crate::{Error, Result};
use std::ops::Range;

/// Asks a [`Helper`] for the gradients of some tiles of the next batch.
pub fn write_request(trainer: &mut Trainer, tiles: Range<usize>, out: &mut Vec<u8>) {
    write_network(trainer, out);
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
    network: NetworkCopy,
    pass: Option<Pass>,
    sum: GradientSum,
}

impl Helper {
    /// Appends the reply, for [`merge_reply`], to `out`.
    pub fn answer(&mut self, request: &[u8], out: &mut Vec<u8>) -> Result<()> {
        let Some(step) = self.sum_gradients(request) else {
            *self = Self::default();
            return Err(Error::invalid("request", "is damaged"));
        };
        write_counts([step, self.sum.parts().len() as u64], out);
        for PartialSum { tiles, gradients } in self.sum.parts() {
            write_counts([tiles.start, tiles.end, gradients.samples].map(|it| it as u64), out);
            gradients.totals.iter().for_each(|sum| sum.write(out));
        }
        Ok(())
    }

    /// Gives the step that the request is for.
    fn sum_gradients(&mut self, mut rest: &[u8]) -> Option<u64> {
        let (model, is_new) = self.network.read(&mut rest)?;
        if is_new {
            (self.pass, self.sum) = Default::default();
        }
        let pass = self.pass.get_or_insert_with(|| Pass::new(model));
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
