//! The one fault of a run that fits its training points well.

use super::trend::Trend;
use super::words::rough;
use super::{Diagnosis, Fault, Remedy, rates};
use crate::{Settings, Trainer};

/// The test loss has climbed far from its best, while the training points are fitted much better.
pub(super) fn overfitting(trainer: &Trainer, trend: &Trend, is_shown: bool) -> Option<Diagnosis> {
    let (test, ease) = (trend.test.as_ref()?, if is_shown { 2.0 } else { 1.0 });
    let rise = (test.loss - test.best_loss) / test.guess_loss;
    let gap = trend.quality - test.quality;
    // With classes, the loss can soar over a few confident mistakes. A wide gap needs less of a rise.
    let bar = if !trainer.task().target.is_number() { 0.19 } else { 0.1 };
    let is_overfitting = gap > 0.08 / ease && rise > 0.1 / ease && rise * gap > bar / ease;
    if !is_overfitting || test.points < 10 || trend.loss > test.best_loss {
        return None;
    }
    // The fewer the points, the firmer the hand.
    let (settings, points) = (trainer.settings(), trainer.data().train.len() as f64);
    let l2 = rates::round_down((0.4 / points).max(3.4 * settings.l2));
    let (from, to) = (rough(test.best_loss), rough(test.loss));
    Some(Diagnosis {
        fault: Fault::Overfitting,
        headline: "The network is overfitting.",
        evidence: format!("Test loss has climbed from {from} to about {to}."),
        remedy: Remedy {
            label: format!("Set an L2 penalty of {l2}"),
            settings: Settings { l2, ..settings.clone() },
            restart: false,
        },
    })
}
