//! Random sequences of changes to a run that is training.

use crate::diagnosis::runs::table;
use crate::support::{Dice, advance, cases, changed, intent, resized, trainer};
use serde_json::json;
use spiral_lab::data::Split;
use spiral_lab::lab::{History, Intent, Lab};
use spiral_lab::nn::Activation;
use spiral_lab::train::{Edit, State};
use spiral_lab::{HiddenLayer, Settings, Trainer};
use std::collections::HashSet;

fn random_edit(trainer: &Trainer, dice: &mut Dice) -> Edit {
    let depth = trainer.settings().hidden.len();
    match dice.below(13) {
        0 => resized(trainer, dice.pick(&[2, 5, 12])),
        1 if depth < 3 => {
            let layer = HiddenLayer::new(6, Activation::Relu);
            Edit::InsertLayer { index: dice.below(depth + 1), layer }
        }
        2 if depth > 1 => Edit::RemoveLayer { index: dice.below(depth) },
        3 => changed(trainer, |it| it.hidden[dice.below(depth)].frozen ^= true),
        4 => changed(trainer, |it| it.hidden[dice.below(depth)].off = vec![dice.below(2)]),
        5 => changed(trainer, |it| it.l2 = dice.pick(&[0.0, 0.001, 0.3])),
        6 => changed(trainer, |it| it.dropout = dice.pick(&[0.0, 0.1, 0.9])),
        7 => changed(trainer, |it| it.seed = dice.below(4) as u32),
        8 => changed(trainer, |it| it.data.train_share = dice.pick(&[0.3, 0.5, 0.8])),
        9 => changed(trainer, |it| it.data.noise = Some(dice.pick(&[0.0, 0.1]))),
        10 => changed(trainer, |it| it.data.points = Some(dice.pick(&[20, 30, 45]))),
        _ => changed(trainer, |it| it.learning_rate = dice.pick(&[0.001, 0.01, 0.02, 10.0])),
    }
}

fn trained_lab(seed: u32) -> Lab {
    let kind = ["spiral", "moons", "circle", "sine"][seed as usize % 4];
    let mut lab =
        Lab::new(trainer(json!({ "seed": seed, "data": { "kind": kind, "points": 30 } })));
    advance(&mut lab, 150);
    lab
}

type Moment = (Settings, State);

/// The moment on show, the curves, and every moment of the timeline.
fn everything(lab: &Lab) -> (Vec<u8>, History, Vec<u64>, Vec<Moment>) {
    let moments = lab.snapshots().into_iter().map(|it| (it.settings().clone(), it.state().clone()));
    (lab.save(), lab.history().clone(), lab.status().timeline, moments.collect())
}

#[test]
fn undo_and_redo_restore_the_state_and_the_timeline_exactly() {
    for seed in 0..cases(24) {
        let (mut lab, mut dice) = (trained_lab(seed), Dice::new(seed));
        let mut past = Vec::new();
        for _ in 0..10 {
            if dice.chance(0.3) {
                lab.rewind(dice.below(lab.status().step as usize) as u64);
            }
            past.push(everything(&lab));
            let how = Intent { restart: dice.chance(0.15), ..intent("Change", None) };
            lab.edit(&random_edit(lab.trainer(), &mut dice), &how).unwrap();
            advance(&mut lab, dice.below(60) as u64);
        }
        past.push(everything(&lab));
        for before in past.iter().rev().skip(1) {
            lab.undo();
            assert!(everything(&lab) == *before, "seed {seed}");
        }
        for after in &past[1..] {
            lab.redo();
            assert!(everything(&lab) == *after, "seed {seed}");
        }
    }
}

