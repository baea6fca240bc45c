//! Backpropagation against finite differences of a plain f64 network.

use crate::oracle;
use crate::support::{Dice, assert_near, hidden_activations, trainer};
use ndarray::{Array1, Array2};
use serde_json::{Value, json};
use spiral_lab::Trainer;
use spiral_lab::nn::{Loss, Pass, Purpose, TILE};

/// For each sample of the next batch and each layer, what dropout multiplies the neurons by.
fn dropout_factors(trainer: &Trainer) -> Vec<Vec<Array1<f64>>> {
    let (mut pass, mut factors) = (Pass::new(trainer.model()), Vec::new());
    let boost = 1.0 / (1.0 - trainer.settings().dropout);
    for (tile, rows) in trainer.batch().chunks(TILE).enumerate() {
        pass.gather_inputs(&trainer.data().train.inputs, rows);
        trainer.model().forward_with(&mut pass, Purpose::Inspect, trainer.dropout(tile * TILE));
        let trace = pass.trace();
        for sample in 0..rows.len() {
            let factor = |value: f32| if value == 0.0 && boost > 1.0 { 0.0 } else { boost };
            factors.push(trace.iter().map(|l| l.activated.row(sample).mapv(factor)).collect());
        }
    }
    factors
}

/// The mean loss of the next batch, had the layers these matrices.
fn oracle_loss(trainer: &Trainer, matrices: &[Array2<f64>], factors: &[Vec<Array1<f64>>]) -> f64 {
    let points = trainer.batch().iter().zip(factors);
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
        let (gradients, factors) = (trainer.batch_gradients().average(), dropout_factors(&trainer));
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
        pass.gather_inputs(&plain.data().train.inputs, &[7; TILE]);
        plain.model().forward(&mut pass, Purpose::Learn);
        let expected = Pass::read(&pass.layers[0].values).row(0).to_owned();
        for _ in 0..500 {
            dropping.step();
            plain.model().forward_with(&mut pass, Purpose::Learn, dropping.dropout(0));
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
