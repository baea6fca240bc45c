//! Numbers from NumPy, JAX and Optax. Each fixture explains its own conventions.

use crate::support::{assert_near, fixture, list, numbers, trainer};
use ndarray::{Array2, ArrayView2, s};
use serde_json::{Value, json};
use spiral_lab::config::from_json;
use spiral_lab::random::Random;
use spiral_lab::train::TrainOptions;
use spiral_lab::{Network, Trainer};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn matrix(rows: &Value) -> Array2<f32> {
    let values = numbers(rows).into_iter().map(|value| value as f32).collect();
    Array2::from_shape_vec((list(rows).len(), list(&rows[0]).len()), values).unwrap()
}

#[derive(Clone, Copy)]
enum Within {
    Absolute(f64),
    /// Times 1 + |expected|.
    Scaled(f64),
}
use Within::{Absolute, Scaled};

#[track_caller]
fn check<'a, T: Copy + Into<f64> + 'a>(
    got: impl IntoIterator<Item = &'a T>,
    expected: &Value,
    within: Within,
) {
    let (got, expected): (Vec<_>, _) = (got.into_iter().collect(), numbers(expected));
    assert_eq!(got.len(), expected.len());
    for (index, (&got, expected)) in got.into_iter().zip(expected).enumerate() {
        let tolerance = match within {
            Absolute(tolerance) => tolerance,
            Scaled(tolerance) => tolerance * (1.0 + expected.abs()),
        };
        assert_near(got.into(), expected, tolerance, &format!("number {index}"));
    }
}

/// Matrices whose last row is the bias, against `{ weights, biases }` for each layer.
#[track_caller]
fn check_layers(got: Vec<ArrayView2<f32>>, expected: &Value, within: Within) {
    assert_eq!(got.len(), list(expected).len());
    for (got, layer) in got.into_iter().zip(list(expected)) {
        check(got, &json!([layer["weights"], layer["biases"]]), within);
    }
}

fn matrices(model: &spiral_lab::nn::Model) -> Vec<ArrayView2<'_, f32>> {
    model.layers().iter().map(|layer| layer.matrix()).collect()
}

fn network(spec: Value) -> Network {
    Network::new(&from_json("network", &spec.to_string()).unwrap()).unwrap()
}

fn options(options: Value) -> TrainOptions {
    from_json("options", &options.to_string()).unwrap()
}

#[test]
fn forward_examples() {
    for case in list(&fixture("nnfs")["forward"]["cases"]) {
        let layer = |l: &Value| json!({ "weights": l["weights"], "biases": l["biases"] });
        let layers: Vec<_> = list(&case["layers"]).iter().map(layer).collect();
        let mut network = network(json!({ "layers": layers }));
        network.predict(matrix(&case["inputs"]).view()).unwrap();
        for (index, layer) in list(&case["layers"]).iter().enumerate() {
            check(&network.trace()[index].activated, &layer["outputs"], Absolute(1e-5));
        }
        if case["name"] == "random_4_5_2" {
            let layers = json!([{ "size": 5 }, { "size": 2 }]);
            let random = json!({ "inputs": 4, "layers": layers, "init": { "kind": "normal" } });
            check_layers(matrices(self::network(random).model()), &case["layers"], Absolute(1e-7));
        }
    }
}

#[test]
fn numpy_random_numbers() {
    for case in list(&fixture("nnfs")["rng"]["cases"]) {
        let fresh = || Random::numpy(number(&case["seed"]) as u32);
        let Random::NumPy { mut words, .. } = fresh() else { unreachable!() };
        check(&[(); 4].map(|()| words.next_u32()), &case["uint32"], Absolute(0.0));
        let (mut uniform, mut normal) = (fresh(), fresh());
        check(&[(); 4].map(|()| uniform.uniform()), &case["uniform"], Absolute(1e-8));
        let normals = [(); 1000].map(|()| normal.normal());
        check(&normals[..8], &case["randn"], Absolute(1e-8));
        check(&normals[999..], &case["randn_1000th"], Absolute(1e-8));
    }
}

