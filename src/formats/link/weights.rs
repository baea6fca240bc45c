//! A network's weights without the optimizer's state, as links and hand-ins hold them.

use crate::Trainer;
use crate::train::{Progress, State};

pub(crate) fn weight_bytes(trainer: &Trainer) -> Vec<u8> {
    let mut bytes = Vec::new();
    trainer.model().parameter_list().for_each(|parameter| parameter.values.write(&mut bytes));
    bytes
}

/// Gives nothing if the bytes do not fit the network.
pub(crate) fn with_weights(
    mut trainer: Trainer,
    progress: Progress,
    mut bytes: &[u8],
) -> Option<Trainer> {
    let mut state = State { progress, ..trainer.state().clone() };
    state.model.parameter_list_mut().try_for_each(|parameter| parameter.values.read(&mut bytes))?;
    (bytes.is_empty() && trainer.take_state(state).is_ok()).then_some(trainer)
}
