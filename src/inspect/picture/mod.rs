//! The big picture: class confidence as shading, and the boundary as a crisp line.
//!
//! The network is asked only at the corners of square cells, and the pixels between are
//! interpolated. Cells are split, coarsest first, and furthest where the boundary runs.

mod cell;
mod paint;

use super::{Field, Image, Palette, Subject};
use crate::config::ranges::{real, whole};
use crate::data::{Plane, View};
use crate::scoring::Threshold;
use crate::{Result, Trainer};
use cell::{Cell, Corners, Square, lowest};
use paint::{FULL_LEAD, Painter};
use serde::Deserialize;
use std::collections::VecDeque;

/// Cell sides in pixels: at the start, where one class is certain, where the picture is calm, and
/// along the boundary. Where that bends, cells go down to one pixel.
const COARSEST: usize = 64;
const CERTAIN: usize = 16;
const CALM: usize = 8;
const BUSY: usize = 4;
/// How far, in pixels, a split may move the boundary without calling for another.
const STEADY: f32 = 0.2;
const STEADY_IN_DRAFT: f32 = 1.5;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PictureSpec {
    pub width: usize,
    pub height: usize,
    pub view: View,
    /// By default, the data's own.
    #[serde(default)]
    pub plane: Option<Plane>,
    #[serde(default)]
    pub subject: Subject,
    /// One flat color for each class, or for each sign.
    #[serde(default)]
    pub hard: bool,
    #[serde(default)]
    pub dark: bool,
    /// Of the boundary, in pixels: 0 to 4.
    #[serde(default)]
    pub line_width: f32,
    /// Leaves out the last pixel or so of precision, which nobody can see in a moving picture.
    #[serde(default)]
    pub draft: bool,
    /// With two classes, the probability that the positive one needs, if not a half.
    #[serde(default)]
    pub threshold: Option<f64>,
}

/// A picture in the making. It belongs to one state of one network.
pub struct Picture {
    spec: PictureSpec,
    palette: &'static Palette,
    channels: usize,
    /// The lead at which the second of two classes wins.
    boundary: Option<f32>,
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
        whole(1, 4096).check("width", spec.width as f64)?;
        whole(1, 4096).check("height", spec.height as f64)?;
        real(0.0, 4.0).check("line_width", spec.line_width.into())?;
        spec.view.validate()?;
        trainer.data().plane()?;
        field(trainer, &spec).validate()?;
        let [across, down] = [spec.width, spec.height].map(|side| side.div_ceil(COARSEST));
        let corners = |cells: usize| cells * COARSEST + 1;
        let threshold = spec.threshold.filter(|_| spec.subject == Subject::Prediction);
        let threshold = threshold.map_or(Ok(None), |it| Threshold::new(trainer.data(), it))?;
        let mut picture = Self {
            boundary: threshold.map(Threshold::boundary),
            palette: Palette::of(trainer.settings(), spec.dark),
            channels: field(trainer, &spec).channels(),
            places: vec![0; corners(across) * corners(down)],
            corners_across: corners(across),
            values: Vec::new(),
            open: VecDeque::new(),
            done: Vec::new(),
            spec,
        };
        let square =
            |k| Square { x: k % across * COARSEST, y: k / across * COARSEST, side: COARSEST };
        let squares: Vec<Square> = (0..across * down).map(square).collect();
        picture.ask(trainer, &squares, |square| square.corners());
        picture.open = squares.into_iter().map(|square| picture.judge(square)).collect();
        Ok(picture)
    }

    /// Every detail, however long it takes.
    pub fn finished(trainer: &Trainer, spec: PictureSpec) -> Result<Image> {
        let mut picture = Self::new(trainer, spec)?;
        picture.refine(trainer, usize::MAX);
        let mut image = Image::default();
        picture.paint(&mut image);
        Ok(image)
    }

    pub fn spec(&self) -> &PictureSpec {
        &self.spec
    }

    pub fn is_finished(&self) -> bool {
        self.open.is_empty()
    }

    /// Adds detail, asking the network about roughly `points` more points at most.
    pub fn refine(&mut self, trainer: &Trainer, points: usize) {
        // A split needs five new corners, of which neighbors share four.
        let mut splits = points / 3;
        while splits > 0 && !self.open.is_empty() {
            let parents: Vec<Cell> = self.open.drain(..splits.min(self.open.len())).collect();
            splits -= parents.len();
            self.ask(trainer, &parents, |parent| parent.square.midpoints());
            for parent in &parents {
                for square in parent.square.quarters() {
                    if square.x < self.spec.width && square.y < self.spec.height {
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
        trainer: &Trainer,
        items: &[T],
        points: impl Fn(&T) -> [(usize, usize); N],
    ) {
        let (known, mut wanted) =
            (self.values.len() / self.channels, Vec::with_capacity(N * items.len()));
        let (across, down) = (1.0 / self.spec.width as f32, 1.0 / self.spec.height as f32);
        for item in items {
            for (x, y) in points(item) {
                let slot = self.slot((x, y));
                if self.places[slot] == 0 {
                    wanted.push(self.spec.view.at(x as f32 * across, y as f32 * down));
                    self.places[slot] = (known + wanted.len()) as u32;
                }
            }
        }
        field(trainer, &self.spec).sample(wanted, &mut self.values);
        if let Some(boundary) = self.boundary {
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
        let steady = if self.spec.draft { STEADY_IN_DRAFT } else { STEADY };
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
        match self.spec.subject {
            Subject::Prediction => 1.0,
            Subject::Neuron { .. } => {
                self.values.iter().fold(1e-6, |most, value| value.abs().max(most))
            }
        }
    }

    pub fn paint(&self, image: &mut Image) {
        let (mut painter, scale) =
            (Painter::new(image, &self.spec, self.palette, self.channels), self.scale());
        for cell in self.done.iter().chain(&self.open) {
            match (self.channels, cell.challengers) {
                (1, _) => painter.signed(cell, scale),
                (_, 0 | 1) => painter.classes(cell),
                _ => painter.crowded(cell, self.scores(cell.square)),
            }
        }
    }
}

fn field<'a>(trainer: &'a Trainer, spec: &'a PictureSpec) -> Field<'a> {
    let plane = spec
        .plane
        .as_ref()
        .or(trainer.data().plane.as_ref())
        .expect("`Picture::new` checks for a plane");
    Field { trainer, plane, subject: spec.subject }
}
