//! TensorFlow Playground's random numbers, points and starting weights.

use crate::support::{assert_near, trainer};
use serde_json::json;
use spiral_lab::Trainer;
use spiral_lab::random::Random;
use std::f64::consts::{PI, TAU};

fn playground(kind: &str, seed: &str, noise: f64) -> Trainer {
    let is_number = matches!(kind, "plane" | "hills");
    trainer(json!({
        "data": { "kind": kind, "playground_seed": seed, "noise": noise },
        "hidden": [{ "size": 4, "activation": "tanh" }, { "size": 2, "activation": "tanh" }],
        "output": { "activation": if is_number { "linear" } else { "tanh" } },
        "loss": "half_squared_error",
        "init": { "kind": "uniform", "scale": 0.5, "bias": 0.1 },
    }))
}

#[test]
fn random_numbers() {
    let first = |seed| {
        let mut random = Random::playground(seed);
        [(); 3].map(|()| random.uniform())
    };
    assert_eq!(first("0.69305"), [0.901110058103019, 0.3586141461180797, 0.8814573682217015]);
    assert_eq!(first("0.14370"), [0.6250680635360049, 0.11437050954011013, 0.9203241586845291]);
}

#[test]
fn the_losses_that_playground_shows_at_the_start() {
    let metrics = playground("two_spirals", "0.69305", 0.0).metrics();
    assert_near(metrics.train.loss, 0.5140388043300682, 1e-6, "training loss");
    assert_near(metrics.test.loss, 0.5201079442341557, 1e-6, "test loss");
}

/// Point `i` of a set by Playground's definition, written apart from the engine's generators.
fn point(kind: &str, i: usize, noise: f64, random: &mut Random) -> [f64; 3] {
    let mut u = |low: f64, high: f64| random.uniform() * (high - low) + low;
    let first_half = i < 250;
    match kind {
        "circle" => {
            let r = if first_half { u(0.0, 2.5) } else { u(3.5, 5.0) };
            let (angle, p, q) = (u(0.0, TAU), noise * u(-5.0, 5.0), noise * u(-5.0, 5.0));
            let (x, y) = (r * angle.sin(), r * angle.cos());
            [x, y, f64::from((x + p).hypot(y + q) < 2.5)]
        }
        "xor" => {
            let [x, y] = [u(-5.0, 5.0), u(-5.0, 5.0)].map(|v| v + 0.3f64.copysign(v));
            [x, y, f64::from((x + noise * u(-5.0, 5.0)) * (y + noise * u(-5.0, 5.0)) >= 0.0)]
        }
        "gauss" => {
            let mut normal = || loop {
                let (a, b) = (u(-1.0, 1.0), u(-1.0, 1.0));
                let s = a * a + b * b;
                if s <= 1.0 {
                    break a * (-2.0 * s.ln() / s).sqrt();
                }
            };
            let (center, spread) =
                (if first_half { 2.0 } else { -2.0 }, (0.5 + 7.0 * noise).sqrt());
            [center + spread * normal(), center + spread * normal(), f64::from(first_half)]
        }
        "two_spirals" => {
            let along = (i % 250) as f64 / 250.0;
            let (r, angle) = (5.0 * along, 1.75 * along * TAU + if first_half { 0.0 } else { PI });
            let x = r * angle.sin() + noise * u(-1.0, 1.0);
            [x, r * angle.cos() + noise * u(-1.0, 1.0), f64::from(first_half)]
        }
        _ => {
            let (x, y) = (u(-6.0, 6.0), u(-6.0, 6.0));
            let (p, q) = (x + noise * u(-6.0, 6.0), y + noise * u(-6.0, 6.0));
            let cones = (0..6).map(|k| {
                let (cx, cy) = (f64::from(k % 3 * 4 - 4), if k < 3 { 2.5 } else { -2.5 });
                (-1f64).powi(k) * (1.0 - (p - cx).hypot(q - cy) / 2.0).max(0.0)
            });
            let tallest = cones.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap();
            [x, y, if kind == "plane" { (p + q) / 10.0 } else { tallest }]
        }
    }
}

#[test]
fn six_sets_and_the_weights_that_follow() {
    for kind in ["circle", "xor", "gauss", "two_spirals", "plane", "hills"] {
        for noise in [0.0, 0.35] {
            let count = if matches!(kind, "plane" | "hills") { 1200 } else { 500 };
            let mut random = Random::playground("0.14370");
            let mut points: Vec<_> =
                (0..count).map(|i| point(kind, i, noise, &mut random)).collect();
            for k in (1..=count).rev() {
                points.swap(k - 1, (random.uniform() * k as f64) as usize);
            }

            let trainer = playground(kind, "0.14370", noise);
            let (data, examples) = (trainer.data(), &trainer.data().examples);
            assert_eq!((data.train.len(), data.test.len()), (count / 2, count / 2));
            for (row, expected) in points.into_iter().enumerate() {
                let got =
                    [examples.inputs[[row, 0]], examples.inputs[[row, 1]], examples.targets[row]];
                (0..3).for_each(|k| assert_near(got[k], expected[k], 1e-6, kind));
            }
            for layer in trainer.model().layers() {
                for &weight in layer.weights().t() {
                    assert_near(weight.into(), random.uniform() - 0.5, 1e-7, kind);
                }
                assert!(layer.biases().iter().all(|&bias| bias == 0.1));
            }
        }
    }
}
