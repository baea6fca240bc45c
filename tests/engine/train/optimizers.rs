//! Every update rule against the formulas of docs/maths.md, in plain f64.

use crate::support::{Dice, assert_near, trained, trainer};
use ndarray::{Array2, s};
use serde_json::json;
use spiral_lab::Settings;
use spiral_lab::nn::BiasRule;
use spiral_lab::train::OptimizerKind::{self, *};
use spiral_lab::train::parallel::batch_gradients;

fn updated(
    settings: &Settings,
    step: i32,
    w: f64,
    data: f64,
    memory: &mut [f64; 2],
    is_bias: bool,
) -> f64 {
    let (o, [m, s]) = (settings.optimizer, memory);
    let rate = settings.learning_rate / (1.0 + settings.decay * f64::from(step));
    let (l1, l2) = if is_bias { (0.0, 0.0) } else { (settings.l1, settings.l2) };
    let stays = l1 > 0.0 && w == 0.0 && data.abs() <= l1;
    let g = if stays { 0.0 } else { data + l2 * w + l1 * f64::from(w != 0.0) * w.signum() };
    let change = match o.kind {
        Sgd | Momentum => {
            *m = if o.kind == Momentum { 0.9 * *m } else { 0.0 } + rate * g;
            *m
        }
        Adagrad | Rmsprop => {
            *s = if o.kind == Adagrad { *s + g * g } else { o.rho * *s + (1.0 - o.rho) * g * g };
            rate * g / (s.sqrt() + o.epsilon)
        }
        Adam | Adamw => {
            *m = o.beta1 * *m + (1.0 - o.beta1) * g;
            *s = o.beta2 * *s + (1.0 - o.beta2) * g * g;
            let (m, s) = (*m / (1.0 - o.beta1.powi(step + 1)), *s / (1.0 - o.beta2.powi(step + 1)));
            let shrink = if o.kind == Adamw && !is_bias { o.weight_decay * w } else { 0.0 };
            rate * (m / (s.sqrt() + o.epsilon) + shrink)
        }
    };
    if stays || l1 > 0.0 && (w - change) * w < 0.0 { 0.0 } else { w - change }
}

#[test]
fn updates_follow_the_formulas() {
    let mut zeroed_by_l1 = 0;
    for seed in 0..120 {
        let mut dice = Dice::new(seed);
        let json = json!({
            "seed": seed,
            "hidden": [{ "size": 5, "activation": "tanh", "frozen": dice.chance(0.2) }],
            "optimizer": {
                "kind": OptimizerKind::ALL[seed as usize % OptimizerKind::ALL.len()],
                "rho": dice.pick(&[0.5, 0.99]), "beta1": dice.pick(&[0.0, 0.9]), "beta2": dice.pick(&[0.9, 0.999]),
                "epsilon": dice.pick(&[1e-4, 0.01]), "weight_decay": dice.pick(&[0.0, 0.3]),
            },
            "bias": dice.pick(BiasRule::ALL), "batch_size": 70, "learning_rate": 0.1,
            "decay": dice.pick(&[0.0, 0.1]), "l1": dice.pick(&[0.0, 0.03125]), "l2": dice.pick(&[0.0, 0.1]),
        });
        let mut trainer = trainer(json.clone());
        let settings = trainer.settings().clone();
        let blank =
            |layer: &spiral_lab::nn::Layer| Array2::from_elem(layer.matrix().dim(), [0.0; 2]);
        let mut memory: Vec<_> = trainer.model().layers().iter().map(blank).collect();
        for step in 0..25 {
            let (before, gradients) =
                (trainer.model().clone(), batch_gradients(&trainer).average());
            trainer.step();
            for (index, layer) in before.layers().iter().enumerate() {
                for (at, &w) in layer.matrix().indexed_iter() {
                    let is_bias = at.0 == layer.inputs();
                    let g = match is_bias && settings.bias == BiasRule::Shared {
                        true => gradients[index].slice(s![-1, ..]).sum(),
                        false => gradients[index][at],
                    };
                    let expected = match layer.parameter.frozen
                        || is_bias && settings.bias == BiasRule::Frozen
                    {
                        true => w.into(),
                        false => updated(
                            &settings,
                            step,
                            w.into(),
                            g.into(),
                            &mut memory[index][at],
                            is_bias,
                        ),
                    };
                    let got = trainer.model().layers()[index].matrix()[at];
                    assert_near(got.into(), expected, 2e-5, &format!("step {step} of {json}"));
                    zeroed_by_l1 += usize::from(got == 0.0 && w != 0.0);
                }
            }
        }
    }
    assert!(zeroed_by_l1 > 100);
}

#[test]
fn the_penalty_is_reported_apart_and_spares_biases() {
    let with = |l1, l2| trainer(json!({ "l1": l1, "l2": l2, "init": { "bias": 3 } }));
    let (plain, penalized) = (with(0.0, 0.0), with(0.25, 0.5));
    let weights = plain.model().layers().iter().flat_map(|layer| layer.weights());
    let expected = weights.map(|&w| f64::from(w)).map(|w| 0.25 * w.abs() + 0.25 * w * w).sum();
    assert_near(penalized.metrics().penalty, expected, 1e-9, "penalty");
    assert_eq!(penalized.metrics().train, plain.metrics().train);
}

#[test]
fn an_epoch_uses_each_point_once_and_ends_on_a_short_batch() {
    for shuffle in [false, true] {
        let mut trainer = trainer(json!({ "batch_size": 128, "shuffle": shuffle }));
        let epochs = [1, 2].map(|epoch| {
            let mut seen = Vec::new();
            for size in [128, 128, 44] {
                assert_eq!(batch_gradients(&trainer).samples(), size);
                seen.extend_from_slice(trainer.batch().points);
                trainer.step();
            }
            assert_eq!(trainer.progress().epoch, epoch);
            seen
        });
        assert_eq!(epochs[0] != epochs[1], shuffle);
        for mut seen in epochs {
            assert_eq!(seen.is_sorted(), !shuffle);
            seen.sort_unstable();
            assert!(seen.into_iter().eq(0..300));
        }
    }
}

#[test]
fn r2_compares_the_error_with_the_spread_of_the_targets() {
    let trainer = trained(json!({ "data": { "kind": "sine" } }), 500);
    let test = &trainer.data().test;
    let (targets, outputs) =
        (ndarray::aview1(&test.targets), trainer.predict(test.numbers().unwrap()).unwrap());
    let expected = 1.0 - (&targets - &outputs.column(0)).pow2().mean().unwrap() / targets.var(0.0);
    assert_near(trainer.metrics().test.r2.unwrap(), expected.into(), 1e-5, "R²");
    assert!(expected > 0.8);
}
