//! Taking back a change that broke the network returns to the last healthy moment.

use crate::support::{advance, changed, intent, layers, trained, trainer};
use serde_json::{Value, json};
use spiral_lab::Settings;
use spiral_lab::lab::{Intent, Lab};

type Setter = fn(&mut Settings, f64);
const RATE: Setter = |it, value| it.learning_rate = value;

fn lab_at(settings: &Value, steps: u64) -> Lab {
    let mut lab = Lab::new(trainer(settings));
    advance(&mut lab, steps);
    lab
}

fn set(lab: &mut Lab, setter: Setter, value: f64, gesture: Option<u32>) {
    lab.edit(&changed(lab.trainer(), |it| setter(it, value)), &intent("Set", gesture)).unwrap();
}

fn quality(lab: &Lab) -> f64 {
    lab.trainer().metrics().train.quality().unwrap()
}

#[test]
fn the_run_goes_on_as_if_nothing_had_happened_and_undo_shows_the_broken_network() {
    let faults: [(&str, Setter, f64, f64); 5] = [
        ("learning rate", RATE, 10.0, 0.01),
        ("learning rate", RATE, 1.0, 0.01),
        ("L1 penalty", |it, value| it.l1 = value, 0.1, 0.0),
        ("L2 penalty", |it, value| it.l2 = value, 0.1, 0.0),
        ("dropout", |it, value| it.dropout = value, 0.9, 0.0),
    ];
    for (seed, activation) in ["relu", "tanh", "gelu"].into_iter().enumerate() {
        let settings = json!({ "seed": seed, "hidden": layers(2, 16, activation) });
        let undisturbed = lab_at(&settings, 700);
        for (name, setter, high, usual) in faults {
            let mut lab = lab_at(&settings, 600);
            set(&mut lab, setter, high, None);
            advance(&mut lab, 300);
            let broken = lab.save();
            set(&mut lab, setter, usual, None);
            let recovery = lab.status().recovery.map(|it| (it.setting, it.step));
            assert_eq!(recovery, Some((name, 600)), "{activation}, {high}");
            advance(&mut lab, 100);
            assert!(lab.save() == undisturbed.save());
            lab.undo();
            assert!(lab.save() == broken && lab.status().recovery.is_none());
        }
    }
}

#[test]
fn one_drag_up_and_back_to_a_nearby_value_recovers_at_any_age_and_after_a_blow_up() {
    let descent = json!({ "data": { "kind": "plane" }, "optimizer": { "kind": "sgd" } });
    for settings in [json!({}), json!({ "batch_size": 32 }), descent] {
        for start in [0, 40, 800] {
            let mut lab = lab_at(&settings, start);
            let before = lab.save();
            for rate in [0.02, 0.1, 0.7, 4.0, 10.0, 6.0, 1.0, 0.2, 0.04, 0.02, 0.013] {
                set(&mut lab, RATE, rate, Some(1));
                advance(&mut lab, 12);
            }
            advance(&mut lab, 3000);
            assert!(quality(&lab) > 0.85, "{settings} from {start}: {}", quality(&lab));
            assert!(lab.history().marks.len() <= 1);
            while lab.status().undo.is_some() {
                lab.undo();
            }
            assert!(lab.save() == before);
        }
    }
}

#[test]
fn the_way_back_outlasts_the_lowest_rate_a_halfway_stop_and_a_reset() {
    for resets in [false, true] {
        let mut lab = lab_at(&json!({}), 500);
        for rate in [1e-5, 10.0, 2.0] {
            set(&mut lab, RATE, rate, None);
            advance(&mut lab, 100);
            assert_eq!(lab.status().recovery, None);
        }
        if resets {
            let reset = Intent { restart: true, ..Intent::default() };
            lab.edit(&changed(lab.trainer(), |_| {}), &reset).unwrap();
            advance(&mut lab, 100);
        }
        set(&mut lab, RATE, 0.01, None);
        assert_eq!(lab.status().recovery.map(|it| it.step), Some(if resets { 0 } else { 600 }));
    }
}

#[test]
fn a_change_that_did_no_harm_is_taken_back_without_a_return() {
    let harmless: [(Value, Setter, f64, f64); 4] = [
        (json!({}), RATE, 0.03, 0.01),
        (json!({}), |it, value| it.l2 = value, 0.0003, 0.0),
        (json!({ "data": { "kind": "circle" } }), |it, value| it.dropout = value, 0.1, 0.0),
        (json!({ "hidden": [] }), RATE, 0.3, 0.01),
    ];
    for (mut settings, setter, high, usual) in harmless {
        for (seed, start) in [0, 30, 200, 900].into_iter().enumerate() {
            settings["seed"] = json!(seed);
            let mut lab = lab_at(&settings, start);
            set(&mut lab, setter, high, None);
            advance(&mut lab, 200);
            set(&mut lab, setter, usual, None);
            assert_eq!(lab.status().step, start + 200, "{settings}, {high}");
        }
    }
}

#[test]
fn a_trainer_never_goes_back_by_itself() {
    let mut trainer = trained(json!({}), 500);
    for rate in [10.0, 0.01] {
        trainer.edit(&changed(&trainer, |it| it.learning_rate = rate)).unwrap();
        trainer.step_by(100);
    }
    assert_eq!(trainer.progress().step, 700);
    assert!(trainer.metrics().train.accuracy < Some(0.6));
}
