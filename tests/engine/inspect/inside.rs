//! The Inside views, against the plain 64-bit network.

use crate::oracle;
use crate::support::{assert_views_finite, hidden_activations, trainer};
use serde_json::json;
use spiral_lab::inspect::Palette;
use spiral_lab::inspect::inside::{
    Landscape, LossGrid, Trajectory, Untangling, creases, statistics, untangling,
};
use spiral_lab::lab::{Intent, Lab};
use spiral_lab::ndarray::Array2;
use spiral_lab::nn::Model;
use spiral_lab::train::Edit;
use spiral_lab::{Settings, Trainer};

fn run(settings: &str, steps: u64) -> Lab {
    let mut lab = Lab::new(trainer(settings));
    lab.advance(steps, None, || false);
    lab
}

fn training_points(trainer: &Trainer) -> Vec<[f32; 2]> {
    trainer.data().train.numbers().unwrap().rows().into_iter().map(|row| [row[0], row[1]]).collect()
}

fn plain_loss(layers: &[Array2<f64>], trainer: &Trainer) -> f64 {
    let count = trainer.data().train.len();
    (0..count).map(|point| oracle::loss(trainer, layers, point, &[])).sum::<f64>() / count as f64
}

fn rms(values: &[f64]) -> f64 {
    (values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64).sqrt()
}

