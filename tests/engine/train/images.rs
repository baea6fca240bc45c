//! Training on images, and what a run on them shares with any other.

use crate::support::{bars, changed, conv_settings, settings};
use ndarray::Array2;
use serde_json::json;
use spiral_lab::data::Images;
use spiral_lab::formats::save::images_needed;
use spiral_lab::nn::{Pass, Purpose};
use spiral_lab::train::Edit;
use spiral_lab::train::parallel::{Helper, merge_reply, work_until, write_request};
use spiral_lab::{HiddenLayer, Trainer};

fn trained(steps: u64) -> Trainer {
    let mut trainer = Trainer::with_images(conv_settings(), bars(200, 60)).unwrap();
    trainer.step_by(steps);
    trainer
}

fn outputs(trainer: &Trainer) -> Array2<f32> {
    let test = &trainer.data().test;
    let pixels = (0..test.len()).flat_map(|point| test.inputs_of(point)).collect();
    trainer.predict(Array2::from_shape_vec((test.len(), 99), pixels).unwrap().view()).unwrap()
}

#[test]
fn every_optimizer_tells_bars_apart() {
    for (kind, rate) in [
        ("sgd", 0.2),
        ("momentum", 0.03),
        ("adagrad", 0.05),
        ("rmsprop", 0.005),
        ("adam", 0.01),
        ("adamw", 0.01),
    ] {
        let mut settings = conv_settings();
        settings.optimizer = serde_json::from_value(json!({ "kind": kind })).unwrap();
        (settings.learning_rate, settings.l1, settings.l2) = (rate, 1e-5, 1e-4);
        let mut trainer = Trainer::with_images(settings, bars(200, 60)).unwrap();
        trainer.step_by(200);
        assert!(trainer.metrics().test.accuracy > Some(0.9), "{kind}: {:?}", trainer.metrics());
    }
}

#[test]
fn pixels_are_divided_by_255_and_shifts_move_them() {
    let images = bars(70, 0);
    for shift in [0, 2, 16] {
        let settings = settings(json!({ "batch_size": 37, "data": { "shift": shift } }));
        let trainer = Trainer::with_images(settings, images.clone()).unwrap();
        let (batch, mut pass) = (trainer.batch(), Pass::new(trainer.model()));
        batch.load(0, &mut pass);
        for ((sample, pixel), &value) in Pass::read(&pass.inputs).indexed_iter() {
            let [down, right] = batch.shift(sample);
            let (y, x) = (pixel as isize / 11 - down, pixel as isize % 11 - right);
            let is_inside = (0..9).contains(&y) && (0..11).contains(&x);
            let start = batch.points[sample] as usize * 99;
            let byte =
                if is_inside { images.train.pixels[start + (y * 11 + x) as usize] } else { 0 };
            assert_eq!(value, f32::from(byte) / 255.0);
        }
        let all: Vec<_> = (0..2000).flat_map(|sample| batch.shift(sample)).collect();
        assert_eq!((all.iter().min(), all.iter().max()), (Some(&-shift), Some(&shift)));
    }
}

#[test]
fn threads_and_helpers_give_the_same_bits() {
    let (mut threads, mut split, mut helper) = (trained(0), trained(0), Helper::default());
    for _ in 0..4 {
        threads.step_on_threads(3);
        let (mut request, mut reply) = (Vec::new(), Vec::new());
        write_request(&mut split, 1..3, &mut request);
        helper.answer(&request, &mut reply).unwrap();
        work_until(&mut split, 1);
        merge_reply(&mut split, &reply).unwrap();
    }
    assert!(threads.save() == trained(4).save() && split.save() == trained(4).save());
}

