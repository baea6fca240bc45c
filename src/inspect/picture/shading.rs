//! From cells to pixels.

use super::PictureSpec;
use super::cell::{Cell, Corners, Square, highest, lowest};
use crate::inspect::{Image, Palette, Rgb};
use wide::f32x4;

/// Shades in a color ramp, and the lead in score at which a class's ramp ends.
const SHADES: usize = 256;
pub const FULL_LEAD: f32 = 8.0;
const SHADES_PER_LEAD: f32 = SHADES as f32 / FULL_LEAD;

type Pixel = [u8; 4];
type Ramp = [Pixel; SHADES];

pub struct Shader<'a> {
    image: &'a mut Image,
    /// One for each class, or a single diverging one.
    ramps: Vec<Ramp>,
    line: Rgb,
    line_width: f32,
}

impl<'a> Shader<'a> {
    pub fn new(
        image: &'a mut Image,
        spec: &PictureSpec,
        palette: &Palette,
        channels: usize,
    ) -> Self {
        let ramps = ramps(palette, channels, spec.hard);
        Self { image, ramps, line: palette.line, line_width: spec.line_width }
    }

    /// A cell of one signed number, of which ±`scale` gets the full color.
    pub fn signed(&mut self, cell: &Cell, scale: f32) {
        let shades = (cell.leads / scale + 1.0) * (SHADES / 2) as f32;
        let shades = shades * fitting_factor(shades);
        let ramp = &self.ramps[0];
        interpolate(self.image, cell.square, shades, |shade| color(ramp, shade));
    }

    /// A cell that one class holds, or that the boundary between two may cross.
    #[inline]
    pub fn classes(&mut self, cell: &Cell) {
        let shades_per_lead = SHADES_PER_LEAD * fitting_factor(cell.leads * SHADES_PER_LEAD);
        let shades = cell.leads * shades_per_lead;
        let (winner, rival) = (&self.ramps[cell.winner as usize], &self.ramps[cell.rival as usize]);
        if cell.challengers > 0 {
            let pen = Pen::new(self.line, self.line_width, cell.slope() * shades_per_lead);
            interpolate(self.image, cell.square, shades, |shade| {
                let is_rivals = shade < 0 || shade == 0 && cell.rival < cell.winner;
                pen.over(
                    color(if is_rivals { rival } else { winner }, shade.abs()),
                    shade.abs() as f32 / UNIT,
                )
            });
        } else if lowest(cell.leads) >= FULL_LEAD {
            rows(self.image, cell.square, |_, pixels| pixels.fill(winner[SHADES - 1]));
        } else {
            interpolate(self.image, cell.square, shades, |shade| color(winner, shade));
        }
    }

    /// A cell where three or more classes meet, decided pixel by pixel.
    pub fn crowded(&mut self, cell: &Cell, scores: impl Fn(usize) -> Corners) {
        let (step, classes) = (1.0 / cell.square.side as f32, 0..self.ramps.len());
        rows(self.image, cell.square, |row, pixels| {
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let (right, down) = ((column as f32 + 0.5) * step, (row as f32 + 0.5) * step);
                let (left, up) = (1.0 - right, 1.0 - down);
                let weights = f32x4::new([left * up, right * up, left * down, right * down]);
                let here = |class| (scores(class) * weights).reduce_add();
                let winner = highest(classes.clone().map(here));
                let rival =
                    highest(classes.clone().map(|k| if k == winner { f32::MIN } else { here(k) }));
                let (lead, leads) = (here(winner) - here(rival), scores(winner) - scores(rival));
                let shade = color(&self.ramps[winner], (lead * SHADES_PER_LEAD * UNIT) as i32);
                *pixel = Pen::new(self.line, self.line_width, Cell { leads, ..*cell }.slope())
                    .over(shade, lead);
            }
        });
    }
}

/// Draws the boundary. A lead divided by its slope is the distance to where the lead reaches 0.
struct Pen {
    color: Rgb,
    reach: f32,
    pixels_per_lead: f32,
}

impl Pen {
    #[inline(always)]
    fn new(color: Rgb, width: f32, slope: f32) -> Self {
        Self {
            color,
            reach: if width > 0.0 { 0.5 * width + 0.5 } else { 0.0 },
            pixels_per_lead: 1.0 / slope,
        }
    }

    #[inline(always)]
    fn over(&self, pixel: Pixel, lead: f32) -> Pixel {
        let ink = self.reach - lead * self.pixels_per_lead;
        if ink > 0.0 {
            Rgb([pixel[0], pixel[1], pixel[2]]).toward(self.color, ink).pixel()
        } else {
            pixel
        }
    }
}

/// Across a cell, shades are whole numbers of 1 / `UNIT`: quicker to step through than fractions.
const UNIT: f32 = 4096.0;

#[inline(always)]
fn color(ramp: &Ramp, shade: i32) -> Pixel {
    ramp[(shade >> 12).clamp(0, SHADES as i32 - 1) as usize]
}

/// Brings huge or tiny shades to where whole numbers can tell them apart. That changes no color,
/// since they are past the ramp's end or within its first shade, and leaves the boundary where it is.
#[inline(always)]
fn fitting_factor(shades: Corners) -> f32 {
    let largest = (-lowest(-shades.abs())).max(1e-30);
    largest.clamp(0.9, 1e5) / largest
}

/// Colors each pixel by the blend of the corners' shades at its center.
#[inline(always)]
fn interpolate(image: &mut Image, square: Square, shades: Corners, color: impl Fn(i32) -> Pixel) {
    let [a, b, c, d] = (shades * UNIT).fast_round_int().to_array();
    let halvings = square.side.trailing_zeros();
    let (left_step, right_step) = ((c - a) >> halvings, (d - b) >> halvings);
    let (mut left, mut right) = (a + left_step / 2, b + right_step / 2);
    rows(image, square, |_, pixels| {
        let step = (right - left) >> halvings;
        let mut shade = left + step / 2;
        for pixel in pixels {
            *pixel = color(shade);
            shade += step;
        }
        (left, right) = (left + left_step, right + right_step);
    });
}

/// The rows of the part of `square` that is inside the image.
#[inline(always)]
fn rows(
    image: &mut Image,
    Square { x, y, side }: Square,
    mut paint: impl FnMut(usize, &mut [Pixel]),
) {
    let columns = side.min(image.width - x);
    for row in 0..side.min(image.height - y) {
        paint(row, &mut image.pixels[(y + row) * image.width + x..][..columns]);
    }
}

fn ramps(palette: &Palette, channels: usize, hard: bool) -> Vec<Ramp> {
    let along = |shade: usize| (shade as f32 + 0.5) / SHADES as f32;
    if channels == 1 {
        // Points are drawn on top in the full colors, so the shading stays paler.
        let value =
            |along: f32| if hard { 0.5 * (along - 0.5).signum() } else { 1.5 * (along - 0.5) };
        return vec![std::array::from_fn(|shade| palette.signed(value(along(shade))).pixel())];
    }
    // tanh(lead / 2) is (p₁ − p₂) / (p₁ + p₂) for the two likeliest classes.
    let confidence = |shade| if hard { 1.0 } else { (along(shade) * FULL_LEAD / 2.0).tanh() };
    let strengths: [f32; SHADES] = std::array::from_fn(|shade| 0.04 + 0.3 * confidence(shade));
    let tint = |class, share| palette.background.toward(palette.class(class), share).pixel();
    (0..channels).map(|class| strengths.map(|share| tint(class, share))).collect()
}