#[test]
fn taking_changes_back_leaves_a_run_that_can_learn() {
    // In the added sequences, a second change comes while the damage of the first does not show yet.
    for seed in (0..cases(24)).chain([192, 211, 448, 864, 920]) {
        let (mut lab, mut dice) = (trained_lab(seed), Dice::new(seed));
        let (mut undisturbed, usual) = (lab.trainer().clone(), lab.trainer().settings().clone());
        for round in 0..3 {
            let gesture = dice.chance(0.5).then_some(round);
            for _ in 0..=dice.below(3) {
                let edit = changed(lab.trainer(), |it| match dice.below(4) {
                    0 => it.l1 = dice.pick(&[0.01, 1.0]),
                    1 => it.l2 = dice.pick(&[0.03, 10.0]),
                    2 => it.dropout = dice.pick(&[0.5, 0.9]),
                    _ => it.learning_rate = dice.pick(&[1e-5, 0.3, 1.0, 10.0]),
                });
                lab.edit(&edit, &intent("Change", gesture)).unwrap();
                advance(&mut lab, dice.pick(&[1, 20, 300]));
            }
            let back = Edit::Settings(Box::new(usual.clone()));
            lab.edit(&back, &intent("Back", gesture)).unwrap();
            advance(&mut lab, dice.pick(&[0, 100]));
        }
        advance(&mut lab, 1000);
        undisturbed.step_by(1000);
        let [got, expected] =
            [lab.trainer(), &undisturbed].map(|it| it.metrics().train.quality().unwrap());
        assert!(got > 0.55 && got > expected - 0.1, "seed {seed}: {got} against {expected}");
    }
}

/// The points of a split, by their own numbers.
fn places(trainer: &Trainer, split: &Split) -> HashSet<Vec<u64>> {
    let examples = &trainer.data().examples;
    let place =
        |&row: &u32| examples.inputs.row(row as usize).iter().map(|it| it.to_bits()).collect();
    // The classic spiral starts every arm at the center, in every split and with every class.
    let is_off_center =
        |&&row: &&u32| examples.inputs.row(row as usize).iter().any(|&it| it != 0.0);
    split.rows.iter().filter(is_off_center).map(place).collect()
}

#[test]
fn no_test_point_is_ever_trained_on() {
    for seed in 0..cases(40) {
        let (mut lab, mut dice) = (trained_lab(seed), Dice::new(seed));
        if seed % 5 == 0 {
            let table = Trainer::with_table(Settings::default(), table(seed, 3)).unwrap();
            lab.replace(table, None, "Table");
            advance(&mut lab, 5);
        }
        // What each stretch of the run trained on, by its first step.
        let mut stretches = vec![(0, places(lab.trainer(), &lab.trainer().data().train))];
        for _ in 0..14 {
            lab.edit(&random_edit(lab.trainer(), &mut dice), &intent("Change", None)).unwrap();
            let (trainer, step) = (lab.trainer(), lab.status().step);
            stretches.retain(|stretch| stretch.0 < step);
            stretches.push((step, places(trainer, &trainer.data().train)));
            let test = places(trainer, &trainer.data().test);
            assert!(stretches.iter().all(|(_, train)| train.is_disjoint(&test)), "seed {seed}");
            advance(&mut lab, 5);
        }
    }
}

#[test]
fn frozen_and_switched_off_weights_stand_still() {
    let mut checked = 0;
    for seed in 0..cases(24) {
        let (mut lab, mut dice) = (trained_lab(seed), Dice::new(seed));
        for _ in 0..14 {
            lab.edit(&random_edit(lab.trainer(), &mut dice), &intent("Change", None)).unwrap();
            let before = lab.trainer().model().clone();
            advance(&mut lab, 10);
            let (old, new) = (before.layers(), lab.trainer().model().layers());
            for (k, layer) in lab.trainer().settings().hidden.iter().enumerate() {
                assert!(!layer.frozen || old[k].matrix() == new[k].matrix(), "seed {seed}");
                for &neuron in &layer.off {
                    assert_eq!(old[k].matrix().column(neuron), new[k].matrix().column(neuron));
                    assert_eq!(old[k + 1].row(neuron), new[k + 1].row(neuron), "seed {seed}");
                }
                checked += usize::from(layer.frozen) + layer.off.len();
            }
        }
    }
    assert!(checked > 100);
}
