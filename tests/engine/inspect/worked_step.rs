//! The worked step against published numbers, against Step itself, and against 64-bit arithmetic.

use crate::oracle::{self, activate};
use crate::support::{Dice, cases, fixture, numbers, trainer};
use serde_json::{Value, json};
use spiral_lab::Trainer;
use spiral_lab::inspect::worked_step::{
    Focus, Hold, Homework, NextUpdate, Sum, WorkedStep, WorkedUpdate,
};
use spiral_lab::nn::{Activation, BiasRule, Loss};
use spiral_lab::random::Random;
use spiral_lab::train::OptimizerKind;

#[track_caller]
fn assert_all_near(got: Value, expected: Value, tolerance: f64) {
    let (got, expected) = (numbers(&got), numbers(&expected));
    assert_eq!(got.len(), expected.len());
    let is_near = got.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{got:?} is not {expected:?}");
}

/// One linear neuron with two inputs, with some fields replaced.
fn homework(changes: Value) -> Homework {
    let mut all = json!({
        "inputs": "1 2", "targets": "", "layers": [layer("1\n1", "", "linear")],
        "row_per_neuron": false, "loss": "half_squared_error", "bias": "per_neuron",
        "learning_rate": 0.5, "steps": 0,
    });
    all.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    serde_json::from_value(all).unwrap()
}

fn layer(weights: impl ToString, biases: impl ToString, activation: &str) -> Value {
    json!({ "weights": weights.to_string(), "biases": biases.to_string(), "activation": activation })
}

#[test]
fn typed_layers_give_the_books_outputs() {
    for case in &fixture("nnfs")["forward"]["cases"].as_array().unwrap()[..3] {
        let given = case["layers"].as_array().unwrap();
        let layers: Vec<_> =
            given.iter().map(|it| layer(&it["weights"], &it["biases"], "linear")).collect();
        let typed = homework(json!({ "inputs": case["inputs"].to_string(), "layers": layers }));
        let worked = typed.solve(Focus::default()).unwrap();
        assert!(worked.update.is_none());
        for (worked, given) in worked.layers.iter().zip(given) {
            assert_all_near(json!(worked.values), given["outputs"].clone(), 1e-5);
        }
    }
}

#[test]
fn typed_backpropagation_gives_every_published_number() {
    for case in fixture("backprop")["cases"].as_array().unwrap() {
        for (rule, after) in case["after_one_step"].as_object().unwrap() {
            let matrix = |group: &Value, name| {
                json!([group[format!("{name}_weights")], group[format!("{name}_biases")]])
            };
            let layers = ["hidden", "output"].map(|name| {
                let parts = matrix(&case["parameters"], name);
                layer(&parts[0], &parts[1], "sigmoid")
            });
            let mut typed = homework(json!({
                "inputs": case["inputs"].to_string(), "targets": case["targets"].to_string(),
                "layers": layers, "bias": rule,
            }));
            let last = case["batch"].as_u64().unwrap() as usize - 1;
            let near = |got, expected: &Value| assert_all_near(got, expected.clone(), 1e-6);
            for (index, name) in ["hidden", "output"].into_iter().enumerate() {
                // The first neuron's bias.
                let picks =
                    [0, 1].map(|at| [case["sizes"][at].as_u64().unwrap() as u32, 0]).concat();
                let focus =
                    Focus { point: Some(last), picks: &picks, layer: Some(index), nudge: None };
                let worked = typed.solve(focus).unwrap();
                let (update, forward) = (worked.update.unwrap(), &case["forward"]);
                near(json!(worked.layers[index].sums), &forward[format!("{name}_sums")]);
                near(json!(worked.layers[index].deltas), &case["deltas"][name][last]);
                let parts: Vec<_> = worked.loss.terms.iter().map(|term| term.value).collect();
                near(json!(parts), &forward["error_per_output"][last]);
                near(json!(worked.mean_loss), &forward["total_error"]);
                near(json!(update.averages), &matrix(&case["gradients"], name));
                near(json!(update.weights), &matrix(&after["parameters"], name));
                if rule == "shared" {
                    near(json!(update.average), &case["shared_bias_gradients"][name]);
                }
            }
            typed.steps = 1;
            near(json!(typed.solve(Focus::default()).unwrap().mean_loss), &after["total_error"]);
        }
    }
}

