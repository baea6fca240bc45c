//! A table's run ends on the moment with the lowest validation loss, unless the user trains past it.

use super::timeline::Timeline;
use super::{History, Sample};
use crate::Trainer;
use crate::scoring::Patience;

/// Steps to wait for a lower loss: long enough to see on the curves that none came.
const PATIENCE: u64 = 150;

#[derive(Clone, Copy, Default)]
pub(super) struct EarlyStop {
    /// The step to end on, once the run has gone far enough beyond it.
    pub step: Option<u64>,
    /// The run that the user has chosen to train past its end.
    pub passed_run: Option<u32>,
}

impl EarlyStop {
    /// To be called whenever the curves have changed.
    pub fn review(
        &mut self,
        run: u32,
        trainer: &Trainer,
        history: &History,
        timeline: &mut Timeline,
    ) {
        self.step = None;
        let Some(best) = history.best_step().filter(|_| trainer.table().is_some()) else { return };
        if best == trainer.progress().step {
            timeline.keep_as_best(trainer);
        }
        let is_over = timeline.best_step() == Some(best)
            && self.passed_run != Some(run)
            && Patience::new(trainer, PATIENCE).has_run_out(history.validation_losses());
        self.step = is_over.then_some(best);
    }
}

impl History {
    /// The step with the lowest validation loss since the last change.
    pub fn best_step(&self) -> Option<u64> {
        let lower = |best: (u64, f64), next: (u64, f64)| if next.1 < best.1 { next } else { best };
        self.validation_losses().reduce(lower).map(|(step, _)| step)
    }

    fn validation_losses(&self) -> impl Iterator<Item = (u64, f64)> + Clone {
        let since = self.marks.last().map_or(0, |mark| mark.step);
        let loss = |sample: &Sample| Some((sample.step, f64::from(sample.loss.validation?)));
        self.samples[self.samples.partition_point(|it| it.step < since)..].iter().map_while(loss)
    }
}
