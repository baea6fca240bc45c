//! The big picture: class confidence as shading, and the boundary as a crisp line.
//!
//! The network is asked only at the corners of square cells, and the pixels between are
//! interpolated. Cells are split, coarsest first, and furthest where the boundary runs.

mod cell;
mod painter;
mod plan;
mod shading;

pub use painter::{Painter, picture_request};
pub use plan::PictureSpec;

use super::{Image, Subject};
use crate::nn::{Model, TILE};
use crate::{Result, Trainer};
use cell::{Cell, Corners, Square, lowest};
use plan::PicturePlan;
use shading::{FULL_LEAD, Shader};
use std::collections::VecDeque;
use std::ops::Range;

/// Cell sides in pixels: at the start, where one class is certain, where the picture is calm, and
/// along the boundary. Where that bends, cells go down to one pixel.
const COARSEST: usize = 64;
const CERTAIN: usize = 16;
const CALM: usize = 8;
const BUSY: usize = 4;
/// How far, in pixels, a split may move the boundary without calling for another.
const STEADY: f32 = 0.2;
const STEADY_IN_DRAFT: f32 = 1.5;

/// A picture in the making, or a band of one. It belongs to one state of one network.
pub struct Picture {
    plan: PicturePlan,
    /// The rows of pixels that it covers. Cells count their y from the first.
    rows: Range<usize>,
    channels: usize,
    /// For each corner that a cell could have: 0, or 1 + its place in `values`.
    places: Vec<u32>,
    corners_across: usize,
    values: Vec<f32>,
    /// Cells that should be split further, largest first, and cells that are done.
    open: VecDeque<Cell>,
    done: Vec<Cell>,
}

impl Picture {
    pub fn new(trainer: &Trainer, spec: PictureSpec) -> Result<Self> {
        let rows = 0..spec.height;
        Ok(Self::begin(PicturePlan::new(trainer, spec)?, trainer.model(), rows))
    }

    fn begin(plan: PicturePlan, model: &Model, rows: Range<usize>) -> Self {
        let [across, down] = [plan.spec.width, rows.len()].map(|side| side.div_ceil(COARSEST));
        let corners = |cells: usize| cells * COARSEST + 1;
        let mut picture = Self {
            channels: plan.field.channels(),
            places: vec![0; corners(across) * corners(down)],
            corners_across: corners(across),
            values: Vec::new(),
            open: VecDeque::new(),
            done: Vec::new(),
            plan,
            rows,
        };
        let square =
            |k| Square { x: k % across * COARSEST, y: k / across * COARSEST, side: COARSEST };
        let squares: Vec<Square> = (0..across * down).map(square).collect();
        picture.ask(model, &squares, |square| square.corners());
        picture.open = squares.into_iter().map(|square| picture.judge(square)).collect();
        picture
    }

    /// Every detail, however long it takes.
    pub fn finished(trainer: &Trainer, spec: PictureSpec) -> Result<Image> {
        let mut picture = Self::new(trainer, spec)?;
        picture.refine(trainer.model(), usize::MAX);
        let mut image = Image::default();
        picture.paint(&mut image);
        Ok(image)
    }

    pub fn spec(&self) -> &PictureSpec {
        &self.plan.spec
    }

    pub fn is_finished(&self) -> bool {
        self.open.is_empty()
    }

    /// Adds detail, with about `work` multiplications at most.
    pub fn refine(&mut self, model: &Model, work: usize) {
        // A split needs five new corners, of which neighbors share four.
        let mut splits = (work / model.work() / 3).max(TILE);
        while splits > 0 && !self.open.is_empty() {
            let parents: Vec<Cell> = self.open.drain(..splits.min(self.open.len())).collect();
            splits -= parents.len();
            self.ask(model, &parents, |parent| parent.square.midpoints());
            for parent in &parents {
                for square in parent.square.quarters() {
                    if square.x < self.spec().width && square.y < self.rows.len() {
                        let cell = self.judge(square);
                        if self.needs_split(&cell, parent) {
                            self.open.push_back(cell)
                        } else {
                            self.done.push(cell)
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn slot(&self, (x, y): (usize, usize)) -> usize {
        y * self.corners_across + x
    }

    /// Asks the network about those of the items' points that are new.
    fn ask<T, const N: usize>(
        &mut self,
        model: &Model,
        items: &[T],
        points: impl Fn(&T) -> [(usize, usize); N],
    ) {
        let (known, mut wanted) =
            (self.values.len() / self.channels, Vec::with_capacity(N * items.len()));
        let PictureSpec { width, height, view, .. } = self.plan.spec;
        let (across, down) = (1.0 / width as f32, 1.0 / height as f32);
        for item in items {
            for (x, y) in points(item) {
                let slot = self.slot((x, y));
                if self.places[slot] == 0 {
                    wanted.push(view.at(x as f32 * across, (self.rows.start + y) as f32 * down));
                    self.places[slot] = (known + wanted.len()) as u32;
                }
            }
        }
        self.plan.field.sample(model, wanted, &mut self.values);
        if let Some(boundary) = self.plan.boundary {
            self.values[2 * known..].chunks_exact_mut(2).for_each(|scores| scores[1] -= boundary);
        }
    }

    /// Each channel's values at the corners of `square`.
    #[inline(always)]
    fn scores(&self, square: Square) -> impl Fn(usize) -> Corners {
        let at = |corner| {
            let place = self.places[self.slot(corner)] as usize - 1;
            &self.values[place * self.channels..][..self.channels]
        };
        let [a, b, c, d] = square.corners();
        let (a, b, c, d) = (at(a), at(b), at(c), at(d));
        move |channel| Corners::new([a[channel], b[channel], c[channel], d[channel]])
    }

    #[inline]
    fn judge(&self, square: Square) -> Cell {
        Cell::judge(square, self.channels, self.scores(square))
    }

    #[inline]
    fn needs_split(&self, cell: &Cell, parent: &Cell) -> bool {
        let side = cell.square.side;
        if self.channels == 1 {
            // Interpolation is exact on a slope, but not where a signed number bends or jumps.
            return side > CALM || side > BUSY && cell.surprise(parent) > 0.02;
        }
        let steady = if self.spec().draft { STEADY_IN_DRAFT } else { STEADY };
        match (cell.challengers, side) {
            (0, CERTAIN) => lowest(cell.leads) < FULL_LEAD + cell.surprise(parent),
            (0, _) => side > CALM,
            _ if side > BUSY => true,
            (_, 1) => false,
            (1, _) => cell.surprise(parent) > steady * cell.slope(),
            _ => true,
        }
    }

    /// The size of value that gets the full color, when the subject is a signed number.
    pub fn scale(&self) -> f32 {
        match self.spec().subject {
            Subject::Prediction => 1.0,
            Subject::Neuron { .. } => {
                self.values.iter().fold(1e-6, |most, value| value.abs().max(most))
            }
        }
    }

    pub fn paint(&self, image: &mut Image) {
        (image.width, image.height) = (self.spec().width, self.rows.len());
        image.pixels.resize(image.width * image.height, [0; 4]);
        let mut shader = Shader::new(image, self.spec(), self.plan.palette(), self.channels);
        let scale = self.scale();
        for cell in self.done.iter().chain(&self.open) {
            match (self.channels, cell.challengers) {
                (1, _) => shader.signed(cell, scale),
                (_, 0 | 1) => shader.classes(cell),
                _ => shader.crowded(cell, self.scores(cell.square)),
            }
        }
    }
}
