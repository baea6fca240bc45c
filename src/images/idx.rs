//! IDX, the format of MNIST: two zero bytes, a type, the number of dimensions, each dimension as a
//! big-endian 32-bit number, and then the values.

use super::framing::check_shape;
use super::labeled::{check_amount, check_classes, shuffled, split_images};
use crate::data::{Images, LabeledImages};
use crate::{Error, Result};
use flate2::read::MultiGzDecoder;
use ndarray::ArrayView4;
use std::io::{ErrorKind, Read};

const GZIP: [u8; 2] = [0x1f, 0x8b];
const UNSIGNED_BYTE: u8 = 8;
/// Images and labels, for training and for testing.
const MAX_FILES: usize = 4;

struct IdxFile<'a> {
    name: &'a str,
    count: usize,
    /// `None` for labels.
    shape: Option<[usize; 3]>,
    values: Vec<u8>,
}

/// Reads files, given by name and content: images and their labels, or two such pairs for training and
/// testing. Also gives a sentence for each file that it skipped.
pub fn images_from_idx(files: &[(&str, &[u8])]) -> Result<(Images, Vec<String>)> {
    let (mut read, mut skipped) = (Vec::new(), Vec::new());
    for &(name, bytes) in files {
        match IdxFile::read(name, bytes) {
            Ok(_) if read.len() == MAX_FILES => {
                return Err(Error::Format(format!("Choose at most {MAX_FILES} IDX files.")));
            }
            Ok(file) => read.push(file),
            Err(error) => skipped.push(format!("Skipped “{name}”. {error}")),
        }
    }
    let (mut images, mut labels): (Vec<_>, _) = read.into_iter().partition(|it| it.shape.is_some());
    // The test set is the one that says so, or else the smaller.
    images.sort_by_key(|file| (file.is_for_testing(), usize::MAX - file.count));

    let mut pairs = Vec::new();
    for file in images {
        let fitting = (0..labels.len()).filter(|&at| labels[at].count == file.count);
        match fitting.min_by_key(|&at| labels[at].is_for_testing() != file.is_for_testing()) {
            Some(at) => pairs.push((file, labels.remove(at))),
            None => skipped.push(file.unmatched("images", "labels")),
        }
    }
    skipped.extend(labels.iter().map(|file| file.unmatched("labels", "images")));
    if pairs.is_empty() {
        skipped.insert(0, "Choose a file of images together with the file of its labels.".into());
        return Err(Error::Format(skipped.join(" ")));
    }
    Ok((joined(pairs)?, skipped))
}

fn joined(pairs: Vec<(IdxFile, IdxFile)>) -> Result<Images> {
    let shape = pairs[0].0.shape.expect("the first of a pair holds images");
    let size = shape.iter().product();
    if pairs.iter().any(|(images, _)| images.shape != Some(shape)) {
        return Err(Error::Format(
            "The training images and the test images differ in size.".into(),
        ));
    }
    check_amount(pairs.iter().map(|(images, _)| images.count).sum(), size)?;

    // Labels need not start at 0: those of EMNIST's letters run from 1 to 26.
    let in_use = |label: &u8| pairs.iter().any(|(_, labels)| labels.values.contains(label));
    let used: Vec<u8> = (0..=u8::MAX).filter(in_use).collect();
    check_classes(used.len())?;
    let classes = used.iter().map(u8::to_string).collect();
    let class_of = |label: &u8| used.partition_point(|other| other < label) as u8;
    let mut sides = pairs.into_iter().map(|(images, labels)| LabeledImages {
        pixels: images.values,
        labels: labels.values.iter().map(class_of).collect(),
    });
    let train = sides.next().expect("there is a pair");
    match sides.next() {
        None => split_images(shape, &train, classes),
        Some(test) => {
            let [train, test] = [train, test].map(|side| shuffled(&side, size));
            Ok(Images { shape, train, test, classes, name: None })
        }
    }
}

impl<'a> IdxFile<'a> {
    fn read(name: &'a str, bytes: &[u8]) -> Result<Self> {
        let mut reader: Box<dyn Read> = match bytes.starts_with(&GZIP) {
            true => Box::new(MultiGzDecoder::new(bytes)),
            false => Box::new(bytes),
        };
        let dimensions = read_dimensions(&mut reader)?;
        let (shape, has_channels_last) = match dimensions[1..] {
            [] => (None, false),
            [rows, columns] | [rows, columns, 1] => (Some([1, rows, columns]), false),
            [rows, columns, 3] => (Some([3, rows, columns]), true),
            [channels, rows, columns] => (Some([channels, rows, columns]), false),
            _ => return Err(Error::Format("It holds neither images nor labels.".into())),
        };
        shape.map_or(Ok(()), check_shape)?;
        let (count, size) = (dimensions[0], shape.map_or(1, |shape| shape.iter().product()));
        check_amount(count, size)?;

        // One byte more than is due shows a file that is too long, and makes gzip check its sum.
        let mut values = Vec::new();
        reader.take((count * size + 1) as u64).read_to_end(&mut values).map_err(unreadable)?;
        if values.len() != count * size {
            let problem = if values.len() < count * size { "shorter" } else { "longer" };
            return Err(Error::Format(format!("It is {problem} than its header says.")));
        }
        if let Some([channels, rows, columns]) = shape.filter(|_| has_channels_last) {
            let view = ArrayView4::from_shape((count, rows, columns, channels), &values);
            let view = view.expect("the length has been checked");
            values = view.permuted_axes([0, 3, 1, 2]).iter().copied().collect();
        }
        Ok(Self { name, count, shape, values })
    }

    fn is_for_testing(&self) -> bool {
        ["test", "t10k"].iter().any(|word| self.name.to_lowercase().contains(word))
    }

    fn unmatched(&self, held: &str, lacking: &str) -> String {
        let Self { name, count, .. } = self;
        format!("Skipped “{name}”. It holds {count} {held}, and no file has as many {lacking}.")
    }
}

fn read_dimensions(reader: &mut impl Read) -> Result<Vec<usize>> {
    let mut next = || {
        let mut word = [0; 4];
        reader.read_exact(&mut word).map(|()| word).map_err(unreadable)
    };
    match next()? {
        [0, 0, UNSIGNED_BYTE, count @ 1..=255] => {
            (0..count).map(|_| Ok(u32::from_be_bytes(next()?) as usize)).collect()
        }
        [0, 0, 9 | 11..=14, _] => {
            Err(Error::Format("Its values are not bytes from 0 to 255.".into()))
        }
        _ => Err(Error::Format("It is not an IDX file.".into())),
    }
}

fn unreadable(error: std::io::Error) -> Error {
    let is_cut = error.kind() == ErrorKind::UnexpectedEof;
    Error::Format(if is_cut { "It is cut short." } else { "Its gzip data is damaged." }.into())
}
