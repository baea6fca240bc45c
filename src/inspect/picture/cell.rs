//! A square of pixels, and what its four corners say about it.

use wide::f32x4;

/// A number at each corner: top left, top right, bottom left, bottom right.
pub type Corners = f32x4;

/// Where the corners are, as shares of the side.
pub const ACROSS: Corners = f32x4::new([0.0, 1.0, 0.0, 1.0]);
pub const DOWN: Corners = f32x4::new([0.0, 0.0, 1.0, 1.0]);

#[derive(Clone, Copy)]
pub struct Square {
    pub x: usize,
    pub y: usize,
    pub side: usize,
}

impl Square {
    #[inline(always)]
    pub fn corners(self) -> [(usize, usize); 4] {
        let Self { x, y, side } = self;
        [(x, y), (x + side, y), (x, y + side), (x + side, y + side)]
    }

    /// The corners that its quarters add.
    #[inline(always)]
    pub fn midpoints(self) -> [(usize, usize); 5] {
        let (Self { x, y, side }, half) = (self, self.side / 2);
        [
            (x + half, y),
            (x, y + half),
            (x + half, y + half),
            (x + side, y + half),
            (x + half, y + side),
        ]
    }

    #[inline(always)]
    pub fn quarters(self) -> [Self; 4] {
        let (x, y, side) = (self.x, self.y, self.side / 2);
        let at = |x, y| Self { x, y, side };
        [at(x, y), at(x + side, y), at(x, y + side), at(x + side, y + side)]
    }
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub square: Square,
    /// The class with the highest score on average, and the one that comes closest to it.
    pub winner: u8,
    pub rival: u8,
    /// How many other classes win somewhere in the square, or just outside.
    pub challengers: u8,
    /// The winner's score less the best other's or, in a picture of one signed number, that number.
    pub leads: Corners,
}

impl Cell {
    /// `scores` gives each channel's values at the corners.
    #[inline(always)]
    pub fn judge(square: Square, channels: usize, scores: impl Fn(usize) -> Corners) -> Self {
        let mut cell = Self { square, winner: 0, rival: 0, challengers: 0, leads: scores(0) };
        if channels == 1 {
            return cell;
        }
        let (mut winner, mut best, mut closest) = (0, cell.leads, f32::MAX);
        for class in 1..channels {
            let scores = scores(class);
            if (scores - best).reduce_add() > 0.0 {
                (winner, best) = (class, scores);
            }
        }
        (cell.winner, cell.leads) = (winner as u8, f32x4::splat(f32::MAX));
        for other in 0..channels - 1 {
            let class = other + usize::from(other >= winner);
            let leads = best - scores(class);
            let (least, most) = (lowest(leads), -lowest(-leads));
            // How near the lead would get to 0 if it went on falling for half a cell more.
            let safety = least - 0.5 * (most - least);
            cell.challengers += u8::from(safety < 0.0);
            if safety < closest {
                (cell.rival, closest) = (class as u8, safety);
            }
            cell.leads = cell.leads.fast_min(leads);
        }
        cell
    }

    /// How much the lead changes from one pixel to the next, where it changes fastest.
    #[inline(always)]
    pub fn slope(&self) -> f32 {
        let [a, b, c, d] = self.leads.to_array();
        let (across, down) = (b + d - a - c, c + d - a - b);
        (across * across + down * down).sqrt() / (2 * self.square.side) as f32
    }

    /// How far this cell's leads are from what those of its parent suggested.
    #[inline(always)]
    pub fn surprise(&self, parent: &Self) -> f32 {
        let sign = match (parent.winner, parent.rival) {
            pair if pair == (self.winner, self.rival) => 1.0,
            pair if pair == (self.rival, self.winner) => -1.0,
            _ => return f32::MAX,
        };
        let half = |ours: usize, theirs: usize| if ours == theirs { 0.0 } else { 0.5 };
        let across = ACROSS * 0.5 + half(self.square.x, parent.square.x);
        let down = DOWN * 0.5 + half(self.square.y, parent.square.y);
        let [a, b, c, d] = parent.leads.to_array();
        let (top, bottom) = (across * (b - a) + a, across * (d - c) + c);
        -lowest(-(self.leads * sign - top - (bottom - top) * down).abs())
    }
}

#[inline(always)]
pub fn lowest(values: Corners) -> f32 {
    let [a, b, c, d] = values.to_array();
    let [a, b, ..] = values.fast_min(f32x4::new([c, d, a, b])).to_array();
    if b < a { b } else { a }
}

/// The index of the highest score. A tie goes to the lowest index.
#[inline(always)]
pub fn highest(scores: impl Iterator<Item = f32>) -> usize {
    let mut best = (0, f32::MIN);
    for entry in scores.enumerate() {
        if entry.1 > best.1 {
            best = entry;
        }
    }
    best.0
}
