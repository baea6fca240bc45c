//! Backpropagation against finite differences of a plain f64 network.

use crate::oracle;
use crate::support::{Dice, assert_near, hidden_activations, trainer};
use ndarray::{Array1, Array2};
use serde_json::{Value, json};
use spiral_lab::Trainer;
use spiral_lab::nn::{Loss, Pass, Purpose, TILE};
use spiral_lab::train::parallel::batch_gradients;

/// For each sample of the next batch and each layer, what dropout multiplies the neurons by.
fn dropout_factors(trainer: &Trainer) -> Vec<Vec<Array1<f64>>> {
    let (mut pass, mut factors) = (Pass::new(trainer.model()), Vec::new());
    let scale = 1.0 / (1.0 - trainer.settings().dropout);
    for (tile, rows) in trainer.batch().points.chunks(TILE).enumerate() {
        trainer.batch().load(tile, &mut pass);
        trainer.model().forward(&mut pass, Purpose::Learn(trainer.batch().dropout(tile * TILE)));
        let trace = pass.trace();
        for sample in 0..rows.len() {
            let factor = |value: f32| if value == 0.0 && scale > 1.0 { 0.0 } else { scale };
            factors.push(trace.iter().map(|l| l.activated.row(sample).mapv(factor)).collect());
        }
    }
    factors
}

/// The mean loss of the next batch, had the layers these matrices.
fn oracle_loss(trainer: &Trainer, matrices: &[Array2<f64>], factors: &[Vec<Array1<f64>>]) -> f64 {
    let points = trainer.batch().points.iter().zip(factors);
    let losses =
        points.map(|(&row, factors)| oracle::loss(trainer, matrices, row as usize, factors));
    losses.sum::<f64>() / factors.len() as f64
}

fn random_settings(seed: u32, dice: &mut Dice) -> Value {
    let activations = hidden_activations();
    let hidden = (0..dice.below(4)).map(|_| {
        let size = dice.pick(&[1, 2, 3, 4, 5, 7, 8, 13, 17, 33, 64, 128, 131]);
        let off = if dice.chance(0.3) { vec![dice.below(size)] } else { vec![] };
        json!({ "size": size, "activation": dice.pick(&activations), "off": off })
    });
    let hidden: Vec<_> = hidden.collect();
    let loss = dice.pick(Loss::ALL);
    let data = match loss == Loss::HalfSquaredError && dice.chance(0.4) {
        true => json!({ "kind": "sine", "points": 200 }),
        false => json!({ "kind": "even_spiral", "classes": dice.pick(&[2, 3, 5, 10]) }),
    };
    json!({
        "seed": seed, "data": data, "hidden": hidden, "loss": loss,
        "features": dice.pick(&[&["x", "y"][..], &["x"], &["x", "y", "x_squared", "xy", "sin_x"]]),
        "output": { "activation": dice.pick(loss.activations()) },
        // A bias keeps the sums off ReLU's corner, where there is no slope to compare with.
        "init": { "kind": "xavier", "bias": 0.1 },
        "bias": dice.pick(&["per_neuron", "shared"]),
        "batch_size": dice.pick(&[1, 2, 5, 31, 63, 64, 65, 129, 150]),
        "dropout": dice.pick(&[0.0, 0.0, 0.3]),
        "learning_rate": 0.001,
    })
}

#[test]
fn gradients_match_finite_differences() {
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let settings = random_settings(seed, &mut dice);
        let mut trainer = trainer(settings.clone());
        trainer.step_by(dice.below(3) as u64);
        let (gradients, factors) = (batch_gradients(&trainer).average(), dropout_factors(&trainer));
        let matrices = oracle::matrices(trainer.model());

        for (index, gradient) in gradients.iter().enumerate() {
            let (shape, last) = (gradient.dim(), gradient.nrows() - 1);
            let (gradient, entry) =
                (gradient.mapv(f64::from), (dice.below(last), dice.below(shape.1)));
            // One weight, the shared bias, and everything at once.
            let directions = [
                Array2::from_shape_fn(shape, |at| f64::from(at == entry)),
                Array2::from_shape_fn(shape, |(row, _)| f64::from(row == last)),
                Array2::from_shape_fn(shape, |_| dice.0.normal()),
            ];
            for direction in directions {
                let loss_at = |distance: f64| {
                    let mut moved = matrices.clone();
                    moved[index].scaled_add(distance, &direction);
                    oracle_loss(&trainer, &moved, &factors)
                };
                let (slope, parts) =
                    ((loss_at(1e-8) - loss_at(-1e-8)) / 2e-8, &gradient * &direction);
                let tolerance = 2e-6 + 1e-5 * parts.abs().sum();
                assert_near(parts.sum(), slope, tolerance, &format!("layer {index} of {settings}"));
            }
        }
    }
}

