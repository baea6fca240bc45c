//! The experiment that the page opens on.

use crate::support::advance;
use spiral_lab::lab::{Lab, opening};
use spiral_lab::{Settings, Trainer};

#[test]
fn it_is_learned_in_500_steps_from_any_weights_and_points() {
    for seed in 0..8 {
        let settings = Settings { seed, weights_seed: Some(seed), ..opening() };
        let mut trainer = Trainer::new(settings).unwrap();
        trainer.step_by(500);
        assert!(trainer.metrics().test.accuracy >= Some(0.95), "seed {seed}");
    }
}

#[test]
fn left_running_it_comes_to_rest_without_overfitting() {
    let mut lab = Lab::new(Trainer::new(opening()).unwrap());
    advance(&mut lab, 500);
    let early = lab.trainer().metrics().test;
    lab.advance(20_000, None, || false);
    let late = lab.trainer().metrics().test;
    assert!(lab.status().resting);
    assert!(late.loss < early.loss && late.accuracy >= Some(0.99), "{early:?} {late:?}");
}
