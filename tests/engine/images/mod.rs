mod framing;
mod idx;
mod views;
mod worked_cell;

use flate2::read::GzDecoder;
use spiral_lab::data::LabeledImages;
use std::io::Read;

/// One of the files that the site ships, which holds `count` images.
pub fn built_in_part(name: &str, count: usize) -> LabeledImages {
    let (file, mut labels) = (std::fs::File::open(format!("public/images/{name}.bin")), Vec::new());
    GzDecoder::new(file.unwrap()).read_to_end(&mut labels).unwrap();
    assert_eq!(labels.len(), count * 785);
    LabeledImages { pixels: labels.split_off(count), labels }
}
