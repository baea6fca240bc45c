//! The changes that are worth trying on a run, smallest first.

use super::evidence::Evidence;
use super::rates;
use crate::data::{DataSource, Examples, Feature};
use crate::nn::{
    Activation, BiasRule, Init, InitKind, LayerKind, OptimizerKind, OptimizerSettings,
};
use crate::table::settings_for;
use crate::train::OutputLayer;
use crate::{HiddenLayer, Settings, Trainer};
use std::sync::Arc;

/// One change to the settings.
pub(super) struct Change {
    /// The part of the page that holds the setting, by the name that links use to hide it.
    pub part: &'static str,
    /// What was wrong, if this change works.
    pub cause: &'static str,
    /// Fits after "with", such as "rate 0.01".
    pub phrase: String,
    /// The setting is far from usual, so it is tried early.
    pub is_suspect: bool,
    /// It may work without a restart.
    pub keeps_weights: bool,
    pub sets_rate: bool,
    pub apply: Box<dyn Fn(&mut Settings) + Send + Sync>,
}

impl Change {
    pub fn new(
        part: &'static str,
        cause: &'static str,
        phrase: impl Into<String>,
        apply: impl Fn(&mut Settings) + Send + Sync + 'static,
    ) -> Self {
        let (phrase, apply) = (phrase.into(), Box::new(apply));
        Self {
            part,
            cause,
            phrase,
            is_suspect: false,
            keeps_weights: false,
            sets_rate: false,
            apply,
        }
    }

    fn suspect_if(self, is_suspect: bool) -> Self {
        Self { is_suspect, ..self }
    }

    fn keeping_weights(self) -> Self {
        Self { keeps_weights: true, ..self }
    }
}

/// For a run that is stuck or has blown up. Those that would change nothing are left out.
pub(super) fn for_poor_fit(trainer: &Trainer, evidence: &Evidence) -> Vec<Change> {
    let settings = trainer.settings();
    let groups = [
        restraints(trainer),
        learning_rates(trainer),
        output_and_inputs(trainer),
        starting_weights(settings),
        optimizers(trainer),
        activations(settings, evidence),
        sizes(settings),
        more_inputs(trainer),
    ];
    let has_effect = |change: &Change| {
        let mut changed = settings.clone();
        (change.apply)(&mut changed);
        changed != *settings && changed.validate().is_ok()
    };
    groups.into_iter().flatten().filter(has_effect).collect()
}

pub(super) fn for_overfitting(trainer: &Trainer) -> Vec<Change> {
    const CAUSE: &str = "The network is overfitting.";
    let settings = trainer.settings();
    // Fewer points need a stronger penalty.
    let usual = rates::round_down((0.4 / trainer.data().train.len() as f64).max(3.4 * settings.l2));
    let strengths = [1.0, 3.4, 0.34, 10.0, 34.0].map(|times| rates::round_down(times * usual));
    let penalty = |l2: f64| {
        Change::new("penalties", CAUSE, format!("an L2 penalty of {l2}"), move |it| it.l2 = l2)
    };
    let mut changes: Vec<_> =
        strengths.into_iter().filter(|&l2| l2 > settings.l2).map(penalty).collect();
    if settings.dropout < 0.2 && !settings.hidden.is_empty() {
        changes.push(Change::new("dropout", CAUSE, "20% dropout", |it| it.dropout = 0.2));
    }
    changes = changes.into_iter().map(Change::keeping_weights).collect();
    let size = with_neurons(settings).map(|layer| layer.size / 4).max().unwrap_or(0);
    if size >= 2 {
        let shrink = move |it: &mut Settings| resize(it, |now| now.min(size));
        changes.push(Change::new("hidden_size", CAUSE, format!("hidden size {size}"), shrink));
    }
    changes
}

