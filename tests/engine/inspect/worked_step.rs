//! The worked step of a live run against Step itself, and against 64-bit arithmetic.

use crate::oracle::{self, activate};
use crate::support::trainer;
use serde_json::{Value, json};
use spiral_lab::Trainer;
use spiral_lab::inspect::worked_step::{Focus, Hold, NextUpdate, Sum, WorkedStep, WorkedUpdate};
use spiral_lab::random::Random;
use spiral_lab::train::OptimizerKind;

/// A seeded run a few steps in, with a bit of everything.
fn some_run(random: &mut Random) -> Trainer {
    let mut any = |options: Value| {
        let options = options.as_array().unwrap();
        options[random.between(0.0, options.len() as f64) as usize].clone()
    };
    let depth = any(json!([0, 1, 2, 3])).as_u64().unwrap();
    let hidden: Vec<_> = (0..depth)
        .map(|_| {
            json!({
                "size": any(json!([1, 3, 9, 70])), "frozen": any(json!([false, false, false, true])),
                "activation": any(json!(["relu", "tanh", "sigmoid", "linear"])),
                "off": any(json!([[], [], [0]])),
            })
        })
        .collect();
    let task = any(json!([
        [{ "kind": "spiral", "classes": 7, "points": 20 }, "softmax_cross_entropy"],
        [{ "kind": "spiral" }, "sigmoid_binary_cross_entropy"],
        [{ "kind": "moons" }, "sigmoid_binary_cross_entropy"],
        [{ "kind": "circle" }, "half_squared_error"],
        [{ "kind": "sine" }, "half_squared_error"],
    ]));
    let settings = json!({
        "data": task[0], "loss": task[1], "hidden": hidden, "seed": any(json!([0, 1, 2, 3])),
        "optimizer": { "kind": any(json!(OptimizerKind::ALL)) }, "learning_rate": 0.003,
        "bias": any(json!(["per_neuron", "shared", "frozen"])), "decay": any(json!([0, 0.1])),
        "batch_size": any(json!([null, 1, 7, 70])), "dropout": any(json!([0, 0, 0.4])),
        "l1": any(json!([0, 0, 0.3])), "l2": any(json!([0, 0.05])),
    });
    let mut trainer = trainer(settings);
    trainer.step_by(any(json!([0, 1, 30])).as_u64().unwrap());
    trainer
}

/// Calls `check` with 400 runs, each with one of its weights chosen.
fn for_many_runs(mut check: impl FnMut(Trainer, Focus)) {
    let mut random = Random::numpy(5);
    for _ in 0..400 {
        let trainer = some_run(&mut random);
        let mut below = |count: usize| random.between(0.0, count as f64) as usize;
        let layers = trainer.model().layers();
        let picks: Vec<u32> = layers
            .iter()
            .flat_map(|layer| [below(layer.inputs() + 1) as u32, below(layer.neurons()) as u32])
            .collect();
        let point = Some(trainer.batch().points[below(trainer.batch().points.len())] as usize);
        let layer = Some(below(layers.len()));
        check(trainer, Focus { point, picks: &picks, layer, nudge: None });
    }
}

fn with_update(trainer: &Trainer, focus: Focus) -> (WorkedStep, WorkedUpdate) {
    let mut next_update = NextUpdate::new(trainer);
    for _ in 0..trainer.batch().tiles() {
        assert!(next_update.outcome().is_none());
        next_update.go_on(1);
    }
    let worked = WorkedStep::of(trainer, focus, next_update.outcome()).unwrap();
    let update = worked.update.clone().unwrap();
    (worked, update)
}

#[test]
fn after_step_each_weight_is_exactly_what_was_shown() {
    for_many_runs(|mut trainer, focus| {
        // The page may look while a step is half done.
        if trainer.batch().tiles() > 2 {
            trainer.work();
        }
        let (worked, update) = with_update(&trainer, focus);
        trainer.step();
        let (shown, matrix) =
            (&worked.layers[worked.followed], trainer.model().layers()[worked.followed].matrix());
        assert_eq!(update.weight[1], matrix[[shown.row, shown.column]]);
        for (&row, weights) in shown.rows.iter().zip(&update.weights) {
            let real: Vec<_> = shown.columns.iter().map(|&column| matrix[[row, column]]).collect();
            assert_eq!(*weights, real);
        }
    });
}

#[test]
fn the_optimizers_formula_gives_the_weight_shown() {
    let mut holds = Vec::new();
    for_many_runs(|trainer, focus| {
        let (worked, update) = with_update(&trainer, focus);
        let ([before, after], layer) = (update.weight, &worked.layers[worked.followed]);
        if let Some(hold) = update.hold {
            holds.push(hold);
            return assert_eq!(after, if hold == Hold::AtZero { 0.0 } else { before });
        }
        let (g, [m, _], [s, _], rate) = (update.gradient, update.m, update.s, update.rate);
        let change = match update.optimizer {
            OptimizerKind::Sgd => rate * g,
            OptimizerKind::Momentum => 0.9 * m + rate * g,
            OptimizerKind::Adagrad => rate * g / ((s + g * g).sqrt() + 1e-7),
            OptimizerKind::Rmsprop => rate * g / ((0.9 * s + 0.1 * g * g).sqrt() + 1e-7),
            kind => {
                let shrinks = kind == OptimizerKind::Adamw && layer.row < layer.input_count;
                let [m, s] = update.corrected;
                rate * m / (s.sqrt() + 1e-7) + f32::from(shrinks) * rate * 0.01 * before
            }
        };
        assert!((before - change - after).abs() <= 3e-7 * before.abs().max(0.1), "{update:?}");
    });
    for hold in [Hold::FrozenLayer, Hold::FrozenBias, Hold::AtZero] {
        assert!(holds.contains(&hold), "no run had {hold:?}");
    }
}

