//! Turns a user's files, photos and drawings into [`Images`](crate::data::Images).

mod drawing;
mod framing;
mod idx;
mod labeled;
mod photo;
mod raster;

pub use drawing::Stroke;
pub use framing::{Framing, Object};
pub use idx::images_from_idx;
pub use labeled::split_images;

/// The most pixels along a side of an image.
const MAX_SIDE: usize = 64;
/// The most images in a set, and the most bytes of pixels. All of MNIST is 70,000 images and 55 MB.
const MAX_IMAGES: usize = 100_000;
const MAX_BYTES: usize = 60_000_000;
