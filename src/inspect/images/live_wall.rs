//! Keeps a wall up to date with a run.

use super::{Search, Wall, WallSpec};
use crate::Result;
use crate::lab::Lab;

/// Multiplications for each call: about 10 ms.
const WORK: usize = 120_000_000;

#[derive(Default)]
pub struct LiveWall {
    /// With the version of the network that it searches with.
    search: Option<(Search, (u32, u64))>,
    last_asked: (u32, u64),
    shown: Option<Wall>,
}

impl LiveWall {
    /// The best wall so far, and whether it is complete and of the present network. While the network
    /// trains, a search runs to its end before the next begins, so that the wall does not flicker.
    pub fn update(&mut self, lab: &Lab, spec: WallSpec) -> Result<(&Wall, bool)> {
        let now = lab.version();
        let stands_still = std::mem::replace(&mut self.last_asked, now) == now;
        if self.search.take_if(|(it, made)| it.spec() != spec || made.0 != now.0).is_some() {
            self.shown = None;
        }
        self.search.take_if(|(it, made)| *made != now && (stands_still || it.is_complete()));
        let (search, made) = match self.search.take() {
            Some(under_way) => self.search.insert(under_way),
            None => self.search.insert((Search::new(lab.trainer(), spec)?, now)),
        };
        let wall = search.go_on(WORK)?;
        self.shown.take_if(|shown| wall.is_complete || !shown.is_complete);
        Ok((self.shown.get_or_insert_with(|| wall.clone()), wall.is_complete && *made == now))
    }
}