#[track_caller]
fn assert_adds_up(sum: &Sum) {
    let parts = || sum.terms.iter().map(|term| term.value).chain([sum.rest]);
    let size = parts().map(f32::abs).sum::<f32>() + 1.0;
    assert!((parts().sum::<f32>() - sum.total).abs() <= 1e-5 * size, "{sum:?}");
}

#[test]
fn every_sum_and_product_on_show_holds() {
    for_many_runs(|trainer, focus| {
        let worked = WorkedStep::of(&trainer, focus, None).unwrap();
        assert_adds_up(&worked.loss);
        for layer in &worked.layers {
            assert_adds_up(&layer.sum);
            assert_eq!(layer.sum.terms.len() + layer.sum.others, layer.input_count + 1);
            assert_eq!(layer.sum.terms.last().unwrap().index, layer.input_count);
            let at = layer.columns.iter().position(|&column| column == layer.column).unwrap();
            if let Some(value_gradient) = &layer.value_gradient {
                assert_adds_up(value_gradient);
                let delta = value_gradient.total * layer.slopes[at];
                assert!((delta - layer.deltas[at]).abs() <= 1e-5 * (1.0 + delta.abs()));
                let value =
                    activate(layer.activation, layer.sums[0][at].into()) as f32 * layer.masks[at];
                assert!((value - layer.values[0][at]).abs() <= 1e-5 * (1.0 + value.abs()));
            }
        }
    });
}

#[test]
fn the_points_gradients_average_to_the_batchs_even_with_dropout() {
    for_many_runs(|trainer, focus| {
        if trainer.batch().points.len() > 70 {
            return;
        }
        let gradient = |&point: &u32| {
            let worked =
                WorkedStep::of(&trainer, Focus { point: Some(point as usize), ..focus }, None)
                    .unwrap();
            worked.layers[worked.followed].gradient
        };
        let mean = trainer.batch().points.iter().map(gradient).sum::<f32>()
            / trainer.batch().points.len() as f32;
        let average = with_update(&trainer, focus).1.average;
        assert!((mean - average).abs() <= 1e-5 * (1.0 + average.abs()), "{mean} is not {average}");
    });
}

/// The followed point's loss in 64 bits, with the followed weight moved by `by`.
fn exact_loss(trainer: &Trainer, worked: &WorkedStep, by: f64) -> f64 {
    let (mut matrices, shown) =
        (oracle::matrices(trainer.model()), &worked.layers[worked.followed]);
    let is_shared = shown.shares_bias && shown.row == shown.input_count;
    for column in (0..shown.neurons).filter(|&column| column == shown.column || is_shared) {
        matrices[worked.followed][[shown.row, column]] += by;
    }
    oracle::loss(trainer, &matrices, worked.point, &[])
}

#[test]
fn a_nudge_claims_only_true_digits_and_the_chain_rule_is_the_true_slope() {
    for_many_runs(|trainer, focus| {
        if trainer.settings().dropout > 0.0 {
            return;
        }
        for by in [0.1, 0.01, 0.001] {
            let worked =
                WorkedStep::of(&trainer, Focus { nudge: Some(by), ..focus }, None).unwrap();
            let slope = |by: f64| {
                (exact_loss(&trainer, &worked, by) - exact_loss(&trainer, &worked, -by))
                    / (2.0 * by)
            };
            let (nudge, by) = (worked.nudge.unwrap(), f64::from(by));
            assert!(
                (nudge.slope - slope(by)).abs() <= nudge.rounding / by,
                "{nudge:?}, not {}",
                slope(by)
            );
            let gradient = f64::from(worked.layers[worked.followed].gradient);
            if !nudge.crosses_corner {
                assert!((gradient - slope(1e-6)).abs() <= 1e-4 * (1.0 + gradient.abs()));
            }
        }
    });
}

#[test]
fn choices_made_for_another_network_are_replaced() {
    let trainer = trainer(json!({ "batch_size": 5 }));
    let focus = Focus { point: Some(9999), picks: &[99, 0, 0, 99, 1], layer: Some(7), nudge: None };
    let worked = WorkedStep::of(&trainer, focus, None).unwrap();
    assert!(worked.in_batch && worked.followed == 2);
    assert!(worked.layers.iter().all(|it| it.row <= it.input_count && it.column < it.neurons));

    let outside =
        (0..300).find(|point| !trainer.batch().points.contains(point)).map(|at| at as usize);
    let (worked, update) = with_update(&trainer, Focus { point: outside, ..focus });
    assert!(!worked.in_batch && update.batch.terms.is_empty() && update.batch.others == 5);
}

/// The lesson on starting weights says so of this network.
#[test]
fn with_biases_of_minus_one_every_hidden_sum_is_negative() {
    let settings = r#"{ "init": { "kind": "normal", "scale": 0.1, "bias": -1 } }"#;
    let trainer = trainer(settings);
    for (point, neuron) in (0..300).flat_map(|point| (0..16).map(move |neuron| (point, neuron))) {
        let focus =
            Focus { point: Some(point), picks: &[0, neuron, 0, neuron], ..Focus::default() };
        let worked = WorkedStep::of(&trainer, focus, None).unwrap();
        assert!(worked.layers[..2].iter().all(|layer| layer.sum.total < 0.0));
    }
}
