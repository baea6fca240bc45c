//! The settings in which some runs differ, in words for a report.

use super::Run;
use crate::Trainer;
use crate::data::DataKind;
use crate::lab::{History, data_fingerprint};
use crate::nn::{Geometry, InitKind, Layer, LayerKind};
use crate::train::OptimizerKind::{Adam, Adamw, Momentum, Rmsprop, Sgd};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Difference {
    pub setting: &'static str,
    /// For each run. `None` where the setting plays no part.
    pub values: Vec<Option<String>>,
}

/// A setting counts if two runs to which it applies have different values.
pub fn differences(trainers: &[&Trainer]) -> Vec<Difference> {
    let described: Vec<_> = trainers.iter().map(|trainer| describe(trainer)).collect();
    let Some(first) = described.first() else { return Vec::new() };
    let row = |(index, &(setting, _)): (usize, &Entry)| Difference {
        setting,
        values: described.iter().map(|run| run[index].1.clone()).collect(),
    };
    let differs = |row: &Difference| {
        let mut given = row.values.iter().flatten();
        given.next().is_some_and(|first| given.any(|value| value != first))
    };
    let rows = first.iter().enumerate().map(row);
    [own_points(trainers)].into_iter().chain(rows).filter(differs).collect()
}

/// No setting tells two drawings apart, or two tables or sets of images, so they get numbers.
fn own_points(trainers: &[&Trainer]) -> Difference {
    let mut seen = Vec::new();
    let number = |trainer: &&Trainer| {
        matches!(trainer.settings().data.kind, DataKind::Table | DataKind::Drawn | DataKind::Images)
            .then(|| {
                let fingerprint = data_fingerprint(trainer);
                if !seen.contains(&fingerprint) {
                    seen.push(fingerprint);
                }
                format!("Set {}", seen.iter().take_while(|&&it| it != fingerprint).count() + 1)
            })
    };
    Difference { setting: "Points", values: trainers.iter().map(number).collect() }
}

/// What makes a run differ from one that had its final settings from step 0.
pub fn changes(run: &Run) -> Vec<String> {
    let Run { trainer, history } = run;
    let step = trainer.progress().step;
    let mut changes = Vec::new();
    let first_loss = |trainer: Trainer| History::default().record(&trainer).loss;
    match history.samples.first() {
        Some(first) if first.step > 0 => {
            changes.push(format!("Not recorded before step {}", first.step));
        }
        // A marked change may have altered the start too, and says enough.
        Some(first) if history.marks.is_empty() => {
            let fresh = trainer.restarted(trainer.settings().clone());
            if fresh.is_ok_and(|fresh| first_loss(fresh) != first.loss) {
                changes.push("Network edited before step 1".into());
            }
        }
        _ => {}
    }
    let marks = history.marks.iter().filter(|mark| mark.step <= step);
    changes.extend(marks.map(|mark| format!("{} at step {}", mark.label, mark.step)));
    changes
}

