//! The big picture: class confidence as shading, and the boundary as a crisp line.
//!
//! The network is asked only at the corners of square cells, and the pixels between are
//! interpolated. Cells are split, coarsest first, and furthest where the boundary runs.

use super::{Field, Image, Palette, Rgb, Subject};
use crate::config::ranges::{real, whole};
use crate::data::{Plane, View};
use crate::{Result, Trainer};
use serde::Deserialize;

/// Cell sides in pixels: at the start, wherever the picture is calm, along the boundary, and where it bends.
const COARSEST: usize = 64;
const CALM: usize = 8;
const BUSY: usize = 4;
const FINEST: usize = 1;
/// How far, in pixels, a split may move the boundary without calling for another.
const STEADY: f32 = 0.15;
/// Shades in a color ramp, and the lead in score at which a class's ramp ends.
const SHADES: usize = 256;
const FULL_LEAD: f32 = 8.0;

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
}

#[derive(Clone, Copy)]
struct Cell {
    x: usize,
    y: usize,
    side: usize,
}

/// A picture in the making. It belongs to one state of one network.
pub struct Picture {
    spec: PictureSpec,
    channels: usize,
    /// For each corner that could be needed, `FINEST` pixels apart: 0, or 1 + its place in `values`.
    places: Vec<u32>,
    corners_across: usize,
    values: Vec<f32>,
    /// Cells that should be split further, largest first, and cells that are done.
    open: std::collections::VecDeque<Cell>,
    done: Vec<Cell>,
}

