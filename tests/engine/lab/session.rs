//! A run with its curves, timeline and Undo.

use crate::support::{Dice, advance, changed, grid, intent, layers, resized, trained, trainer};
use serde_json::json;
use spiral_lab::Trainer;
use spiral_lab::lab::{Intent, Lab};
use spiral_lab::train::State;
use std::collections::HashMap;

fn lab_at(steps: u64) -> Lab {
    let mut lab = Lab::new(trainer(json!({ "batch_size": 200 })));
    advance(&mut lab, steps);
    lab
}

fn set_rate(lab: &mut Lab, rate: f64) {
    lab.edit(&changed(lab.trainer(), |s| s.learning_rate = rate), &intent("Rate", None)).unwrap();
}

#[test]
fn one_drag_down_and_back_loses_nothing_and_is_undone_at_once() {
    for steps_between in [0, 7] {
        let mut lab = lab_at(300);
        let before = lab.trainer().state().clone();
        for size in [12, 5, 1, 3, 9, 16] {
            lab.edit(&resized(lab.trainer(), size), &intent("Size", Some(1))).unwrap();
            assert_eq!(lab.trainer().model().layers()[1].neurons(), size);
            advance(&mut lab, if size < 16 { steps_between } else { 0 });
        }
        let after = lab.trainer().state();
        assert!(after.model == before.model && after.optimizer == before.optimizer);
        assert_eq!((after.progress.step, lab.history().marks.len()), (300 + 5 * steps_between, 1));
        lab.undo();
        assert!(*lab.trainer().state() == before && lab.status().undo.is_none());
    }
}

#[test]
fn a_drag_that_shrinks_one_layer_while_it_grows_another_loses_nothing() {
    let mut lab = Lab::new(trained(json!({ "hidden": [{ "size": 16 }, { "size": 4 }] }), 300));
    let before = grid(lab.trainer());
    for size in [12, 1, 16] {
        lab.edit(&resized(lab.trainer(), size), &intent("Size", Some(1))).unwrap();
    }
    assert_eq!(grid(lab.trainer()), before);
}

#[test]
fn the_curves_and_the_timeline_do_not_depend_on_slicing() {
    let (whole, mut sliced, mut dice) = (lab_at(700), lab_at(0), Dice::new(0));
    while let left @ 1.. = 700 - sliced.status().step {
        sliced.advance(left.min(1 + dice.below(40) as u64), None, || dice.chance(0.5));
        sliced.scores();
    }
    assert_eq!(whole.status().timeline, sliced.status().timeline);
    assert!(whole.history().samples.len() > 200 && whole.save() == sliced.save());
}

#[test]
fn rewinding_shows_the_past_and_keeps_the_future_until_training_goes_on() {
    let mut lab = lab_at(500);
    let end = lab.save();
    lab.rewind(130);
    let step = lab.status().step;
    assert!((120..=130).contains(&step));
    assert!(lab.trainer().state() == trained(json!({ "batch_size": 200 }), step).state());
    lab.rewind(u64::MAX);
    assert!(lab.save() == end);

    lab.rewind(130);
    advance(&mut lab, 1);
    assert_eq!(lab.status().timeline.last(), Some(&(step + 1)));
    advance(&mut lab, 499 - step);
    assert!(lab.save() == end);
}

#[test]
fn the_copy_for_a_reload_is_of_the_furthest_moment_until_the_run_goes_another_way() {
    let mut lab = lab_at(200);
    lab.edit(&changed(lab.trainer(), |s| s.data.noise = Some(0.5)), &intent("Noise", None))
        .unwrap();
    advance(&mut lab, 100);
    let (end, id) = (lab.trainer().save(), lab.status().run);
    let copy = |lab: &Lab| lab.find_run(id).unwrap().0.save();
    assert!(copy(&lab) == end);
    lab.rewind(64);
    assert!(copy(&lab) == end);
    assert_eq!(Trainer::load(&lab.save()).unwrap().progress().step, 64);
    advance(&mut lab, 1);
    assert_eq!(Trainer::load(&copy(&lab)).unwrap().progress().step, 65);
}

#[test]
fn a_run_that_was_left_is_found_for_as_long_as_undo_or_redo_leads_to_it() {
    let mut lab = lab_at(20);
    set_rate(&mut lab, 0.1);
    advance(&mut lab, 5);
    let (first, first_id) = (lab.trainer().save(), lab.status().run);
    lab.open(&lab_at(3).save(), "Open").unwrap();
    let (second, second_id) = (lab.trainer().save(), lab.status().run);
    assert!(lab.find_run(first_id).unwrap().0.save() == first);
    lab.undo();
    assert!(lab.find_run(second_id).unwrap().0.save() == second);
    set_rate(&mut lab, 0.2);
    assert!(lab.find_run(second_id).is_none());
}

#[test]
fn undo_and_redo_bring_back_whole_runs() {
    let mut lab = lab_at(100);
    let first = lab.save();
    set_rate(&mut lab, 0.1);
    advance(&mut lab, 50);
    let second = lab.save();
    let restart = Intent { restart: true, ..intent("Restart", None) };
    lab.edit(&resized(lab.trainer(), 4), &restart).unwrap();
    let third = lab.save();
    assert_eq!((lab.status().step, lab.status().undo.as_deref()), (0, Some("Restart")));
    for (action, expected) in [
        (Lab::undo as fn(&mut Lab), &second),
        (Lab::undo, &first),
        (Lab::undo, &first),
        (Lab::redo, &second),
        (Lab::redo, &third),
    ] {
        action(&mut lab);
        assert!(lab.save() == *expected);
    }
}

