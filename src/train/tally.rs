//! Adds up the gradients of a batch's tiles in an order that nothing can disturb.
//!
//! Rounding makes a sum depend on its order. Here tiles are added as a binary tree:
//! (0 + 1) + (2 + 3), and so on. Anyone can work out a branch alone, so a batch can be interrupted,
//! or divided between any number of workers, without changing a bit.

use crate::nn::{Dropout, Gradients, Model, Pass, Purpose};
use std::ops::Range;

/// The summed gradients of one branch of the tree.
#[derive(Clone, Debug)]
pub struct Piece {
    pub tiles: Range<usize>,
    pub gradients: Gradients,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// Finished branches, from left to right.
    pieces: Vec<Piece>,
    /// Buffers to use again.
    spare: Vec<Gradients>,
}

impl Tally {
    pub fn next_tile(&self) -> usize {
        self.pieces.last().map_or(0, |piece| piece.tiles.end)
    }

    #[inline]
    pub fn buffer(&mut self, model: &Model) -> Gradients {
        self.spare.pop().unwrap_or_else(|| Gradients::zeros(model))
    }

    pub fn recycle(&mut self, gradients: Gradients) {
        // More than the tree is deep would only pile up.
        if self.spare.len() < 16 {
            self.spare.push(gradients);
        }
    }

    /// Adds the gradients of the tile that `pass` holds.
    #[inline]
    pub fn add_tile(
        &mut self,
        tile: usize,
        model: &Model,
        pass: &mut Pass,
        dropout: Option<Dropout>,
    ) {
        let mut gradients = self.buffer(model);
        model.forward_with(pass, Purpose::Learn, dropout);
        model.backward(pass, &mut gradients);
        self.push(Piece { tiles: tile..tile + 1, gradients });
    }

    #[inline]
    pub fn push(&mut self, piece: Piece) {
        self.pieces.push(piece);
        while let [.., left, right] = &self.pieces[..]
            && left.tiles.len() == right.tiles.len()
            && left.tiles.start.is_multiple_of(2 * left.tiles.len())
        {
            self.join_last_two();
        }
    }

    fn join_last_two(&mut self) {
        if let (Some(right), Some(left)) = (self.pieces.pop(), self.pieces.last_mut()) {
            left.gradients.add(&right.gradients);
            left.tiles.end = right.tiles.end;
            self.recycle(right.gradients);
        }
    }

    /// The sum of everything pushed so far, which must be something.
    #[inline]
    pub fn total(&mut self) -> &mut Gradients {
        while self.pieces.len() > 1 {
            self.join_last_two();
        }
        &mut self.pieces[0].gradients
    }

    pub fn take_pieces(&mut self) -> Vec<Piece> {
        std::mem::take(&mut self.pieces)
    }

    #[inline]
    pub fn clear(&mut self) {
        while let Some(piece) = self.pieces.pop() {
            self.recycle(piece.gradients);
        }
    }
}
