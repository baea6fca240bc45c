//! Images with their classes, divided into a training set and a test set.

use super::framing::check_shape;
use super::{MAX_BYTES, MAX_IMAGES};
use crate::data::{Images, LabeledImages, MAX_CLASSES};
use crate::random::shuffle;
use crate::{Error, Result};
use std::collections::HashMap;

/// One image of a class in this many is held back for testing.
const TEST_EVERY: usize = 5;

/// Holds back every fifth image of each class for testing. Copies of an image go where the first went.
pub fn split_images(
    shape: [usize; 3],
    all: &LabeledImages,
    classes: Vec<String>,
) -> Result<Images> {
    check_shape(shape)?;
    let size = shape.iter().product();
    check_amount(all.labels.len(), size)?;
    check_classes(classes.len())?;
    if all.pixels.len() != size * all.labels.len()
        || all.labels.iter().any(|&label| usize::from(label) >= classes.len())
    {
        return Err(Error::invalid("labels", "must give one of the classes for each image"));
    }
    let mut sides = [Vec::new(), Vec::new()];
    let (mut seen, mut side_of) = (vec![0; classes.len()], HashMap::new());
    for (index, (pixels, &label)) in all.pixels.chunks_exact(size).zip(&all.labels).enumerate() {
        let side = *side_of.entry(pixels).or_insert_with(|| {
            seen[usize::from(label)] += 1;
            usize::from(seen[usize::from(label)] % TEST_EVERY == 0)
        });
        sides[side].push(index);
    }
    let [train, test] = sides.map(|side| shuffled(all, side, size));
    Ok(Images { shape, train, test, classes, name: None })
}

/// The chosen images, mixed. Folders come class by class, but the first few must be a fair sample.
pub(super) fn shuffled(
    images: &LabeledImages,
    mut chosen: Vec<usize>,
    size: usize,
) -> LabeledImages {
    shuffle(&mut chosen, 0);
    let pixels: Vec<_> = chosen.iter().map(|&at| &images.pixels[at * size..][..size]).collect();
    LabeledImages {
        pixels: pixels.concat(),
        labels: chosen.iter().map(|&at| images.labels[at]).collect(),
    }
}

pub(super) fn check_amount(images: usize, bytes_each: usize) -> Result<()> {
    let most = MAX_IMAGES.min(MAX_BYTES / bytes_each);
    if images > most {
        return Err(Error::Format(format!(
            "There are {images} images, and the limit for this size is {most}."
        )));
    }
    Ok(())
}

pub(super) fn check_classes(classes: usize) -> Result<()> {
    if !(2..=MAX_CLASSES).contains(&classes) {
        return Err(Error::Format(format!(
            "The images must be of 2 to {MAX_CLASSES} classes, and these are of {classes}."
        )));
    }
    Ok(())
}
