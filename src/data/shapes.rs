//! One generator for each shape of data. The order of the random draws is part of each definition.

use super::{DataKind, DataSettings};
use crate::random::Random;
use std::f64::consts::{PI, TAU};

/// x, y, and the class or number to predict.
pub type Point = [f64; 3];

/// `count` points for each class, class by class; or `count` in all for a number target.
/// Shapes that are curves have evenly spaced points. `offset`, from 0 to 1, moves them along.
pub fn points(
    settings: &DataSettings,
    count: usize,
    offset: f64,
    random: &mut Random,
) -> Vec<Point> {
    let classes = settings.classes().max(1);
    let mut draw = Draw { random, noise: settings.noise() };
    let point = |index: usize| {
        let (group, i) = (index / count, (index % count) as f64 + offset);
        // Without an offset, the first and the last point are at the ends of the curve.
        let along = i / if offset == 0.0 { (count - 1).max(1) } else { count } as f64;
        match settings.kind {
            DataKind::Spiral => draw.spiral(group as f64, along),
            DataKind::EvenSpiral => {
                draw.even_spiral(group as f64, classes as f64, along, settings.turns)
            }
            DataKind::Moons => draw.moon(group, along),
            DataKind::Checkerboard => draw.checkerboard(group, classes),
            DataKind::Sine => draw.sine(),
            DataKind::Circle => draw.circle(group),
            DataKind::Xor => draw.xor(),
            DataKind::Gauss => draw.gauss(group),
            DataKind::TwoSpirals => draw.two_spirals(group, i / count as f64),
            DataKind::Plane => draw.landscape(|x, y| (x + y) / 10.0),
            DataKind::Hills => draw.landscape(hills),
            DataKind::Drawn | DataKind::Table | DataKind::Images => {
                unreachable!("users supply these points")
            }
        }
    };
    (0..classes * count).map(point).collect()
}

struct Draw<'a> {
    random: &'a mut Random,
    noise: f64,
}

impl Draw<'_> {
    fn spiral(&mut self, class: f64, r: f64) -> Point {
        let t = 4.0 * class + 4.0 * r + self.noise * self.random.normal();
        [r * (2.5 * t).sin(), r * (2.5 * t).cos(), class]
    }

    /// Noise is measured against the gap between arms, so it means the same for any number of them.
    fn even_spiral(&mut self, class: f64, classes: f64, along: f64, turns: f64) -> Point {
        let r = 0.1 + 0.9 * along;
        let angle =
            TAU * (turns * along + (class + 0.5 * self.noise * self.random.normal()) / classes);
        [r * angle.sin(), r * angle.cos(), class]
    }

    fn moon(&mut self, class: usize, along: f64) -> Point {
        let side = if class == 0 { 0.55 } else { -0.55 };
        let (sin, cos) = (PI * along).sin_cos();
        let [x, y] = self.blur([side * (cos - 0.5), side * (sin - 0.25)], 0.4);
        [x, y, class as f64]
    }

    fn checkerboard(&mut self, class: usize, classes: usize) -> Point {
        loop {
            let (column, row) = (self.random.between(0.0, 4.0), self.random.between(0.0, 4.0));
            if (column as usize + row as usize) % classes == class {
                let [x, y] = self.blur([column / 2.0 - 1.0, row / 2.0 - 1.0], 0.2);
                return [x, y, class as f64];
            }
        }
    }

    fn sine(&mut self) -> Point {
        let x = self.random.between(-1.0, 1.0);
        [x, 0.0, (TAU * x).sin() + self.noise * self.random.normal()]
    }

    // TensorFlow Playground's sets follow. Its target −1 is class 0, and +1 is class 1.

    fn circle(&mut self, group: usize) -> Point {
        let r =
            if group == 0 { self.random.between(0.0, 2.5) } else { self.random.between(3.5, 5.0) };
        let (sin, cos) = self.random.between(0.0, TAU).sin_cos();
        let [p, q] = self.nudge([r * sin, r * cos], 5.0);
        [r * sin, r * cos, f64::from(p.hypot(q) < 2.5)]
    }

    fn xor(&mut self) -> Point {
        let [x, y] = self.anywhere(5.0).map(|v| if v > 0.0 { v + 0.3 } else { v - 0.3 });
        let [p, q] = self.nudge([x, y], 5.0);
        [x, y, f64::from(p * q >= 0.0)]
    }

    fn gauss(&mut self, group: usize) -> Point {
        let (center, spread) =
            (if group == 0 { 2.0 } else { -2.0 }, (0.5 + 7.0 * self.noise).sqrt());
        let [x, y] = [center; 2].map(|center| center + spread * self.random.normal());
        [x, y, f64::from(group == 0)]
    }

    fn two_spirals(&mut self, group: usize, along: f64) -> Point {
        let (sin, cos) = (1.75 * along * TAU + group as f64 * PI).sin_cos();
        let [x, y] = self.nudge([5.0 * along * sin, 5.0 * along * cos], 1.0);
        [x, y, f64::from(group == 0)]
    }

    fn landscape(&mut self, height: fn(f64, f64) -> f64) -> Point {
        let [x, y] = self.anywhere(6.0);
        let [p, q] = self.nudge([x, y], 6.0);
        [x, y, height(p, q)]
    }

    fn anywhere(&mut self, reach: f64) -> [f64; 2] {
        [reach; 2].map(|reach| self.random.between(-reach, reach))
    }

    fn nudge(&mut self, point: [f64; 2], reach: f64) -> [f64; 2] {
        point.map(|v| v + self.noise * self.random.between(-reach, reach))
    }

    fn blur(&mut self, point: [f64; 2], scale: f64) -> [f64; 2] {
        point.map(|v| v + scale * self.noise * self.random.normal())
    }
}

/// Six cones of radius 2, up and down in turn. They do not overlap, so their heights can be added.
fn hills(x: f64, y: f64) -> f64 {
    let upper_row = [(-4.0, 1.0), (0.0, -1.0), (4.0, 1.0)];
    let cone = |cx: f64, cy: f64| (1.0 - (x - cx).hypot(y - cy) / 2.0).max(0.0);
    upper_row.iter().map(|&(cx, sign)| sign * (cone(cx, 2.5) - cone(cx, -2.5))).sum()
}
