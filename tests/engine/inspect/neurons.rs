//! The Network tab's numbers and pictures, against arithmetic done here in 64 bits.

use crate::support::trainer;
use spiral_lab::data::View;
use spiral_lab::inspect::neurons::{Maps, activity, curve, strongest, weight_matrix};
use spiral_lab::inspect::{Field, Image, Palette, Rgb, Subject};
use spiral_lab::train::Edit;
use spiral_lab::{Settings, Trainer};

const SQUARE: View = View { x_min: -1.0, x_max: 1.0, y_min: -1.0, y_max: 1.0 };
const SIDE: usize = 10;

/// Gives a neuron these weights and then this bias.
fn set(trainer: &mut Trainer, layer: usize, column: usize, values: &[f32]) {
    for (row, &value) in values.iter().enumerate() {
        trainer.edit(&Edit::Weight { layer, row, column, value }).unwrap();
    }
}

fn maps(trainer: &Trainer) -> Maps<'_> {
    let (plane, palette) = (trainer.data().plane().unwrap(), Palette::new(false));
    Maps { trainer, plane, view: SQUARE, side: SIDE, palette }
}

fn pixel(image: &Image, tile: usize, x: usize, y: usize) -> [u8; 4] {
    let across = image.width / SIDE;
    image.pixels[(tile / across * SIDE + y) * image.width + tile % across * SIDE + x]
}

/// The pixel is `share` of the way from white to the fullest shade of `color`.
#[track_caller]
fn assert_shade(pixel: [u8; 4], color: Rgb, share: f32) {
    for (shown, full) in pixel.into_iter().zip(color.0) {
        let expected = 255.0 + 0.9 * share * (f32::from(full) - 255.0);
        assert!((f32::from(shown) - expected).abs() < 4.0, "{pixel:?} is not {share} of {color:?}");
    }
}

fn center(index: usize) -> f32 {
    (2 * index + 1) as f32 / SIDE as f32 - 1.0
}

