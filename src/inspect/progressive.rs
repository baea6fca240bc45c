//! Views that take several calls to finish, each kept for as long as the network stays the same.

use super::images::LiveWall;
use super::inside::{Landscape, LossGrid};
use super::worked_step::NextUpdate;
use super::{Image, Picture, PictureSpec};
use crate::Result;
use crate::lab::Lab;

/// Multiplications for each go at the landscape, and at a batch: about 20 ms.
const LANDSCAPE_WORK: u64 = 200_000_000;
const BATCH_WORK: usize = 60_000_000;

type Version = (u32, u64);

#[derive(Default)]
pub struct ProgressiveViews {
    pub wall: LiveWall,
    picture: Option<(Picture, Version)>,
    image: Image,
    landscape: Option<Landscape>,
    next_update: Option<(NextUpdate, Version)>,
}

impl ProgressiveViews {
    /// The big picture, after about `work` more multiplications.
    pub fn picture(
        &mut self,
        lab: &Lab,
        spec: PictureSpec,
        work: usize,
    ) -> Result<(&Picture, &Image)> {
        let (trainer, version) = (lab.trainer(), lab.version());
        let picture = match self.picture.take() {
            Some((picture, made_for)) if made_for == version && *picture.spec() == spec => picture,
            _ => Picture::new(trainer, spec)?,
        };
        let (picture, _) = self.picture.insert((picture, version));
        picture.refine(trainer.model(), work);
        picture.paint(&mut self.image);
        Ok((picture, &self.image))
    }

    /// The landscape with more of it measured, and a grid whenever there is one to show.
    pub fn landscape(&mut self, lab: &Lab) -> (&Landscape, Option<LossGrid>) {
        self.landscape.take_if(|landscape| landscape.is_outdated(lab));
        let landscape = self.landscape.get_or_insert_with(|| Landscape::new(lab));
        let grid = if landscape.is_finished() {
            landscape.grid()
        } else {
            landscape.refine(LANDSCAPE_WORK)
        };
        (landscape, grid)
    }

    /// The next update as far as it is known. `go_on` works on more of its batch first.
    pub fn next_update(&mut self, lab: &Lab, go_on: bool) -> Option<&NextUpdate> {
        let (model, version) = (lab.trainer().model(), lab.version());
        self.next_update.take_if(|(_, made_for)| *made_for != version);
        if go_on {
            let (update, _) =
                self.next_update.get_or_insert_with(|| (NextUpdate::new(lab.trainer()), version));
            update.go_on(1 + BATCH_WORK / (model.tile() * (model.work() + 500)));
        }
        self.next_update.as_ref().map(|(update, _)| update)
    }
}
