//! Typed-in networks against published numbers, in every way that people type them.

use crate::support::{Dice, cases, fixture, numbers};
use serde_json::{Value, json};
use spiral_lab::inspect::worked_step::{Focus, Homework};
use spiral_lab::nn::{Activation, BiasRule, Loss};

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
