//! A drag that shrinks a layer and grows it again must get its trained neurons back.

use crate::train::Snapshot;
use crate::{Result, Settings, Trainer};

/// Changes in a row that the user means as one.
pub(super) struct Gesture {
    pub id: u32,
    /// Whether the last mark on the curves is its own.
    pub has_mark: bool,
    /// The widest network that it has passed through.
    pub widest: Snapshot,
}

impl Gesture {
    /// Begins a gesture, or goes on with `so_far`, just before `trainer` is changed.
    pub fn passing(trainer: &Trainer, id: u32, so_far: Option<Self>) -> Self {
        so_far
            .filter(|gesture| gesture.id == id && gesture.has_shrunk(trainer))
            .unwrap_or_else(|| Self { id, has_mark: false, widest: trainer.snapshot() })
    }

    /// Whether any hidden layer of `trainer` has been wider during this gesture, or has gone.
    pub fn has_shrunk(&self, trainer: &Trainer) -> bool {
        let sizes = trainer.settings().hidden.iter().map(|layer| layer.size);
        let widest = self.widest.settings().hidden.iter();
        widest.zip(sizes.chain(std::iter::repeat(0))).any(|(layer, size)| layer.size > size)
    }

    /// `trainer` with other settings, and with its neurons taken from the widest network.
    pub fn regrow(&self, trainer: &Trainer, mut settings: Settings) -> Result<Trainer> {
        let mut widest = trainer.at(&self.widest);
        widest.rewrite_state(|state| state.progress = trainer.progress());
        for (new, old) in settings.hidden.iter_mut().zip(&widest.settings().hidden) {
            new.off = old.off.clone();
        }
        widest.configure(settings).map(|()| widest)
    }
}
