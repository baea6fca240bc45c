//! Runs that blow up.

use crate::diagnosis::runs::{apply, quality_after, watch};
use crate::support::{assert_finite, layers, trained};
use ndarray::array;
use serde_json::{Value, json};
use spiral_lab::lab::Lab;
use spiral_lab::nn::Activation;
use spiral_lab::train::{LayerSpec, NetworkSpec, TrainOptions};
use spiral_lab::{Network, Trainer};

fn blows_up_and_recovers(mut settings: Value, cure: &str, least: f64) {
    if settings.get("optimizer").is_none() {
        settings["optimizer"] = json!({ "kind": "sgd" });
    }
    for seed in 0..3 {
        settings["seed"] = json!(seed);
        let mut trainer = trained(settings.clone(), 3000);
        assert!(trainer.metrics().diverged, "{settings}");
        assert_finite(&trainer);
        let stopped = trainer.save();
        trainer.step();
        assert!(trainer.save() == stopped && Trainer::load(&stopped).unwrap().metrics().diverged);

        let mut lab = Lab::new(trainer);
        let line = watch(&mut lab, 0).0.unwrap();
        let (label, remedy) = line.remedy.unwrap();
        assert!(label.contains(cure), "{label}: {settings}");
        apply(&mut lab, &remedy);
        let quality = quality_after(lab.trainer(), 3000);
        assert!(quality > least, "{label} gives {quality}: {settings}");
    }
}

#[test]
fn regression_on_single_noisy_points() {
    let data = json!({ "kind": "plane", "noise": 0.5 });
    let hidden = layers(2, 8, "tanh");
    blows_up_and_recovers(
        json!({ "data": data, "hidden": hidden, "batch_size": 1, "learning_rate": 1 }),
        "rate",
        0.5,
    );
}

#[test]
fn a_heavy_l2_penalty() {
    blows_up_and_recovers(json!({ "l2": 10, "learning_rate": 0.3 }), "no penalty", 0.8);
}

#[test]
fn a_squared_input_with_no_hidden_layer() {
    let features = json!(["x", "y", "x_squared"]);
    blows_up_and_recovers(
        json!({ "data": { "kind": "plane" }, "features": features, "hidden": [], "batch_size": 10, "learning_rate": 0.03 }),
        "rate",
        0.95,
    );
}

#[test]
fn a_rate_that_is_simply_too_high() {
    let hidden = layers(2, 8, "linear");
    blows_up_and_recovers(
        json!({ "hidden": hidden, "learning_rate": 10, "l2": 0.15 }),
        "Restart",
        0.8,
    );
}

#[test]
fn starting_weights_that_no_rate_can_make_up_for() {
    let init = json!({ "kind": "normal", "scale": 10 });
    blows_up_and_recovers(
        json!({ "data": { "kind": "sine", "points": 30 }, "hidden": layers(8, 16, "relu"), "init": init }),
        "He weights",
        0.9,
    );
}

#[test]
fn deep_relu_at_rate_10_stays_finite_whether_it_dies_or_blows_up() {
    for (seed, kind) in (0..12).zip(["sgd", "momentum", "adam"].into_iter().cycle()) {
        let hidden = layers(8, 8, "relu");
        let trainer = trained(
            json!({ "seed": seed, "hidden": hidden, "learning_rate": 10, "optimizer": { "kind": kind } }),
            300,
        );
        assert_finite(&trainer);
        assert_eq!(trainer.metrics().diverged, trainer.progress().step < 300);
    }
}

#[test]
fn a_network_that_blows_up_is_left_ready_for_a_lower_rate() {
    let layers = vec![LayerSpec::given(vec![vec![0.0]], vec![0.0], Activation::Linear)];
    let mut network = Network::new(&NetworkSpec { layers, ..Default::default() }).unwrap();
    let (x, y) = (array![[1.0], [3.0]], array![[2.0], [6.0]]);
    let options =
        |learning_rate| TrainOptions { learning_rate, epochs: 1000, ..Default::default() };
    let error = network.train(x.view(), y.view(), &options(5.0)).unwrap_err();
    assert!(error.to_string().starts_with("learning_rate: "), "{error}");
    network.train(x.view(), y.view(), &options(0.1)).unwrap();
    assert!(network.loss(x.view(), y.view()).unwrap() < 1e-8);
}
