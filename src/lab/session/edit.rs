//! A change to a run that is under way, with its place in Undo and its mark on the curves.

use super::{Checkpoint, Gesture, Lab};
use crate::data::Images;
use crate::train::Edit;
use crate::{Result, Trainer};
use serde::Deserialize;
use std::sync::Arc;

/// How the user means a change.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Intent {
    /// Names the change on the curves and in Undo.
    pub label: String,
    /// Start from step 0 instead of going on.
    pub restart: bool,
    /// Changes in a row with the same number are one gesture, such as the drag of a slider.
    pub gesture: Option<u32>,
}

impl Lab {
    /// On an error, nothing changes.
    pub fn edit(&mut self, edit: &Edit, intent: &Intent) -> Result<()> {
        let gesture = self.gesture.as_ref().filter(|gesture| Some(gesture.id) == intent.gesture);
        let by_hand = matches!(edit, Edit::Weight { .. });
        // A network that has blown up has nothing worth carrying on.
        let restart = !by_hand && (intent.restart || self.trainer.progress().diverged);
        let next = match (edit, gesture) {
            _ if restart => self.trainer.restarted_by(edit)?,
            (Edit::Settings(settings), Some(gesture)) if gesture.has_shrunk(&self.trainer) => {
                gesture.regrow(&self.trainer, (**settings).clone())?
            }
            _ => self.trainer.edited(edit)?,
        };
        // The trainer starts again by itself where going on would make its scores unfair.
        let restart = restart || next.progress().step < self.trainer.progress().step;

        let is_continued = gesture.is_some() && !self.rewound;
        let replaces_mark = is_continued && gesture.is_some_and(|gesture| gesture.has_mark);
        let earlier_recovery = self.recovery.filter(|_| is_continued);
        let checkpoint = self.valid_checkpoint();
        let recovered = checkpoint.as_ref().filter(|_| !intent.restart).and_then(|checkpoint| {
            checkpoint.recover(&self.trainer, &next).map(|found| (checkpoint.run.clone(), found))
        });
        // Within a drag too, the broken network gets a place in Undo.
        if is_continued && (recovered.is_none() || earlier_recovery.is_some()) {
            self.undo.relabel(&intent.label);
        } else {
            self.remember(&intent.label);
        }
        let so_far = self.gesture.take();
        if let Some((run, (trainer, recovery))) = recovered {
            self.return_to(run);
            let is_as_before = trainer.settings() == self.trainer.settings();
            let gesture = intent.gesture.map(|id| Gesture::passing(&self.trainer, id, None));
            self.go_on_with(trainer, (!is_as_before).then_some(&intent.label), gesture);
            self.recovery = Some(recovery);
            return Ok(());
        }

        let last = checkpoint.as_deref();
        if !(is_continued || restart) && Checkpoint::is_due(last, &self.trainer, next.settings()) {
            self.checkpoint = Some(Arc::new(Checkpoint::new(self.saved(), &self.trainer, last)));
        }
        let gesture = intent.gesture.map(|id| Gesture::passing(&self.trainer, id, so_far));
        if restart {
            self.trainer = next;
            self.begin_run(None);
            self.gesture = gesture;
            if intent.restart {
                let last = last.filter(|last| last.is_exceeded_by(self.trainer.settings()));
                self.checkpoint = last.map(|it| Arc::new(it.moved_to(self.saved(), &self.trainer)));
            }
        } else {
            if replaces_mark {
                self.history.marks.pop();
            }
            self.go_on_with(next, Some(&intent.label), gesture);
        }
        self.recovery = earlier_recovery;
        Ok(())
    }

    /// Goes on with more of the run's built-in set. The user did not do this, so it is not in Undo.
    pub fn add_images(&mut self, images: Arc<Images>) -> Result<()> {
        let name = self.trainer.data().images().and_then(|present| present.name.as_ref());
        if name.is_some() && name == images.name.as_ref() && !self.rewound {
            let next = self.trainer.edited(&Edit::Images(images))?;
            let gesture = self.gesture.take();
            self.go_on_with(next, Some(&"More images arrived".into()), gesture);
        }
        Ok(())
    }

    /// Carries the run on with a changed trainer. `mark` names the change on the curves.
    fn go_on_with(&mut self, trainer: Trainer, mark: Option<&String>, gesture: Option<Gesture>) {
        self.trainer = trainer;
        self.changed();
        let has_mark = mark.is_some_and(|it| self.history.mark(self.trainer.progress().step, it));
        self.gesture = gesture.map(|gesture| Gesture { has_mark, ..gesture });
        self.record_moment();
    }

    /// The checkpoint, unless the timeline has been rewound to before it.
    pub(super) fn valid_checkpoint(&self) -> Option<Arc<Checkpoint>> {
        let step = self.trainer.progress().step;
        self.checkpoint.clone().filter(|it| it.run.id != self.run || it.step() <= step)
    }
}
