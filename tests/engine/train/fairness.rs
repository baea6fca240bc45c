//! No change lets a network be scored on points that it was trained on.

use crate::support::{Dice, changed, settings, trained, trainer};
use ndarray::Array2;
use serde_json::json;
use spiral_lab::Trainer;
use spiral_lab::data::{DataKind, DrawnPoint, Examples, Schema, Source, Split, Target};
use std::collections::HashSet;

fn points(split: &Split, trainer: &Trainer) -> HashSet<Vec<u64>> {
    let row =
        |&row: &u32| trainer.data().examples.inputs.row(row as usize).mapv(f64::to_bits).to_vec();
    split.rows.iter().map(row).collect()
}

/// 200 rows whose classes are coin flips.
fn coin_flips(settings_json: serde_json::Value) -> Trainer {
    let mut dice = Dice::new(5);
    let schema = Schema {
        sources: vec![Source::number("a"), Source::number("b")],
        target: Target { name: "coin".into(), classes: vec!["heads".into(), "tails".into()] },
        ..Schema::default()
    };
    let inputs = Array2::from_shape_fn((200, 2), |_| dice.0.normal());
    let targets = (0..200).map(|_| dice.below(2) as f64).collect();
    Trainer::with_table(settings(settings_json), Examples { schema, inputs, targets }.into())
        .unwrap()
}

#[test]
fn random_changes_of_the_split_never_hold_out_a_trained_point() {
    let drawn: Vec<_> =
        (0..60).map(|k| DrawnPoint(k as f32 / 60.0, 0.5, k % 3, k % 2 == 0)).collect();
    let starts = [
        coin_flips(json!({})),
        trainer(json!({ "data": { "kind": "circle", "playground_seed": "0.5" } })),
        trainer(json!({ "data": { "kind": "drawn", "drawn": { "points": drawn } } })),
        trainer(json!({ "data": { "kind": "moons", "noise": 0 } })),
        trainer(json!({ "data": { "kind": "spiral", "noise": 0 } })),
    ];
    for (mut trainer, seed) in starts.into_iter().zip(0..) {
        let (mut dice, mut seen, mut went_on) = (Dice::new(seed), HashSet::new(), 0);
        for _ in 0..80 {
            trainer.step();
            seen.extend(points(&trainer.data().train, &trainer));
            let edit = changed(&trainer, |it| match dice.below(5) {
                0 => it.seed = dice.below(3) as u32,
                1 => it.data.train_share = dice.pick(&[0.4, 0.5, 0.8, 1.0]),
                2 => it.data.validation_share = dice.pick(&[0.0, 0.1, 0.3]),
                3 if it.data.kind == DataKind::Drawn => {
                    it.data.drawn.points[dice.below(60)].3 ^= true
                }
                3 if it.data.playground_seed.is_some() => {
                    it.data.playground_seed = Some(dice.below(2).to_string())
                }
                _ => it.data.points = Some(20 + dice.below(80)),
            });
            trainer.edit(&edit).unwrap();
            match trainer.progress().step {
                0 => seen.clear(),
                _ => went_on += 1,
            }
            for split in [&trainer.data().test, &trainer.data().validation] {
                assert!(
                    points(split, &trainer).is_disjoint(&seen),
                    "{:?}",
                    trainer.settings().data
                );
            }
        }
        assert!(went_on > 20, "changes that are fair keep the run");
    }
}

#[test]
fn curves_without_noise_have_test_points_of_their_own() {
    for kind in ["spiral", "even_spiral", "moons", "two_spirals"] {
        let trainer = trained(json!({ "data": { "kind": kind, "noise": 0 } }), 1500);
        let data = trainer.data();
        assert!(points(&data.test, &trainer).is_disjoint(&points(&data.train, &trainer)), "{kind}");
        assert!(trainer.metrics().test.accuracy > Some(0.9), "{kind}: they lie on the same curves");
    }
}

#[test]
fn validation_is_taken_out_of_the_training_share() {
    let counts = |trainer: &Trainer| trainer.metrics().scores().map(|it| it.points).into_array();
    let shares = json!({ "data": { "train_share": 0.8, "validation_share": 0.2 } });
    let (table, without) =
        (coin_flips(shares.clone()), coin_flips(json!({ "data": { "train_share": 0.8 } })));
    assert_eq!(counts(&table), [120, 40, 40]);
    assert_eq!(table.data().test.rows, without.data().test.rows);
    assert_eq!(counts(&trainer(shares)), [225, 75, 75]);
    assert_eq!(counts(&coin_flips(json!({ "data": { "train_share": 1 } }))), [200, 0, 0]);
    assert_eq!(counts(&trainer(json!({ "data": { "train_share": 1 } }))), [300, 0, 0]);
}
