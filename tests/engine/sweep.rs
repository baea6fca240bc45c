//! Sweeps, repeats and comparisons.

use crate::support::{advance, changed, intent, resized, trainer};
use spiral_lab::data::{Images, LabeledImages};
use spiral_lab::inspect::Palette;
use spiral_lab::lab::{Lab, data_fingerprint};
use spiral_lab::sweep::{self, Axis, Band, Design, Look, Problem, Run, Spread, Sweep, SweepPlan};
use spiral_lab::{Settings, Trainer};

const LOOK: Look = Look { side: 48, dark: false, points: false };

fn plan(json: &str, design: Design) -> spiral_lab::Result<SweepPlan> {
    let base = trainer(json);
    SweepPlan::new(base.settings(), Problem::of(&base), design, 100)
}

fn trainers(runs: &[Run]) -> Vec<&Trainer> {
    runs.iter().map(|run| &run.trainer).collect()
}

#[test]
fn the_default_grid_is_eight_sizes_by_twelve_rates() {
    let plan = plan("{}", Design::default()).unwrap();
    assert_eq!(plan.rows, ["2", "3", "4", "6", "8", "12", "20", "32"]);
    assert_eq!((plan.columns.len(), plan.settings.len()), (12, 96));
    for (cell, settings) in plan.settings.iter().enumerate() {
        assert_eq!(settings.learning_rate.to_string(), plan.columns[cell % 12]);
        assert!(settings.hidden.iter().all(|layer| layer.size.to_string() == plan.rows[cell / 12]));
    }
    assert!(plan.seconds[95] > 3.0 * plan.seconds[0]);
}

#[test]
fn a_cell_is_its_settings_trained_alone_on_any_number_of_threads() {
    let mut base = trainer(r#"{"batch_size": 100, "dropout": 0.2}"#);
    base.step_by(5);
    let sweep =
        Sweep::new(base, Design::Grid { rows: Axis::Noise, columns: Axis::Optimizer }, 40).unwrap();
    let on_the_page = |settings: &Settings| {
        let mut lab = Lab::new(Trainer::new(settings.clone()).unwrap());
        lab.advance(40, None, || false);
        lab.save()
    };
    let expected: Vec<_> = sweep.plan().settings.iter().map(on_the_page).collect();
    for threads in [1, 2, 3, 8] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let runs = pool.install(|| sweep.run()).unwrap();
        assert!(runs.iter().map(Run::save).eq(expected.iter().cloned()), "{threads} threads");
    }
}

#[test]
fn a_run_handed_from_worker_to_worker_is_unchanged() {
    for json in [r#"{"batch_size": 70, "dropout": 0.2}"#, r#"{"data": {"kind": "sine"}}"#] {
        let sweep = Sweep::new(trainer(json), Design::Seeds(1), 300).unwrap();
        let mut run = sweep.start(0).unwrap();
        for last in [1, 7, 131, 300] {
            run.advance(last, || false);
            let message = run.write_state();
            run = sweep.start(0).unwrap();
            run.read_state(&message).unwrap();
        }
        assert!(run.save() == sweep.run().unwrap()[0].save());
    }
}

#[test]
fn every_pair_of_axes_gives_valid_and_varied_settings() {
    for json in ["{}", r#"{"hidden": [], "data": {"kind": "sine", "points": 5}}"#] {
        for (&rows, &columns) in
            Axis::ALL.iter().flat_map(|a| Axis::ALL.iter().map(move |b| (a, b)))
        {
            let plan = plan(json, Design::Grid { rows, columns });
            assert_eq!(plan.is_err(), rows == columns);
            let Ok(SweepPlan { settings, columns: labels, .. }) = plan else { continue };
            settings.iter().for_each(|cell| cell.validate().unwrap());
            // The last row, since a network of depth 0 has no size or activation to vary.
            let last_row = &settings[settings.len() - labels.len()..];
            assert!(last_row.windows(2).all(|pair| pair[0] != pair[1]), "{rows:?} × {columns:?}");
            if rows == Axis::Depth {
                assert!(settings[..labels.len()].iter().all(|cell| cell.hidden.is_empty()));
            }
        }
    }
}