/// Whatever holds the weights back.
fn restraints(trainer: &Trainer) -> Vec<Change> {
    let settings = trainer.settings();
    // Tables are noisy, and do best with a small penalty.
    let for_table =
        |table: Arc<Examples>| settings_for(table.targets.len(), table.inputs.ncols()).l2;
    let usual_l2 = trainer.table().map_or(0.0, for_table);
    let is_penalized = settings.l1 >= 3e-4 || settings.l2 >= (2.0 * usual_l2).max(1e-3);
    let penalty = |phrase: String, l2: f64| {
        let apply = move |it: &mut Settings| (it.l1, it.l2) = (0.0, it.l2.min(l2));
        Change::new("penalties", "The penalty is too strong.", phrase, apply)
            .suspect_if(is_penalized)
    };
    let smaller = (usual_l2 > 0.0 && settings.l2 > usual_l2)
        .then(|| penalty(format!("an L2 penalty of {usual_l2}"), usual_l2));
    let unfreeze = |it: &mut Settings| {
        it.hidden.iter_mut().for_each(|layer| layer.frozen = false);
        it.output.frozen = false;
    };
    let switch_on = |it: &mut Settings| it.hidden.iter_mut().for_each(|layer| layer.off.clear());
    let own_biases = |it: &mut Settings| it.bias = BiasRule::PerNeuron;
    let changes = [
        penalty("no penalty".into(), 0.0),
        Change::new("dropout", "Dropout is too high.", "no dropout", |it| it.dropout = 0.0)
            .suspect_if(settings.dropout >= 0.1),
        Change::new("tab_network", "Frozen layers cannot learn.", "no frozen layer", unfreeze)
            .suspect_if(true),
        Change::new("tab_network", "Too many neurons are off.", "all neurons on", switch_on)
            .suspect_if(true),
        Change::new("bias", "The biases cannot learn freely.", "a bias per neuron", own_biases)
            .suspect_if(true),
        Change::new("optimizer", "The learning rate decays too fast.", "no decay", |it| {
            it.decay = 0.0
        })
        .suspect_if(settings.decay >= 0.003),
    ];
    smaller.into_iter().chain(changes).map(Change::keeping_weights).collect()
}

fn learning_rates(trainer: &Trainer) -> Vec<Change> {
    let now = trainer.settings().learning_rate;
    let usual = rates::usual(trainer, trainer.settings().optimizer.kind);
    let has_blown_up = trainer.progress().diverged;
    let mut rates = vec![usual, rates::round_down(3.4 * usual), rates::round_down(usual / 2.9)];
    if has_blown_up || now >= usual {
        rates.push(rates::round_down(usual.min(now) / 10.0));
    }
    rates.retain(|&rate| rate < now / 1.5 || rate > 1.5 * now && !has_blown_up);
    let change = |(index, rate): (usize, f64)| {
        let cause = if rate < now {
            "The learning rate is too high."
        } else {
            "The learning rate is too low."
        };
        let is_far = !(usual / 5.0..5.0 * usual).contains(&now);
        let change = Change::new("learning_rate", cause, format!("rate {rate}"), move |it| {
            it.learning_rate = rate;
        });
        let is_suspect = has_blown_up || index == 0 && is_far;
        Change { keeps_weights: rate > now, sets_rate: true, is_suspect, ..change }
    };
    rates.into_iter().enumerate().map(change).collect()
}

fn output_and_inputs(trainer: &Trainer) -> Vec<Change> {
    let usual_output = |it: &mut Settings| (it.loss, it.output.activation) = (None, None);
    let mut changes = Vec::new();
    match (trainer.task().target.is_number(), trainer.task().activation) {
        (true, Activation::Linear) | (false, Activation::Softmax) => {}
        (true, _) => {
            let cause = "The output activation cannot reach the targets.";
            changes
                .push(Change::new("loss", cause, "a linear output", usual_output).suspect_if(true));
        }
        _ => {
            let cause = "This loss gives too little gradient.";
            changes.push(Change::new("loss", cause, "softmax cross-entropy", usual_output));
        }
    }
    let missing = missing_coordinates(trainer);
    let names: Vec<_> = missing.iter().map(|feature| feature.label()).collect();
    let phrase = match names[..] {
        [name] => format!("{name} as an input"),
        _ => "x and y as inputs".into(),
    };
    let add = move |it: &mut Settings| add_features(it, &missing);
    changes.push(Change::new("features", "An input is missing.", phrase, add).suspect_if(true));
    changes
}

fn more_inputs(trainer: &Trainer) -> Vec<Change> {
    let unused = unused_features(trainer);
    let add = move |it: &mut Settings| add_features(it, &unused);
    vec![Change::new("features", "The network needs more inputs.", "all inputs", add)]
}

