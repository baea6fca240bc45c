use super::support::{noisy_table, number, start};
use spiral_lab::data::Plane;
use spiral_lab::scoring::{SplitName, importance, telling_axes};
use spiral_lab::train::visit_plane;

#[test]
fn shuffling_a_column_costs_what_it_adds_to_the_target() {
    let table = noisy_table(2000, number);
    let mut linear = start(&table, |it| it.hidden.clear());
    linear.step_by(400);
    let ranked = importance(&linear, SplitName::Test).unwrap();
    let names: Vec<_> = ranked.iter().map(|it| it.name.as_str()).collect();
    assert_eq!((&names[..2], names.len()), (&["strong", "shade"][..], 7));
    // Shuffling adds twice a column's share of the variance to the squared error, and the loss is half.
    let variance = 16.0 / 12.0 + 0.25 / 12.0 + 0.64 + 9.0 / 12.0;
    for (found, part) in ranked.iter().zip([16.0 / 12.0, 0.64, 0.0, 0.0, 0.0, 0.0, 0.0]) {
        assert!((found.rise - part / variance).abs() < 0.05, "{found:?}");
    }
}

#[test]
fn the_picture_opens_on_the_columns_that_matter() {
    let table = noisy_table(400, number);
    let trainer = start(&table, |_| {});
    let axes = telling_axes(&trainer, trainer.settings().clone()).unwrap().unwrap();
    let [across, up] = axes.map(|column| table.column_names()[column].clone());
    assert!(across == "strong" && up.starts_with("shade = "), "{across} {up}");
}

#[test]
fn a_text_axis_runs_from_one_real_value_to_another() {
    let trainer = start(&noisy_table(100, number), |_| {});
    // The inputs end with "shade = dark", "shade = light" and "strong".
    let held = vec![0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let plane = Plane { x: 5, y: Some(7), held, opposites: [Some(6), None] };
    visit_plane(&trainer, &plane, [[0.0, 0.0], [1.0, 0.0]], |_, pass| {
        assert_eq!([pass.inputs.row(5), pass.inputs.row(6)], [[0.0, 1.0], [1.0, 0.0]]);
    });
}

#[test]
fn the_picture_does_not_open_on_two_columns_with_few_values() {
    let text = include_bytes!("../../../www/tables/titanic.csv");
    let table = spiral_lab::table::read_table(text).unwrap();
    let table = table.examples(&table.guess(), "").unwrap();
    for seed in 0..3 {
        let trainer = start(&table, |it| it.seed = seed);
        let axes = telling_axes(&trainer, trainer.settings().clone()).unwrap().unwrap();
        let [across, up] = axes.map(|column| table.column_names()[column].clone());
        assert!(across.starts_with("sex = "), "{across}");
        assert!(up.starts_with("age") || up.starts_with("fare"), "{up}");
    }
}
