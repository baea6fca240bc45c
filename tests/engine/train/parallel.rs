//! Splitting a batch between workers changes no bit.

use crate::support::{seeded, trainer};
use proptest::prelude::*;
use spiral_lab::Trainer;
use spiral_lab::train::Edit;
use spiral_lab::train::parallel::{
    Helper, WorkerTuner, merge_reply, next_tile, shares, useful_workers, work_until, write_request,
};
use std::cell::Cell;
use std::ops::Range;

/// 1,290 points, so that an epoch ends in a short batch.
fn with_dropout(batch: usize) -> Trainer {
    trainer(format!(
        r#"{{"data": {{"points": 430}}, "batch_size": {batch}, "dropout": 0.25, "l2": 0.001,
            "hidden": [{{"size": 37, "off": [3]}}, {{"size": 18, "activation": "tanh"}}]}}"#
    ))
}

fn alone(mut trainer: Trainer, steps: u64) -> Vec<u8> {
    (0..steps).for_each(|_| trainer.step());
    trainer.save()
}

fn reply(trainer: &mut Trainer, helper: &mut Helper, share: Range<usize>) -> Vec<u8> {
    let (mut request, mut reply) = (Vec::new(), Vec::new());
    write_request(trainer, share, &mut request);
    helper.answer(&request, &mut reply).unwrap();
    reply
}

/// A round as the browser makes it, with only the replies that `arrives` lets through.
fn round(trainer: &mut Trainer, helpers: &mut [Helper], mut arrives: impl FnMut() -> bool) {
    let shares = shares(trainer, helpers.len() + 1);
    let requests = helpers.iter_mut().zip(&shares[1..]);
    let replies: Vec<_> =
        requests.map(|(helper, share)| reply(trainer, helper, share.clone())).collect();
    work_until(trainer, shares[0].end);
    for message in replies.iter().filter(|_| arrives()) {
        merge_reply(trainer, message);
    }
}

fn helpers(count: usize) -> Vec<Helper> {
    (0..count).map(|_| Helper::default()).collect()
}

#[test]
fn threads_give_the_same_bits() {
    for batch in [256, 1000] {
        let expected = alone(with_dropout(batch), 14);
        for workers in [1, 2, 3, 8] {
            let mut trainer = with_dropout(batch);
            (0..14).for_each(|_| trainer.step_on_threads(workers));
            assert!(trainer.save() == expected, "batch {batch} on {workers} threads");
        }
    }
}

#[test]
fn requests_give_the_same_bits_in_one_round_a_step() {
    for batch in [256, 1000] {
        let expected = alone(with_dropout(batch), 14);
        for workers in [1, 2, 3, 8] {
            let (mut trainer, mut helpers) = (with_dropout(batch), helpers(workers - 1));
            (0..14).for_each(|_| round(&mut trainer, &mut helpers, || true));
            assert!(trainer.save() == expected, "batch {batch} on {workers} workers");
        }
    }
}

