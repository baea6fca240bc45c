//! Adds up the gradients of a batch's tiles in a fixed order.
//!
//! Rounding makes a sum depend on its order. Here tiles are added as a binary tree:
//! (0 + 1) + (2 + 3), and so on. Each branch can be worked out alone, so a batch can be interrupted,
//! or divided between any number of workers, without changing a bit.

use super::{Dropout, Gradients, Model, Pass, Purpose};
use std::ops::Range;

/// The summed gradients of one branch of the tree.
#[derive(Clone, Debug)]
pub struct PartialSum {
    pub tiles: Range<usize>,
    pub gradients: Gradients,
}

#[derive(Clone, Debug, Default)]
pub struct GradientSum {
    /// Finished branches, from left to right.
    parts: Vec<PartialSum>,
    /// Buffers to use again.
    spare: Vec<Gradients>,
}

impl GradientSum {
    pub fn next_tile(&self) -> usize {
        self.parts.last().map_or(0, |part| part.tiles.end)
    }

    /// Gradients of the right shape, to overwrite.
    #[inline]
    pub fn buffer(&mut self, model: &Model) -> Gradients {
        self.spare.pop().unwrap_or_else(|| Gradients::zeros(model))
    }

    pub fn recycle(&mut self, gradients: Gradients) {
        // More than the tree is deep would never be used.
        if self.spare.len() < 16 {
            self.spare.push(gradients);
        }
    }

    /// Works out and takes in the gradients of the tile that `pass` holds.
    pub fn add_tile(
        &mut self,
        tile: usize,
        model: &Model,
        pass: &mut Pass,
        dropout: Option<Dropout>,
    ) {
        model.forward(pass, Purpose::Learn(dropout));
        model.differentiate_loss(pass);
        let mut gradients = self.buffer(model);
        model.backward(pass, &mut gradients);
        self.add(tile..tile + 1, gradients);
    }

    /// Takes in the gradients of the tiles that come next.
    #[inline]
    pub fn add(&mut self, tiles: Range<usize>, gradients: Gradients) {
        self.parts.push(PartialSum { tiles, gradients });
        while let [.., left, right] = &self.parts[..]
            && left.tiles.len() == right.tiles.len()
            && left.tiles.start.is_multiple_of(2 * left.tiles.len())
        {
            self.join_last_two();
        }
    }

    fn join_last_two(&mut self) {
        if let (Some(right), Some(left)) = (self.parts.pop(), self.parts.last_mut()) {
            left.gradients.add(&right.gradients);
            left.tiles.end = right.tiles.end;
            self.recycle(right.gradients);
        }
    }

    /// The sum of everything added so far, which must be something.
    #[inline]
    pub fn total(&mut self) -> &mut Gradients {
        while self.parts.len() > 1 {
            self.join_last_two();
        }
        &mut self.parts[0].gradients
    }

    pub fn parts(&self) -> &[PartialSum] {
        &self.parts
    }

    pub fn take_parts(&mut self) -> Vec<PartialSum> {
        std::mem::take(&mut self.parts)
    }

    #[inline]
    pub fn clear(&mut self) {
        while let Some(part) = self.parts.pop() {
            self.recycle(part.gradients);
        }
    }
}
