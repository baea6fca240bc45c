//! Particular faults get the right cause, and a remedy that does what the line says.

use super::runs::{Fault, Line, apply, bring_in, healthy, quality_after, reload, table, watch};
use crate::support::{advance, bars, conv_settings, intent, layers, settings, trainer};
use serde_json::{Value, json};
use spiral_lab::diagnosis::{Case, Diagnosis, Remedy};
use spiral_lab::inspect::symptom::{SymptomKind, symptom};
use spiral_lab::lab::Lab;
use spiral_lab::train::Edit;
use spiral_lab::{Settings, Trainer};

fn lab_at(settings: Value, steps: u64) -> Lab {
    let mut lab = Lab::new(trainer(settings));
    advance(&mut lab, steps);
    lab
}

/// Waits for a line, and applies its remedy.
#[track_caller]
fn cure(lab: &mut Lab, cause: &str) -> (Line, f64) {
    let line = watch(lab, 6000).0.expect("a line appears");
    assert!(line.verdict.headline.contains(cause), "{:?}", line.verdict);
    apply(lab, &line.remedy.as_ref().unwrap().1);
    (line, quality_after(lab.trainer(), 2000))
}

fn diagnosis_of(lab: &Lab) -> Diagnosis {
    Diagnosis::new(Case::of(lab, symptom(lab, None).unwrap()))
}

#[test]
fn each_fault_from_step_0_is_named_and_cured() {
    let data = |kind: &str| json!({ "kind": kind });
    let sigmoid = json!({ "activation": "sigmoid" });
    let momentum = json!({ "kind": "momentum" });
    for (cause, mut settings) in [
        ("output activation", json!({ "data": data("sine"), "output": sigmoid })),
        ("output activation", json!({ "data": data("hills"), "output": sigmoid })),
        ("input is missing", json!({ "data": data("circle"), "features": ["x"] })),
        // Momentum is slow here even at a good rate, so the answer may be one change or two.
        ("", json!({ "data": data("hills"), "optimizer": momentum, "learning_rate": 3 })),
        ("too high", json!({ "learning_rate": 3 })),
        ("too low", json!({ "learning_rate": 0.00003 })),
        ("identical", json!({ "init": { "kind": "zeros" } })),
        ("too few neurons", json!({ "hidden": layers(2, 2, "relu") })),
        ("needs a hidden layer", json!({ "data": data("xor"), "hidden": [] })),
        ("Two changes", json!({ "l2": 5, "learning_rate": 1 })),
    ] {
        for seed in 0..2 {
            settings["seed"] = json!(seed);
            let (line, quality) = cure(&mut lab_at(settings.clone(), 0), cause);
            assert!(quality > 0.85, "{settings}: {:?} gives {quality}", line.remedy.unwrap().0);
        }
    }
}

#[test]
fn a_fault_that_was_lifted_is_cured_by_a_plain_restart() {
    let mut lab = lab_at(json!({}), 1000);
    bring_in(&mut lab, ("L2 0.1", |it| it.l2 = 0.1));
    advance(&mut lab, 500);
    reload(&mut lab);
    bring_in(&mut lab, ("L2 0", |it| it.l2 = 0.0));
    assert!(cure(&mut lab, "An earlier change").1 > 0.9);
    assert_eq!(*lab.trainer().settings(), Settings::default());
}

#[test]
fn a_bias_typed_as_1000_is_taken_back_and_the_rate_is_not_blamed() {
    let sgd = json!({ "data": { "kind": "plane" }, "optimizer": { "kind": "sgd" } });
    let mut lab = lab_at(sgd, 500);
    let before = lab.save();
    let bias = Edit::Weight { layer: 0, row: 2, column: 0, value: 1000.0 };
    lab.edit(&bias, &intent("Bias 1000", None)).unwrap();
    let (line, _) = cure(&mut lab, "The last change");
    assert!(line.remedy.unwrap().0 == "Undo “Bias 1000”" && lab.save() == before);
}

#[test]
fn a_local_minimum_is_mostly_cured_by_new_weights() {
    let (mut stuck, mut by_new_weights) = (0, 0);
    for seed in 0..40 {
        let small =
            json!({ "seed": seed, "data": { "kind": "circle" }, "hidden": layers(1, 3, "relu") });
        let mut lab = lab_at(small, 0);
        let Some(line) = watch(&mut lab, 1500).0 else { continue };
        stuck += 1;
        if line.verdict.headline == "Stuck in a local minimum." {
            apply(&mut lab, &line.remedy.unwrap().1);
            assert_eq!(lab.trainer().settings().hidden[0].size, 3);
            assert!(
                quality_after(lab.trainer(), 1500) > 0.95
                    && line.verdict.result.contains("tries of 5")
            );
            by_new_weights += 1;
        }
    }
    assert!(stuck >= 4 && 2 * by_new_weights > stuck, "{by_new_weights} of {stuck}");
}

#[test]
fn overfitting_is_cured_by_validation_scores_if_there_are_any() {
    for (share, measure) in [(0.0, "test loss"), (0.25, "validation loss")] {
        for seed in 0..3 {
            let data = json!({ "kind": "moons", "points": 60, "wrong_labels": 0.2, "validation_share": share });
            let mut lab = lab_at(
                json!({ "seed": seed, "data": data, "hidden": layers(2, 32, "relu") }),
                1500,
            );
            let mut untreated = lab.trainer().clone();
            let (line, _) = cure(&mut lab, "overfitting");
            assert!(line.verdict.result.contains(measure), "{:?}", line.verdict);
            untreated.step_by(1500);
            advance(&mut lab, 1500);
            assert!(lab.trainer().metrics().test.loss < 0.6 * untreated.metrics().test.loss);
        }
    }
}

