use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use spiral_lab::lab::{Intent, Lab};
use spiral_lab::nn::Activation;
use spiral_lab::random::Random;
use spiral_lab::train::Edit;
use spiral_lab::train::parallel::{Packer, Unpacker};
use spiral_lab::{Settings, Trainer};
use std::fmt::Display;
use std::io::Read;

/// `json` is a `Value` or its text.
pub fn settings(json: impl Display) -> Settings {
    Settings::from_json(&json.to_string()).unwrap()
}

pub fn trainer(json: impl Display) -> Trainer {
    Trainer::new(settings(json)).unwrap()
}

pub fn trained(json: impl Display, steps: u64) -> Trainer {
    let mut trainer = trainer(json);
    trainer.step_by(steps);
    trainer
}

pub fn layers(count: usize, size: usize, activation: &str) -> Value {
    json!(vec![json!({ "size": size, "activation": activation }); count])
}

pub fn hidden_activations() -> Vec<Activation> {
    Activation::ALL.iter().copied().filter(|&it| it != Activation::Softmax).collect()
}

/// The trainer's settings with one change.
pub fn changed(trainer: &Trainer, change: impl FnOnce(&mut Settings)) -> Edit {
    let mut settings = trainer.settings().clone();
    change(&mut settings);
    Edit::Settings(Box::new(settings))
}

pub fn resized(trainer: &Trainer, size: usize) -> Edit {
    changed(trainer, |settings| *settings = settings.clone().with_hidden_size(size))
}

pub fn intent(label: &str, gesture: Option<u32>) -> Intent {
    Intent { label: label.into(), restart: false, gesture }
}

/// Trains on, whether or not the run would rest.
pub fn advance(lab: &mut Lab, steps: u64) -> u64 {
    lab.advance(steps, Some(u64::MAX), || false)
}

pub fn grid(trainer: &Trainer) -> Vec<f32> {
    trainer.predict_grid(12, 12).unwrap().into_iter().collect()
}

#[track_caller]
pub fn assert_near(got: f64, expected: f64, tolerance: f64, what: &str) {
    assert!((got - expected).abs() <= tolerance, "{what}: {got} is not {expected} ± {tolerance}");
}

/// Whatever a user can read from the trainer.
#[track_caller]
pub fn assert_finite(trainer: &Trainer) {
    let metrics = trainer.metrics();
    let scores = [metrics.train, metrics.test].map(|s| [s.loss, s.quality().unwrap_or(0.0)]);
    assert!(scores.as_flattened().iter().all(|v| v.is_finite()), "{metrics:?}");
    assert!(metrics.penalty.is_finite(), "{metrics:?}");
    assert!(grid(trainer).iter().all(|value| value.is_finite()));
    let mut weights = trainer.model().layers().iter().flat_map(|layer| layer.matrix());
    assert!(weights.all(|weight| weight.is_finite()));
}

/// How many cases a stress test runs: `quick`, unless `STRESS_CASES` says otherwise.
pub fn cases(quick: u32) -> u32 {
    std::env::var("STRESS_CASES").map_or(quick, |count| count.parse().unwrap())
}

/// For property tests: the same cases in every run.
pub fn seeded(seed: u64, quick: u32) -> Config {
    let (cases, rng_seed) = (cases(quick), RngSeed::Fixed(seed));
    Config { cases, rng_seed, failure_persistence: None, ..Config::default() }
}

pub struct Dice(pub Random);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(Random::numpy(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.uniform() * count as f64) as usize
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.uniform() < probability
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }
}

pub fn fixture(name: &str) -> Value {
    let text = std::fs::read_to_string(format!("tests/fixtures/reference/{name}.json")).unwrap();
    serde_json::from_str(&text).unwrap()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().filter(|list| !list.is_empty()).unwrap()
}

pub fn numbers(value: &Value) -> Vec<f64> {
    value.as_f64().map_or_else(|| list(value).iter().flat_map(numbers).collect(), |one| vec![one])
}

pub fn pack(write: impl FnOnce(&mut Packer)) -> Vec<u8> {
    let mut message = Vec::new();
    write(&mut Packer(&mut |bytes| message.extend_from_slice(bytes)));
    message
}

pub fn unpack<T>(mut message: &[u8], read: impl FnOnce(&mut Unpacker) -> T) -> T {
    read(&mut Unpacker(&mut |bytes| message.read_exact(bytes).unwrap()))
}
