//! Every setting of an experiment, with its default.

use crate::config::from_json;
use crate::config::ranges::{check, whole};
use crate::data::{ClassWeights, DataKind, DataSettings, Feature};
use crate::nn::{
    Activation, BiasRule, Init, LayerKind, Loss, OptimizerSettings, TargetType, Task, UpdateRule,
    Window,
};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Settings {
    /// Fixes the points and, unless `weights_seed` is given, everything else that is random.
    pub seed: u32,
    /// Other starting weights, shuffling and dropout for the same points.
    pub weights_seed: Option<u32>,
    /// Other points for the same starting weights, shuffling and dropout: they stay those of this `seed`.
    pub first_seed: Option<u32>,
    pub data: DataSettings,
    /// What the network is told about a point. A table's inputs are its columns instead.
    pub features: Vec<Feature>,
    pub hidden: Vec<HiddenLayer>,
    pub output: OutputLayer,
    /// By default, softmax cross-entropy for classes and half squared error for numbers.
    pub loss: Option<Loss>,
    /// Applies to the loss of every split. A number target has no classes to weigh.
    pub class_weights: ClassWeights,
    pub bias: BiasRule,
    pub init: Init,
    pub optimizer: OptimizerSettings,
    pub learning_rate: f64,
    /// The rate in force is `learning_rate / (1 + decay · step)`.
    pub decay: f64,
    /// By default, the whole training set.
    pub batch_size: Option<usize>,
    pub shuffle: bool,
    pub l1: f64,
    pub l2: f64,
    /// The share of hidden neurons left out for each training point.
    pub dropout: f64,
    /// Makes the page look and behave as TensorFlow Playground does. It changes nothing that is learned.
    pub playground: Option<PlaygroundMode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PlaygroundMode {
    /// Playground has an activation even without a hidden layer. The first layer to be added gets it.
    pub activation: Activation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HiddenLayer {
    #[serde(skip_serializing_if = "LayerKind::is_dense")]
    pub kind: LayerKind,
    /// Neurons or filters. A pool has neither, nor an activation.
    pub size: usize,
    /// The side of a filter (3 by default) or of a pool's block (2).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kernel: Option<usize>,
    /// How far a filter moves (1 by default).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stride: Option<usize>,
    /// The border of zeros around a convolution's input (0 by default).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub padding: Option<usize>,
    pub activation: Activation,
    /// Training leaves this layer's weights and biases alone.
    pub frozen: bool,
    /// The neurons that are switched off, counted from 0.
    pub off: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OutputLayer {
    /// By default, the first that the loss works with.
    pub activation: Option<Activation>,
    pub frozen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            weights_seed: None,
            first_seed: None,
            data: DataSettings::default(),
            features: vec![Feature::X, Feature::Y],
            hidden: vec![HiddenLayer::default(); 2],
            output: OutputLayer::default(),
            loss: None,
            class_weights: ClassWeights::Equal,
            bias: BiasRule::PerNeuron,
            init: Init::default(),
            optimizer: OptimizerSettings::default(),
            learning_rate: 0.01,
            decay: 0.0,
            batch_size: None,
            shuffle: true,
            l1: 0.0,
            l2: 0.0,
            dropout: 0.0,
            playground: None,
        }
    }
}

impl HiddenLayer {
    pub fn new(size: usize, activation: Activation) -> Self {
        let (kind, kernel, stride, padding) = (LayerKind::Dense, None, None, None);
        Self { kind, size, kernel, stride, padding, activation, frozen: false, off: Vec::new() }
    }

    pub fn conv(filters: usize, kernel: usize) -> Self {
        Self { kind: LayerKind::Conv, kernel: Some(kernel), ..Self::new(filters, Activation::Relu) }
    }

    pub fn max_pool(kernel: usize) -> Self {
        Self { kind: LayerKind::MaxPool, kernel: Some(kernel), ..Self::default() }
    }

    pub fn window(&self) -> Window {
        Window { kernel: self.kernel, stride: self.stride, padding: self.padding }
    }
}

impl Default for HiddenLayer {
    fn default() -> Self {
        Self::new(16, Activation::Relu)
    }
}

impl Settings {
    /// Whatever the text leaves out takes its default. Ranges are checked when the settings are used.
    pub fn from_json(text: &str) -> Result<Self> {
        from_json("settings", text)
    }

    pub fn validate(&self) -> Result<()> {
        self.data.validate()?;
        if let Some(twice) =
            Feature::ALL.iter().find(|f| self.features.iter().filter(|g| g == f).count() > 1)
        {
            return Err(Error::invalid("features", format!("{} is listed twice", twice.label())));
        }
        check("hidden", self.hidden.len() as f64)?;
        for (index, layer) in self.hidden.iter().enumerate() {
            check(&format!("hidden[{index}].size"), layer.size as f64)?;
            layer.activation.check_hidden(&format!("hidden[{index}].activation"))?;
            if !layer.kind.is_dense() && self.data.kind != DataKind::Images {
                let problem = "must be dense, unless the data is images";
                return Err(Error::invalid(format!("hidden[{index}].kind"), problem));
            }
            let field = format!("hidden[{index}].off");
            whole(0, layer.size).check(&format!("{field}.length"), layer.off.len() as f64)?;
            for &neuron in &layer.off {
                whole(0, layer.size - 1).check(&field, neuron as f64)?;
            }
        }
        if let Some(playground) = self.playground {
            playground.activation.check_hidden("playground.activation")?;
        }
        self.init.validate()?;
        self.update_rule().validate()?;
        check("batch_size", self.batch_size.unwrap_or(1) as f64)?;
        check("dropout", self.dropout)
    }

    pub fn task(&self, target: TargetType) -> Result<Task> {
        Task::new(target, self.loss, self.output.activation)
    }

    pub fn update_rule(&self) -> UpdateRule {
        let Self { optimizer, learning_rate, decay, l1, l2, .. } = *self;
        UpdateRule { optimizer, learning_rate, decay, l1, l2 }
    }

    /// The seed of shuffling, dropout and added neurons.
    pub fn training_seed(&self) -> u32 {
        self.weights_seed.or(self.first_seed).unwrap_or(self.seed)
    }

    /// Added layers are like the last one.
    pub fn with_depth(mut self, depth: usize) -> Self {
        let spatial = self.hidden.iter().filter(|layer| !layer.kind.is_dense()).count();
        let last = self.hidden[spatial..].last().cloned().unwrap_or_default();
        self.hidden.resize(spatial + depth, HiddenLayer::new(last.size, last.activation));
        self
    }

    pub fn with_hidden_size(mut self, size: usize) -> Self {
        for layer in self.hidden.iter_mut().filter(|layer| layer.kind.is_dense()) {
            layer.size = size;
            layer.off.clear();
        }
        self
    }
}