#[test]
fn the_timeline_never_holds_moments_of_an_abandoned_branch() {
    let moments = |lab: &Lab| -> HashMap<u64, State> {
        lab.snapshots().iter().map(|s| (s.state().progress.step, s.state().clone())).collect()
    };
    let mut lab = lab_at(256);
    let original = moments(&lab);
    lab.rewind(32);
    set_rate(&mut lab, 0.1);
    advance(&mut lab, 100);
    lab.undo();
    assert_eq!((lab.status().step, lab.status().timeline.last()), (32, Some(&256)));
    assert!(moments(&lab) == original);
}

#[test]
fn timelines_are_given_up_before_changes_when_undo_runs_out_of_room() {
    let mut lab =
        Lab::new(trainer(json!({ "hidden": layers(2, 512, "relu"), "data": { "points": 2 } })));
    for _ in 0..8 {
        advance(&mut lab, 10);
        let reset = Intent { restart: true, ..intent("Reset", None) };
        lab.edit(&changed(lab.trainer(), |_| {}), &reset).unwrap();
    }
    let undo = |_| {
        lab.undo();
        assert_eq!(lab.status().step, 10);
        lab.status().timeline.len()
    };
    let moments: Vec<usize> = (0..8).map(undo).collect();
    assert_eq!((moments[0], moments[7], lab.status().undo), (11, 1, None));
}

/// Late in a run the curves have a sample every 64 steps, and a blow-up takes fewer.
#[test]
fn the_curves_show_a_blow_up_between_two_samples() {
    for (kind, rate) in [("adam", 10.0), ("adam", 0.5), ("sgd", 10.0)] {
        let settings = json!({ "data": { "kind": "sine" }, "optimizer": { "kind": kind } });
        let mut lab = Lab::new(trainer(settings));
        advance(&mut lab, 5001);
        set_rate(&mut lab, rate);
        let mut peak = 0f64;
        for _ in 0..50 {
            advance(&mut lab, 1);
            peak = peak.max(lab.trainer().metrics().train.loss);
        }
        let late = lab.history().samples.iter().filter(|sample| sample.step > 5000);
        let shown = late.filter_map(|sample| sample.loss.train).fold(0.0, f32::max);
        assert!(peak > 1.0 && f64::from(shown) > peak / 3.0, "{kind}: {shown} of {peak}");
    }
}

#[test]
fn the_timeline_keeps_to_its_budget_and_still_spans_the_run() {
    for (size, steps) in [(2, 40_000), (512, 40)] {
        let mut lab = Lab::new(trainer(
            json!({ "hidden": layers(2, size, "relu"), "data": { "points": 2 } }),
        ));
        advance(&mut lab, steps);
        let (timeline, snapshots) = (lab.status().timeline, lab.snapshots());
        assert!(
            snapshots.len() <= 240
                && snapshots.iter().map(|s| s.bytes()).sum::<usize>() <= 64_000_000
        );
        assert_eq!((timeline[0], timeline[timeline.len() - 1]), (0, steps));
        assert!(timeline.windows(2).all(|pair| pair[0] < pair[1] && pair[1] - pair[0] < steps / 4));
    }
}

#[test]
fn a_run_rests_only_once_it_stops_improving_and_a_change_wakes_it() {
    let mut learning = Lab::new(trainer(json!({})));
    assert_eq!(learning.advance(3000, None, || false), 3000);

    let mut lab = Lab::new(trainer(json!({ "hidden": [] })));
    let rested_at = lab.advance(100_000, None, || false);
    assert!((2000..3000).contains(&rested_at) && lab.status().resting, "{rested_at}");
    assert_eq!(lab.advance(10, None, || false), 0);
    assert_eq!(lab.advance(100, Some(rested_at + 10), || false), 10);
    set_rate(&mut lab, 0.02);
    assert_eq!(lab.advance(10, None, || false), 10);
}

#[test]
fn a_run_on_single_points_does_not_rest_before_it_has_taken_off() {
    let layer = json!({ "size": 16, "activation": "tanh" });
    for seed in 8..=10 {
        let mut lab =
            Lab::new(trainer(json!({ "seed": seed, "batch_size": 1, "hidden": [layer, layer] })));
        lab.advance(200_000, None, || false);
        let accuracy = lab.trainer().metrics().train.accuracy.unwrap();
        assert!(accuracy > 0.7, "seed {seed}: {accuracy} at {}", lab.status().step);
    }
}

#[test]
fn scores_from_a_sample_end_as_the_scores_of_every_point() {
    let mut lab = Lab::new(trained(json!({ "data": { "points": 9000 } }), 2));
    assert!(!lab.scores().finished);
    assert!((0..10).any(|_| lab.scores().finished));
    let (scores, exact) = (lab.scores().clone(), lab.trainer().metrics());
    assert_eq!(scores.metrics, exact);
    assert!(scores.confusion.test.iter().all(|row| row.iter().sum::<u32>() == 9000));
}
