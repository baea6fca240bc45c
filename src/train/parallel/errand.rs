//! A share of a batch for a worker that shares no memory: weights and points go out, gradients return.
//!
//! An errand holds all that it needs. A helper therefore keeps no copy of the data, cannot fall out
//! of step with an edit, and can be replaced at any moment.

use super::{Packer, Unpacker};
use crate::nn::simd::Matrix;
use crate::nn::{Dropout, Model, Pass, TILE};
use crate::train::tally::Tally;
use crate::train::{Piece, Task, Trainer, blueprint};
use crate::{Result, Settings};
use ndarray::Array2;
use std::ops::Range;

impl Trainer {
    /// Writes an errand for a [`Helper`]: the gradients of some tiles of the next batch.
    pub fn pack_errand(&self, tiles: Range<usize>, out: &mut Packer) {
        let Settings { hidden, output, loss, bias, .. } = self.settings();
        let (hidden, output) = (hidden.clone(), output.clone());
        let design = Settings { hidden, output, loss: *loss, bias: *bias, ..Settings::default() };
        out.list(crate::config::to_json(&design).as_bytes());
        out.counts([self.model().inputs() as u64, self.task.classes as u64]);
        self.model().layers().iter().for_each(|layer| out.matrix(&layer.matrix));

        let (share, key) = self.dropout(0).map_or((0.0, 0), |dropout| (dropout.share, dropout.key));
        out.counts([self.progress().step, tiles.start as u64, share.to_bits().into(), key]);
        let (train, rows, width) = (&self.data.train, self.rows_of(&tiles), self.model().inputs());
        let all_inputs = train.inputs.as_slice().expect("standard layout");
        let (mut inputs, mut targets) = (Vec::new(), Vec::new());
        for &row in rows {
            inputs.extend_from_slice(&all_inputs[row as usize * width..][..width]);
            targets.push(train.targets[row as usize]);
        }
        out.list(&inputs);
        out.list(&targets);
    }

    /// Merges what a [`Helper`] has sent back, unless the run has moved on since the errand.
    pub fn merge_reply(&mut self, reply: &mut Unpacker) {
        let [step, pieces] = reply.counts();
        for _ in 0..pieces {
            let [start, end, samples] = reply.counts().map(|count| count as usize);
            if (step, start) != (self.progress().step, self.next_tile()) {
                return;
            }
            let mut gradients = self.tally.buffer(&self.state.model);
            gradients.samples = samples;
            gradients.sums.iter_mut().for_each(|sum| reply.matrix(sum));
            self.merge(Piece { tiles: start..end, gradients });
        }
    }
}

/// The other end of an errand. It keeps only working memory from one to the next.
#[derive(Default)]
pub struct Helper {
    /// The settings as text, the number of inputs and the number of classes that `desk` suits.
    design: (Vec<u8>, [u64; 2]),
    desk: Option<(Task, Model, Pass)>,
    tally: Tally,
    step: u64,
    pieces: Vec<Piece>,
}

impl Helper {
    pub fn run(&mut self, errand: &mut Unpacker) -> Result<()> {
        std::mem::take(&mut self.pieces).into_iter().for_each(|p| self.tally.recycle(p.gradients));
        let design = (errand.list(), errand.counts());
        if design != self.design {
            *self = Self { desk: Some(desk(&design.0, design.1)?), design, ..Self::default() };
        }
        let (task, model, pass) = self.desk.as_mut().expect("an errand names its design");
        model.layers.iter_mut().for_each(|layer| errand.matrix(&mut layer.matrix));

        let [step, first_tile, share, key] = errand.counts();
        let share = f32::from_bits(share as u32);
        let (inputs, targets): (Vec<f32>, Vec<f32>) = (errand.list(), errand.list());
        let inputs = Array2::from_shape_vec((targets.len(), model.inputs()), inputs)
            .expect("an errand has a row of inputs for each target");
        let rows: Vec<u32> = (0..targets.len() as u32).collect();
        for (rows, tile) in rows.chunks(TILE).zip(first_tile as usize..) {
            pass.gather_inputs(&inputs, rows);
            task.gather_targets(pass, &targets, rows);
            let dropout = Dropout { share, key, first_sample: tile * TILE };
            self.tally.add_tile(tile, model, pass, (share > 0.0).then_some(dropout));
        }
        (self.step, self.pieces) = (step, self.tally.take_pieces());
        Ok(())
    }

    /// Writes the result of the last errand, for [`Trainer::merge_reply`].
    pub fn pack_reply(&self, out: &mut Packer) {
        out.counts([self.step, self.pieces.len() as u64]);
        for Piece { tiles, gradients } in &self.pieces {
            out.counts([tiles.start, tiles.end, gradients.samples].map(|count| count as u64));
            gradients.sums.iter().for_each(|sum| out.matrix(sum));
        }
    }
}

/// A network of the right shape, whose weights are yet to come.
fn desk(settings: &[u8], [inputs, classes]: [u64; 2]) -> Result<(Task, Model, Pass)> {
    let settings = Settings::from_json(&String::from_utf8_lossy(settings))?;
    let task = Task::new(&settings, classes as usize)?;
    let (mut inputs, mut matrices) = (inputs as usize, Vec::new());
    for neurons in settings.hidden.iter().map(|layer| layer.size).chain([task.outputs]) {
        matrices.push(Matrix::zeros(inputs + 1, neurons));
        inputs = neurons;
    }
    let model = blueprint::assemble(&settings, task, matrices.into_iter());
    let pass = Pass::new(&model);
    Ok((task, model, pass))
}
