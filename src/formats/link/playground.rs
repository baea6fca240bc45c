//! TensorFlow Playground's links: `key=value` pairs that become ordinary settings of ours.

use super::repair::{fragment, repaired};
use super::{Opened, Page};
use crate::config::ranges::{Range, range_of, real};
use crate::data::{DataKind, DataSettings, Feature};
use crate::nn::{Activation, Init, InitKind, Loss};
use crate::train::{OptimizerKind, OptimizerSettings, PlaygroundMode};
use crate::{Error, HiddenLayer, Result, Settings, Trainer};

/// Playground picks a seed at random. A fixed one shows a whole class the same picture.
const DEFAULT_SEED: &str = "0.12345";
/// Epochs per second. Playground makes one a frame.
const SPEED: u32 = 30;

/// In the order of Playground's inputs, with whether each is on by default.
const FEATURES: [(&str, Feature, bool); 7] = [
    ("x", Feature::X, true),
    ("y", Feature::Y, true),
    ("xSquared", Feature::XSquared, false),
    ("ySquared", Feature::YSquared, false),
    ("xTimesY", Feature::Xy, false),
    ("sinX", Feature::SinX, false),
    ("sinY", Feature::SinY, false),
];

/// Playground's controls, and the parts of our page that do the same job.
const CONTROLS: [(&str, &[&str]); 13] = [
    ("playButton", &["play"]),
    ("stepButton", &["step"]),
    ("resetButton", &["reset", "new_weights"]),
    ("learningRate", &["learning_rate"]),
    ("activation", &["activation"]),
    ("regularizationRate", &["penalties"]),
    ("dataset", &["dataset", "own_data"]),
    ("percTrainData", &["train_share", "test_scores"]),
    ("noise", &["noise"]),
    ("batchSize", &["batch_size"]),
    ("numHiddenLayers", &["layers"]),
    ("showTestData", &["show_test"]),
    ("discretize", &["hard_shading"]),
];

/// The keys that neither list above has.
const OTHER_KEYS: [&str; 7] =
    ["problem", "regDataset", "seed", "networkShape", "regularization", "initZero", "hideText"];

/// The settings that give the link's points, starting weights and training.
/// A number that is unreadable or outside our ranges is an error.
pub fn from_playground_link(text: &str) -> Result<Settings> {
    let text = repaired(text)?;
    let mut keys = Keys::of(&text)?;
    let settings = keys.settings()?;
    keys.misfits.into_iter().next().map_or(Ok(settings), |(misfit, _)| Err(misfit))
}

/// As [`from_playground_link`], but makes do with the nearest number that works, and says so.
pub(super) fn read(text: &str) -> Result<Opened> {
    let mut keys = Keys::of(text)?;
    let settings = keys.settings()?;
    let mut notes = vec!["Opened an experiment from TensorFlow Playground.".to_string()];
    let explain = |(misfit, used): &(Error, f64)| {
        format!("The link’s {misfit}, so {used} is used.").replacen(':', "", 1)
    };
    notes.extend(keys.misfits.iter().map(explain));
    Ok(Opened { page: keys.page(&settings), trainer: Trainer::new(settings)?, notes })
}

struct Keys<'a> {
    pairs: Vec<(&'a str, &'a str)>,
    /// Numbers that could not be used, and what took their place.
    misfits: Vec<(Error, f64)>,
}