#[test]
fn matrices_may_be_typed_or_pasted() {
    for inputs in [
        "1 -2\n3 4\n",
        "1, −2; 3, 4",
        "[[1,-2],\r\n [3,\n4]]",
        "[[ 1. -2.]\n [ 3.  4.]]",
        "1\t-2e0\r\n3\t+4",
    ] {
        let worked = homework(json!({ "inputs": inputs })).solve(Focus::default()).unwrap();
        assert_eq!(worked.layers[0].values, [[-1.0], [7.0]], "{inputs}");
    }
    let by_neuron = json!({ "layers": [layer("3 4\n5 6", 1, "linear")], "row_per_neuron": true });
    let worked = homework(by_neuron).solve(Focus::default()).unwrap();
    assert_eq!(worked.layers[0].values, [[12.0, 18.0]]);
}

#[test]
fn fractions_dashes_and_decimal_commas_are_read_as_meant() {
    // By hand: (0.5, −2) · ((1.5, 0), (0.25, 1)) + 0.75 = (1, −1.25).
    for (inputs, weights, biases) in [
        ("1/2 –2", "3/2 0\n1/4 1", "3/4"),
        ("(0.5, -2)", "np.array([[1.5, 0.],\n [.25, 1.]])", "0.75,0.75"),
        ("0,5 -2", "1,5\t0\n0,25\t1", "0,75"),
        ("[ 0,5 -2 ]", "[1,5 0; 0,25 1]", "0,75 0,75"),
        ("0,5 -2", "1.5 0\n0.25 1", "0,75 0,75"),
        ("1/2,-2", "[[3/2,0] [1/4,1]]", "3/4"),
    ] {
        let layers = json!([{ "weights": weights, "biases": biases, "activation": "linear" }]);
        let worked =
            homework(json!({ "inputs": inputs, "layers": layers })).solve(Focus::default());
        assert_eq!(worked.unwrap().layers[0].sums, [[1.0, -1.25]], "{inputs}");
    }
    // The comma between the rows shows that commas separate.
    let layers = json!([{ "weights": "[ 1,2 ], [3,4]", "biases": "0,5", "activation": "linear" }]);
    let worked = homework(json!({ "inputs": "1 1", "layers": layers })).solve(Focus::default());
    assert_eq!(worked.unwrap().layers[0].sums, [[4.0, 11.0]]);
}

#[test]
fn the_targets_of_a_single_output_may_share_a_line() {
    // By hand: the outputs are 0, 1, 1 and 2, so only the last is wrong, and ½ · 2² / 4 = ½.
    for targets in ["0 1 1 0", "[0, 1, 1, 0]", "0\n1\n1\n0"] {
        let layers = [layer("1\n1", "", "linear")];
        let xor = json!({ "inputs": "0 0; 0 1; 1 0; 1 1", "targets": targets, "layers": layers });
        assert_eq!(homework(xor).solve(Focus::default()).unwrap().mean_loss, 0.5, "{targets}");
    }
}

