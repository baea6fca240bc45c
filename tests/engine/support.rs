use ndarray::Array2;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use spiral_lab::data::{Images, LabeledImages};
use spiral_lab::formats::export::{history_csv, onnx_model, predictions_csv};
use spiral_lab::formats::link::{Page, read_link, write_link};
use spiral_lab::inspect::inside::{Landscape, creases, statistics, untangling};
use spiral_lab::inspect::neurons::{Maps, activity};
use spiral_lab::inspect::symptom::symptom;
use spiral_lab::inspect::worked_step::{Focus, NextUpdate, WorkedStep};
use spiral_lab::inspect::{Palette, dots};
use spiral_lab::lab::{Intent, Lab};
use spiral_lab::nn::Activation;
use spiral_lab::random::Random;
use spiral_lab::sweep::{Look, boundary};
use spiral_lab::train::Edit;
use spiral_lab::{Settings, Trainer};
use std::fmt::{Debug, Display};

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
    let outputs = match trainer.data().images() {
        Some(images) => trainer
            .predict(Array2::<f32>::ones((2, images.size())).view())
            .unwrap()
            .into_iter()
            .collect(),
        None => grid(trainer),
    };
    assert!(outputs.iter().all(|value| value.is_finite()));
    let mut weights = trainer.model().layers().iter().flat_map(|layer| layer.matrix());
    assert!(weights.all(|weight| weight.is_finite()));
}

/// The same for every view of the run, and for whatever can be made from it.
pub fn assert_views_finite(lab: &Lab) {
    let (trainer, data) = (lab.trainer(), lab.trainer().data());
    let (plane, view, palette) =
        (data.plane().unwrap(), data.extent(data.plane().unwrap()), Palette::new(true));
    let mut landscape = Landscape::new(lab);
    let grid = landscape.refine(u64::MAX).unwrap();
    grid.paint(9, 9, palette);
    let maps = Maps { trainer, plane, view, side: 4, palette };
    maps.inputs(2).and(maps.layers(&vec![3; trainer.model().layers().len()])).unwrap();
    boundary(trainer, Look { side: 16, dark: false, points: true }).unwrap();

    let mut next_update = NextUpdate::new(trainer);
    next_update.go_on(usize::MAX);
    let focus = Focus { nudge: Some(0.01), layer: Some(0), ..Focus::default() };
    let views: [(&str, &dyn Debug); 8] = [
        ("untangling", &untangling(trainer, plane)),
        ("statistics", &statistics(trainer)),
        ("creases", &creases(trainer, plane, view)),
        ("landscape", &(grid, landscape.path())),
        ("activity", &activity(trainer, plane, view.at(0.3, 0.3)).unwrap()),
        ("dots", &dots(trainer, &data.test, plane, 50)),
        ("symptom", &symptom(lab, None)),
        ("worked step", &WorkedStep::of(trainer, focus, next_update.outcome()).ok()),
    ];
    for (name, view) in views {
        let text = format!("{view:?}");
        assert!(!text.contains("NaN") && !text.contains("inf"), "{name}: {:?}", trainer.settings());
    }

    onnx_model(trainer);
    predictions_csv(trainer);
    history_csv(trainer, lab.history());
    let link = write_link(trainer.settings(), &Page::default(), Some(trainer)).unwrap();
    read_link(&link.fragment).unwrap();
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

/// Noisy 9 × 11 images of one bright line: across for class 0, and down for class 1.
pub fn bars(train: usize, test: usize) -> Images {
    let set = |count: usize, seed| {
        let (mut dice, mut set) = (Dice::new(seed), LabeledImages::default());
        for class in (0..2).cycle().take(count) {
            let place = 2 + dice.below(5);
            let is_lit = |pixel: usize| [pixel / 11, pixel % 11][class] == place;
            set.pixels
                .extend((0..99).map(|pixel| dice.below(56) as u8 + 200 * u8::from(is_lit(pixel))));
            set.labels.push(class as u8);
        }
        set
    };
    Images::new([1, 9, 11], set(train, 1), set(test, 2))
}

/// A small network for [`bars`] with every kind of layer but the average pool, dropout and shifts.
pub fn conv_settings() -> Settings {
    settings(json!({
        "hidden": [
            { "kind": "conv", "size": 4, "kernel": 3, "padding": 1 }, { "kind": "max_pool" },
            { "kind": "conv", "size": 6, "kernel": 2, "activation": "tanh" }, { "size": 8 },
        ],
        "batch_size": 40, "dropout": 0.1, "data": { "shift": 1 },
    }))
}