fn unused_features(trainer: &Trainer) -> Vec<Feature> {
    let settings = trainer.settings();
    let possible = trainer.data().features(settings.data.reach()).filter_map(|input| input.feature);
    let is_generated = matches!(trainer.data().source, DataSource::Generated);
    possible.filter(|it| is_generated && !settings.features.contains(it)).collect()
}

fn missing_coordinates(trainer: &Trainer) -> Vec<Feature> {
    let unused = unused_features(trainer).into_iter();
    unused.filter(|it| matches!(it, Feature::X | Feature::Y)).collect()
}

fn add_features(settings: &mut Settings, added: &[Feature]) {
    if !added.is_empty() {
        let is_wanted = |it: &Feature| settings.features.contains(it) || added.contains(it);
        settings.features = Feature::ALL.iter().copied().filter(is_wanted).collect();
    }
}

fn starting_weights(settings: &Settings) -> Vec<Change> {
    let Init { kind, scale, bias } = settings.init;
    let has_scale = matches!(kind, InitKind::Normal | InitKind::Uniform);
    let (cause, is_suspect) = match () {
        () if kind == InitKind::Zeros || has_scale && scale == 0.0 => {
            ("All weights started at 0, so the neurons are identical.", true)
        }
        () if has_scale && scale > 1.5 => ("The starting weights are too large.", true),
        () if bias.abs() >= 0.5 => ("The starting bias is too far from 0.", true),
        () if has_scale && scale <= 0.1 => ("The starting weights are too small.", true),
        () if kind == InitKind::He && bias == 0.0 => return Vec::new(),
        () => ("The starting weights do not suit this network.", false),
    };
    let phrase = if kind == InitKind::He { "starting bias 0" } else { "He weights" };
    vec![Change::new("init", cause, phrase, |it| it.init = Init::default()).suspect_if(is_suspect)]
}

fn optimizers(trainer: &Trainer) -> Vec<Change> {
    let (settings, rate) = (trainer.settings(), rates::usual(trainer, OptimizerKind::Adam));
    let mut changes = Vec::new();
    if settings.optimizer != OptimizerSettings::default() {
        let (cause, phrase) = match settings.optimizer.kind {
            OptimizerKind::Adam => ("Adam’s settings are unusual.", "the usual Adam"),
            _ => ("This optimizer does not suit the network.", "Adam"),
        };
        let adam = move |it: &mut Settings| {
            (it.optimizer, it.learning_rate) = (OptimizerSettings::default(), rate);
        };
        let change = Change::new("optimizer", cause, format!("{phrase} at rate {rate}"), adam);
        changes.push(Change { sets_rate: true, ..change });
    }
    if trainer.batch_size() < trainer.data().train.len() {
        let cause = "Each batch holds too few kinds of points.";
        changes.push(
            Change::new("batch_size", cause, "shuffling", |it| it.shuffle = true).suspect_if(true),
        );
    }
    if trainer.batch_size() < 8.min(trainer.data().train.len()) {
        let larger = |it: &mut Settings| it.batch_size = Some(32);
        changes.push(Change::new(
            "batch_size",
            "The batches are too small.",
            "batches of 32",
            larger,
        ));
    }
    changes
}

fn activations(settings: &Settings, evidence: &Evidence) -> Vec<Change> {
    let has = |activation| with_neurons(settings).any(|layer| layer.activation == activation);
    let is_linear = with_neurons(settings).all(|layer| layer.activation == Activation::Linear);
    let (cause, is_suspect) = match () {
        () if has(Activation::Step) => ("The step activation has no gradient.", true),
        () if is_linear => ("Linear layers can only fit a straight line.", true),
        () if has(Activation::Relu) && evidence.has_dead_layer => {
            ("Too many ReLUs are dead.", false)
        }
        () if has(Activation::Sigmoid) && evidence.has_vanishing_gradients => {
            ("The gradients are vanishing.", true)
        }
        () => ("The activation does not suit this problem.", false),
    };
    let first = if has(Activation::Relu) { Activation::LeakyRelu } else { Activation::Relu };
    let change = |activation: Activation| {
        let apply = move |it: &mut Settings| {
            with_neurons_mut(it).for_each(|layer| layer.activation = activation);
        };
        Change::new("activation", cause, format!("{} neurons", activation.label()), apply)
            .suspect_if(is_suspect && activation != Activation::Tanh)
    };
    [first, Activation::Gelu, Activation::Tanh].map(change).into()
}