#[test]
fn dropout_keeps_each_neurons_expected_value_and_stays_out_of_the_scores() {
    let settings =
        |dropout| json!({ "hidden": [{ "size": 9, "activation": "sigmoid" }], "dropout": dropout });
    for share in [0.1, 0.5, 0.9] {
        let (mut dropping, plain) = (trainer(settings(share)), trainer(settings(0.0)));
        assert_eq!(dropping.metrics(), plain.metrics());
        assert_eq!(dropping.predict_grid(8, 8), plain.predict_grid(8, 8));

        let (mut pass, mut totals) = (Pass::new(plain.model()), Array1::<f32>::zeros(9));
        let mut both_kept = 0;
        plain.data().train.load(&[7; TILE], plain.task(), &mut pass);
        plain.model().forward(&mut pass, Purpose::Learn(None));
        let expected = Pass::read(&pass.layers[0].values).row(0).to_owned();
        for _ in 0..500 {
            dropping.step();
            plain.model().forward(&mut pass, Purpose::Learn(dropping.batch().dropout(0)));
            let values = Pass::read(&pass.layers[0].values);
            totals += &values.sum_axis(ndarray::Axis(0));
            both_kept += values.rows().into_iter().filter(|row| row[0] * row[1] != 0.0).count();
        }
        let draws = 500.0 * TILE as f64;
        let four_sigmas = 4.0 * (share / (1.0 - share) / draws).sqrt();
        for ratio in totals / expected {
            assert_near(f64::from(ratio) / draws, 1.0, four_sigmas, "mean over plain value");
        }
        assert_near(both_kept as f64 / draws, (1.0 - share).powi(2), 0.01, "independence");
    }
}

#[test]
fn training_follows_the_plain_network() {
    let mut trainer = trainer(json!({
        "hidden": [{ "size": 9, "activation": "tanh" }, { "size": 6, "activation": "silu" }],
        "optimizer": { "kind": "sgd" }, "learning_rate": 0.3, "batch_size": 70,
    }));
    let mut layers = oracle::layers(trainer.model(), &oracle::matrices(trainer.model()), &[]);
    for _ in 0..40 {
        let train = &trainer.data().train;
        let example = |&point: &u32| {
            let inputs = train.inputs_of(point as usize).into_iter().map(f64::from).collect();
            (inputs, train.targets[point as usize] as usize)
        };
        oracle::plain::step(
            &mut layers,
            &Vec::from_iter(trainer.batch().points.iter().map(example)),
            0.3,
        );
        trainer.step();
    }
    for (plain, layer) in layers.iter().zip(trainer.model().layers()) {
        let expected = plain.weights.iter().flatten().chain(&plain.biases);
        layer
            .matrix()
            .iter()
            .zip(expected)
            .for_each(|(&got, &w)| assert_near(got.into(), w, 1e-5, "weight"));
    }
}

#[test]
fn the_plain_network_learns_the_spiral() {
    let random = &mut spiral_lab::random::Random::numpy(1);
    let (mut points, fresh) = (oracle::plain::spiral(random), oracle::plain::spiral(random));
    let mut layers =
        [(2, 16), (16, 16), (16, 3)].map(|(n, m)| oracle::plain::random_layer(n, m, random));
    for _ in 0..100 {
        random.shuffle(&mut points);
        points.chunks(10).for_each(|batch| _ = oracle::plain::step(&mut layers, batch, 0.1));
    }
    // A guess has a loss of ln 3 = 1.1.
    assert!(oracle::plain::step(&mut layers, &fresh, 0.0) < 0.15);
}
