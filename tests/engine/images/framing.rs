//! Drawings and photos against what MNIST's authors say of their images, and against those images.

use super::built_in_part;
use crate::support::{list, seeded};
use proptest::prelude::*;
use serde_json::Value;
use spiral_lab::images::{Framing, Object, Stroke};

const DIGITS: Framing = Framing::DIGITS;

fn drawings() -> Vec<Vec<Stroke>> {
    let file: Value = serde_json::from_str(include_str!("../../fixtures/strokes.json")).unwrap();
    let strokes = |drawing: &Value| serde_json::from_value(drawing["strokes"].clone()).unwrap();
    list(&file["drawings"]).iter().map(strokes).collect()
}

fn ink(pixels: &[u8]) -> f32 {
    pixels.iter().map(|&value| f32::from(value)).sum()
}

/// The longer side of the box around the ink, and the column and row of its center of mass.
fn measure(pixels: &[u8]) -> (usize, [f32; 2]) {
    let inked = || (0..784).filter(|&at| pixels[at] > 0).map(|at| [at % 28, at / 28]);
    let along = |axis: usize| inked().map(move |at| at[axis]);
    let sides = [0, 1].map(|axis| along(axis).max().unwrap() - along(axis).min().unwrap() + 1);
    let moment = |axis: usize| -> f32 {
        inked().map(|at| at[axis] as f32 * f32::from(pixels[28 * at[1] + at[0]])).sum()
    };
    (sides[0].max(sides[1]), [0, 1].map(|axis| moment(axis) / ink(pixels)))
}

#[track_caller]
fn assert_framed_like_mnist(pixels: &[u8]) {
    let (side, center) = measure(pixels);
    assert_eq!(side, 20);
    assert!(center.iter().all(|at| (at - 14.0).abs() <= 0.55), "{center:?}");
}