#[test]
fn impossible_sweeps_are_refused_with_the_cause() {
    let refusal = |json, design| plan(json, design).unwrap_err().to_string();
    let by_rate = |rows| Design::Grid { rows, columns: Axis::LearningRate };
    let huge = r#"{"hidden": [{"size": 512}, {"size": 512}, {"size": 512}]}"#;
    assert!(refusal(huge, by_rate(Axis::Seed)).contains("million weights"));
    assert!(
        refusal(r#"{"data": {"kind": "drawn"}}"#, by_rate(Axis::L2)).contains("no training points")
    );
    assert!(refusal("{}", Design::Seeds(0)).starts_with("seeds:"));
    assert!(Sweep::new(trainer("{}"), Design::default(), 0).is_err());
}

#[test]
fn a_spread_is_the_lowest_the_median_and_the_highest() {
    let of = |values: &[f64]| Spread::of(values.iter().copied());
    assert_eq!(of(&[9.0, 1.0, 2.0]), Some(Spread { low: 1.0, median: 2.0, high: 9.0 }));
    assert_eq!(of(&[9.0, 1.0, 4.0, 2.0]), Some(Spread { low: 1.0, median: 3.0, high: 9.0 }));
    assert_eq!(of(&[]), None);
}

#[test]
fn a_band_holds_every_seed_with_half_on_each_side_of_its_median() {
    let runs = Sweep::new(trainer("{}"), Design::Seeds(16), 200).unwrap().run().unwrap();
    let band = Band::of(&runs);
    assert_eq!((band.steps[0], band.steps.last()), (0, Some(&200)));
    for (index, spread) in band.loss.test.course.iter().enumerate() {
        let Spread { low, median, high } = spread.unwrap();
        let losses =
            || runs.iter().map(|run| f64::from(run.history.samples[index].loss.test.unwrap()));
        assert!(losses().all(|loss| (low..=high).contains(&loss)));
        assert_eq!(losses().filter(|&loss| loss < median).count(), 8);
    }
}

#[test]
fn two_networks_disagree_exactly_where_their_classes_differ() {
    let runs = Sweep::new(trainer("{}"), Design::Seeds(2), 30).unwrap().run().unwrap();
    let map = sweep::disagreement(&trainers(&runs), LOOK).unwrap();
    let extent = runs[0].trainer.data().extent(runs[0].trainer.data().plane().unwrap());
    let (x_gap, y_gap) =
        (0.04 * (extent.x_max - extent.x_min), 0.04 * (extent.y_max - extent.y_min));
    let view = spiral_lab::data::View {
        x_min: extent.x_min - x_gap,
        x_max: extent.x_max + x_gap,
        y_min: extent.y_min - y_gap,
        y_max: extent.y_max + y_gap,
    };
    let classes = |run: &Run| -> Vec<usize> {
        let grid = run.trainer.predict_view(48, 48, view).unwrap();
        let winner = |p: &[f32]| (0..3).max_by(|&a, &b| p[a].total_cmp(&p[b])).unwrap();
        grid.as_slice().unwrap().chunks(3).map(winner).collect()
    };
    let differ: Vec<bool> =
        classes(&runs[0]).iter().zip(classes(&runs[1])).map(|(a, b)| *a != b).collect();
    let blank = Palette::new(false).background.pixel();
    assert!(map.image.pixels.iter().map(|&pixel| pixel != blank).eq(differ.iter().copied()));
    assert!(map.share > 0.0);
    assert_eq!(map.share, differ.iter().filter(|&&is| is).count() as f64 / (48.0 * 48.0));
}

#[test]
fn every_kind_of_data_has_pictures_even_after_diverging() {
    for kind in ["spiral", "circle", "sine", "hills"] {
        let json = format!(r#"{{"data": {{"kind": "{kind}"}}, "optimizer": {{"kind": "sgd"}}}}"#);
        let design = Design::Grid { rows: Axis::Depth, columns: Axis::LearningRate };
        let runs = Sweep::new(trainer(&json), design, 12).unwrap().run().unwrap();
        assert!(runs.iter().any(|run| run.trainer.progress().diverged), "{kind}");
        for Run { trainer, .. } in &runs {
            let image = sweep::boundary(trainer, Look { points: true, ..LOOK }).unwrap();
            assert!(image.pixels.iter().any(|pixel| *pixel != image.pixels[0]));
            assert_eq!(sweep::disagreement(&[trainer, trainer], LOOK).unwrap().share, 0.0);
        }
    }
}

#[test]
fn differences_name_only_what_differs() {
    let runs = [
        "{}",
        r#"{"learning_rate": 0.1}"#,
        r#"{"optimizer": {"kind": "sgd"}, "hidden": [{"size": 4}]}"#,
    ];
    let runs = runs.map(trainer);
    let rows: Vec<String> = sweep::differences(&runs.each_ref())
        .into_iter()
        .map(|row| {
            format!(
                "{}: {}",
                row.setting,
                row.values.into_iter().flatten().collect::<Vec<_>>().join(" | ")
            )
        })
        .collect();
    let expected = [
        "Hidden sizes: 16, 16 | 16, 16 | 4",
        "Optimizer: Adam | Adam | SGD",
        "Learning rate: 0.01 | 0.1 | 0.01",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn only_a_rate_that_is_too_high_counts_as_blowing_up() {
    let blows_up = |json: &str| {
        let mut run = Run::new(trainer(json));
        run.advance(300, || false);
        run.has_blown_up(&run.trainer.evaluate(usize::MAX).train)
    };
    for kind in ["spiral", "sine"] {
        let at = |rate| {
            blows_up(&format!(r#"{{"data": {{"kind": "{kind}"}}, "learning_rate": {rate}}}"#))
        };
        assert_eq!([0.00001, 0.01, 10.0].map(at), [false, false, true], "{kind}");
    }
}

#[test]
fn a_comparison_tells_what_changed_during_a_run_and_tells_drawings_apart() {
    let changes = |lab: &Lab| sweep::changes(&Run::load(&lab.save()).unwrap());
    let mut lab = Lab::new(trainer("{}"));
    let faster = changed(lab.trainer(), |it| it.learning_rate = 0.03);
    advance(&mut lab, 60);
    assert!(changes(&lab).is_empty());
    lab.edit(&faster, &intent("Learning rate 0.03", None)).unwrap();
    advance(&mut lab, 10);
    assert_eq!(changes(&lab), ["Learning rate 0.03 at step 60"]);
    lab.rewind(0);
    lab.edit(&faster, &intent("Learning rate 0.03", None)).unwrap();
    advance(&mut lab, 10);
    assert!(changes(&lab).is_empty());
    lab.rewind(0);
    lab.edit(&resized(lab.trainer(), 8), &intent("Hidden size 8", None)).unwrap();
    advance(&mut lab, 10);
    assert_eq!(changes(&lab), ["Network edited before step 1"]);

    let drawings = [0.1, 0.2, 0.1].map(|x| {
        let points = format!("[[{x}, 0, 0, false], [0, 0.5, 1, false]]");
        trainer(format!(r#"{{"data": {{"kind": "drawn", "drawn": {{"points": {points}}}}}}}"#))
    });
    let [row] = &sweep::differences(&drawings.each_ref())[..] else { panic!("one difference") };
    assert_eq!(row.values, ["Set 1", "Set 2", "Set 1"].map(|it| Some(it.to_owned())));
}

#[test]
fn a_sweep_knows_its_own_data_from_any_other() {
    let design = Design::Grid { rows: Axis::Noise, columns: Axis::Depth };
    let own = Sweep::new(trainer("{}"), design, 1).unwrap().data_fingerprints().unwrap();
    let is_own = |json| own.contains(&data_fingerprint(&trainer(json)));
    let same = [r#"{"learning_rate": 1, "features": ["x"]}"#, r#"{"data": {"noise": 0.5}}"#];
    assert!(same.into_iter().all(is_own));
    let other = [r#"{"seed": 1}"#, r#"{"data": {"classes": 4}}"#, r#"{"data": {"noise": 0.4}}"#];
    assert!(!other.into_iter().any(is_own));
}

#[test]
fn class_weights_and_the_windows_of_image_layers_are_differences() {
    let named = |trainers: [Trainer; 2]| -> Vec<_> {
        sweep::differences(&trainers.each_ref()).iter().map(|row| row.setting).collect()
    };
    assert_eq!(named(["{}", r#"{"class_weights": "balanced"}"#].map(trainer)), ["Class weights"]);

    let some = LabeledImages { pixels: vec![0; 2 * 36], labels: vec![0, 1] };
    let images = Images::new([1, 6, 6], some.clone(), some);
    let on_images = |layer: &str| {
        let settings = serde_json::from_str(&format!(r#"{{"hidden": [{layer}]}}"#)).unwrap();
        Trainer::with_images(settings, images.clone()).unwrap()
    };
    for layers in [
        [r#"{"kind": "conv", "kernel": 3}"#, r#"{"kind": "conv", "kernel": 5}"#],
        [r#"{"kind": "max_pool"}"#, r#"{"kind": "average_pool"}"#],
    ] {
        assert_eq!(named(layers.map(on_images)), ["Hidden sizes"]);
    }
}