fn journey_of(trainer: &Trainer) -> Untangling {
    untangling(trainer, trainer.data().plane().unwrap())
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn finished(lab: &Lab) -> (Landscape, LossGrid) {
    let mut landscape = Landscape::new(lab);
    while !landscape.is_finished() {
        landscape.refine(u64::MAX);
    }
    let grid = landscape.grid().unwrap();
    (landscape, grid)
}

#[test]
fn the_survey_matches_plain_values_and_nudged_weights() {
    let lab = run(r#"{"hidden": [{"size": 6}, {"size": 5}], "init": {"bias": -0.3}}"#, 30);
    let (trainer, mut dead_in_all) = (lab.trainer(), 0);
    let (layers, found) = (oracle::matrices(trainer.model()), statistics(trainer));
    let sums: Vec<_> = training_points(trainer)
        .iter()
        .map(|&at| oracle::sums(trainer.model(), &layers, &at, &[]))
        .collect();
    for (index, layer) in found.layers.iter().enumerate() {
        let (rows, columns) = layers[index].dim();
        let slope = |cell: usize| {
            let [up, down] = [1e-7, -1e-7].map(|nudge| {
                let mut nudged = layers.clone();
                nudged[index][[cell / columns, cell % columns]] += nudge;
                plain_loss(&nudged, trainer)
            });
            (up - down) / 2e-7
        };
        let slopes: Vec<f64> = (0..(rows - 1) * columns).map(slope).collect();
        assert!((layer.gradient_size / rms(&slopes) - 1.0).abs() < 1e-3, "layer {index}");
        assert!((layer.histogram.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        if index < 2 {
            let values: Vec<f64> =
                sums.iter().flat_map(|at| &at[index]).map(|z| z.max(0.0)).collect();
            assert!((layer.value_size / rms(&values) - 1.0).abs() < 1e-5);
            let lowest = values.iter().filter(|&&a| a < f64::from(layer.high) / 24.0).count();
            assert!((layer.histogram[0] - lowest as f32 / values.len() as f32).abs() < 1e-3);
            let dead = (0..columns).filter(|&n| sums.iter().all(|at| at[index][n] <= 0.0)).count();
            assert_eq!(layer.dead, dead);
            dead_in_all += dead;
        }
    }
    assert!(dead_in_all > 0);
}

#[test]
fn every_s_shaped_activation_and_no_other_can_saturate() {
    for activation in hidden_activations() {
        let hidden = json!([{ "size": 20, "activation": activation }]);
        let init = json!({ "kind": "normal", "scale": 10, "bias": 10 });
        let found =
            statistics(&trainer(json!({ "hidden": hidden, "init": init }))).layers.remove(0);
        let value = |z| oracle::activate(activation, z);
        let levels_off = |side: f64| (value(side * 3e5) - value(side * 2e5)).abs() < 1e-4;
        let is_s_shaped = levels_off(-1.0) && levels_off(1.0) && value(0.1) < value(0.2);
        assert_eq!(found.saturated > 0.0, is_s_shaped, "{activation:?}");
        if is_s_shaped {
            let ends = [-1e9, 1e9].map(|z| value(z) as f32);
            assert_eq!([found.low, found.high], ends, "{activation:?}");
        }
    }
}

#[test]
fn a_neuron_that_is_listed_as_off_twice_counts_once() {
    let found = statistics(&trainer(json!({ "hidden": [{ "size": 4, "off": [1, 1] }] })));
    assert_eq!(found.layers[0].neurons, 3);
}

#[test]
fn creases_lie_where_a_sum_is_zero_and_none_is_missed() {
    let lab = run("{}", 300);
    let (trainer, data) = (lab.trainer(), lab.trainer().data());
    let (view, layers) = (data.extent(data.plane().unwrap()), oracle::matrices(trainer.model()));
    let sums_at = |layer: usize, x: f32, y: f32| {
        oracle::sums(trainer.model(), &layers, &view.at(x, y), &[]).remove(layer)
    };
    for (layer, found) in creases(trainer, data.plane().unwrap(), view).iter().enumerate() {
        let switches = |[x, y]: [f32; 2], reach: f32| {
            let around = [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]]
                .map(|[dx, dy]| sums_at(layer, x + reach * dx, y + reach * dy));
            (0..16).any(|n| around.iter().any(|at| (at[n] > 0.0) != (around[0][n] > 0.0)))
        };
        let ends: Vec<[f32; 2]> = found.segments.iter().map(|&[x, y, ..]| [x, y]).collect();
        // The first layer's creases are straight, so they are exact. Later ones are within a cell.
        let reach = if layer == 0 { 1e-4 } else { 1.0 / 63.0 };
        let on_crease = ends.iter().filter(|&&end| switches(end, reach)).count();
        assert!(ends.len() > 300 && on_crease as f32 >= 0.99 * ends.len() as f32, "layer {layer}");
        let spots = (0..900).map(|k| [k % 30, k / 30].map(|cell| (cell as f32 + 0.5) / 30.0));
        for spot in spots.filter(|&spot| switches(spot, 0.005)) {
            assert!(ends.iter().any(|&end| distance(end, spot) < 0.04), "{spot:?}, layer {layer}");
        }
    }
}

#[test]
fn linear_layers_have_no_creases_and_keep_the_grid_straight() {
    let lab = run(r#"{"hidden": [{"size": 40, "activation": "linear"}]}"#, 100);
    let (trainer, data) = (lab.trainer(), lab.trainer().data());
    assert!(
        creases(trainer, data.plane().unwrap(), data.extent(data.plane().unwrap()))[0]
            .segments
            .is_empty()
    );
    let found = journey_of(trainer);
    for line in found.stages[1][found.targets.len()..].chunks(found.nodes_per_line) {
        assert!(distance(line[0], line[line.len() - 1]) > 0.5);
        for three in line.windows(3) {
            let middle = [0, 1].map(|axis| (three[0][axis] + three[2][axis]) / 2.0);
            assert!(distance(middle, three[1]) < 1e-4);
        }
    }
}

#[test]
fn the_journey_starts_at_the_data_and_ends_with_the_classes_apart() {
    let lab = run("{}", 1000);
    let (trainer, found) = (lab.trainer(), journey_of(lab.trainer()));
    assert_eq!(found.stages.len(), 4);
    let mut places = found.stages.iter().flat_map(|stage| stage[..300].as_flattened());
    assert!(places.all(|place| place.abs() < 1.11), "every point stays in the picture");
    for (point, &place) in training_points(trainer).into_iter().zip(&found.stages[0]) {
        assert!(distance(point, place) < 1e-6);
    }
    let at_home = found.targets.iter().zip(&found.stages[3]).filter(|&(&class, &place)| {
        let own = distance(place, found.corners[class as usize]);
        found.corners.iter().all(|&corner| own <= distance(place, corner))
    });
    assert_eq!(Some(at_home.count() as f64 / 300.0), trainer.metrics().train.accuracy);
}

#[test]
fn the_projection_never_jumps_while_training() {
    for settings in [
        "{}",
        r#"{"hidden": [{"size": 80}, {"size": 2, "activation": "tanh"}], "learning_rate": 0.003}"#,
    ] {
        let mut trainer = run(settings, 0).trainer().clone();
        let mut before = journey_of(&trainer);
        for step in 0..200 {
            trainer.step();
            let after = journey_of(&trainer);
            for stage in 1..=2 {
                let points = before.stages[stage].iter().zip(&after.stages[stage]).take(300);
                let moved = points.map(|(&a, &b)| distance(a, b)).sum::<f32>() / 300.0;
                // The picture is 2 wide, and a flip would move the points by about 1.
                assert!(moved < 0.1, "{settings}: stage {stage} moved {moved} at step {step}");
            }
            before = after;
        }
    }
}

#[test]
fn the_slice_holds_both_ends_of_the_path_and_keeps_distances() {
    let lab = run("{}", 400);
    let (trajectory, mut model) = (Trajectory::of(&lab), lab.trainer().model().clone());
    let gap = |a: &Model, b: &Model| {
        let squares = oracle::matrices(a)
            .into_iter()
            .zip(oracle::matrices(b))
            .map(|(a, b)| (a - b).pow2().sum());
        squares.sum::<f64>().sqrt()
    };
    let (first, last) = (&lab.snapshots()[0].state().model, lab.trainer().model());
    trajectory.move_to(trajectory.places[0], &mut model);
    assert!(gap(&model, first) < 1e-4);
    trajectory.move_to(*trajectory.places.last().unwrap(), &mut model);
    assert_eq!(gap(&model, last), 0.0);
    trajectory.move_to([3.0, 4.0], &mut model);
    assert!((gap(&model, last) - 5.0).abs() < 1e-4);
    // A shadow falls at right angles, so Pythagoras holds.
    for (snapshot, &place) in lab.snapshots().iter().zip(&trajectory.places) {
        trajectory.move_to(place, &mut model);
        let real = &snapshot.state().model;
        assert!((gap(real, &model).hypot(gap(&model, last)) - gap(real, last)).abs() < 1e-3);
    }
    assert!(trajectory.places[trajectory.places.len() * 3 / 4][1] > 0.0, "the path bulges upward");
}

#[test]
fn the_landscape_is_the_true_loss_however_the_work_is_cut_up() {
    let lab = run(r#"{"hidden": [{"size": 8}], "data": {"points": 30}}"#, 200);
    let (landscape, grid) = finished(&lab);
    let mut model = lab.trainer().model().clone();
    for node in (0..grid.losses.len()).step_by(97) {
        let share = |index: usize| index as f32 / (grid.side - 1) as f32;
        let place = landscape.view.at(share(node % grid.side), share(node / grid.side));
        landscape.trajectory.move_to(place, &mut model);
        let expected = plain_loss(&oracle::matrices(&model), lab.trainer());
        assert!((f64::from(grid.losses[node]) / expected - 1.0).abs() < 1e-4);
    }
    let (mut slowly, mut calls) = (Landscape::new(&lab), 0);
    while !slowly.is_finished() {
        slowly.refine(1_000_000);
        calls += 1;
    }
    assert!(calls > 10);
    assert_eq!(slowly.grid(), Some(grid));
}

#[test]
fn the_path_starts_again_at_a_change_of_shape_and_follows_the_timeline() {
    let mut lab = run("{}", 64);
    let mut edit = |settings: Settings| {
        lab.edit(&Edit::Settings(Box::new(settings)), &Intent::default()).unwrap();
        lab.advance(64, None, || false);
        Trajectory::of(&lab)
    };
    let ends = |trajectory: &Trajectory| (trajectory.steps[0], *trajectory.steps.last().unwrap());
    assert_eq!(ends(&edit(Settings { learning_rate: 0.02, ..Settings::default() })), (0, 128));
    let latest = edit(Settings::default().with_hidden_size(5));
    assert_eq!(ends(&latest), (128, 192));
    let landscape = finished(&lab).0;
    lab.rewind(160);
    assert!(landscape.is_outdated(&lab));
    assert_eq!(Trajectory::of(&lab).places, latest.places);
    lab.rewind(32);
    assert_eq!(ends(&Trajectory::of(&lab)), (0, 124));
}

#[test]
fn a_large_network_has_a_thinned_path_with_both_ends_and_the_present() {
    let mut lab = run(r#"{"hidden": [{"size": 400}, {"size": 400}], "batch_size": 1}"#, 30);
    lab.rewind(13);
    let steps = Trajectory::of(&lab).steps;
    assert!(steps.len() < 15 && [0, 13, 30].iter().all(|step| steps.contains(step)), "{steps:?}");
}

#[test]
fn low_ground_is_painted_deeper_and_the_top_row_comes_first() {
    let losses = (0..25).map(|node| (node / 5) as f32).map(f32::exp).collect();
    let image = LossGrid { side: 5, losses }.paint(7, 140, Palette::new(false));
    // The middle of each of the 14 bands.
    let greens: Vec<u8> = (0..14).map(|band| image.pixels[(10 * band + 5) * 7][1]).collect();
    assert!(greens.is_sorted_by(|upper, lower| upper < lower), "{greens:?}");
    assert!(
        image.pixels.chunks(7).all(|row| row.iter().all(|pixel| pixel[1].abs_diff(row[0][1]) <= 1))
    );
}

#[test]
fn every_view_is_finite_for_odd_runs() {
    let deep = format!(
        r#"{{"hidden": [{}], "init": {{"kind": "normal", "scale": 10}}}}"#,
        [r#"{"size": 20}"#; 8].join(",")
    );
    for settings in [
        r#"{"hidden": [], "data": {"kind": "sine"}}"#,
        r#"{"hidden": [{"size": 1}], "data": {"kind": "hills", "points": 1}}"#,
        r#"{"hidden": [{"size": 2, "off": [0, 1]}], "data": {"kind": "xor"}, "loss": "half_squared_error"}"#,
        r#"{"hidden": [{"size": 4}], "init": {"kind": "zeros"}, "data": {"classes": 10, "points": 5}}"#,
        r#"{"data": {"kind": "drawn"}}"#,
        r#"{"data": {"kind": "plane", "points": 20}, "optimizer": {"kind": "sgd"}, "learning_rate": 10}"#,
        &deep,
    ] {
        for steps in [0, 20] {
            assert_views_finite(&run(settings, steps));
        }
    }
}

#[test]
fn every_view_is_finite_for_narrow_and_wide_tables() {
    for (columns, kind) in [(1, "class "), (1, "0."), (60, "class "), (60, "0.")] {
        let mut text: String = (0..columns).map(|column| format!("x{column},")).collect();
        text += "target\n";
        for row in 0..90 {
            let cell = |column| spiral_lab::random::mix(row, column) % 1000;
            text.extend((0..columns).map(|column| format!("{}.5,", cell(column))));
            text += &format!("{kind}{}\n", cell(0) / if kind == "0." { 1 } else { 500 });
        }
        let table = spiral_lab::table::read_table(text.as_bytes()).unwrap();
        let examples = table.examples(&table.guess(), "Table").unwrap();
        assert_eq!(examples.inputs.ncols() as u64, columns);
        let mut lab = Lab::new(Trainer::with_table(Settings::default(), examples.into()).unwrap());
        lab.advance(30, None, || false);
        assert_views_finite(&lab);
    }
}
