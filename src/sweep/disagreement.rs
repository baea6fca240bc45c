//! Where on the plane networks that differ only in their seed give different answers.

use super::pictures::{Look, Sketch};
use crate::data::Plane;
use crate::inspect::{Field, Image, Palette};
use crate::{Error, Result, Trainer};

/// Multiplications that the map may take: about a second. Larger networks get a coarser one.
const WORK: u64 = 10_000_000_000;
/// For a number, the range of predictions that gets the full color, as a share of the target's own.
const FULL_RANGE: f32 = 0.25;

pub struct Disagreement {
    pub image: Image,
    /// The share of the picture on which more than a quarter of the networks depart from the most
    /// common class, or their numbers spread over more than an eighth of the target's range.
    pub share: f64,
}

/// Deep color where the networks differ. With one input, all their curves instead.
pub fn disagreement(trainers: &[&Trainer], look: Look) -> Result<Disagreement> {
    let first = *trainers.first().ok_or_else(|| Error::invalid("runs", "must not be empty"))?;
    if first.data().images().is_some() {
        return Ok(super::image_pictures::contested_images(trainers, look));
    }
    let (mut sketch, palette) =
        (Sketch::new(first, look)?, Palette::of(first.settings(), look.dark));
    let affordable = (WORK / (trainers.len() * first.model().parameters()) as u64).isqrt() as usize;
    let cells = affordable.max(24).min(look.side);
    let points = sketch.view.centers(cells, cells);
    let strengths = strengths(trainers, &sketch.plane, &points);

    if !first.data().is_curve() {
        for (index, pixel) in sketch.image.pixels.iter_mut().enumerate() {
            let [row, column] =
                [index / look.side, index % look.side].map(|k| k * cells / look.side);
            *pixel = palette.signed(-strengths[row * cells + column]).pixel();
        }
    }
    if look.points {
        sketch.points(first, Some(palette.background.toward(palette.line, 0.6)));
    }
    if first.data().is_curve() {
        trainers.iter().for_each(|trainer| sketch.curve(trainer, palette.negative, 0.3));
    }
    let contested = strengths.iter().filter(|&&strength| strength > 0.5).count();
    Ok(Disagreement { image: sketch.image, share: contested as f64 / strengths.len() as f64 })
}

/// At each point: 0 where all agree, and 1 or more where half of them depart from the commonest class.
fn strengths(trainers: &[&Trainer], plane: &Plane, points: &[[f32; 2]]) -> Vec<f32> {
    let classes = trainers[0].task().target.classes();
    let answers = trainers.iter().map(|&trainer| {
        let mut values = Vec::new();
        let field = Field::of_prediction(trainer, plane);
        field.sample(trainer.model(), points.iter().copied(), &mut values);
        values
    });
    let Some(classes) = classes else {
        let mut ranges = vec![(f32::MAX, f32::MIN); points.len()];
        for values in answers {
            for ((low, high), value) in ranges.iter_mut().zip(values) {
                (*low, *high) = (low.min(value), high.max(value));
            }
        }
        // A field puts the target's range from −1 to 1.
        return ranges.iter().map(|(low, high)| (high - low) / (2.0 * FULL_RANGE)).collect();
    };
    let mut votes = vec![0u16; points.len() * classes];
    for scores in answers {
        for (votes, scores) in votes.chunks_mut(classes).zip(scores.chunks(classes)) {
            votes[(1..classes)
                .fold(0, |best, k| if scores[k] > scores[best] { k } else { best })] += 1;
        }
    }
    let majority = |votes: &[u16]| f32::from(votes.iter().copied().fold(0, u16::max));
    votes
        .chunks(classes)
        .map(|votes| 2.0 * (1.0 - majority(votes) / trainers.len() as f32))
        .collect()
}
