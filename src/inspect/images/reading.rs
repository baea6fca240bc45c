//! The network's answer for one image, and which pixels drove it.

use super::{forward_images, images_of};
use crate::inspect::{Image, Palette, belief, finite};
use crate::nn::{Gradients, Pass, Purpose};
use crate::{Result, Trainer};

#[derive(Clone, Debug)]
pub struct Reading {
    pub answer: usize,
    /// For each class, from 0 to 1.
    pub beliefs: Vec<f32>,
}

/// `pixels` is one image, which is first moved `shift` columns to the right.
pub fn read_image(trainer: &Trainer, pixels: &[u8], shift: isize) -> Result<Reading> {
    let (images, model, task) = (images_of(trainer)?, trainer.model(), trainer.task());
    let mut pass = Pass::new(model);
    forward_images(trainer, &[pixels], shift, Purpose::Predict, &mut pass)?;
    let answer = task.winners(&pass).next().expect("there is one sample");
    let beliefs = (0..images.classes.len()).map(|class| belief(task, &pass, 0, class)).collect();
    Ok(Reading { answer, beliefs })
}

/// For each input: its value times the gradient of the answer's lead over the other classes.
pub fn contributions(trainer: &Trainer, pixels: &[u8], shift: isize) -> Result<Vec<f32>> {
    let (model, task) = (trainer.model(), trainer.task());
    let mut pass = Pass::new(model);
    forward_images(trainer, &[pixels], shift, Purpose::Learn(None), &mut pass)?;
    let answer = task.winners(&pass).next().expect("there is one sample");

    // The lead is the answer's sum minus the mean of the others. Unlike a probability, it never levels off.
    let deltas = &mut pass.layers[model.layers().len() - 1].deltas;
    for output in 0..task.outputs {
        deltas.row_mut(output)[0] = match task.outputs {
            1 => 2.0 * answer as f32 - 1.0,
            _ if output == answer => 1.0,
            outputs => -1.0 / (outputs - 1) as f32,
        };
    }
    model.backward(&mut pass, &mut Gradients::zeros(model));
    let (gradients, inputs) = (model.input_gradients(&mut pass), Pass::read(&pass.inputs));
    Ok(gradients.iter().zip(&inputs).map(|(&slope, input)| finite(slope) * input).collect())
}

/// The contributions on the diverging scale, with those of a pixel's channels added up.
pub fn evidence(contributions: &[f32], [_, rows, columns]: [usize; 3], palette: &Palette) -> Image {
    let total = |at: usize| contributions[at..].iter().step_by(rows * columns).sum::<f32>();
    let totals: Vec<f32> = (0..rows * columns).map(total).collect();
    let largest = totals.iter().fold(1e-12, |most: f32, total| most.max(total.abs()));
    // Square roots keep the weaker pixels visible beside the strongest.
    let color =
        |total: &f32| palette.signed((total.abs() / largest).sqrt().copysign(*total)).pixel();
    Image { width: columns, height: rows, pixels: totals.iter().map(color).collect() }
}
