//! Pixels, as a canvas takes them.

/// Red, green, blue and opacity; top row first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Fully transparent.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![[0; 4]; width * height] }
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }
}