impl<'a> Keys<'a> {
    fn of(text: &'a str) -> Result<Self> {
        let pair = |text: &'a str| {
            let mut parts = text.split('=');
            parts.next().zip(parts.next())
        };
        let pairs: Vec<_> = fragment(text).split('&').filter_map(pair).collect();
        let is_known = |key: &str| {
            let names = FEATURES.iter().map(|f| f.0).chain(CONTROLS.iter().map(|c| c.0));
            key.ends_with("_hide") || names.chain(OTHER_KEYS).any(|name| name == key)
        };
        if !pairs.iter().any(|(key, _)| is_known(key))
            && !text.contains("playground.tensorflow.org")
        {
            let problem =
                "This is not a link to an experiment in Spiral Lab or TensorFlow Playground.";
            return Err(Error::Format(problem.into()));
        }
        Ok(Self { pairs, misfits: Vec::new() })
    }

    /// The last value given, even a blank one.
    fn given(&self, key: &str) -> Option<&'a str> {
        self.pairs.iter().rev().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.given(key).filter(|value| !value.is_empty())
    }

    /// Anything but `false` is on, even a cut-off `fa`.
    fn flag(&self, key: &str, default: bool) -> bool {
        self.text(key).map_or(default, |value| value != "false")
    }

    fn hides(&self, name: &str) -> bool {
        self.given(&format!("{name}_hide")) == Some("true")
    }

    fn number(&mut self, key: &str, default: f64, range: Range) -> f64 {
        let Some(text) = self.text(key) else { return default };
        let Some(number) = leading_number(text) else {
            self.misfits.push((Error::invalid(key, "must be a number"), default));
            return default;
        };
        let nearest = range.clamp(if range.whole { number.round() } else { number });
        self.misfits.extend(range.check(key, number).err().map(|misfit| (misfit, nearest)));
        nearest
    }

    fn settings(&mut self) -> Result<Settings> {
        let ours = |field| range_of(field).expect("the field is listed in RANGES");
        let data = self.data();
        let mut penalty = |kind: &str| match self.text("regularization") == Some(kind) {
            true => self.number("regularizationRate", 0.0, ours("l2")),
            false => 0.0,
        };
        let (l1, l2) = (penalty("L1"), penalty("L2"));
        // Hiding an input also takes it out of the network.
        let inputs =
            FEATURES.iter().filter(|&&(key, _, on)| self.flag(key, on) && !self.hides(key));
        let mut settings = Settings {
            features: inputs.map(|&(_, feature, _)| feature).collect(),
            hidden: self.hidden_layers()?,
            loss: Some(Loss::HalfSquaredError),
            init: match self.flag("initZero", false) {
                true => Init { kind: InitKind::Zeros, scale: 0.5, bias: 0.0 },
                false => Init { kind: InitKind::Uniform, scale: 0.5, bias: 0.1 },
            },
            optimizer: OptimizerSettings::of(OptimizerKind::Sgd),
            learning_rate: self.number("learningRate", 0.03, ours("learning_rate")),
            batch_size: Some(self.number("batchSize", 10.0, ours("batch_size")) as usize),
            shuffle: false,
            l1,
            l2,
            data,
            playground: Some(PlaygroundMode { activation: self.activation() }),
            ..Settings::default()
        };
        let is_regression = settings.data.classes() == 0;
        settings.output.activation =
            Some(if is_regression { Activation::Linear } else { Activation::Tanh });
        settings.validate().map(|()| settings)
    }

    fn data(&mut self) -> DataSettings {
        let kind = match (self.text("problem"), self.text("dataset"), self.text("regDataset")) {
            (Some("regression"), _, Some("reg-gauss")) => DataKind::Hills,
            (Some("regression"), ..) => DataKind::Plane,
            (_, Some("xor"), _) => DataKind::Xor,
            (_, Some("gauss"), _) => DataKind::Gauss,
            (_, Some("spiral"), _) => DataKind::TwoSpirals,
            _ => DataKind::Circle,
        };
        // Playground's own rule for noise out of range.
        let noise = self.number("noise", 0.0, real(f64::MIN, f64::MAX));
        let noise = if noise > 80.0 { 50.0 } else { noise.max(0.0) };
        let train_share = self.number("percTrainData", 50.0, real(10.0, 90.0)) / 100.0;
        DataSettings {
            noise: Some(noise / 100.0),
            train_share,
            // Unused while the seed is Playground's, but "New data" should bring as many points.
            points: Some((2.0 * kind.traits().points as f64 * train_share).round() as usize),
            playground_seed: Some(self.text("seed").unwrap_or(DEFAULT_SEED).into()),
            ..DataSettings::of(kind)
        }
    }

    fn activation(&self) -> Activation {
        match self.text("activation") {
            Some("relu") => Activation::Relu,
            Some("sigmoid") => Activation::Sigmoid,
            Some("linear") => Activation::Linear,
            _ => Activation::Tanh,
        }
    }

    fn hidden_layers(&self) -> Result<Vec<HiddenLayer>> {
        let activation = self.activation();
        let check = |field, value: f64| {
            crate::config::ranges::check(field, value).map_err(|error| error.about("networkShape"))
        };
        let layer = |text| {
            let size = leading_number(text).ok_or_else(|| {
                Error::invalid("networkShape", "must be numbers with commas between")
            })?;
            check("hidden.size", size).map(|()| HiddenLayer::new(size as usize, activation))
        };
        let sizes = self.given("networkShape").unwrap_or("4,2").split_terminator(',');
        check("hidden", sizes.clone().count() as f64)
            .map_err(|error| error.about("networkShape (number of layers)"))?;
        sizes.map(layer).collect()
    }

    fn page(&self, settings: &Settings) -> Page {
        let hidden = CONTROLS.iter().filter(|(name, _)| self.hides(name));
        let mut parts: Vec<&str> = hidden.flat_map(|(_, parts)| *parts).copied().collect();
        // Where one control of ours does the job of several, it stays while any of them is of use.
        let has_penalty = matches!(self.text("regularization"), Some("L1" | "L2"));
        if self.hides("regularization") && !has_penalty && !parts.contains(&"penalties") {
            parts.push("penalties");
        }
        if FEATURES.iter().all(|(key, ..)| self.hides(key)) {
            parts.push("features");
        }
        let layers = settings.hidden.len();
        let are_sizes_hidden = (1..=layers).all(|layer| self.hides(&format!("numNodes{layer}")));
        // Without a hidden layer, the slider would add one.
        if are_sizes_hidden && (layers > 0 || self.hides("numHiddenLayers")) {
            parts.push("hidden_size");
        }
        Page {
            hidden_parts: parts.into_iter().map(String::from).collect(),
            restart_on_change: true,
            show_test: self.flag("showTestData", false),
            hard_shading: self.flag("discretize", false),
            step_by_epoch: true,
            speed: Some(SPEED),
            ..Page::default()
        }
    }
}

/// Junk often follows a link's last value.
fn leading_number(text: &str) -> Option<f64> {
    let number =
        text.split(|letter: char| !letter.is_ascii_digit() && !"+-.eE".contains(letter)).next()?;
    number.parse().ok().filter(|number: &f64| number.is_finite())
}