#[test]
fn spirals_and_the_weight_drawn_next() {
    for case in list(&fixture("nnfs")["spiral"]["cases"]) {
        let trainer = trainer(json!({
            "seed": case["seed"],
            "data": { "points": case["points_per_class"], "classes": case["classes"] },
            "init": { "kind": "normal", "scale": 1 },
        }));
        check(trainer.data().train.numbers().unwrap(), &case["X"], Absolute(1e-5));
        check(&trainer.data().train.targets, &case["y"], Absolute(0.0));
        let first_weight = trainer.model().layers()[0].weights()[[0, 0]];
        check(&[first_weight], &case["next_randn"], Absolute(1e-6));
    }
}

fn book(case: &Value) -> Value {
    json!({
        "seed": case["seed"],
        "hidden": [{ "size": case["sizes"][1] }],
        "init": { "kind": "normal", "scale": case["weight_scale"] },
    })
}

#[test]
fn initial_weights_and_losses() {
    let nnfs = fixture("nnfs");
    for case in list(&nnfs["initial_loss"]) {
        let trainer = trainer(book(case));
        check_layers(matrices(trainer.model()), &case["layers"], Absolute(1e-7));
        let outputs =
            trainer.predict(trainer.data().train.numbers().unwrap().slice(s![..5, ..])).unwrap();
        check(&outputs, &case["first_5_outputs"], Absolute(1e-6));
        let score = trainer.metrics().train;
        check(&[score.loss], &case["loss"], Absolute(number(&case["tolerance"])));
        check(&score.accuracy, &case["accuracy"], Absolute(1e-9));
    }
    let wide = trainer(book(&nnfs["runs"][0]));
    check_layers(matrices(wide.model()), &nnfs["initial_layers_2_64_3"], Absolute(1e-7));
}

#[test]
fn the_books_training_runs() {
    // A penalty on the first layer alone is not something that the engine offers.
    for run in list(&fixture("nnfs")["runs"]).iter().filter(|run| number(&run["l2_layer1"]) == 0.0)
    {
        let (name, mut settings) = (run["name"].as_str().unwrap(), book(run));
        for (key, value) in run["optimiser"].as_object().unwrap() {
            *match key.as_str() {
                "lr" => &mut settings["learning_rate"],
                "decay" => &mut settings["decay"],
                "eps" => &mut settings["optimizer"]["epsilon"],
                key => &mut settings["optimizer"][key],
            } = value.clone();
        }
        let mut trainer = trainer(settings);
        for point in list(&run["losses"]) {
            trainer.step_by(number(&point["updates"]) as u64 - trainer.progress().step);
            let (loss, tolerance) = match point.get("loss_unclipped") {
                Some(loss) => (loss, &point["loss_unclipped_tolerance"]),
                None => (&point["loss"], &point["tolerance"]),
            };
            let what = format!("{name} after {}", point["updates"]);
            assert_near(trainer.metrics().train.loss, number(loss), number(tolerance), &what);
        }

        let accuracy = |trainer: &Trainer| trainer.metrics().train.accuracy.unwrap();
        let in_band = |key: &str, value: f64| {
            let band = numbers(&run[key]["band"]);
            assert!((band[0]..=band[1]).contains(&value), "{name} {key}: {value}, not {band:?}");
        };
        if run.get("first_update_at_90_percent").is_some() {
            while accuracy(&trainer) < 0.9 && trainer.progress().step < 9000 {
                trainer.step();
            }
            in_band("first_update_at_90_percent", trainer.progress().step as f64);
        }
        trainer.step_by(9900 - trainer.progress().step);
        let last = [(); 100].map(|()| {
            trainer.step();
            accuracy(&trainer)
        });
        in_band("final_accuracy", last[99]);
        in_band("best_accuracy_last_100", last.into_iter().fold(0.0, f64::max));
    }
}