#[test]
fn a_prediction_can_be_worked_out_from_the_numbers_shown() {
    let mut trainer =
        trainer(r#"{"hidden": [{"size": 5, "activation": "tanh"}, {"size": 19, "off": [2]}]}"#);
    trainer.step_by(50);
    let shown = activity(&trainer, trainer.data().plane().unwrap(), [0.3, -0.7]).unwrap();
    assert_eq!(shown[0].values, [0.3, -0.7]);

    let mut values = vec![0.3, -0.7];
    for (index, layer) in trainer.model().layers().iter().enumerate() {
        values.push(1.0);
        let sum =
            |n| values.iter().enumerate().map(|(i, v)| v * f64::from(layer.matrix()[[i, n]])).sum();
        let sums: Vec<f64> = (0..layer.neurons()).map(sum).collect();
        let activate = |(neuron, z): (usize, &f64)| match index {
            0 => z.tanh(),
            1 if neuron == 2 => 0.0,
            1 => z.max(0.0),
            _ => z.exp() / sums.iter().map(|z| z.exp()).sum::<f64>(),
        };
        values = sums.iter().enumerate().map(activate).collect();
        for (ours, theirs) in [(&sums, &shown[index + 1].sums), (&values, &shown[index + 1].values)]
        {
            assert_eq!(ours.len(), theirs.len());
            assert!(ours.iter().zip(theirs).all(|(a, &b)| (a - f64::from(b)).abs() < 1e-5));
        }
    }
}

#[test]
fn neurons_that_l1_has_cut_off_fade() {
    let mut trainer = trainer(r#"{"hidden": [{"size": 3, "activation": "tanh"}], "l1": 0.01}"#);
    // The first is in use, the second has lost its inputs, and the third its outputs.
    for (neuron, weights) in
        [[3.0, 0.0, 0.0], [0.0, 0.001, 0.5], [3.0, 0.0, 0.0]].iter().enumerate()
    {
        set(&mut trainer, 0, neuron, weights);
        set(&mut trainer, 1, neuron, &[1.0, 1.0, 0.002]);
    }
    let image = &maps(&trainer).layers(&[3, 3]).unwrap()[0];
    let green = [0, 1, 2].map(|tile| pixel(image, tile, SIDE - 1, 0)[1]);
    assert!(green[0] < 100 && green[1] > 225 && green[2] > 225, "{green:?}");
}

#[test]
fn each_tile_shows_its_own_neuron_with_y_upward() {
    let mut trainer = trainer(r#"{"hidden": [{"size": 3, "activation": "linear", "off": [1]}]}"#);
    set(&mut trainer, 0, 0, &[3.0, 0.0, 0.0]);
    set(&mut trainer, 0, 2, &[0.0, 0.01, 0.0]);
    let (image, palette) = (&maps(&trainer).layers(&[2, 1]).unwrap()[0], Palette::new(false));
    let color = |value: f32| if value < 0.0 { palette.negative } else { palette.positive };
    for (column, row) in (0..SIDE * SIDE).map(|k| (k % SIDE, k / SIDE)) {
        let (x, y) = (center(column) / 0.9, -center(row) / 0.9);
        assert_shade(pixel(image, 0, column, row), color(x), x.abs());
        assert_shade(pixel(image, 1, column, row), palette.positive, 0.0);
        assert_shade(pixel(image, 2, column, row), color(y), y.abs());
        assert_eq!(pixel(image, 3, column, row)[3], 0, "the spare tile is transparent");
    }
}

#[test]
fn outputs_show_their_probability_in_their_class_color() {
    let mut trainer = trainer("{}");
    trainer.step_by(200);
    let image = &maps(&trainer).layers(&[1, 1, 1]).unwrap()[2];
    for ((row, column, class), &p) in
        trainer.predict_view(SIDE, SIDE, SQUARE).unwrap().indexed_iter()
    {
        assert_shade(pixel(image, class, column, row), Palette::new(false).class(class), p);
    }
}

#[test]
fn a_single_output_shows_both_classes() {
    let mut trainer = trainer(
        r#"{"hidden": [], "data": {"classes": 2}, "loss": "half_squared_error", "output": {"activation": "sigmoid"}}"#,
    );
    set(&mut trainer, 0, 0, &[100.0, 0.0, 0.0]);
    let image = &maps(&trainer).layers(&[1]).unwrap()[0];
    assert_shade(pixel(image, 0, 0, 5), Palette::new(false).class(0), 1.0);
    assert_shade(pixel(image, 0, 9, 5), Palette::new(false).class(1), 1.0);
}

#[test]
fn an_output_past_its_targets_keeps_the_fullest_color() {
    let mut trainer = trainer(r#"{"hidden": [], "data": {"kind": "plane"}}"#);
    set(&mut trainer, 0, 0, &[1000.0, 0.0, 0.0]);
    let (image, palette) = (&maps(&trainer).layers(&[1]).unwrap()[0], Palette::new(false));
    for x in 0..SIDE {
        assert_shade(
            pixel(image, 0, x, 0),
            if x < 5 { palette.negative } else { palette.positive },
            1.0,
        );
    }
}

#[test]
fn features_that_are_not_in_use_have_pictures_too() {
    let (image, palette) = (maps(&trainer("{}")).inputs(1).unwrap(), Palette::new(false));
    assert_eq!(image.height, 7 * SIDE);
    // The fifth is xy.
    assert_shade(pixel(&image, 4, 9, 0), palette.positive, 1.0);
    assert_shade(pixel(&image, 4, 0, 0), palette.negative, 1.0);
}

#[cfg(feature = "full")]
#[test]
fn a_tables_inputs_vary_along_the_slice_and_are_otherwise_flat() {
    let rows =
        (0..60).map(|k| format!("{}.5,{}.5,{}.5,{}\n", k % 7, k % 11, k % 13, ["a", "b"][k % 2]));
    let text = format!("p,q,r,kind\n{}", rows.collect::<String>());
    let table = spiral_lab::table::read_table(text.as_bytes()).unwrap();
    let examples = table.examples(&table.guess(), "Table").unwrap();
    let trainer = Trainer::with_table(Settings::default(), examples.into()).unwrap();
    let plane = spiral_lab::data::Plane {
        x: 2,
        y: Some(0),
        held: vec![0.0, 100.0, 0.0],
        opposites: [None; 2],
    };
    let view = trainer.data().extent(&plane);
    let image = Maps { plane: &plane, view, ..maps(&trainer) }.inputs(3).unwrap();
    let is_positive = |tile, x, y| pixel(&image, tile, x, y)[2] > pixel(&image, tile, x, y)[0];
    assert!(is_positive(0, 5, 0) && !is_positive(0, 5, 9));
    assert!(is_positive(2, 9, 5) && !is_positive(2, 0, 5));
    for corner in [0, 9] {
        assert_shade(pixel(&image, 1, corner, corner), Palette::new(false).positive, 1.0);
    }
}

#[test]
fn with_one_input_a_neuron_is_a_curve() {
    let mut trainer = trainer(r#"{"data": {"kind": "sine"}, "hidden": [{"size": 1}]}"#);
    set(&mut trainer, 0, 0, &[2.0, 0.0]);
    let (image, color) =
        (&maps(&trainer).layers(&[1, 1]).unwrap()[0], Palette::new(false).positive);
    assert_shade(pixel(image, 0, 9, 4), color, 0.3);
    for (x, y) in [(0, 1), (0, 8), (9, 8)] {
        assert_shade(pixel(image, 0, x, y), color, 0.0);
    }
    let subject = Subject::Neuron { column: 1, index: 0 };
    let field = Field::new(&trainer, trainer.data().plane().unwrap(), subject).unwrap();
    assert_eq!(curve(&field, trainer.model(), SQUARE, 5).unwrap(), [0.0, 0.0, 0.0, 1.0, 2.0]);
}

#[test]
fn the_strongest_wires_are_those_that_a_full_sort_finds() {
    let trainer = trainer(r#"{"hidden": [{"size": 37}, {"size": 50}]}"#);
    let layer = &trainer.model().layers()[1];
    for (from, to, most) in [
        (0..99, 0..99, 48),
        (3..4, 0..99, 7),
        (0..99, 9..10, 99),
        (0..9, 0..9, 0),
        (40..41, 0..9, 5),
    ] {
        let mut all: Vec<_> =
            layer.weights().indexed_iter().map(|((i, n), &w)| (i, n, w)).collect();
        all.retain(|(i, n, _)| from.contains(i) && to.contains(n));
        all.sort_by(|a, b| b.2.abs().total_cmp(&a.2.abs()));
        all.truncate(most);
        let found = strongest(layer, from, to, most);
        assert_eq!(found.iter().map(|w| (w.from, w.to, w.weight)).collect::<Vec<_>>(), all);
    }
}

#[test]
fn the_weight_matrix_ends_with_the_biases() {
    let mut trainer = trainer(r#"{"hidden": [{"size": 1}]}"#);
    set(&mut trainer, 0, 0, &[4.0, 0.0, -4.0]);
    let palette = Palette::new(false);
    let (image, scale) = weight_matrix(&trainer.model().layers()[0], palette);
    assert_eq!(scale, 4.0);
    assert_eq!(
        image.pixels,
        [palette.positive, palette.background, palette.negative].map(Rgb::pixel)
    );
}

#[test]
fn overflow_never_reaches_the_page() {
    let layers = [r#"{"size": 1, "activation": "linear"}"#; 8].join(",");
    let mut trainer = trainer(format!(r#"{{"hidden": [{layers}]}}"#));
    (0..8).for_each(|layer| set(&mut trainer, layer, 0, &[1e6, 1e6]));
    let columns = activity(&trainer, trainer.data().plane().unwrap(), [1.0, 1.0]).unwrap();
    assert!(columns.iter().flat_map(|of| of.sums.iter().chain(&of.values)).all(|v| v.is_finite()));
    let image = &maps(&trainer).layers(&[1; 9]).unwrap()[7];
    assert_shade(pixel(image, 0, 9, 0), Palette::new(false).positive, 1.0);
}

#[test]
fn requests_that_do_not_fit_the_network_are_refused() {
    let trainer = trainer(r#"{"hidden": [{"size": 512}]}"#);
    let error = |maps: Maps, across: &[usize]| maps.layers(across).unwrap_err().to_string();
    assert!(error(maps(&trainer), &[1, 1, 1]).contains("across"));
    for side in [0, 128] {
        assert!(error(Maps { side, ..maps(&trainer) }, &[1, 1]).contains("side"));
    }
}
