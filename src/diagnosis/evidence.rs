//! What can be seen inside the network. It orders the trials and explains them, and decides nothing.

use crate::Trainer;
use crate::inspect::inside::{LayerStatistics, statistics};

#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    pub has_dead_layer: bool,
    pub has_saturated_layer: bool,
    pub has_vanishing_gradients: bool,
    /// One sentence for each of those.
    pub sentences: Vec<String>,
}

impl Evidence {
    pub fn of(trainer: &Trainer) -> Self {
        let (layers, mut evidence) = (statistics(trainer).layers, Self::default());
        let Some((output, hidden)) = layers.split_last().filter(|_| trainer.can_step()) else {
            return evidence;
        };
        let numbered = || hidden.iter().zip(1..);
        if let Some((layer, number)) = numbered().find(|(it, _)| 2 * it.dead > it.neurons) {
            let (dead, neurons) = (layer.dead, layer.neurons);
            evidence.has_dead_layer = true;
            evidence.sentences.push(format!(
                "In layer {number}, {dead} of {neurons} neurons are dead: they give 0 for every point."
            ));
        }
        if let Some((layer, number)) = numbered().find(|(it, _)| it.saturated > 0.7) {
            let share = 100.0 * layer.saturated;
            evidence.has_saturated_layer = true;
            evidence.sentences.push(format!(
                "In layer {number}, {share:.0}% of the values are saturated: they lie where the activation is flat."
            ));
        }
        let reaches = |first: &LayerStatistics| {
            first.error_size * (first.neurons as f64).sqrt() >= 0.02 * output.error_size
        };
        if !evidence.has_dead_layer && !hidden.first().is_none_or(reaches) {
            evidence.has_vanishing_gradients = true;
            evidence.sentences.push("Less than 2% of the error signal reaches layer 1.".into());
        }
        evidence
    }

    /// Whether training on from these weights is hopeless.
    pub fn is_damaged(&self) -> bool {
        self.has_dead_layer || self.has_saturated_layer
    }
}
