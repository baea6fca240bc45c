//! From settings to training and test points.

use super::shapes::{Point, points};
use super::{DataKind, DataSettings, DrawnPoint, Examples, Schema, Source, Target};
use crate::random::{Random, Stream};
use ndarray::Array2;

pub struct Generated {
    /// The training points, then the test points.
    pub examples: Examples,
    pub train_count: usize,
    /// Where the draws for the training points left off. Starting weights go on from there.
    pub random: Random,
}

pub fn generate(settings: &DataSettings, seed: u32) -> Generated {
    let mut random =
        settings.playground_seed.as_deref().map_or_else(|| Random::numpy(seed), Random::playground);
    let [train, test] = if settings.kind == DataKind::Drawn {
        [false, true].map(|for_testing| {
            let side = settings.drawn.points.iter().filter(|point| point.3 == for_testing);
            side.map(|&DrawnPoint(x, y, class, _)| [x.into(), y.into(), class as f64]).collect()
        })
    } else {
        let mut sides = match settings.playground_seed {
            Some(_) => as_playground_does(settings, &mut random),
            None => {
                let (train, test) = settings.counts();
                let test_random = &mut Stream::TestPoints.random(seed, 0);
                [points(settings, train, &mut random), points(settings, test, test_random)]
            }
        };
        for (side, points) in sides.iter_mut().enumerate() {
            mislabel(points, settings, &mut Stream::WrongLabels.random(seed, side as u64));
        }
        sides
    };
    Generated {
        train_count: train.len(),
        examples: examples(settings, &[train, test].concat()),
        random,
    }
}

/// One set of a fixed size, shuffled and then cut in two.
fn as_playground_does(settings: &DataSettings, random: &mut Random) -> [Vec<Point>; 2] {
    let mut train = points(settings, 2 * settings.kind.traits().points, random);
    random.shuffle(&mut train);
    // A share such as 0.58 is stored a hair too low, which must not cost a point.
    let test = train.split_off((train.len() as f64 * settings.train_share + 1e-9) as usize);
    [train, test]
}

fn mislabel(points: &mut [Point], settings: &DataSettings, random: &mut Random) {
    let classes = settings.classes() as f64;
    let wrong = (points.len() as f64 * settings.wrong_labels).round() as usize;
    if classes == 0.0 || wrong == 0 {
        return;
    }
    let mut order: Vec<usize> = (0..points.len()).collect();
    random.shuffle(&mut order);
    for &index in &order[..wrong] {
        points[index][2] = (points[index][2] + random.between(1.0, classes).floor()) % classes;
    }
}

fn examples(settings: &DataSettings, points: &[Point]) -> Examples {
    let (sources, target) = match settings.kind {
        DataKind::Sine => (&["x"][..], "y"),
        _ => (&["x", "y"][..], if settings.classes() == 0 { "value" } else { "class" }),
    };
    let classes = (1..=settings.classes()).map(|class| format!("Class {class}")).collect();
    // Generated points are exactly what the network sees.
    let rounded = |value: f64| f64::from(value as f32);
    Examples {
        schema: Schema {
            name: settings.kind.label().into(),
            sources: sources.iter().copied().map(Source::number).collect(),
            target: Target { name: target.into(), classes },
            ..Schema::default()
        },
        inputs: Array2::from_shape_fn((points.len(), sources.len()), |(row, axis)| {
            rounded(points[row][axis])
        }),
        targets: points.iter().map(|point| rounded(point[2])).collect(),
    }
}
