//! What a network makes of images.

mod layers;
mod live_wall;
mod reading;
mod wall;
mod worked_cell;

pub use layers::{LayerPictures, layer_pictures};
pub use live_wall::LiveWall;
pub use reading::{Reading, contributions, evidence, read_image};
pub use wall::{Answer, Search, Selection, Wall, WallSpec};
pub use worked_cell::{CellChoice, WorkedCell};

use crate::data::Images;
use crate::nn::{Pass, Purpose};
use crate::{Error, Result, Trainer};

/// Runs a tile of images forward, each moved `shift` columns to the right.
fn forward_images(
    trainer: &Trainer,
    tile: &[&[u8]],
    shift: isize,
    purpose: Purpose,
    pass: &mut Pass,
) -> Result<()> {
    let images = images_of(trainer)?;
    let size = images.size();
    let mut moved = vec![0; tile.len() * size];
    for (image, out) in tile.iter().zip(moved.chunks_exact_mut(size)) {
        if image.len() != size {
            return Err(Error::invalid("pixels", format!("must be {size} bytes")));
        }
        images.shift(image, [0, shift], out);
    }
    pass.gather_pixels(tile.len(), &|sample| &moved[sample * size..]);
    trainer.model().forward(pass, purpose);
    Ok(())
}

fn images_of(trainer: &Trainer) -> Result<&Images> {
    let images = trainer.data().images().map(|images| &**images);
    images.ok_or_else(|| Error::invalid("data.kind", "must be images"))
}
