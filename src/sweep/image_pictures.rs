//! Small pictures of networks that read images.

use super::{Disagreement, Look};
use crate::config::ranges::whole;
use crate::data::Split;
use crate::inspect::{Image, Palette};
use crate::nn::Purpose;
use crate::train::Evaluation;
use crate::{Result, Trainer};

const MOST_SCORED: usize = 300;
const MOST_COMPARED: usize = 2000;
const IMAGES_ACROSS: usize = 4;

fn held_out(trainer: &Trainer) -> &Split {
    let data = trainer.data();
    if data.test.is_empty() { &data.train } else { &data.test }
}

/// The confusion matrix: a row for each true class. Right answers have their class's color.
pub(super) fn confusion(trainer: &Trainer, Look { side, dark, .. }: Look) -> Result<Image> {
    whole(8, 1024).check("side", side as f64)?;
    let counts = Evaluation::of(trainer, held_out(trainer), MOST_SCORED).confusion();
    let palette = Palette::new(dark);
    let pixel = |at: usize| {
        let [label, answer] = [at / side, at % side].map(|k| k * counts.len() / side);
        let share = counts[label][answer] as f32 / counts[label].iter().sum::<u32>().max(1) as f32;
        let color = if label == answer { palette.class(label) } else { palette.line };
        palette.background.toward(color, share).pixel()
    };
    Ok(Image { width: side, height: side, pixels: (0..side * side).map(pixel).collect() })
}

/// The images on which the networks agree least.
pub(super) fn contested_images(trainers: &[&Trainer], Look { dark, .. }: Look) -> Disagreement {
    let (split, [channels, rows, columns]) = (held_out(trainers[0]), trainers[0].data().shape);
    let points = split.sample(MOST_COMPARED);
    let classes = trainers[0].data().examples.schema.target.classes.len();
    let mut votes = vec![vec![0; classes]; points.len()];
    for trainer in trainers {
        let mut next = votes.iter_mut();
        trainer.visit(split, &points, Purpose::Predict, |_, pass| {
            trainer
                .task()
                .winners(pass)
                .zip(&mut next)
                .for_each(|(class, votes)| votes[class] += 1);
        });
    }
    let majority = |votes: &Vec<usize>| votes.iter().copied().fold(0, usize::max);
    let mut contested: Vec<_> = votes.iter().map(majority).zip(&points).collect();
    contested.retain(|&(majority, _)| 4 * majority < 3 * trainers.len());
    contested.sort_unstable();

    let side = IMAGES_ACROSS * (rows.max(columns) + 1) - 1;
    let mut image = Image::new(side, side);
    image.pixels.fill(Palette::new(dark).background.pixel());
    for (place, &(_, &point)) in contested.iter().take(IMAGES_ACROSS.pow(2)).enumerate() {
        let [top, left] =
            [place / IMAGES_ACROSS, place % IMAGES_ACROSS].map(|k| k * (side + 1) / IMAGES_ACROSS);
        let (pixels, area) = (split.pixels(point as usize), rows * columns);
        for at in 0..area {
            let [r, g, b] = [0, 1, 2].map(|color| pixels[color % channels * area + at]);
            image.pixels[(top + at / columns) * side + left + at % columns] = [r, g, b, 255];
        }
    }
    Disagreement { image, share: contested.len() as f64 / points.len() as f64 }
}