/// The cosine between two images.
fn likeness(a: &[u8], b: &[u8]) -> f32 {
    let dot = |a: &[u8], b: &[u8]| -> f32 {
        a.iter().zip(b).map(|(&a, &b)| f32::from(a) * f32::from(b)).sum()
    };
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

/// 200 × 150 pixels, with the brightness that `gray` gives for each column and row.
fn photo(gray: impl Fn(usize, usize) -> f32) -> Vec<u8> {
    let pixel = |at: usize| gray(at % 200, at / 200) as u8;
    (0..200 * 150).map(pixel).flat_map(|value| [value, value, value, 255]).collect()
}

#[test]
fn the_built_in_sets_are_measured_as_their_authors_describe_them() {
    let framing =
        |file, count| Framing::of([1, 28, 28], &built_in_part(file, count).pixels).unwrap();
    assert_eq!(framing("digits-test-1", 2000), DIGITS);
    assert_eq!(framing("clothes-test-1", 1000).object, Some(Object { size: 28, solid: true }));
    assert_eq!(Framing::of([1, 4, 4], &[200; 32]).unwrap().object, None);
}

#[test]
fn a_drawing_is_framed_like_mnist_wherever_and_however_large_it_is() {
    let real = built_in_part("digits-test-1", 2000).pixels;
    let mut total = 0.0;
    for strokes in drawings() {
        let pixels = DIGITS.drawing(&strokes).unwrap();
        assert_framed_like_mnist(&pixels);
        total += ink(&pixels);
        let moved =
            |stroke: &Stroke| stroke.iter().map(|[x, y]| [x / 8.0 + 300.0, y / 8.0]).collect();
        let small = DIGITS.drawing(&strokes.iter().map(moved).collect::<Vec<_>>()).unwrap();
        assert!(likeness(&pixels, &small) > 0.999);
    }
    let ratio = (total / 30.0) / (ink(&real) / 2000.0);
    assert!((0.8..1.35).contains(&ratio), "drawings have {ratio} times the ink of real digits");
}

#[test]
fn nothing_is_blank_a_tap_is_a_dot_and_an_outline_of_clothes_is_filled() {
    assert_eq!(DIGITS.drawing(&[]).unwrap(), [0; 784]);
    assert!(measure(&DIGITS.drawing(&[vec![[5.0, 5.0]]]).unwrap()).0 <= 3);
    assert!(DIGITS.drawing(&[vec![[f32::NAN, 0.0]]]).is_err());

    let square = [vec![[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0], [0.0, 0.0]]];
    let clothes = Framing { object: Some(Object { size: 28, solid: true }), ..DIGITS };
    let middle = |framing: Framing| framing.drawing(&square).unwrap()[14 * 28 + 14];
    assert!(middle(DIGITS) == 0 && middle(clothes) > 128);
}

#[test]
fn a_photo_of_a_real_digit_gives_that_digit_back() {
    for digit in built_in_part("digits-test-1", 2000).pixels.chunks(784).take(40) {
        // Four times the size and off center, with a speck of dirt.
        let ink = |x: usize, y: usize| match ((x / 4).wrapping_sub(20), (y / 4).wrapping_sub(2)) {
            _ if (x, y) == (9, 140) => 1.0,
            (column @ 0..28, row @ 0..28) => f32::from(digit[28 * row + column]) / 255.0,
            _ => 0.0,
        };
        let on_shaded_paper = photo(|x, y| (230.0 - 0.3 * x as f32) * (1.0 - 0.8 * ink(x, y)));
        let on_a_blackboard = photo(|x, y| 40.0 + 180.0 * ink(x, y));
        for rgba in [on_shaded_paper, on_a_blackboard] {
            let pixels = DIGITS.photo(&rgba, 200).unwrap();
            assert_framed_like_mnist(&pixels);
            let mut shifted = [0, 1, 2, 28, 29, 30, 56, 57, 58]
                .map(|by| likeness(&pixels[by..][..720], &digit[29..][..720]));
            shifted.sort_by(f32::total_cmp);
            assert!(shifted[8] > 0.85, "{shifted:?}");
        }
    }
}

#[test]
fn a_thin_pen_on_paper_or_on_a_transparent_sheet_gives_what_the_pad_gives() {
    let is_ink = |x: usize, y: usize| {
        (y / 2 == 10 && (50..130).contains(&x)) || (x / 2 == 64 && (20..140).contains(&y))
    };
    let drawn = DIGITS.drawing(&[vec![[50.0, 20.0], [129.0, 20.0], [129.0, 140.0]]]).unwrap();
    let sheet = |ink: u8| -> Vec<u8> {
        let pixel =
            |at: usize| if is_ink(at % 200, at / 200) { [ink, ink, ink, 255] } else { [0; 4] };
        (0..200 * 150).flat_map(pixel).collect()
    };
    for rgba in [photo(|x, y| if is_ink(x, y) { 30.0 } else { 200.0 }), sheet(0), sheet(255)] {
        assert!(likeness(&DIGITS.photo(&rgba, 200).unwrap(), &drawn) > 0.9);
    }
    assert_eq!(DIGITS.photo(&photo(|x, y| 200.0 + (x * y % 5) as f32), 200).unwrap(), [0; 784]);
}

#[test]
fn a_color_photo_keeps_its_middle_in_channel_row_column_order() {
    let (red, green, blue, edge) = ([255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [9; 4]);
    let rgba = [[edge, red, green, edge], [edge, blue, red, edge]];
    let framing = Framing { shape: [3, 2, 2], object: None };
    let pixels = framing.photo(rgba.as_flattened().as_flattened(), 4).unwrap();
    assert_eq!(pixels, [255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 0]);
}

proptest! {
    #![proptest_config(seeded(16, 200))]
    #[test]
    fn any_photo_or_drawing_fills_any_frame(
        (rows, columns, size) in (1..12usize, 1..12usize, 0..12usize),
        solid: bool,
        (width, bytes) in (1..9usize, prop::collection::vec(any::<u8>(), 32..300)),
        strokes in prop::collection::vec(prop::collection::vec([-9f32..9.0, -9f32..9.0], 0..5), 0..4),
    ) {
        let object = (size > 0).then_some(Object { size: size.min(rows).min(columns), solid });
        let framing = Framing { shape: [1, rows, columns], object };
        let rgba = &bytes[..bytes.len() / (4 * width) * 4 * width];
        prop_assert_eq!(framing.photo(rgba, width).unwrap().len(), rows * columns);
        prop_assert_eq!(framing.drawing(&strokes).unwrap().len(), rows * columns);
    }
}