#[test]
fn a_file_holds_own_images_and_names_a_built_in_set() {
    let mut copy = Trainer::load(&trained(7).save()).unwrap();
    copy.step_by(5);
    assert!(copy.save() == trained(12).save());

    let named = |count| Images { name: Some("bars".into()), ..bars(count, 60) };
    let mut trainer = Trainer::with_images(conv_settings(), named(200)).unwrap();
    trainer.step_by(7);
    let file = trainer.save();
    assert!(file.len() + 260 * 99 < trained(7).save().len());
    assert_eq!(
        images_needed(&file).unwrap().map(|it| (it.name, it.train)),
        Some((Some("bars".into()), 200))
    );
    assert!(Trainer::load_with_images(&file, named(200)).unwrap().state() == trained(7).state());
    for refusal in [Trainer::load(&file), Trainer::load_with_images(&file, named(199))] {
        assert!(
            refusal.err().unwrap().to_string().contains("200 images of the built-in set “bars”")
        );
    }
}

#[test]
fn more_filters_change_no_answer_and_other_windows_start_again() {
    let before = trained(60);
    let after = |edit: Edit| {
        let mut trainer = before.clone();
        trainer.edit(&edit).map(|()| trainer).unwrap()
    };
    let wider = after(changed(&before, |it| (it.hidden[0].size, it.hidden[2].size) = (7, 9)));
    assert_eq!(wider.progress().step, 60);
    assert!((outputs(&wider) - outputs(&before)).abs().iter().all(|&gap| gap < 1e-6));
    let mut back = wider.clone();
    back.configure(before.settings().clone()).unwrap();
    assert!((outputs(&back) - outputs(&before)).abs().iter().all(|&gap| gap < 1e-5));

    assert_eq!(after(Edit::RemoveLayer { index: 3 }).progress().step, 60);
    assert_eq!(
        after(Edit::InsertLayer { index: 3, layer: HiddenLayer::default() }).progress().step,
        60
    );
    assert_eq!(after(Edit::Images(bars(300, 60).into())).progress().step, 60);
    for edit in [
        changed(&before, |it| it.hidden[0].kernel = Some(2)),
        changed(&before, |it| it.data.validation_share = 0.2),
        Edit::RemoveLayer { index: 1 },
        Edit::InsertLayer { index: 0, layer: HiddenLayer::conv(2, 1) },
        Edit::Images(Images { test: bars(200, 0).train, ..bars(200, 0) }.into()),
    ] {
        assert_eq!(after(edit).progress().step, 0);
    }
}

#[test]
fn a_filter_that_is_switched_off_gives_nothing_and_stands_still() {
    let mut trainer = trained(10);
    trainer.edit(&changed(&trainer, |it| (it.hidden[0].off, it.l2) = (vec![1], 0.1))).unwrap();
    let before = trainer.model().clone();
    trainer.step_by(20);
    let ([first, _, second, ..], [old_first, _, old_second, ..]) =
        (trainer.model().layers(), before.layers())
    else {
        unreachable!()
    };
    assert_eq!(first.matrix().column(1), old_first.matrix().column(1));
    assert!((0..16).all(|row| (second.row(row) == old_second.row(row)) == (4..8).contains(&row)));
    trainer.visit(&trainer.data().test, &[0, 1], Purpose::Predict, |_, pass| {
        assert!(first.geometry.rows_of(1).all(|row| pass.layers[0].values.row(row) == [0.0; 2]));
    });
}

#[test]
fn bad_images_are_refused_by_name() {
    let refusal = |change: fn(&mut Images)| {
        let mut images = bars(4, 2);
        change(&mut images);
        Trainer::with_images(conv_settings(), images).err().unwrap().to_string()
    };
    assert_eq!(
        refusal(|it| _ = it.test.pixels.pop()),
        "test.pixels: must be 198 bytes (2 images of 99), not 197"
    );
    assert_eq!(
        refusal(|it| it.train.labels[0] = 2),
        "train.labels: must be a whole number from 0 to 1, not 2"
    );
    assert!(refusal(|it| it.shape = [0, 9, 11]).starts_with("shape: must hold 1 to 65536 pixels"));
    assert_eq!(
        refusal(|it| it.shape = [1, 1, 99]),
        "hidden[1]: a 2 × 2 kernel does not fit its 1 × 99 input"
    );
    let on_points = Trainer::new(conv_settings()).err().unwrap().to_string();
    assert_eq!(on_points, "hidden[0].kind: must be dense, unless the data is images");
}
