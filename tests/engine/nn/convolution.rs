//! Convolution and pooling against JAX's numbers, and against finite differences of plain loops.

use crate::oracle::activate;
use crate::support::{Dice, assert_near, cases, fixture, hidden_activations, list, numbers};
use ndarray::Array2;
use serde_json::{Value, json};
use spiral_lab::Network;
use spiral_lab::config::from_json;
use spiral_lab::nn::{Activation, Geometry, Layer, LayerKind, Model};

fn network(spec: &Value) -> spiral_lab::Result<Network> {
    Network::new(&from_json("network", &spec.to_string())?)
}

fn rows(value: &Value) -> Array2<f32> {
    let (count, all) = (list(value).len(), numbers(value));
    Array2::from_shape_vec((count, all.len() / count), all).unwrap().mapv(|it| it as f32)
}

#[test]
fn outputs_and_gradients_match_jax() {
    let reference = fixture("convolution");
    let tolerance = reference["tolerance"].as_f64().unwrap();
    for case in list(&reference["cases"]) {
        let check = |got: Vec<f32>, expected: &Value| {
            assert_eq!(got.len(), numbers(expected).len(), "{}", case["name"]);
            for (got, expected) in got.into_iter().zip(numbers(expected)) {
                assert_near(got.into(), expected, tolerance, &case["name"].to_string());
            }
        };
        let spec = json!({ "input_shape": case["input_shape"], "layers": case["layers"] });
        let (mut network, inputs, targets) =
            (network(&spec).unwrap(), rows(&case["inputs"]), rows(&case["targets"]));
        let (inputs, targets) = (inputs.view(), targets.view());
        let shape =
            |it: &Layer| it.geometry.output[..if it.kind.is_dense() { 1 } else { 3 }].to_vec();
        let shapes: Vec<_> = network.layers().iter().map(shape).collect();
        assert_eq!(json!(shapes), case["shapes"]);
        check(network.predict(inputs).unwrap().into_iter().collect(), &case["outputs"]);
        check(vec![network.loss(inputs, targets).unwrap() as f32], &case["loss"]);
        let input_gradients = network.input_gradients(inputs, targets).unwrap();
        check(input_gradients.into_iter().collect(), &case["input_gradients"]);

        let gradients = network.gradients(inputs, targets).unwrap().average();
        for ((got, expected), layer) in
            gradients.iter().zip(list(&case["gradients"])).zip(network.layers())
        {
            assert_eq!(got.is_empty(), expected.is_null());
            let (weights, biases) = got.view().split_at(ndarray::Axis(0), layer.inputs());
            let weights =
                if layer.kind == LayerKind::Conv { weights.reversed_axes() } else { weights };
            if !expected.is_null() {
                check(weights.into_iter().copied().collect(), &expected["weights"]);
                check(biases.into_iter().copied().collect(), &expected["biases"]);
            }
        }
    }
}

/// Half the squared outputs of `model` with these matrices, by the definitions.
fn plain_loss(model: &Model, matrices: &[Array2<f64>], image: &[f64]) -> f64 {
    let mut x = image.to_vec();
    for (layer, matrix) in model.layers().iter().zip(matrices) {
        let Geometry { input: [channels, height, width], output, kernel, stride, padding, .. } =
            layer.geometry;
        let block = |channel: usize, y: usize, across: usize| -> Vec<f64> {
            let pixel = |at: usize| {
                let row =
                    (y * stride + at / kernel).checked_sub(padding).filter(|&it| it < height)?;
                let column = (across * stride + at % kernel)
                    .checked_sub(padding)
                    .filter(|&it| it < width)?;
                Some(x[(channel * height + row) * width + column])
            };
            (0..kernel * kernel).map(|at| pixel(at).unwrap_or(0.0)).collect()
        };
        let weighted = |inputs: Vec<f64>, neuron: usize| -> f64 {
            inputs.into_iter().chain([1.0]).zip(matrix.column(neuron)).map(|(x, w)| x * w).sum()
        };
        let value = |(c, y, across): (usize, usize, usize)| match layer.kind {
            LayerKind::Dense => weighted(x.clone(), c),
            LayerKind::Conv => {
                weighted((0..channels).flat_map(|it| block(it, y, across)).collect(), c)
            }
            LayerKind::MaxPool => block(c, y, across).into_iter().fold(f64::MIN, f64::max),
            LayerKind::AveragePool => {
                block(c, y, across).iter().sum::<f64>() / kernel.pow(2) as f64
            }
        };
        x = ndarray::indices(output)
            .into_iter()
            .map(|at| activate(layer.activation, value(at)))
            .collect();
    }
    x.iter().map(|a| 0.5 * a * a).sum()
}