#[test]
fn with_validation_points_the_test_targets_play_no_part() {
    let faulty =
        settings(json!({ "l2": 1, "data": { "train_share": 0.8, "validation_share": 0.2 } }));
    let verdict = |table| {
        let mut lab = Lab::new(Trainer::with_table(faulty.clone(), table).unwrap());
        let line = watch(&mut lab, 1000).0.unwrap();
        (line.verdict.result, line.remedy, lab.trainer().data().test.rows.clone())
    };
    let honest = verdict(table(1, 0));
    let mut scrambled = (*table(1, 0)).clone();
    honest.2.iter().for_each(|&row| scrambled.targets[row as usize] *= -1.0);
    assert!(honest.0.contains("validation R²"));
    assert_eq!(verdict(scrambled.into()), honest);
}

#[test]
fn a_table_that_ends_on_its_best_step_is_diagnosed_only_if_that_is_poor() {
    let data = json!({ "train_share": 0.8, "validation_share": 0.15 });
    let mut accuracies = Vec::new();
    for (rate, l2, is_stuck) in [(0.01, 0.003, false), (0.01, 1.0, true), (10.0, 0.003, true)] {
        let settings = settings(json!({ "data": data, "learning_rate": rate, "l2": l2 }));
        let mut lab = Lab::new(Trainer::with_table(settings, table(2, 3)).unwrap());
        lab.advance(20_000, None, || false);
        assert_eq!(symptom(&lab, None).is_some(), is_stuck, "{rate}, {l2}");
        if is_stuck {
            let diagnosis = diagnosis_of(&lab);
            apply(&mut lab, diagnosis.remedy(diagnosis.run().unwrap().0.trial.unwrap()));
            lab.advance(20_000, None, || false);
        }
        accuracies.push(lab.trainer().metrics().test.accuracy.unwrap());
    }
    assert!(accuracies.iter().all(|&it| it > 0.8 && it > accuracies[0] - 0.02), "{accuracies:?}");
}

#[test]
fn a_convolutional_network_on_images_is_diagnosed() {
    let faults: [Fault; 2] =
        [("too high", |it| it.learning_rate = 10.0), ("penalty", |it| it.l2 = 1.0)];
    for (cause, fault) in faults {
        let mut settings = conv_settings();
        fault(&mut settings);
        let mut lab = Lab::new(Trainer::with_images(settings, bars(80, 40)).unwrap());
        advance(&mut lab, 800);
        let diagnosis = diagnosis_of(&lab);
        for trial in diagnosis.overview().singles {
            let layers = diagnosis.start(trial).unwrap().0.trainer.settings().hidden.clone();
            assert_eq!(layers[1], conv_settings().hidden[1]);
        }
        assert!(cure(&mut lab, cause).1 > 0.9);
    }
}

#[test]
fn a_large_run_is_asked_about_first() {
    for (size, is_costly) in [(16, false), (256, true)] {
        let settings = json!({ "hidden": layers(2, size, "linear"), "learning_rate": 10, "l2": 10, "optimizer": { "kind": "sgd" } });
        let found = symptom(&lab_at(settings, 100), None).unwrap();
        assert_eq!((found.kind, found.is_costly), (SymptomKind::BlewUp, is_costly));
    }
}

#[test]
fn hidden_settings_are_left_alone_even_if_nothing_else_helps() {
    let lab = lab_at(json!({ "l2": 5 }), 300);
    let mut case = Case::of(&lab, symptom(&lab, None).unwrap());
    case.hidden_parts = vec!["penalties".into()];
    let verdict = Diagnosis::new(case).run().unwrap().0;
    assert!(verdict.trial.is_none() && verdict.result.starts_with("None of the changes"));
}

#[test]
fn trials_change_nothing_and_a_remedy_repeats_its_trial_bit_for_bit() {
    let mut lab = Lab::new(healthy(1));
    bring_in(&mut lab, ("Rate 3", |it| it.learning_rate = 3.0));
    advance(&mut lab, 500);
    reload(&mut lab);
    let (before, diagnosis) = (lab.save(), diagnosis_of(&lab));
    let (verdict, mut outcomes) = diagnosis.run().unwrap();
    assert!(lab.save() == before);

    // With more workers, more trials are finished by then. The verdict is the same.
    for trial in diagnosis.overview().singles {
        let (mut run, last) = diagnosis.start(trial).unwrap();
        run.advance(last, || false);
        outcomes[trial] = Some(diagnosis.outcome(&mut run));
    }
    assert_eq!(diagnosis.next(&outcomes).verdict.unwrap().trial, verdict.trial);

    let trial = verdict.trial.unwrap();
    let (mut run, last) = diagnosis.start(trial).unwrap();
    run.advance(last, || false);
    assert!(matches!(diagnosis.remedy(trial), Remedy::Change { restart: true, .. }));
    apply(&mut lab, diagnosis.remedy(trial));
    advance(&mut lab, last);
    assert!(lab.trainer().state() == run.trainer.state());
}

#[test]
fn a_symptom_follows_the_timeline() {
    let mut lab = lab_at(json!({ "hidden": layers(2, 16, "linear") }), 400);
    for (step, kind) in [(20, None), (400, Some(SymptomKind::Stuck))] {
        lab.rewind(step);
        assert_eq!(symptom(&lab, None).map(|it| it.kind), kind);
    }
}
