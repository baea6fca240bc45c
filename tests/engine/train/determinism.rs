//! The same settings give the same bits, however the work is done.

use crate::support::{Dice, grid, layers, trained, trainer};
use serde_json::json;
use spiral_lab::Trainer;
use spiral_lab::train::parallel::{batch_gradients, work_until};

#[test]
fn slicing_dividing_looking_and_saving_change_no_bit() {
    for seed in 0..24 {
        let mut dice = Dice::new(seed);
        let settings = json!({
            "seed": seed, "data": { "points": 250 }, "decay": 0.01,
            "hidden": layers(2, dice.pick(&[5, 16]), dice.pick(&["relu", "tanh"])),
            "optimizer": { "kind": dice.pick(&["adam", "momentum"]) },
            "batch_size": dice.pick(&[7, 64, 200, 449, 750]), "dropout": dice.pick(&[0.0, 0.2]),
        });
        let (mut whole, mut sliced) = (trainer(settings.clone()), trainer(settings));
        for _ in 0..20 {
            whole.step();
            // A step that was begun and then abandoned leaves no trace either.
            if sliced.batch().tiles() > 1 && dice.chance(0.3) {
                assert!(!sliced.work());
            }
            match dice.below(4) {
                0 => {
                    while !sliced.work() {
                        let _ = (sliced.metrics(), grid(&sliced), sliced.save());
                    }
                }
                1 => {
                    let (mut pieces, mut start) = (Vec::new(), 0);
                    while start < sliced.batch().tiles() {
                        let end = start + 1 + dice.below(6);
                        if dice.chance(0.8) {
                            pieces.extend(sliced.clone().gradient(start..end));
                        }
                        start = end;
                    }
                    let step = sliced.progress().step;
                    for piece in pieces {
                        work_until(&mut sliced, piece.tiles.start);
                        sliced.merge(piece);
                    }
                    if sliced.progress().step == step {
                        sliced.step();
                    }
                }
                2 => {
                    sliced = Trainer::load(&sliced.save()).unwrap();
                    sliced.step();
                }
                _ => {
                    let snapshot = sliced.snapshot();
                    sliced.step_by(3);
                    sliced.restore(&snapshot);
                    sliced.configure(sliced.settings().clone()).unwrap();
                    batch_gradients(&sliced);
                    sliced.step();
                }
            }
            assert!(whole.save() == sliced.save(), "seed {seed}");
        }
    }
}

#[test]
fn pieces_that_cannot_belong_to_this_batch_are_ignored() {
    let settings = json!({ "batch_size": 140 });
    for mut other in [trainer(settings.clone()), trainer(json!({ "hidden": [], "batch_size": 20 }))]
    {
        // The third batch has 20 points.
        let mut trainer = trained(settings.clone(), 2);
        other.gradient(0..1).into_iter().for_each(|piece| trainer.merge(piece));
        trainer.step();
        assert!(trainer.save() == trained(settings.clone(), 3).save());
    }
}

#[test]
fn reset_equals_new() {
    let mut trainer = trained(json!({ "seed": 5, "batch_size": 32, "dropout": 0.1 }), 25);
    trainer.configure(trainer.settings().clone().with_hidden_size(7)).unwrap();
    trainer.reset();
    let mut fresh = Trainer::new(trainer.settings().clone()).unwrap();
    trainer.step_by(25);
    fresh.step_by(25);
    assert!(trainer.save() == fresh.save());
}

#[test]
fn each_kind_of_randomness_has_its_own_stream() {
    let plain = trainer(json!({}));
    let more_tests = trainer(json!({ "data": { "train_share": 0.2, "wrong_labels": 0.2 } }));
    assert_eq!(more_tests.data().train.numbers().unwrap(), plain.data().train.numbers().unwrap());
    assert_eq!((more_tests.model(), more_tests.data().test.len()), (plain.model(), 1200));
    let labels = plain.data().train.targets.iter().zip(&more_tests.data().train.targets);
    assert_eq!(labels.filter(|(right, given)| right != given).count(), 60);

    let new_weights = trainer(json!({ "weights_seed": 1 }));
    assert_eq!(new_weights.data().examples, plain.data().examples);
    assert_ne!(new_weights.model(), plain.model());
    assert_ne!(plain.data().train.numbers().unwrap(), plain.data().test.numbers().unwrap());
}

#[test]
fn first_seed_keeps_the_starting_weights_for_other_points() {
    // Normal numbers take a varying count of draws, so the seed moves where the weights begin.
    for kind in ["spiral", "gauss", "hills"] {
        let with = |seeds| trainer(format!(r#"{{"data": {{"kind": "{kind}"}}, {seeds}}}"#));
        let (first, other) = (with(r#""seed": 3"#), with(r#""seed": 4, "first_seed": 3"#));
        assert_eq!(first.model(), other.model());
        assert_ne!(first.data().examples.inputs, other.data().examples.inputs);
        assert_ne!(first.model(), with(r#""seed": 4"#).model());
    }
}
