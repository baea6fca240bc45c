//! A network's weights without the optimizer's state, as links and hand-ins hold them.

use crate::Trainer;
use crate::train::Progress;

pub(crate) fn weight_bytes(trainer: &Trainer) -> Vec<u8> {
    let layers = trainer.model().layers().iter();
    layers.flat_map(|layer| layer.matrix.view()).flat_map(|weight| weight.to_le_bytes()).collect()
}

/// Gives nothing if the bytes do not fit the network.
pub(crate) fn with_weights(
    mut trainer: Trainer,
    progress: Progress,
    bytes: &[u8],
) -> Option<Trainer> {
    let sizes = trainer.model().layers().iter().map(|layer| layer.matrix.view().len());
    if bytes.len() != 4 * sizes.sum::<usize>() {
        return None;
    }
    let mut values = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
    trainer.rewrite_state(|state| {
        state.progress = progress;
        for layer in &mut state.model.layers {
            let mut matrix = layer.matrix.view_mut();
            matrix.iter_mut().zip(&mut values).for_each(|(weight, value)| *weight = value);
        }
    });
    // The reader of saved files knows which numbers a run may hold.
    Trainer::load(&trainer.save()).ok()
}
