//! Drawing points by hand.

use super::{DataKind, DataSettings, Dataset, Drawing, DrawnPoint};
use crate::config::ranges::range_of;
use crate::random::{Random, mix};
use crate::{Error, Result};

/// Whether each point of one puff of spray is held back for testing.
const PUFF: [bool; 3] = [false, false, true];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    /// One training point, exactly on the spot.
    Point,
    /// A puff of points scattered around the spot.
    Spray,
    /// Removes the points of every class around the spot.
    Erase,
}

#[derive(Clone, Copy, Debug)]
pub struct Brush {
    pub tool: Tool,
    pub class: usize,
    /// In the data's units.
    pub radius: f32,
}

impl Drawing {
    pub fn most_points() -> usize {
        range_of("data.drawn.points").map_or(0, |range| range.max as usize)
    }

    /// Touches each of `spots` with the brush. It fails only if there is no room for another point.
    pub fn paint(&mut self, brush: Brush, spots: &[[f32; 2]]) -> Result<()> {
        let (Brush { tool, class, radius }, most) = (brush, Self::most_points());
        if tool != Tool::Erase && self.points.len() >= most {
            let problem = format!("it is full at {most} points. Erase some to make room.");
            return Err(Error::invalid("Your drawing", problem));
        }
        for &[x, y] in spots {
            match tool {
                Tool::Point => self.points.push(point([x, y], class, false)),
                Tool::Spray => {
                    let key =
                        mix(mix(x.to_bits().into(), y.to_bits().into()), self.points.len() as u64);
                    let mut random = Random::numpy(key as u32);
                    for for_testing in PUFF {
                        let [dx, dy] = in_unit_disk(&mut random);
                        self.points.push(point(
                            [x + radius * dx, y + radius * dy],
                            class,
                            for_testing,
                        ));
                    }
                }
                Tool::Erase => {
                    self.points.retain(|p| (p.0 - x).powi(2) + (p.1 - y).powi(2) > radius * radius)
                }
            }
        }
        self.points.truncate(most);
        Ok(())
    }
}

/// Four decimals are finer than a pixel, and keep links short.
fn point(spot: [f32; 2], class: usize, for_testing: bool) -> DrawnPoint {
    let [x, y] = spot.map(|value| (value * 1e4).round() / 1e4);
    DrawnPoint(x, y, class, for_testing)
}

fn in_unit_disk(random: &mut Random) -> [f32; 2] {
    loop {
        let [x, y] = [(); 2].map(|()| random.between(-1.0, 1.0) as f32);
        if x * x + y * y < 1.0 {
            return [x, y];
        }
    }
}

/// The same experiment with its points turned into a drawing. Of very many points, an even sample
/// fills half of the drawing, which leaves room to draw.
pub fn traced(settings: &DataSettings, data: &Dataset) -> Result<DataSettings> {
    if matches!(settings.kind, DataKind::Table | DataKind::Images) || data.target().is_number() {
        return Err(Error::invalid(
            "data.kind",
            "only points of classes on a plane can be drawn on",
        ));
    }
    let (all, most) = (data.train.len() + data.test.len(), Drawing::most_points());
    let mut points = Vec::new();
    for (split, for_testing) in [(&data.train, false), (&data.test, true)] {
        let kept = if all <= most { all } else { split.len() * (most / 2) / all };
        for index in split.sample(kept) {
            let row = split.rows[index as usize] as usize;
            let [x, y] = [0, 1].map(|axis| data.examples.inputs[[row, axis]] as f32);
            points.push(DrawnPoint(x, y, data.examples.targets[row] as usize, for_testing));
        }
    }
    Ok(DataSettings {
        classes: data.target().classes(),
        drawn: Drawing { reach: settings.reach(), points },
        ..DataSettings::of(DataKind::Drawn)
    })
}
