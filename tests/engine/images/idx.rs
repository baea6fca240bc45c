use super::built_in_part;
use crate::support::{Dice, cases};
use flate2::{Compression, write::GzEncoder};
use spiral_lab::data::{Images, LabeledImages};
use spiral_lab::images::{images_from_idx, split_images};
use std::io::Write;

fn idx(dimensions: &[u32], values: &[u8]) -> Vec<u8> {
    let sizes = dimensions.iter().flat_map(|size| size.to_be_bytes());
    [0, 0, 8, dimensions.len() as u8].into_iter().chain(sizes).chain(values.to_vec()).collect()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Images of 1 × 2 pixels: a number of their own, and then their label.
fn pair(first: u8, labels: &[u8]) -> [Vec<u8>; 2] {
    let pixels: Vec<u8> = labels.iter().zip(first..).flat_map(|(&label, at)| [at, label]).collect();
    [idx(&[labels.len() as u32, 1, 2], &pixels), idx(&[labels.len() as u32], labels)]
}

fn sorted(images: &LabeledImages) -> Vec<(&[u8], u8)> {
    let size = images.pixels.len() / images.labels.len();
    let mut all: Vec<_> = images.pixels.chunks(size).zip(images.labels.iter().copied()).collect();
    all.sort();
    all
}

fn read(files: &[(&str, &[u8])]) -> Images {
    let (images, skipped) = images_from_idx(files).unwrap();
    assert_eq!(skipped, [""; 0]);
    images
}

#[test]
fn four_files_are_paired_in_any_order_and_gzip_makes_no_difference() {
    let ([a, b], [c, d]) = (pair(0, &[1, 26, 1]), pair(9, &[26, 26, 1]));
    let images = read(&[("t10k-y", &d), ("train-x", &a), ("t10k-x", &c), ("train-y", &b)]);
    assert_eq!(
        (images.shape, &images.classes[..]),
        ([1, 1, 2], &["1", "26"].map(String::from)[..])
    );
    assert_eq!(sorted(&images.train), [(&[0, 1][..], 0), (&[1, 26], 1), (&[2, 1], 0)]);
    assert_eq!(sorted(&images.test), [(&[9, 26][..], 1), (&[10, 26], 1), (&[11, 1], 0)]);

    let [a, b, c, d] = [a, b, c, d].map(|file| gzipped(&file));
    assert_eq!(read(&[("train-y", &b), ("TEST-y", &d), ("TEST-x", &c), ("train-x", &a)]), images);
}

#[test]
fn a_gzipped_copy_beside_each_file_is_left_out() {
    let plain = [pair(0, &[0, 1, 0]), pair(9, &[1, 0])].concat();
    let packed: Vec<_> = plain.iter().map(|file| gzipped(file)).collect();
    let names = ["a", "b", "c", "d", "a.gz", "b.gz", "c.gz", "d.gz"];
    let files: Vec<_> =
        names.into_iter().zip(plain.iter().chain(&packed).map(Vec::as_slice)).collect();
    assert_eq!(read(&files), read(&files[..4]));
}

#[test]
fn one_pair_gives_a_fifth_of_each_class_to_the_test_set() {
    let [pixels, labels] = pair(0, &[[0; 20], [0; 20], [1; 20]].concat());
    let Images { train, test, .. } = read(&[("x", &pixels), ("y", &labels)]);
    let count = |side: &LabeledImages, class| side.labels.iter().filter(|&&it| it == class).count();
    assert_eq!(
        [count(&train, 0), count(&train, 1), count(&test, 0), count(&test, 1)],
        [32, 16, 8, 4]
    );
    assert!(!train.labels.is_sorted());
    assert!([train, test].iter().flat_map(sorted).all(|(pixels, label)| pixels[1] == label));
}

#[test]
fn no_copy_of_a_training_image_is_tested() {
    let pixels: Vec<u8> = (0..63).map(|at| at % 21).collect();
    let all = LabeledImages { labels: pixels.iter().map(|it| it % 2).collect(), pixels };
    let images = split_images([1, 1, 1], &all, vec!["even".into(), "odd".into()]).unwrap();
    assert_eq!(images.test.labels.len(), 12);
    assert!(images.test.pixels.iter().all(|image| !images.train.pixels.contains(image)));
}

#[test]
fn colors_may_come_last() {
    let labels = idx(&[2], &[0, 1]);
    let first = idx(&[2, 3, 1, 2], &[1, 4, 2, 5, 3, 6, 7, 10, 8, 11, 9, 12]);
    let last = idx(&[2, 1, 2, 3], &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
    assert_eq!(read(&[("x", &first), ("y", &labels)]), read(&[("x", &last), ("y", &labels)]));
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_skipped() {
    let [pixels, labels] = pair(0, &[0, 1, 0]);
    let mut wrong_sum = gzipped(&pixels);
    *wrong_sum.iter_mut().nth_back(5).unwrap() ^= 1;
    let bad: [(&[u8], &str); 10] = [
        (b"label,pixel1\n", "not an IDX file"),
        (&[], "cut short"),
        (&pixels[..18], "shorter than its header"),
        (&[&pixels[..], &[0]].concat(), "longer than its header"),
        (&wrong_sum, "gzip data is damaged"),
        (&[0, 0, 13, 1, 0, 0, 0, 0], "not bytes"),
        (&idx(&[4, 9], &[0; 36]), "neither images nor labels"),
        (&idx(&[1, 65, 28], &[]), "28 × 65 pixels"),
        (&gzipped(&idx(&[u32::MAX, 28, 28], &[])), "the limit for this size is 76530"),
        (&idx(&[2], &[0, 1]), "no file has as many images"),
    ];
    for (bytes, cause) in bad {
        let (_, skipped) =
            images_from_idx(&[("bad", bytes), ("x", &pixels), ("y", &labels)]).unwrap();
        assert!(
            skipped.len() == 1 && skipped[0].contains("“bad”") && skipped[0].contains(cause),
            "{skipped:?}"
        );
    }
    let error = |files: &[(&str, &[u8])]| images_from_idx(files).unwrap_err().to_string();
    assert!(error(&[("x", &pixels)]).contains("together with the file of its labels"));
    assert!(error(&[("x", &pixels), ("y", &idx(&[3], &[7; 3]))]).contains("2 to 32 classes"));
}

#[test]
fn damaged_files_give_whole_images_or_an_error() {
    let mut dice = Dice::new(16);
    for _ in 0..cases(3000) {
        let mut files = [pair(0, &[0, 1, 2, 0, 1, 2]), pair(9, &[0, 1])].concat();
        for file in &mut files {
            if dice.chance(0.3) {
                *file = gzipped(file);
            }
            while dice.chance(0.4) {
                let at = dice.below(file.len());
                file[at] = dice.pick(&[0, 1, 2, 3, 4, 8, 64, 255]);
            }
            if dice.chance(0.05) {
                file.truncate(dice.below(file.len()));
            }
        }
        let named: Vec<(&str, &[u8])> = files.iter().map(|file| ("file", &file[..])).collect();
        let Ok((Images { shape, train, test, classes, .. }, _)) = images_from_idx(&named) else {
            continue;
        };
        for side in [train, test] {
            assert_eq!(side.pixels.len(), side.labels.len() * shape.iter().product::<usize>());
            assert!(side.labels.iter().all(|&label| usize::from(label) < classes.len()));
        }
    }
}

#[test]
fn the_shipped_digits_have_the_published_number_of_each_class() {
    let mut counts = [0; 10];
    for (part, count) in [8000, 12_000, 20_000, 20_000].into_iter().enumerate() {
        let labels = built_in_part(&format!("digits-train-{}", part + 1), count).labels;
        labels.iter().for_each(|&label| counts[usize::from(label)] += 1);
    }
    assert_eq!(counts, [5923, 6742, 5958, 6131, 5842, 5421, 5918, 6265, 5851, 5949]);
}

#[test]
#[ignore = "needs ../shared"]
fn shared_mnist_files_hold_the_shipped_images() {
    let file = |kind| std::fs::read(format!("../shared/images/t10k-{kind}-ubyte.gz")).unwrap();
    let (pixels, labels) = (file("images-idx3"), file("labels-idx1"));
    let Images { train, test, .. } = read(&[("x", &pixels), ("y", &labels)]);
    let shipped = [built_in_part("digits-test-1", 2000), built_in_part("digits-test-2", 8000)];
    let [mut theirs, mut ours]: [Vec<_>; 2] = [[&train, &test], [&shipped[0], &shipped[1]]]
        .map(|parts| parts.into_iter().flat_map(sorted).collect());
    theirs.sort();
    ours.sort();
    assert!(theirs == ours);
}
