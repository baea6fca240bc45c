//! The wall, the reading of one image, and runs on a built-in set.

use crate::support::{advance, assert_near, bars, conv_settings, settings};
use ndarray::Array2;
use serde_json::json;
use spiral_lab::Trainer;
use spiral_lab::data::Images;
use spiral_lab::formats::link::{Page, linked_images, read_link, read_link_with, write_link};
use spiral_lab::inspect::images::{LiveWall, Selection, Wall, WallSpec, contributions, read_image};
use spiral_lab::inspect::inside::untangling_images;
use spiral_lab::lab::Lab;
use spiral_lab::sweep::{Axis, Design, Look, Sweep, boundary, disagreement};
use std::sync::Arc;

fn digits(train: usize, test: usize) -> Images {
    let parts = [("digits-train-1", 8000), ("digits-test-1", 2000)];
    let [all_train, all_test] = parts.map(|(name, count)| super::built_in_part(name, count));
    let name = Some("digits".into());
    Images { name, ..Images::new([1, 28, 28], all_train, all_test) }.first([train, test])
}

fn on_digits(hidden: serde_json::Value, steps: u64) -> Trainer {
    let settings = settings(json!({ "hidden": hidden, "batch_size": 32, "learning_rate": 0.003 }));
    let mut trainer = Trainer::with_images(settings, digits(2000, 500)).unwrap();
    trainer.step_by(steps);
    trainer
}

fn wall(lab: &Lab, selection: Selection, count: usize) -> Wall {
    let mut live = LiveWall::default();
    loop {
        if let (wall, true) = live.update(lab, WallSpec { selection, count, shift: 0 }).unwrap() {
            return wall.clone();
        }
    }
}

#[test]
fn each_cell_and_the_mistakes_hold_the_images_that_the_confusion_matrix_counts() {
    let lab = Lab::new(on_digits(json!([{ "size": 16 }]), 40));
    let scored = lab.trainer().evaluate(usize::MAX);
    for (is_test, counts) in [(true, scored.test.confusion()), (false, scored.train.confusion())] {
        for (label, answer) in [(4, 9), (9, 4), (1, 1), (0, 1)] {
            let cell = wall(&lab, Selection::Cell { is_test, label, answer }, 5);
            assert_eq!(cell.found, counts[label][answer] as usize);
            assert!(cell.images.iter().all(|it| (it.label, it.answer) == (label, answer)));
        }
    }
    let mut wrong = wall(&lab, Selection::Page(0), 500).images;
    wrong.retain(|image| image.answer != image.label);
    wrong.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    let mistakes = wall(&lab, Selection::Mistakes, 10);
    assert_eq!((mistakes.found, &mistakes.images[..]), (wrong.len(), &wrong[..10]));
    assert_eq!(wrong.len() as f64, (500.0 * (1.0 - scored.test.score().accuracy.unwrap())).round());

    let last = wall(&lab, Selection::Page(1), 499);
    assert_eq!(last.pixels(lab.trainer()), digits(1, 500).test.pixels[499 * 784..]);
    assert_eq!(wall(&lab, Selection::Page(2), 499).images[0].index, 0);
}

#[test]
fn a_pixel_s_contribution_is_what_dimming_it_takes_from_the_answer_s_lead() {
    let hidden = json!([{ "kind": "conv", "size": 2, "activation": "tanh" }, { "size": 8, "activation": "tanh" }]);
    let trainer = on_digits(hidden, 20);
    let pixels = trainer.data().test.pixels(0);
    let reading = read_image(&trainer, pixels, 0).unwrap();
    // A softmax's logarithms are its sums, less a constant that the lead does not see.
    let lead = |pixel: usize, factor: f32| {
        let value =
            |(_, at)| f32::from(pixels[at]) / 255.0 * if at == pixel { factor } else { 1.0 };
        let logs =
            trainer.predict(Array2::from_shape_fn((1, 784), value).view()).unwrap().mapv(f32::ln);
        f64::from(logs[[0, reading.answer]] - (logs.sum() - logs[[0, reading.answer]]) / 9.0)
    };
    let contributions = contributions(&trainer, pixels, 0).unwrap();
    assert!(contributions.iter().any(|it| it.abs() > 0.02));
    for pixel in (0..784).step_by(3) {
        let slope = (lead(pixel, 1.05) - lead(pixel, 0.95)) / 0.1;
        assert_near(contributions[pixel].into(), slope, 2e-4, "contribution");
    }

    let moved: Vec<u8> = pixels.chunks(28).flat_map(|row| [&[0, 0], &row[..26]].concat()).collect();
    let beliefs = |pixels, shift| read_image(&trainer, pixels, shift).unwrap().beliefs;
    assert_eq!(beliefs(pixels, 2), beliefs(&moved, 0));
    assert!(read_image(&trainer, &pixels[1..], 0).is_err());
}

