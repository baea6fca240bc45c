//! Healthy runs, faults to bring into them, and a user who follows the advice.

use crate::support::{Dice, advance, changed, intent, layers, settings};
use serde_json::json;
use spiral_lab::data::{Examples, Feature, Schema, Source, Target};
use spiral_lab::diagnosis::{Case, Diagnosis, Remedy, Verdict};
use spiral_lab::inspect::symptom::symptom;
use spiral_lab::lab::{Intent, Lab, opening};
use spiral_lab::ndarray::Array2;
use spiral_lab::nn::{Activation, InitKind, OptimizerKind};
use spiral_lab::train::Edit;
use spiral_lab::{Settings, Trainer};
use std::sync::Arc;

pub const HEALTHY_KINDS: u32 = 13;

/// Each seed has another kind of problem than the one before.
pub fn healthy(seed: u32) -> Trainer {
    let data = |kind: &str| json!({ "kind": kind });
    let json = match seed % HEALTHY_KINDS {
        0 => json!(opening()),
        1 => json!({}),
        2 => json!({ "data": data("moons"), "hidden": layers(1, 8, "tanh") }),
        3 => json!({
            "data": data("circle"), "hidden": layers(1, 6, "tanh"), "batch_size": 10,
            "optimizer": { "kind": "sgd" }, "learning_rate": 0.03,
        }),
        4 => json!({ "data": data("xor"), "hidden": layers(2, 8, "relu") }),
        5 => json!({ "data": data("checkerboard"), "hidden": layers(2, 24, "relu") }),
        6 => json!({ "data": data("two_spirals"), "hidden": layers(2, 16, "tanh") }),
        7 => json!({ "data": data("sine"), "hidden": layers(2, 16, "tanh") }),
        8 => json!({ "data": data("hills") }),
        9 => json!({ "data": data("even_spiral"), "batch_size": 64 }),
        10 => json!({ "data": data("circle"), "optimizer": { "kind": "momentum" } }),
        _ => json!({ "batch_size": 100, "l2": 0.0003, "data": { "train_share": 0.75 } }),
    };
    let settings = Settings { seed, weights_seed: None, ..settings(json) };
    match seed % HEALTHY_KINDS {
        11 => Trainer::with_table(settings, table(seed, 3)),
        12 => Trainer::with_table(settings, table(seed, 0)),
        _ => Trainer::new(settings),
    }
    .unwrap()
}

/// Columns in unlike units, of which four matter and the rest are noise.
pub fn table(seed: u32, classes: usize) -> Arc<Examples> {
    let (mut dice, rows, columns) = (Dice::new(seed), 800, 6 + seed as usize % 7);
    let z = Array2::from_shape_simple_fn((rows, columns), || dice.0.normal());
    let target = |row: usize| {
        let value = z[[row, 0]] - z[[row, 1]].abs() + 0.7 * z[[row, 2]] * z[[row, 3]];
        match classes {
            0 => 50.0 + 20.0 * (value + 0.1 * dice.0.normal()),
            _ => f64::from(value > -1.3) + f64::from(value > -0.2),
        }
    };
    let targets = (0..rows).map(target).collect();
    let schema = Schema {
        sources: (0..columns).map(|k| Source::number(format!("c{k}"))).collect(),
        target: Target { name: "t".into(), classes: (0..classes).map(|k| k.to_string()).collect() },
        ..Schema::default()
    };
    let inputs = Array2::from_shape_fn(z.dim(), |(row, k)| z[[row, k]] * 3f64.powi(k as i32) + 7.0);
    Arc::new(Examples { schema, inputs, targets })
}