impl Picture {
    pub fn new(trainer: &Trainer, spec: PictureSpec) -> Result<Self> {
        whole(1, 4096).check("width", spec.width as f64)?;
        whole(1, 4096).check("height", spec.height as f64)?;
        real(0.0, 4.0).check("line_width", spec.line_width.into())?;
        spec.view.validate()?;
        field(trainer, &spec).validate()?;
        let [across, down] = [spec.width, spec.height].map(|side| side.div_ceil(COARSEST));
        let corners = |cells: usize| cells * COARSEST / FINEST + 1;
        let mut picture = Self {
            channels: field(trainer, &spec).channels(),
            places: vec![0; corners(across) * corners(down)],
            corners_across: corners(across),
            values: Vec::new(),
            open: Default::default(),
            done: Vec::new(),
            spec,
        };
        let cell =
            |k: usize| Cell { x: k % across * COARSEST, y: k / across * COARSEST, side: COARSEST };
        picture.add(trainer, (0..across * down).map(cell).collect());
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
            let count = splits.min(self.open.len());
            splits -= count;
            let mut parts = Vec::with_capacity(4 * count);
            for Cell { x, y, side } in self.open.drain(..count) {
                let side = side / 2;
                let quarters = [(x, y), (x + side, y), (x, y + side), (x + side, y + side)];
                let visible = quarters
                    .into_iter()
                    .filter(|&(x, y)| x < self.spec.width && y < self.spec.height);
                parts.extend(visible.map(|(x, y)| Cell { x, y, side }));
            }
            self.add(trainer, parts);
        }
    }

    /// Asks the network about the cells' new corners, and sorts the cells into open and done.
    fn add(&mut self, trainer: &Trainer, cells: Vec<Cell>) {
        let (known, mut wanted) = (self.values.len() / self.channels, Vec::new());
        let (across, down) = (1.0 / self.spec.width as f32, 1.0 / self.spec.height as f32);
        for (x, y) in cells.iter().flat_map(|cell| cell.corners()) {
            let place = &mut self.places[y / FINEST * self.corners_across + x / FINEST];
            if *place == 0 {
                wanted.push(self.spec.view.at(x as f32 * across, y as f32 * down));
                *place = (known + wanted.len()) as u32;
            }
        }
        field(trainer, &self.spec).sample(wanted, &mut self.values);
        for cell in cells {
            let is_open = match cell.side {
                side if side > CALM => true,
                side if side > BUSY => self.is_busy(cell),
                side => side > FINEST && self.channels > 1 && self.boundary_bends(cell),
            };
            if is_open {
                self.open.push_back(cell);
            } else {
                self.done.push(cell);
            }
        }
    }

    #[inline]
    fn corner_values(&self, cell: Cell) -> [&[f32]; 4] {
        cell.corners().map(|(x, y)| {
            let place = self.places[y / FINEST * self.corners_across + x / FINEST] as usize;
            &self.values[(place - 1) * self.channels..][..self.channels]
        })
    }

    fn is_busy(&self, cell: Cell) -> bool {
        let corners = self.corner_values(cell);
        if self.channels > 1 {
            return clear_winner(corners).is_none();
        }
        // Interpolation is exact on a slope, but not where a signed number bends or jumps.
        let [a, b, c, d] = corners.map(|values| values[0]);
        (a + d - b - c).abs() > 0.02 || (a - d).abs().max((b - c).abs()) > 0.3
    }

    /// Whether the boundary may cross the cell, and lies elsewhere than its parent's corners suggested.
    fn boundary_bends(&self, cell: Cell) -> bool {
        let corners = self.corner_values(cell);
        if clear_winner(corners).is_some() {
            return false;
        }
        let side = 2 * cell.side;
        let parent = Cell { x: cell.x / side * side, y: cell.y / side * side, side };
        let (winner, rival) = top_two(
            (0..self.channels).map(|class| corners.iter().map(|scores| scores[class]).sum()),
        );
        let lead = |scores: &[f32]| scores[winner] - scores[rival];
        let [a, b, c, d] = self.corner_values(parent).map(lead);
        let surprise = |((x, y), scores): ((usize, usize), &[f32])| {
            let [across, down] = [x - parent.x, y - parent.y].map(|part| part as f32 / side as f32);
            let (top, bottom) = (a + (b - a) * across, c + (d - c) * across);
            (lead(scores) - top - (bottom - top) * down).abs()
        };
        let [p, q, r, s] = corners.map(lead);
        let slope = (q + s - p - r).hypot(r + s - p - q) / side as f32;
        cell.corners().into_iter().zip(corners).any(|corner| surprise(corner) > STEADY * slope)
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
        (image.width, image.height) = (self.spec.width, self.spec.height);
        image.pixels.resize(image.width * image.height, [0; 4]);
        let (palette, ramps) = (Palette::new(self.spec.dark), self.ramps());
        let scale = self.scale();
        for &cell in self.done.iter().chain(&self.open) {
            let corners = self.corner_values(cell);
            if self.channels == 1 {
                let shades = corners.map(|values| (values[0] / scale + 1.0) * (SHADES / 2) as f32);
                shade(image, cell, shades, &ramps[0]);
            } else if let Some((class, leads)) = clear_winner(corners) {
                shade(
                    image,
                    cell,
                    leads.map(|lead| lead * (SHADES as f32 / FULL_LEAD)),
                    &ramps[class],
                );
            } else {
                contested(image, cell, corners, &ramps, palette.line, self.spec.line_width);
            }
        }
    }

    fn ramps(&self) -> Vec<Ramp> {
        let (palette, hard) = (Palette::new(self.spec.dark), self.spec.hard);
        let along = |shade: usize| (shade as f32 + 0.5) / SHADES as f32;
        if self.channels == 1 {
            // Points are drawn on top in the full colors, so the shading stays paler.
            let value = |shade| {
                if hard { 0.5 * (along(shade) - 0.5).signum() } else { 1.5 * (along(shade) - 0.5) }
            };
            return vec![std::array::from_fn(|shade| palette.signed(value(shade)).pixel())];
        }
        // tanh(lead / 2) is (p₁ − p₂) / (p₁ + p₂) for the two likeliest classes.
        let confidence = |shade| if hard { 1.0 } else { (along(shade) * FULL_LEAD / 2.0).tanh() };
        let strengths: [f32; SHADES] = std::array::from_fn(|shade| 0.04 + 0.3 * confidence(shade));
        let ramp = |class| {
            strengths.map(|share| palette.background.toward(palette.class(class), share).pixel())
        };
        (0..self.channels).map(ramp).collect()
    }
}

type Ramp = [[u8; 4]; SHADES];

fn field<'a>(trainer: &'a Trainer, spec: &'a PictureSpec) -> Field<'a> {
    Field {
        trainer,
        plane: spec.plane.as_ref().unwrap_or(&trainer.data().plane),
        subject: spec.subject,
    }
}

impl Cell {
    /// Top left, top right, bottom left, bottom right.
    #[inline]
    fn corners(self) -> [(usize, usize); 4] {
        let Self { x, y, side } = self;
        [(x, y), (x + side, y), (x, y + side), (x + side, y + side)]
    }