fn random_network(seed: u32, dice: &mut Dice) -> Value {
    // A step has no slope to compare with.
    let activations: Vec<_> =
        hidden_activations().into_iter().filter(|&it| it != Activation::Step).collect();
    let mut layers: Vec<_> = (0..1 + dice.below(3))
        .map(|_| match dice.below(4) {
            0 => json!({ "kind": dice.pick(&["max_pool", "average_pool"]), "kernel": 1 + dice.below(3) }),
            _ => json!({
                "kind": "conv", "size": dice.pick(&[1, 2, 3, 5, 9, 17]), "kernel": 1 + dice.below(4),
                "stride": 1 + dice.below(3), "padding": dice.below(4), "activation": dice.pick(&activations),
            }),
        })
        .collect();
    layers.push(json!({ "size": 3, "activation": "tanh" }));
    let shape = [1 + dice.below(3), 1 + dice.below(10), 1 + dice.below(10)];
    json!({ "input_shape": shape, "layers": layers, "seed": seed, "init": { "kind": "xavier", "bias": 0.1 } })
}

#[test]
fn random_shapes_match_finite_differences() {
    let mut checked = 0;
    for seed in 0..cases(120) {
        let mut dice = Dice::new(seed);
        let spec = random_network(seed, &mut dice);
        let mut network = match network(&spec) {
            Ok(network) => network,
            Err(error) => {
                assert!(error.to_string().contains("kernel does not fit its"), "{error}");
                continue;
            }
        };
        let (samples, model) = (dice.pick(&[1, 3, 16, 17, 37]), network.model().clone());
        let inputs = Array2::from_shape_fn((samples, model.inputs()), |_| dice.0.normal() as f32);
        let targets = Array2::zeros((samples, 3));
        let mut gradients = network.gradients(inputs.view(), targets.view()).unwrap().average();
        gradients.push(network.input_gradients(inputs.view(), targets.view()).unwrap());
        let mut all = crate::oracle::matrices(&model);
        all.push(inputs.mapv(f64::from));

        for (index, gradient) in gradients.iter().enumerate() {
            let direction = Array2::from_shape_fn(gradient.dim(), |_| dice.0.normal());
            let loss_at = |distance: f64| {
                let mut moved = all.clone();
                moved[index].scaled_add(distance, &direction);
                let images = moved[moved.len() - 1].rows().into_iter();
                images.map(|it| plain_loss(&model, &moved, &it.to_vec())).sum::<f64>()
                    / samples as f64
            };
            let parts = gradient.mapv(f64::from) * &direction;
            let (slope, tolerance) =
                ((loss_at(1e-8) - loss_at(-1e-8)) / 2e-8, 2e-6 + 2e-5 * parts.abs().sum());
            assert_near(parts.sum(), slope, tolerance, &format!("matrix {index} of {spec}"));
        }
        checked += 1;
    }
    assert!(checked > cases(120) / 2);
}

#[test]
fn an_impossible_shape_names_the_layer_and_the_sizes() {
    let conv = |more: Value| {
        let mut layer = json!({ "kind": "conv", "size": 2 });
        layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        layer
    };
    for (layers, message) in [
        (
            json!([conv(json!({ "kernel": 9 }))]),
            "layers[0]: a 9 × 9 kernel does not fit its 8 × 6 input",
        ),
        (
            json!([conv(json!({})), { "kind": "max_pool", "kernel": 5 }]),
            "layers[1]: a 5 × 5 kernel does not fit its 6 × 4 input",
        ),
        (
            json!([conv(json!({ "stride": 0 }))]),
            "layers[0].stride: must be a whole number from 1 to 64, not 0",
        ),
        (
            json!([{ "kind": "max_pool", "stride": 1 }]),
            "layers[0].stride: must be left out for a pool",
        ),
        (
            json!([{ "size": 2, "kernel": 3 }]),
            "layers[0].kernel: must be left out for a dense layer",
        ),
        (
            json!([{ "kind": "conv", "weights": [[[[1]], [[2]]]] }]),
            "layers[0].weights: must be 1 × 1 × 1 × 1 (filters × channels × rows × columns), not 1 × 2 × 1 × 1",
        ),
        (
            json!([conv(json!({})), { "weights": [[1], [2]] }]),
            "layers[1].weights: must be 48 × 1 (inputs × neurons), not 2 × 1",
        ),
        (
            json!([conv(json!({ "size": 16384, "padding": 32 }))]),
            "layers[0]: would make 77987840 values for each sample; the most is 1048576",
        ),
    ] {
        let refusal =
            network(&json!({ "input_shape": [1, 8, 6], "layers": layers })).err().unwrap();
        assert_eq!(refusal.to_string(), message);
    }
}