pub type Fault = (&'static str, fn(&mut Settings));

fn activate(settings: &mut Settings, activation: Activation) {
    settings.hidden.iter_mut().for_each(|layer| layer.activation = activation);
}

pub const FAULTS: [Fault; 22] = [
    ("rate 10", |it| it.learning_rate = 10.0),
    ("rate 1", |it| it.learning_rate = 1.0),
    ("rate 0.00001", |it| it.learning_rate = 1e-5),
    ("decay", |it| it.decay = 1.0),
    ("L2 0.1", |it| it.l2 = 0.1),
    ("L2 5", |it| it.l2 = 5.0),
    ("L1 0.05", |it| it.l1 = 0.05),
    ("dropout 0.7", |it| it.dropout = 0.7),
    ("dropout 0.9", |it| it.dropout = 0.9),
    ("zeros", |it| it.init.kind = InitKind::Zeros),
    ("bias -5", |it| it.init.bias = -5.0),
    ("scale 10", |it| (it.init.kind, it.init.scale) = (InitKind::Normal, 10.0)),
    ("size 1", |it| *it = it.clone().with_hidden_size(1)),
    ("size 2", |it| *it = it.clone().with_hidden_size(2)),
    ("no layers", |it| it.hidden.clear()),
    ("linear", |it| activate(it, Activation::Linear)),
    ("step", |it| activate(it, Activation::Step)),
    ("deep sigmoid", |it| {
        *it = it.clone().with_depth(6);
        activate(it, Activation::Sigmoid);
    }),
    ("plain descent", |it| (it.optimizer.kind, it.learning_rate) = (OptimizerKind::Sgd, 0.001)),
    ("x only", |it| it.features = vec![Feature::X]),
    ("sigmoid output", |it| {
        it.loss = Some(spiral_lab::nn::Loss::HalfSquaredError);
        it.output.activation = Some(Activation::Sigmoid);
    }),
    ("frozen", |it| it.hidden.iter_mut().for_each(|layer| layer.frozen = true)),
];

pub fn bring_in(lab: &mut Lab, (name, fault): Fault) {
    lab.edit(&changed(lab.trainer(), fault), &intent(name, None)).unwrap();
}

/// As after a reload: the run has its curves, but no Undo and no healthy moment to return to.
pub fn reload(lab: &mut Lab) {
    lab.resume(&lab.save()).unwrap();
}

/// Small batches need more steps to get as far.
pub fn pace(trainer: &Trainer) -> u64 {
    (trainer.data().train.len().min(300) / trainer.batch_size()).clamp(1, 10) as u64
}

/// The line under the picture, with its first button.
pub struct Line {
    pub verdict: Verdict,
    pub remedy: Option<(String, Remedy)>,
    pub trials: usize,
}

/// Trains for at most `steps` steps, as the page does, until a line appears. Also counts diagnoses.
pub fn watch(lab: &mut Lab, steps: u64) -> (Option<Line>, usize) {
    let (end, mut quiet_until, mut diagnoses) = (lab.status().step + steps, 0, 0);
    while advance(lab, 50) > 0 && lab.status().step <= end || lab.status().diverged {
        let step = lab.status().step;
        let is_due = step >= quiet_until || lab.status().diverged;
        let Some(symptom) = symptom(lab, None).filter(|_| is_due) else { continue };
        let diagnosis = Diagnosis::new(Case::of(lab, symptom));
        let (verdict, outcomes) = diagnosis.run().unwrap();
        let remedy = verdict.trial.map(|it| (diagnosis.label(it), diagnosis.remedy(it).clone()));
        diagnoses += 1;
        if !matches!(remedy, Some((_, Remedy::TrainOn))) {
            let trials = outcomes.iter().flatten().count();
            return (Some(Line { verdict, remedy, trials }), diagnoses);
        }
        quiet_until = step + symptom.trial_steps;
    }
    (None, diagnoses)
}

pub fn apply(lab: &mut Lab, remedy: &Remedy) {
    match remedy {
        Remedy::TrainOn => {}
        Remedy::Undo => lab.undo(),
        Remedy::Change { settings, restart } => {
            let intent = Intent { restart: *restart, ..Intent::default() };
            lab.edit(&Edit::Settings(settings.clone()), &intent).unwrap();
        }
    }
}

/// Training accuracy or R², from 0 to 1, after `steps` more steps: the median of five late looks.
pub fn quality_after(trainer: &Trainer, steps: u64) -> f64 {
    let mut copy = trainer.clone();
    copy.step_by(steps - 100);
    let mut looks = [(); 5].map(|()| {
        copy.step_by(20);
        let metrics = copy.metrics();
        if metrics.diverged { 0.0 } else { metrics.train.quality().unwrap().max(0.0) }
    });
    looks.sort_by(f64::total_cmp);
    looks[2]
}