    /// The cell's rows of pixels, each with how far down the cell its centers are, from 0 to 1.
    #[inline]
    fn rows(self, image: &mut Image) -> impl Iterator<Item = (f32, &mut [[u8; 4]])> {
        let (columns, step) = (self.x..image.width.min(self.x + self.side), 1.0 / self.side as f32);
        let rows =
            image.pixels[self.y * image.width..].chunks_exact_mut(image.width).take(self.side);
        rows.enumerate()
            .map(move |(row, pixels)| ((row as f32 + 0.5) * step, &mut pixels[columns.clone()]))
    }
}

/// The class that wins all over a cell and a little beyond, if one does, and its lead at each corner.
#[inline]
fn clear_winner(corners: [&[f32]; 4]) -> Option<(usize, [f32; 4])> {
    let (winner, _) = top_two(corners[0].iter().copied());
    let mut leads = [f32::MAX; 4];
    for rival in (0..corners[0].len()).filter(|&rival| rival != winner) {
        let [a, b, c, d] = corners.map(|scores| scores[winner] - scores[rival]);
        let (least, most) = (lower(lower(a, b), lower(c, d)), -lower(lower(-a, -b), lower(-c, -d)));
        if least < 0.5 * (most - least) {
            return None;
        }
        leads = [lower(leads[0], a), lower(leads[1], b), lower(leads[2], c), lower(leads[3], d)];
    }
    Some((winner, leads))
}

/// Quicker than `f32::min`, which has to think about NaN.
#[inline]
fn lower(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// The indexes of the highest and the second highest. A tie goes to the lowest index.
#[inline]
fn top_two(scores: impl Iterator<Item = f32>) -> (usize, usize) {
    let (mut first, mut second) = ((0, f32::MIN), (0, f32::MIN));
    for entry in scores.enumerate() {
        if entry.1 > first.1 {
            (first, second) = (entry, first);
        } else if entry.1 > second.1 {
            second = entry;
        }
    }
    (first.0, second.0)
}

/// Fills a cell from a ramp, given the shade at each corner.
#[inline]
fn shade(image: &mut Image, cell: Cell, [a, b, c, d]: [f32; 4], ramp: &Ramp) {
    let color = |shade: f32| ramp[(shade as i32).clamp(0, SHADES as i32 - 1) as usize];
    if lower(lower(a, b), lower(c, d)) >= SHADES as f32 {
        return cell.rows(image).for_each(|(_, pixels)| pixels.fill(color(a)));
    }
    for (down, pixels) in cell.rows(image) {
        let (left, right) = (a + (c - a) * down, b + (d - b) * down);
        let step = (right - left) / cell.side as f32;
        let mut shade = left + 0.5 * step;
        for pixel in pixels {
            *pixel = color(shade);
            shade += step;
        }
    }
}

/// Fills a cell that the boundary may cross, deciding pixel by pixel.
fn contested(
    image: &mut Image,
    cell: Cell,
    corners: [&[f32]; 4],
    ramps: &[Ramp],
    line: Rgb,
    line_width: f32,
) {
    let step = 1.0 / cell.side as f32;
    let [a, b, c, d] = corners;
    for (down, pixels) in cell.rows(image) {
        for (column, pixel) in pixels.iter_mut().enumerate() {
            let across = (column as f32 + 0.5) * step;
            let weights = [
                (1.0 - across) * (1.0 - down),
                across * (1.0 - down),
                (1.0 - across) * down,
                across * down,
            ];
            let blend = |[a, b, c, d]: [f32; 4]| {
                a * weights[0] + b * weights[1] + c * weights[2] + d * weights[3]
            };
            let (winner, rival) = top_two((0..a.len()).map(|k| blend([a[k], b[k], c[k], d[k]])));
            let leads @ [p, q, r, s] = corners.map(|scores| scores[winner] - scores[rival]);
            let lead = blend(leads);
            *pixel = ramps[winner][((lead * (SHADES as f32 / FULL_LEAD)) as usize).min(SHADES - 1)];

            // The lead divided by its slope is the distance to where it reaches 0.
            let (slope_x, slope_y) =
                (q - p + (s - r - q + p) * down, r - p + (s - q - r + p) * across);
            let distance = lead / ((slope_x * slope_x + slope_y * slope_y).sqrt() * step);
            let ink = lower(0.5 * line_width + 0.5 - distance, line_width);
            if ink > 0.0 {
                *pixel = Rgb([pixel[0], pixel[1], pixel[2]]).toward(line, ink).pixel();
            }
        }
    }
}
