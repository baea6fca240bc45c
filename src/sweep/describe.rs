//! The settings in which some runs differ, in words for a report.

use crate::data::DataKind;
use crate::nn::InitKind;
use crate::train::OptimizerKind::{Adam, Adamw, Momentum, Rmsprop, Sgd};
use crate::{HiddenLayer, Trainer};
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
    first.iter().enumerate().map(row).filter(differs).collect()
}

type Entry = (&'static str, Option<String>);

fn describe(trainer: &Trainer) -> Vec<Entry> {
    let (settings, data, task) = (trainer.settings(), trainer.data(), trainer.task());
    let (kind, optimizer, init) = (settings.data.kind, &settings.optimizer, &settings.init);
    let always = |value: &dyn ToString| Some(value.to_string());
    let when = |applies: bool, value: &dyn ToString| applies.then(|| value.to_string());
    let is_generated = !matches!(kind, DataKind::Table | DataKind::Drawn);
    let uses = |kinds: &[_]| kinds.contains(&optimizer.kind);
    let layers = |text: fn(&HiddenLayer) -> String| list(settings.hidden.iter().map(text));

    let mut activations: Vec<_> =
        settings.hidden.iter().map(|layer| layer.activation.label()).collect();
    if activations.iter().all(|&label| label == activations[0]) {
        activations.truncate(1);
    }
    let frozen = trainer.model().layers().iter().zip(1..).filter(|(layer, _)| layer.frozen);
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
        ("Classes", when(task.classes > 0, &task.classes)),
        ("Training points", always(&data.train.len())),
        ("Test points", always(&data.test.len())),
        ("Noise", when(is_generated, &settings.data.noise())),
        ("Turns", when(kind == DataKind::EvenSpiral, &settings.data.turns)),
        ("Wrong labels", when(is_generated, &settings.data.wrong_labels)),
        ("Data seed", always(&data_seed)),
        ("Inputs", always(&inputs)),
        ("Hidden sizes", always(&layers(|layer| layer.size.to_string()))),
        ("Activation", when(!activations.is_empty(), &activations.join(", "))),
        ("Frozen layers", always(&list(frozen.map(|(_, number): (_, usize)| number.to_string())))),
        ("Neurons off", always(&list(off))),
        ("Loss", always(&task.loss.label())),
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

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { "None".into() } else { items.join(", ") }
}
