//! The settings that a sweep can vary, and the values that it tries for each.

use super::Problem;
use crate::config::choices;
use crate::data::DataKind;
use crate::nn::Activation;
use crate::train::{OptimizerKind, OptimizerSettings};
use crate::{HiddenLayer, Settings};

choices! {
    /// A setting to vary.
    Axis {
        HiddenSize "Hidden size" "Tries 2 to 32 neurons in every hidden layer.",
        LearningRate "Learning rate" "Tries twelve rates, from far too low to far too high.",
        Depth "Hidden layers" "Tries 0 to 8 hidden layers.",
        Activation "Activation" "Tries every activation in the hidden layers.",
        Optimizer "Optimizer" "Tries every optimizer.",
        BatchSize "Batch size" "Tries batches from one point to all points, for the same number of steps.",
        L2 "L2 penalty" "Tries values from no penalty on large weights to a very strong one.",
        Noise "Noise" "Tries noise from none to very much.",
        Seed "Seed" "Tries other starting weights on the same points, to show what is luck.",
    }
}

/// One place along an axis.
#[derive(Clone, Copy, Debug)]
pub(super) enum Value {
    HiddenSize(usize),
    LearningRate(f64),
    Depth(usize),
    Activation(Activation),
    Optimizer(OptimizerKind),
    BatchSize(Option<usize>),
    L2(f64),
    Noise(f64),
    Seed(u32),
}

const RATES: [f64; 12] = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.3, 1.0, 3.0, 10.0];

impl Axis {
    /// Points that the user supplied have no noise to vary.
    pub fn suits(self, settings: &Settings) -> bool {
        self != Self::Noise
            || !matches!(settings.data.kind, DataKind::Table | DataKind::Drawn | DataKind::Images)
    }

    pub(super) fn values(self, base: &Settings, problem: Problem) -> Vec<Value> {
        match self {
            Self::HiddenSize => [2, 3, 4, 6, 8, 12, 20, 32].map(Value::HiddenSize).into(),
            Self::LearningRate => RATES.map(Value::LearningRate).into(),
            Self::Depth => {
                let fits = |&depth: &usize| base.clone().with_depth(depth).validate().is_ok();
                [0, 1, 2, 3, 4, 6, 8].into_iter().filter(fits).map(Value::Depth).collect()
            }
            Self::Activation => {
                let hidden = Activation::ALL.iter().filter(|kind| kind.check_hidden("").is_ok());
                hidden.copied().map(Value::Activation).collect()
            }
            Self::Optimizer => OptimizerKind::ALL.iter().copied().map(Value::Optimizer).collect(),
            Self::BatchSize => {
                let sizes = [1, 4, 8, 16, 32, 64, 128].into_iter().filter(|&n| n < problem.points);
                // A step on thousands of images at once would take a second or more.
                let all = (problem.image_shape.is_none() || problem.points <= 1000).then_some(None);
                sizes.map(Some).chain(all).map(Value::BatchSize).collect()
            }
            Self::L2 => [0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1].map(Value::L2).into(),
            Self::Noise => [0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0].map(Value::Noise).into(),
            Self::Seed => (1..=8).map(Value::Seed).collect(),
        }
    }
}

impl Value {
    pub fn label(self) -> String {
        match self {
            Self::HiddenSize(n) | Self::Depth(n) | Self::BatchSize(Some(n)) => n.to_string(),
            Self::LearningRate(x) | Self::L2(x) | Self::Noise(x) => x.to_string(),
            Self::Activation(activation) => activation.label().into(),
            Self::Optimizer(kind) => kind.label().into(),
            Self::BatchSize(None) => "All".into(),
            Self::Seed(seed) => seed.to_string(),
        }
    }

    pub fn apply(self, mut settings: Settings) -> Settings {
        // Size and activation mean nothing without a hidden layer.
        let is_lacking = match self {
            Self::HiddenSize(_) => !settings.hidden.iter().any(|layer| layer.kind.is_dense()),
            Self::Activation(_) => settings.hidden.is_empty(),
            _ => false,
        };
        if is_lacking {
            settings.hidden.push(HiddenLayer::default());
        }
        match self {
            Self::HiddenSize(size) => return settings.with_hidden_size(size),
            Self::LearningRate(rate) => settings.learning_rate = rate,
            Self::Depth(depth) => return settings.with_depth(depth),
            Self::Activation(activation) => {
                settings.hidden.iter_mut().for_each(|layer| layer.activation = activation);
            }
            Self::Optimizer(kind) => {
                settings.optimizer =
                    OptimizerSettings { kind, momentum: None, ..settings.optimizer };
            }
            Self::BatchSize(size) => settings.batch_size = size,
            Self::L2(l2) => settings.l2 = l2,
            Self::Noise(noise) => settings.data.noise = Some(noise),
            Self::Seed(seed) => settings.weights_seed = Some(seed),
        }
        settings
    }
}
