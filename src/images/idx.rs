//! IDX, the format of MNIST: two zero bytes, a type, the number of dimensions, each dimension as a
//! big-endian 32-bit number, and then the values.

use super::framing::check_shape;
use super::labeled::{check_amount, check_classes, shuffled, split_images};
use crate::data::{Images, LabeledImages};
use crate::{Error, Result};
use flate2::read::MultiGzDecoder;
use ndarray::ArrayView4;
use std::collections::HashSet;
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
    has_channels_last: bool,
    /// What follows the header.
    body: Box<dyn Read + 'a>,
    /// Empty until the body has been read.
    values: Vec<u8>,
}

/// Reads files, given by name and content: images and their labels, or two such pairs for training and
/// testing. Also gives a sentence for each file that it skipped.
pub fn images_from_idx(files: &[(&str, &[u8])]) -> Result<(Images, Vec<String>)> {
    let mut skipped = Vec::new();
    let read = read_files(files, &mut skipped)?;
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

/// Checks the limits on the headers alone, since a small gzip file can unpack to any size.
fn read_files<'a>(
    files: &[(&'a str, &'a [u8])],
    skipped: &mut Vec<String>,
) -> Result<Vec<IdxFile<'a>>> {
    let mut skip = |name: &str, error: Error| skipped.push(format!("Skipped “{name}”. {error}"));
    // PyTorch keeps each download beside its unpacked copy.
    let names: HashSet<&str> = files.iter().map(|&(name, _)| name).collect();
    let is_copy = |name: &str| name.strip_suffix(".gz").is_some_and(|plain| names.contains(plain));
    let mut opened = Vec::new();
    for &(name, bytes) in files.iter().filter(|(name, _)| !is_copy(name)) {
        match IdxFile::open(name, bytes) {
            Ok(_) if opened.len() == MAX_FILES => {
                return Err(Error::Format(format!("Choose at most {MAX_FILES} IDX files.")));
            }
            Ok(file) => opened.push(file),
            Err(error) => skip(name, error),
        }
    }
    let images = || opened.iter().filter(|file| file.shape.is_some());
    let size = images().map(IdxFile::size).fold(1, usize::max);
    check_amount(images().map(|file| file.count).sum(), size)?;
    opened.retain_mut(|file| file.read_body().map_err(|error| skip(file.name, error)).is_ok());
    Ok(opened)
}

fn joined(pairs: Vec<(IdxFile, IdxFile)>) -> Result<Images> {
    let shape = pairs[0].0.shape.expect("the first of a pair holds images");
    let size = shape.iter().product();
    if pairs.iter().any(|(images, _)| images.shape != Some(shape)) {
        return Err(Error::Format(
            "The training images and the test images differ in size.".into(),
        ));
    }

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
            let [train, test] =
                [train, test].map(|side| shuffled(&side, (0..side.labels.len()).collect(), size));
            Ok(Images { shape, train, test, classes, name: None })
        }
    }
}

impl<'a> IdxFile<'a> {
    fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let mut body: Box<dyn Read> = match bytes.starts_with(&GZIP) {
            true => Box::new(MultiGzDecoder::new(bytes)),
            false => Box::new(bytes),
        };
        let dimensions = read_dimensions(&mut body)?;
        let (shape, has_channels_last) = match dimensions[1..] {
            [] => (None, false),
            [rows, columns] | [rows, columns, 1] => (Some([1, rows, columns]), false),
            [rows, columns, 3] => (Some([3, rows, columns]), true),
            [channels, rows, columns] => (Some([channels, rows, columns]), false),
            _ => return Err(Error::Format("It holds neither images nor labels.".into())),
        };
        shape.map_or(Ok(()), check_shape)?;
        let file =
            Self { name, count: dimensions[0], shape, has_channels_last, body, values: Vec::new() };
        check_amount(file.count, file.size())?;
        Ok(file)
    }

    /// The bytes of one image or label.
    fn size(&self) -> usize {
        self.shape.map_or(1, |shape| shape.iter().product())
    }

    fn read_body(&mut self) -> Result<()> {
        let length = self.count * self.size();
        // One byte more than is due shows a file that is too long, and makes gzip check its sum.
        let mut values = Vec::with_capacity(length + 1);
        self.body.by_ref().take(length as u64 + 1).read_to_end(&mut values).map_err(unreadable)?;
        if values.len() != length {
            let problem = if values.len() < length { "shorter" } else { "longer" };
            return Err(Error::Format(format!("It is {problem} than its header says.")));
        }
        if let Some([channels, rows, columns]) = self.shape.filter(|_| self.has_channels_last) {
            let view = ArrayView4::from_shape((self.count, rows, columns, channels), &values);
            let view = view.expect("the length has been checked");
            values = view.permuted_axes([0, 3, 1, 2]).iter().copied().collect();
        }
        self.values = values;
        Ok(())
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