type Entry = (&'static str, Option<String>);

fn describe(trainer: &Trainer) -> Vec<Entry> {
    let (settings, data, task) = (trainer.settings(), trainer.data(), trainer.task());
    let (kind, optimizer, init) = (settings.data.kind, &settings.optimizer, &settings.init);
    let always = |value: &dyn ToString| Some(value.to_string());
    let when = |applies: bool, value: &dyn ToString| applies.then(|| value.to_string());
    let is_generated = !matches!(kind, DataKind::Table | DataKind::Drawn | DataKind::Images);
    let uses = |kinds: &[_]| kinds.contains(&optimizer.kind);
    let hidden = &trainer.model().layers()[..settings.hidden.len()];

    let with_neurons = hidden.iter().filter(|layer| layer.neurons() > 0);
    let mut activations: Vec<_> = with_neurons.map(|layer| layer.activation.label()).collect();
    if activations.iter().all(|&label| label == activations[0]) {
        activations.truncate(1);
    }
    let frozen =
        trainer.model().layers().iter().zip(1..).filter(|(layer, _)| layer.parameter.frozen);
    let off = settings.hidden.iter().zip(1..).flat_map(|(layer, number): (_, usize)| {
        layer.off.iter().map(move |neuron| format!("{} in layer {number}", neuron + 1))
    });
    let schema = &data.examples.schema;
    let name = if kind == DataKind::Table {
        format!("Table {}", schema.name)
    } else {
        kind.label().into()
    };
    let inputs = match kind {
        DataKind::Table => list(schema.sources.iter().map(|source| source.name.clone())),
        _ => list(data.inputs.iter().map(|input| input.name.clone())),
    };
    let data_seed = settings.data.playground_seed.clone().unwrap_or(settings.seed.to_string());
    let has_scale = matches!(init.kind, InitKind::Normal | InitKind::Uniform);
    vec![
        ("Data", always(&name)),
        ("Target", when(kind == DataKind::Table, &schema.target.name)),
        ("Classes", task.target.classes().and_then(|count| always(&count))),
        ("Training points", always(&data.train.len())),
        ("Validation points", always(&data.validation.len())),
        ("Test points", always(&data.test.len())),
        ("Noise", when(is_generated, &settings.data.noise())),
        ("Turns", when(kind == DataKind::EvenSpiral, &settings.data.turns)),
        ("Wrong labels", when(is_generated, &settings.data.wrong_labels)),
        ("Random shifts", when(kind == DataKind::Images, &settings.data.shift)),
        ("Data seed", always(&data_seed)),
        ("Inputs", always(&inputs)),
        ("Hidden sizes", always(&list(hidden.iter().map(size_of_layer)))),
        ("Activation", when(!activations.is_empty(), &activations.join(", "))),
        ("Frozen layers", always(&list(frozen.map(|(_, number): (_, usize)| number.to_string())))),
        ("Neurons off", always(&list(off))),
        ("Loss", always(&task.loss.label())),
        ("Class weights", when(!task.target.is_number(), &settings.class_weights.label())),
        ("Output", always(&task.activation.label())),
        ("Bias rule", always(&settings.bias.label())),
        ("Starting weights", always(&init.kind.label())),
        ("Starting scale", when(has_scale, &init.scale)),
        ("Starting bias", always(&init.bias)),
        ("Weight seed", always(&settings.weights_seed.map_or("Default".into(), |s| s.to_string()))),
        ("Optimizer", always(&optimizer.kind.label())),
        ("Momentum", when(uses(&[Sgd, Momentum]), &optimizer.momentum())),
        ("Rho", when(uses(&[Rmsprop]), &optimizer.rho)),
        ("Beta 1", when(uses(&[Adam, Adamw]), &optimizer.beta1)),
        ("Beta 2", when(uses(&[Adam, Adamw]), &optimizer.beta2)),
        ("Epsilon", when(!uses(&[Sgd, Momentum]), &optimizer.epsilon)),
        ("Weight decay", when(uses(&[Adamw]), &optimizer.weight_decay)),
        ("Learning rate", always(&settings.learning_rate)),
        ("Rate decay", always(&settings.decay)),
        ("Batch size", always(&trainer.batch_size())),
        ("Shuffle", always(&if settings.shuffle { "On" } else { "Off" })),
        ("L1 penalty", always(&settings.l1)),
        ("L2 penalty", always(&settings.l2)),
        ("Dropout", always(&settings.dropout)),
    ]
}

fn size_of_layer(layer: &Layer) -> String {
    let (size, Geometry { kernel, stride, padding, .. }) = (layer.neurons(), layer.geometry);
    match layer.kind {
        LayerKind::Dense => size.to_string(),
        LayerKind::Conv => {
            format!("{size} filters of {kernel} × {kernel} (stride {stride}, padding {padding})")
        }
        pool => format!("{} {kernel} × {kernel}", pool.label().to_lowercase()),
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { "None".into() } else { items.join(", ") }
}