#[test]
fn step_by_gives_the_same_bits_whatever_it_decides() {
    let mut large = trainer(r#"{"data": {"points": 200}, "hidden": [{"size": 96}, {"size": 96}]}"#);
    assert!(useful_workers(&large) > 1);
    let expected = alone(large.clone(), 150);
    large.step_by(150);
    assert!(large.save() == expected);
    assert_eq!(useful_workers(&trainer("{}")), 1);
}

#[test]
fn a_split_run_diverges_at_the_same_step() {
    let wild = || {
        trainer(r#"{"data": {"kind": "hills"}, "optimizer": {"kind": "sgd"}, "learning_rate": 10}"#)
    };
    let mut split = wild();
    (0..50).for_each(|_| split.step_on_threads(3));
    assert!(split.progress().diverged);
    assert!(split.save() == alone(wild(), 50));
}

#[test]
fn an_edit_cancels_the_shares_under_way() {
    let wider = with_dropout(256).settings().clone().with_hidden_size(50);
    for edit in
        [Edit::Weight { layer: 0, row: 0, column: 0, value: 3.0 }, Edit::Settings(wider.into())]
    {
        let (mut split, mut plain, mut helpers) =
            (with_dropout(256), with_dropout(256), helpers(1));
        let stale = reply(&mut split, &mut helpers[0], 2..4);
        work_until(&mut split, 2);
        split.edit(&edit).unwrap();
        merge_reply(&mut split, &stale);
        assert_eq!((split.progress().step, next_tile(&split)), (0, 0));

        round(&mut split, &mut helpers, || true);
        plain.edit(&edit).unwrap();
        assert!(split.save() == alone(plain, 1));
    }
}

#[test]
fn a_reply_for_an_earlier_step_is_left_out() {
    let mut trainer = with_dropout(256);
    let late = reply(&mut trainer, &mut Helper::default(), 2..4);
    trainer.step();
    work_until(&mut trainer, 2);
    merge_reply(&mut trainer, &late);
    assert!(alone(trainer, 1) == alone(with_dropout(256), 2));
}

/// The share of `rounds` rounds that the tuner gives to each number of workers, on a pretended machine.
fn choices(tuner: &mut WorkerTuner, rounds: usize, milliseconds: impl Fn(f64) -> f64) -> [f64; 9] {
    let large = trainer(r#"{"data": {"points": 400}, "hidden": [{"size": 96}, {"size": 96}]}"#);
    let mut shares = [0.0; 9];
    for _ in 0..rounds {
        let workers = tuner.workers(&large, 8);
        tuner.record(16, milliseconds(workers as f64));
        shares[workers] += 1.0 / rounds as f64;
    }
    shares
}

#[test]
fn the_tuner_follows_what_is_fastest() {
    let mut tuner = WorkerTuner::default();
    let idle_cores = |workers: f64| 8.0 / workers + 0.05 * workers;
    let two_cores = |workers: f64| 8.0 / workers.min(2.0) + 0.3 * workers;
    let one_core = |workers: f64| 8.0 + 0.3 * workers;
    assert!(choices(&mut tuner, 50_000, idle_cores)[8] > 0.9);
    assert!(choices(&mut tuner, 50_000, one_core)[1] > 0.9);
    assert!(choices(&mut tuner, 50_000, two_cores)[2] > 0.9);
}

#[test]
fn the_tuner_waits_for_woken_workers_to_get_their_own_cores() {
    let (last, elapsed) = (Cell::new(0.0), Cell::new(0.0));
    let slow_to_spread = |workers: f64| {
        if last.replace(workers) != workers {
            elapsed.set(0.0);
        }
        let cores = if elapsed.get() < 60.0 { 1.0 } else { workers.min(2.0) };
        let milliseconds = 4.0 / cores + 0.3 * workers;
        elapsed.set(elapsed.get() + milliseconds);
        milliseconds
    };
    assert!(choices(&mut WorkerTuner::default(), 20_000, slow_to_spread)[2] > 0.8);
}

proptest! {
    #![proptest_config(seeded(7, 48))]

    #[test]
    fn lost_replies_lose_nothing(
        batch in 1usize..1400,
        workers in 2usize..10,
        kind in prop::sample::select(&["spiral", "xor", "sine"][..]),
        arrivals in prop::collection::vec(any::<bool>(), 1..20),
    ) {
        let json = format!(r#"{{"data": {{"kind": "{kind}", "points": 700}}, "batch_size": {batch}, "dropout": 0.1}}"#);
        let (mut split, mut helpers) = (trainer(&json), helpers(workers - 1));
        let mut arrivals = arrivals.into_iter().cycle();
        while split.progress().step < 4 {
            round(&mut split, &mut helpers, || arrivals.next().unwrap());
        }
        prop_assert!(split.save() == alone(trainer(&json), 4));
    }
}