#[test]
fn bad_homework_is_told_what_is_wrong() {
    let cases = [
        (json!({ "inputs": " " }), "Inputs: type at least one number"),
        (json!({ "inputs": "1 two" }), "Inputs: “two” is not a number"),
        (json!({ "inputs": "1 NaN" }), "Inputs: “NaN” is not a number"),
        (json!({ "inputs": "1 2\n3" }), "row 1 has 2 and row 2 has 1"),
        (json!({ "inputs": "1 2 3" }), "Layer 1 weights: 3 inputs arrive and each needs a row"),
        (json!({ "inputs": "1\n2" }), "The inputs of one sample go on one line"),
        (json!({ "layers": [layer("1 1", "", "linear")] }), "1 × 2. Its transpose would fit"),
        (json!({ "inputs": "1 1/0" }), "Inputs: “1/0” is not a number"),
        (json!({ "inputs": "1 2\n".repeat(17) }), "The number of samples"),
        (json!({ "inputs": "1 ".repeat(1_000_000) }), "at most 32 × 32"),
        (json!({ "inputs": "1e30 1" }), "Inputs: must be numbers within"),
        (json!({ "layers": [layer("1\n1", "1 2", "relu")] }), "Layer 1 biases: must be 1"),
        (json!({ "layers": [layer("0.5 1\n1 1", "0,35", "relu")] }), "Write 0.35 or 0 35"),
        (json!({ "layers": [layer("1\n1", "1,000", "relu")] }), "Write 1000, 1.000 or 1 000"),
        (json!({ "inputs": "1,574 2,000" }), "Inputs: “1,574” has several meanings"),
        (json!({ "targets": "1 2" }), "Targets: each sample must have 1"),
        (json!({ "targets": "1", "loss": "softmax_cross_entropy" }), "does not suit"),
        (json!({ "targets": "1", "learning_rate": 10, "steps": 50 }), "diverged"),
    ];
    for (changes, expected) in cases {
        let message = homework(changes).solve(Focus::default()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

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
            if let Some(blame) = &layer.blame {
                assert_adds_up(blame);
                let delta = blame.total * layer.slopes[at];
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

/// Mostly of the size asked for, and mostly of ordinary numbers.
fn any_matrix(dice: &mut Dice, rows: usize, columns: usize) -> String {
    const ODD: [&str; 10] = ["1e6", "-1e6", "9e14", "-9e14", "1e39", "1e-44", "nan", "é", "]", ""];
    let oddness = dice.pick(&[0.0, 0.0, 0.3]);
    let mut number = |_| match dice.chance(oddness) {
        true => dice.pick(&ODD),
        false => dice.pick(&["0", "1", "1", "0.5", "-3"]),
    };
    let row = |_| (0..columns).map(&mut number).collect::<Vec<_>>().join(" ");
    (0..rows).map(row).collect::<Vec<_>>().join("\n")
}

#[test]
fn any_homework_gives_an_error_or_finite_numbers() {
    let (count, mut solved) = (cases(2000), 0);
    for seed in 0..count {
        let dice = &mut Dice::new(seed);
        let (samples, mut width) = (1 + dice.below(2), 1 + dice.below(2));
        let (inputs, mut layers) = (any_matrix(dice, samples, width), Vec::new());
        for _ in 0..=dice.below(3) {
            let neurons = 1 + dice.below(2);
            layers.push(json!({
                "weights": any_matrix(dice, width, neurons), "biases": any_matrix(dice, 1, 1),
                "activation": dice.pick(Activation::ALL),
            }));
            width = neurons;
        }
        let rows = dice.pick(&[0, samples, samples]);
        let form = json!({
            "inputs": inputs, "layers": layers, "targets": any_matrix(dice, rows, width),
            "loss": if dice.chance(0.7) { Loss::HalfSquaredError } else { dice.pick(Loss::ALL) },
            "bias": dice.pick(BiasRule::ALL), "steps": dice.pick(&[0, 0, 3]),
        });
        let focus = Focus { layer: Some(0), nudge: Some(0.01), ..Focus::default() };
        if let Ok(worked) = homework(form.clone()).solve(focus) {
            let text = format!("{worked:?}");
            assert!(!text.contains("NaN") && !text.contains("inf"), "{form}\n{text}");
            solved += 1;
        }
    }
    assert!(solved > count / 4, "{solved} of {count}");
}