#[test]
fn worked_backpropagation() {
    let close = Absolute(1e-6);
    let two_layers = |of: &Value| {
        let layer = |name: &str| json!({ "weights": of[format!("{name}_weights")], "biases": of[format!("{name}_biases")] });
        json!([layer("hidden"), layer("output")])
    };
    for case in list(&fixture("backprop")["cases"]) {
        let build = |rule: &str| {
            let mut layers = two_layers(&case["parameters"]);
            for layer in layers.as_array_mut().unwrap() {
                (layer["activation"], layer["bias"]) = (json!("sigmoid"), json!(rule));
            }
            network(json!({ "layers": layers }))
        };
        let (inputs, targets) = (matrix(&case["inputs"]), matrix(&case["targets"]));
        let (x, y, forward) = (inputs.view(), targets.view(), &case["forward"]);

        let mut network = build("per_neuron");
        let error = network.error(x, y).unwrap();
        check(&error, &forward["target_minus_output"], close);
        check(&(error.pow2() / 2.0), &forward["error_per_output"], close);
        let trace = network.trace();
        check(&trace[0].inputs, &case["inputs"], close);
        check(&trace[0].sums, &forward["hidden_sums"], close);
        check(&trace[0].activated, &forward["hidden_activated"], close);
        check(&trace[1].sums, &forward["output_sums"], close);
        check(&trace[1].activated, &forward["outputs"], close);
        check(&[network.loss(x, y).unwrap()], &forward["total_error"], close);

        // One sample's bias gradients are its deltas, and merging the samples gives the batch.
        let mut merged = spiral_lab::nn::Gradients::zeros(network.model());
        for sample in 0..inputs.nrows() {
            let rows = s![sample..=sample, ..];
            let one = network.gradients(x.slice(rows), y.slice(rows)).unwrap();
            for (layer, name) in one.average().iter().zip(["hidden", "output"]) {
                check(layer.slice(s![-1, ..]), &case["deltas"][name][sample], close);
            }
            merged.merge(&one).unwrap();
        }
        for gradients in [merged, network.gradients(x, y).unwrap()] {
            assert_eq!(gradients.samples(), inputs.nrows());
            let average = gradients.average();
            let views = average.iter().map(|layer| layer.view()).collect();
            check_layers(views, &two_layers(&case["gradients"]), close);
            for (layer, name) in average.iter().zip(["hidden", "output"]) {
                check(
                    &[layer.slice(s![-1, ..]).sum()],
                    &case["shared_bias_gradients"][name],
                    close,
                );
            }
        }

        for (rule, after) in case["after_one_step"].as_object().unwrap() {
            let mut network = build(rule);
            network
                .train(x, y, &options(json!({ "learning_rate": case["learning_rate"] })))
                .unwrap();
            check_layers(matrices(network.model()), &two_layers(&after["parameters"]), close);
            check(&network.predict(x).unwrap(), &after["outputs"], close);
            check(&[network.loss(x, y).unwrap()], &after["total_error"], close);
        }
    }
}

fn autodiff_network(case: &Value) -> (Network, Array2<f32>, Array2<f32>) {
    let network = network(json!({ "layers": case["layers"], "loss": case["loss_function"] }));
    (network, matrix(&case["inputs"]), matrix(&case["targets"]))
}

#[test]
fn jax_outputs_and_gradients() {
    for case in list(&fixture("autodiff")["cases"]) {
        println!("{}", case["name"]);
        let (mut network, x, y) = autodiff_network(case);
        let within = Scaled(number(&case["tolerance"]));
        check(&network.predict(x.view()).unwrap(), &case["outputs"], within);
        check(&network.trace().last().unwrap().sums, &case["logits"], within);
        check(&[network.loss(x.view(), y.view()).unwrap()], &case["loss"], within);
        let gradients = network.gradients(x.view(), y.view()).unwrap().average();
        check_layers(
            gradients.iter().map(|layer| layer.view()).collect(),
            &case["gradients"],
            within,
        );
    }
}

#[test]
fn optax_trajectories() {
    let optimizers = json!({
        "sgd": { "kind": "sgd" },
        "sgd_momentum": { "kind": "momentum" },
        "rmsprop_eps_outside": { "kind": "rmsprop" },
        "adam": { "kind": "adam", "epsilon": 1e-8 },
        "adam_eps_1e-7": { "kind": "adam" },
        "adamw_weights_only": { "kind": "adamw", "epsilon": 1e-8, "weight_decay": 0.1 },
    });
    let reference = &fixture("autodiff")["optimisers"];
    for (name, optimizer) in optimizers.as_object().unwrap() {
        println!("{name}");
        let run = list(&reference["trajectories"]).iter().find(|run| run["name"] == *name).unwrap();
        let (mut network, x, y) = autodiff_network(&reference["network"]);
        let rate = &run["hyperparameters"]["lr"];
        let options = options(json!({ "optimizer": optimizer, "learning_rate": rate }));
        let within = Scaled(number(&run["tolerance"]));
        for step in list(&run["steps"]) {
            network.train(x.view(), y.view(), &options).unwrap();
            check_layers(matrices(network.model()), &step["layers"], within);
            check(&[network.loss(x.view(), y.view()).unwrap()], &step["loss"], within);
        }
    }
}
