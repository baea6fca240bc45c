//! From settings to training, validation and test points.

use super::shapes::{Point, points};
use super::{DataKind, DataSettings, DrawnPoint, Examples, Schema, Source, Splits, Target};
use crate::random::{Random, Stream, uniform_hash};
use ndarray::Array2;
use std::f64::consts::{FRAC_1_PI, FRAC_1_SQRT_2};

pub struct Generated {
    pub examples: Examples,
    pub rows: Splits<Vec<u32>>,
    /// Where the draws for the training points left off. Starting weights go on from there.
    pub random: Random,
}

pub fn generate(settings: &DataSettings, seed: u32) -> Generated {
    let mut random =
        settings.playground_seed.as_deref().map_or_else(|| Random::numpy(seed), Random::playground);
    let points = match (settings.kind, &settings.playground_seed) {
        (DataKind::Drawn, _) => drawn(settings),
        (_, Some(_)) => mislabeled(as_playground_does(settings, &mut random), settings, seed),
        (_, None) => mislabeled(drawn_apart(settings, seed, &mut random), settings, seed),
    };
    let mut next = 0..;
    let rows = points.as_ref().map(|split| next.by_ref().take(split.len()).collect());
    Generated { examples: examples(settings, &points.into_array().concat()), rows, random }
}

/// Each split has random numbers of its own.
fn drawn_apart(settings: &DataSettings, seed: u32, random: &mut Random) -> Splits<Vec<Point>> {
    let held_out = |count, stream: Stream, offset: f64| {
        // Without noise, evenly spaced points would be the training points again. No fraction equals
        // an irrational offset, so that cannot happen for any number of points.
        let offset = if settings.noise() == 0.0 { offset } else { 0.0 };
        points(settings, count, offset, &mut stream.random(seed, 0))
    };
    let counts = settings.counts();
    Splits {
        train: points(settings, counts.train, 0.0, random),
        validation: held_out(counts.validation, Stream::ValidationPoints, FRAC_1_PI),
        test: held_out(counts.test, Stream::TestPoints, FRAC_1_SQRT_2),
    }
}

/// One set of a fixed size, shuffled and then cut.
fn as_playground_does(settings: &DataSettings, random: &mut Random) -> Splits<Vec<Point>> {
    let mut train = points(settings, 2 * settings.kind.traits().points, 0.0, random);
    random.shuffle(&mut train);
    // A share such as 0.58 is stored slightly too low, which must not cost a point.
    let all = train.len() as f64;
    let end = |share: f64| ((all * share + 1e-9) as usize).max(1);
    let test = train.split_off(end(settings.train_share));
    let validation = train.split_off(end(settings.train_share - settings.validation_share));
    Splits { train, validation, test }
}

fn drawn(settings: &DataSettings) -> Splits<Vec<Point>> {
    let mut points = Splits::<Vec<Point>>::default();
    for &DrawnPoint(x, y, class, for_testing) in &settings.drawn.points {
        // Chosen by its place, so that drawing more moves no point to another split.
        let draw = uniform_hash(x.to_bits().into(), y.to_bits().into());
        let split = match for_testing {
            true => &mut points.test,
            false if draw < settings.validation_share / settings.train_share => {
                &mut points.validation
            }
            false => &mut points.train,
        };
        split.push([x.into(), y.into(), class as f64]);
    }
    points
}

fn mislabeled(
    mut all: Splits<Vec<Point>>,
    settings: &DataSettings,
    seed: u32,
) -> Splits<Vec<Point>> {
    for (points, counter) in
        [&mut all.train, &mut all.test, &mut all.validation].into_iter().zip(0..)
    {
        mislabel(points, settings, &mut Stream::WrongLabels.random(seed, counter));
    }
    all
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