#[test]
fn the_classes_are_farther_apart_after_a_trained_layer_than_as_pixels() {
    let spread = |steps| -> Vec<f32> {
        let view = untangling_images(&on_digits(json!([{ "size": 32 }]), steps));
        let off = |(place, &class): (&[f32; 2], &f32)| {
            let corner = view.corners[class as usize];
            (place[0] - corner[0]).hypot(place[1] - corner[1]) / view.targets.len() as f32
        };
        view.stages.iter().map(|stage| stage.iter().zip(&view.targets).map(off).sum()).collect()
    };
    let (before, after) = (spread(0), spread(300));
    assert_eq!(before[0], after[0]);
    assert!(after[1] < 0.7 * before[1] && after[1] < after[0] && after[2] < after[1], "{after:?}");
}

#[test]
fn more_of_a_set_joins_the_run_without_a_restart_or_a_place_in_undo() {
    let mut lab = Lab::new(on_digits(json!([]), 0));
    advance(&mut lab, 40);
    let (model, run) = (lab.trainer().model().clone(), lab.status().run);
    lab.add_images(Arc::new(Images { name: Some("clothes".into()), ..digits(4000, 900) })).unwrap();
    assert_eq!(lab.trainer().data().train.len(), 2000);
    lab.add_images(Arc::new(digits(4000, 900))).unwrap();
    let (data, status) = (lab.trainer().data(), lab.status());
    assert_eq!((data.train.len(), data.test.len(), status.step), (4000, 900, 40));
    assert!(lab.trainer().model() == &model && status.run == run && status.undo.is_none());
    assert!(lab.history().samples.len() > 4, "the first seconds are on the curves");
}

#[test]
fn a_link_names_a_built_in_set_and_holds_nothing_of_other_images() {
    let link = |it: &Trainer| write_link(it.settings(), &Page::default(), Some(it)).unwrap();
    let trainer = on_digits(json!([{ "size": 4 }]), 30);
    let text = link(&trainer).fragment;
    let needed = linked_images(&text).unwrap().unwrap();
    assert_eq!((&needed.name[..], needed.train, needed.test), ("digits", 2000, 500));
    let opened = read_link_with(&text, None, Some(digits(2000, 500).into())).unwrap();
    assert_eq!(opened.trainer.metrics(), trainer.metrics());
    assert!(read_link(&text).err().unwrap().to_string().contains("“digits”"));

    let mut own = Trainer::with_images(conv_settings(), bars(40, 10)).unwrap();
    own.step_by(3);
    let link = link(&own);
    assert!(!link.has_data && !link.has_network);
    assert!(read_link(&link.fragment).unwrap().trainer.data().images().is_none());
}

#[test]
fn a_sweep_varies_the_dense_layers_and_leaves_the_filters() {
    let base = Trainer::with_images(conv_settings(), bars(40, 10)).unwrap();
    assert!(!Axis::Noise.suits(base.settings()));
    let design = Design::Grid { rows: Axis::HiddenSize, columns: Axis::Depth };
    let sweep = Sweep::new(base.clone(), design, 1).unwrap();
    let runs = sweep.run().unwrap();
    for (cell, run) in runs.iter().enumerate() {
        let (filters, dense) = run.trainer.settings().hidden.split_at(3);
        let (plan, across) = (sweep.plan(), sweep.plan().columns.len());
        assert_eq!(filters, &base.settings().hidden[..3]);
        assert_eq!(dense.len().to_string(), plan.columns[cell % across]);
        assert!(dense.iter().all(|layer| layer.size.to_string() == plan.rows[cell / across]));
    }
    let look = Look { side: 16, dark: false, points: true };
    assert_eq!(boundary(&base, look).unwrap().pixels.len(), 256);
    let untrained: Vec<&Trainer> = runs.iter().map(|run| &run.trainer).collect();
    assert!(disagreement(&untrained, look).unwrap().share > 0.0);
    assert_eq!(disagreement(&[&base, &base], look).unwrap().share, 0.0);
}
