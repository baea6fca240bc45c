//! One step of training: batch, forward, loss, backward, update.

use super::{State, Trainer, parallel};
use crate::nn::{PartialSum, Purpose};
use std::ops::Range;

impl Trainer {
    /// Makes one update.
    pub fn step(&mut self) {
        while !self.work() {}
    }

    /// Takes one tile of the batch through the step, and says whether the step is over. A tile is a
    /// few dozen samples, so a caller can pause between two. Until the last, no weight changes.
    pub fn work(&mut self) -> bool {
        if !self.can_step() {
            return true;
        }
        // `pass` is the memory for the numbers of one tile.
        let (model, pass) = (&self.state.model, &mut self.pass);

        // 1. Batch: load the inputs and targets of its next tile.
        let batch = self.order.batch(&self.settings, &self.data.train, self.task, &self.state);
        let tile = self.gradient_sum.next_tile();
        batch.load(tile, pass);

        // 2. Forward: every layer's sums and values, from the inputs to the outputs.
        model.forward(pass, Purpose::Learn(batch.dropout(batch.start_of(tile))));

        // 3. Loss: how it changes with each sum of the output layer.
        model.differentiate_loss(pass);

        // 4. Backward: how it changes with every weight. The tiles' gradients are added up.
        let mut gradients = self.gradient_sum.buffer(model);
        model.backward(pass, &mut gradients);
        self.gradient_sum.add(tile..tile + 1, gradients);

        // 5. Update, once the whole batch is in.
        let is_complete = batch.start_of(tile + 1) == batch.points.len();
        if is_complete {
            self.update();
        }
        is_complete
    }

    /// Has the optimizer move each weight against its gradient, averaged over the batch.
    fn update(&mut self) {
        let State { model, optimizer, progress } = &mut self.state;
        let gradients = self.gradient_sum.total();
        if model.has_blown_up(gradients) {
            progress.diverged = true;
        } else {
            let rule = self.settings.update_rule();
            optimizer.update(&rule, progress.step, model.parameter_list_mut(), gradients);
            progress.step += 1;
            progress.position += gradients.samples();
        }
        self.gradient_sum.clear();
        if progress.position == self.data.train.len() {
            (progress.epoch, progress.position) = (progress.epoch + 1, 0);
            self.order.begin(progress.epoch, &self.settings);
        }
    }
}

// The step ends here. What follows repeats it, or divides it between cores.
impl Trainer {
    /// Makes `steps` updates. Natively, large ones are split between threads where that is faster.
    pub fn step_by(&mut self, steps: u64) {
        #[cfg(not(target_arch = "wasm32"))]
        if parallel::useful_workers(self) > 1 {
            return parallel::step_on_fastest_threads(self, steps);
        }
        for _ in 0..steps {
            if !self.can_step() {
                break;
            }
            self.step();
        }
    }

    /// Makes one update on exactly `workers` threads, or on one for each tile if that is fewer.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn step_on_threads(&mut self, workers: usize) {
        let step = self.progress().step;
        while self.can_step() && self.progress().step == step {
            parallel::round_on_threads(self, workers.max(1));
        }
    }

    /// The gradients of some tiles of the next batch, for [`Self::merge`] on an identical trainer.
    pub fn gradient(&mut self, tiles: Range<usize>) -> Vec<PartialSum> {
        let batch = self.order.batch(&self.settings, &self.data.train, self.task, &self.state);
        let (tiles, sum) = (tiles.start..tiles.end.min(batch.tiles()), &mut self.gradient_sum);
        sum.clear();
        parallel::sum_share(&self.state.model, batch, tiles, &mut self.pass, sum);
        sum.take_parts()
    }

    /// Takes in a part of this step, and makes the update if it was the last. A part that is not the
    /// next one is left out. That is how an edit, which starts the step over, cancels those under way.
    pub fn merge(&mut self, PartialSum { tiles, gradients }: PartialSum) {
        if gradients.check_fits(self.model()).is_err() {
            return;
        }
        let batch = self.batch();
        let is_next = tiles.start == self.gradient_sum.next_tile()
            && (tiles.start + 1..=batch.tiles()).contains(&tiles.end)
            && gradients.samples() == batch.start_of(tiles.end) - batch.start_of(tiles.start);
        if !(is_next && self.can_step()) {
            return self.gradient_sum.recycle(gradients);
        }
        let is_complete = tiles.end == batch.tiles();
        self.gradient_sum.add(tiles, gradients);
        if is_complete {
            self.update();
        }
    }
}