fn sizes(settings: &Settings) -> Vec<Change> {
    let Some(narrowest) = with_neurons(settings).map(|layer| layer.size).min() else {
        let add = |count: usize, activation, phrase| {
            let apply = move |it: &mut Settings| {
                it.hidden.retain(|layer| !has_neurons(layer));
                it.hidden.extend(vec![HiddenLayer::new(16, activation); count]);
            };
            Change::new("layers", "The network needs a hidden layer.", phrase, apply)
                .suspect_if(true)
        };
        let (relu, gelu) = (Activation::Relu, Activation::Gelu);
        return vec![
            add(1, relu, "a hidden layer"),
            add(2, relu, "two hidden layers"),
            add(2, gelu, "two GELU layers"),
        ];
    };
    let widen = |size: usize| {
        let apply = move |it: &mut Settings| resize(it, |now| now.max(size));
        Change::new(
            "hidden_size",
            "There are too few neurons.",
            format!("hidden size {size}"),
            apply,
        )
        .suspect_if(narrowest == 1 && size <= 16)
    };
    let sizes = [8, 16, 32, 64].into_iter().filter(|&size| size >= 2 * narrowest);
    let mut changes: Vec<_> = sizes.take(if narrowest <= 4 { 3 } else { 2 }).map(widen).collect();
    if !is_dense(settings) {
        return changes;
    }
    let (cause, depth) = match settings.hidden.len() {
        depth @ ..3 => ("The network needs another layer.", depth + 1),
        _ => ("The network is too deep to train.", 2),
    };
    let set_depth = move |it: &mut Settings| *it = it.clone().with_depth(depth);
    changes.push(Change::new("layers", cause, format!("{depth} hidden layers"), set_depth));
    changes
}

fn is_dense(settings: &Settings) -> bool {
    settings.hidden.iter().all(|layer| layer.kind.is_dense())
}

/// A pool has no neurons, and so no size or activation to change.
fn has_neurons(layer: &HiddenLayer) -> bool {
    matches!(layer.kind, LayerKind::Dense | LayerKind::Conv)
}

fn with_neurons(settings: &Settings) -> impl Iterator<Item = &HiddenLayer> {
    settings.hidden.iter().filter(|layer| has_neurons(layer))
}

fn with_neurons_mut(settings: &mut Settings) -> impl Iterator<Item = &mut HiddenLayer> {
    settings.hidden.iter_mut().filter(|layer| has_neurons(layer))
}

fn resize(settings: &mut Settings, size: impl Fn(usize) -> usize) {
    for layer in with_neurons_mut(settings) {
        layer.size = size(layer.size);
        layer.off.retain(|&neuron| neuron < layer.size);
    }
}

/// Settings that suit most problems, on the same data. They show what can be reached.
pub(super) fn usual_settings(trainer: &Trainer) -> Settings {
    let now = trainer.settings();
    let mut usual = Settings {
        output: OutputLayer::default(),
        loss: None,
        bias: BiasRule::PerNeuron,
        init: Init::default(),
        optimizer: OptimizerSettings::default(),
        learning_rate: rates::usual(trainer, OptimizerKind::Adam),
        decay: 0.0,
        batch_size: now.batch_size.map(|size| size.max(32)),
        shuffle: true,
        l1: 0.0,
        l2: 0.0,
        dropout: 0.0,
        ..now.clone()
    };
    if is_dense(now) {
        usual = usual.with_depth(now.hidden.len().clamp(2, 3));
    }
    add_features(&mut usual, &missing_coordinates(trainer));
    for layer in with_neurons_mut(&mut usual) {
        (layer.size, layer.activation) = match layer.kind {
            LayerKind::Dense => (layer.size.max(16), Activation::Gelu),
            _ => (layer.size.max(4), Activation::Relu),
        };
        (layer.frozen, layer.off) = (false, Vec::new());
    }
    usual
}
