//! Notices a jump of the loss between two samples of the curves, by scoring a few points often.

use super::History;
use crate::Trainer;
use crate::train::Evaluation;

const PROBE_POINTS: usize = 32;
/// Training points between probes, so that probing takes about 1% of the time.
const POINTS_PER_PROBE: usize = 1024;
const LEAST_GAP: usize = 8;
/// After a change, when a jump is most likely, this many steps are all probed.
const WATCHFUL_STEPS: u64 = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct SpikeWatch {
    /// The probe's loss at the last probe.
    last_loss: Option<f64>,
}

impl SpikeWatch {
    /// Adds a sample to `history` if the loss has more than doubled since the last one.
    #[inline]
    pub fn observe(&mut self, trainer: &Trainer, history: &mut History) {
        let step = trainer.progress().step;
        let gap = (POINTS_PER_PROBE / trainer.batch_size().max(1)).max(LEAST_GAP);
        let is_watchful = history.marks.last().is_some_and(|it| step <= it.step + WATCHFUL_STEPS);
        if is_watchful || step & (gap.next_power_of_two() as u64 - 1) == 0 {
            self.probe(trainer, history);
        }
    }

    fn probe(&mut self, trainer: &Trainer, history: &mut History) {
        let (Some(first), Some(last)) = (history.samples.first(), history.samples.last()) else {
            return;
        };
        if last.step == trainer.progress().step {
            return;
        }
        let [first, last] = [first, last].map(|sample| f64::from(sample.loss.train.unwrap_or(0.0)));
        // A jump that is small beside the first loss would not show on the chart.
        let limit = 2.0 * last + 0.1 * first;
        let loss = Evaluation::of(trainer, &trainer.data().train, PROBE_POINTS).score().loss;
        // A few hard points can keep the probe above the limit for good, so it must have risen too.
        let has_risen = self.last_loss.replace(loss).is_none_or(|before| loss > 1.5 * before);
        if has_risen && loss > limit {
            let metrics = History::metrics(trainer);
            if metrics.train.loss > limit {
                history.add(metrics);
            }
        }
    }
}
