//! A network to work with by hand: your own inputs and targets, one call for each idea.
//!
//! Inputs and targets have a row per sample, so a single sample is one row.

use super::NetworkSpec;
use crate::config::quoted;
use crate::config::ranges::{check, whole};
use crate::nn::{
    GradientSum, Gradients, LARGEST_VALUE, Layer, LayerTrace, Loss, Model, Optimizer,
    OptimizerKind, OptimizerSettings, Pass, Purpose, UpdateRule,
};
use crate::{Error, Result};
use ndarray::iter::AxisChunksIter;
use ndarray::{Array2, ArrayView2, Axis, Ix2};
use serde::Deserialize;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TrainOptions {
    pub learning_rate: f64,
    /// Samples averaged into each update, in the order given. By default, all of them.
    pub batch_size: Option<usize>,
    pub epochs: u32,
    /// By default, plain SGD. Its memory lasts from one call to the next.
    pub optimizer: OptimizerSettings,
    pub decay: f64,
    pub l1: f64,
    pub l2: f64,
}

impl Default for TrainOptions {
    fn default() -> Self {
        let optimizer = OptimizerSettings::of(OptimizerKind::Sgd);
        Self {
            learning_rate: 0.1,
            batch_size: None,
            epochs: 1,
            optimizer,
            decay: 0.0,
            l1: 0.0,
            l2: 0.0,
        }
    }
}

impl TrainOptions {
    pub(crate) fn rule(&self) -> Result<UpdateRule> {
        let Self { optimizer, learning_rate, decay, l1, l2, .. } = *self;
        let rule = UpdateRule { optimizer, learning_rate, decay, l1, l2 };
        check("batch_size", self.batch_size.unwrap_or(1) as f64)?;
        whole(1, 10_000_000).check("epochs", self.epochs.into())?;
        rule.validate().map(|()| rule)
    }
}

#[derive(Clone)]
pub struct Network {
    model: Arc<Model>,
    optimizer: Option<(OptimizerKind, Optimizer)>,
    steps: u64,
    pass: Pass,
    /// The last prediction's inputs and the weights that it met: all it takes to show its working.
    predicted: Option<(Array2<f32>, Arc<Model>)>,
}

impl Network {
    pub fn new(spec: &NetworkSpec) -> Result<Self> {
        let model = spec.build()?;
        Ok(Self {
            pass: Pass::new(&model),
            model: Arc::new(model),
            optimizer: None,
            steps: 0,
            predicted: None,
        })
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn layers(&self) -> &[Layer] {
        self.model.layers()
    }

    pub fn predict(&mut self, inputs: ArrayView2<f32>) -> Result<Array2<f32>> {
        check_samples("inputs", inputs, self.model.inputs())?;
        let mut outputs = Array2::zeros((inputs.nrows(), self.model.outputs()));
        let output_tiles = outputs.axis_chunks_iter_mut(Axis(0), self.model.tile());
        for (inputs, mut outputs) in tiles(&self.model, &inputs).zip(output_tiles) {
            self.forward(inputs)?;
            outputs.assign(&self.pass.outputs());
        }
        self.predicted = Some((inputs.to_owned(), self.model.clone()));
        Ok(outputs)
    }

    /// Each layer's inputs, sums and activated values in the last prediction.
    pub fn trace(&self) -> Vec<LayerTrace> {
        let Some((inputs, model)) = &self.predicted else { return Vec::new() };
        let (mut pass, mut whole) = (Pass::new(model), Vec::<LayerTrace>::new());
        for inputs in tiles(model, &inputs.view()) {
            pass.load_inputs(inputs);
            model.forward(&mut pass, Purpose::Predict);
            for (index, part) in pass.trace().into_iter().enumerate() {
                match whole.get_mut(index) {
                    Some(layer) => layer.append(&part),
                    None => whole.push(part),
                }
            }
        }
        whole
    }

    /// Target minus output, at each output.
    pub fn error(
        &mut self,
        inputs: ArrayView2<f32>,
        targets: ArrayView2<f32>,
    ) -> Result<Array2<f32>> {
        self.check_shapes(inputs, targets)?;
        Ok(&targets - &self.predict(inputs)?)
    }

    /// The loss, averaged over the samples.
    pub fn loss(&mut self, inputs: ArrayView2<f32>, targets: ArrayView2<f32>) -> Result<f64> {
        self.check_examples(inputs, targets)?;
        let mut total = 0.0;
        for (inputs, targets) in tiles(&self.model, &inputs).zip(tiles(&self.model, &targets)) {
            self.forward(inputs)?;
            self.pass.load_targets(targets);
            total += self.model.total_loss(&self.pass);
        }
        Ok(total / inputs.nrows() as f64)
    }

    pub fn gradients(
        &mut self,
        inputs: ArrayView2<f32>,
        targets: ArrayView2<f32>,
    ) -> Result<Gradients> {
        self.check_examples(inputs, targets)?;
        let mut sum = GradientSum::default();
        let total = self.sum_gradients(inputs, targets, &mut sum, |_, _| {})?;
        if total.is_finite() { Ok(total.clone()) } else { Err(too_large()) }
    }

    /// The gradient of [`Self::loss`] for each input, with a row per sample.
    pub fn input_gradients(
        &mut self,
        inputs: ArrayView2<f32>,
        targets: ArrayView2<f32>,
    ) -> Result<Array2<f32>> {
        self.check_examples(inputs, targets)?;
        let mut all = Array2::zeros((0, inputs.ncols()));
        self.sum_gradients(inputs, targets, &mut GradientSum::default(), |model, pass| {
            all.append(Axis(0), model.input_gradients(pass).view())
                .expect("tiles are equally wide");
        })?;
        Ok(all / inputs.nrows() as f32)
    }

    /// One update from gradients that you have accumulated.
    pub fn apply(&mut self, gradients: &Gradients, options: &TrainOptions) -> Result<()> {
        gradients.check_fits(&self.model)?;
        whole(1, u32::MAX as usize).check("gradients.samples", gradients.samples() as f64)?;
        self.update(&options.rule()?, &mut gradients.clone())
    }

    /// If the run blows up, this gives an error and leaves the network as it was.
    pub fn train(
        &mut self,
        inputs: ArrayView2<f32>,
        targets: ArrayView2<f32>,
        options: &TrainOptions,
    ) -> Result<()> {
        self.check_examples(inputs, targets)?;
        let (rule, size) = (options.rule()?, options.batch_size.unwrap_or(inputs.nrows()));
        let mut sum = GradientSum::default();
        let (model, optimizer, steps) = (self.model.clone(), self.optimizer.clone(), self.steps);
        let mut batches = (0..options.epochs).flat_map(|_| {
            inputs.axis_chunks_iter(Axis(0), size).zip(targets.axis_chunks_iter(Axis(0), size))
        });
        let outcome = batches.try_for_each(|(inputs, targets)| {
            // Before the first update, the learning rate cannot be at fault.
            let blame = if self.steps == steps { too_large } else { diverged };
            let total = self.sum_gradients(inputs, targets, &mut sum, |_, _| {});
            self.update(&rule, total.map_err(|_| blame())?)
        });
        outcome
            .inspect_err(|_| (self.model, self.optimizer, self.steps) = (model, optimizer, steps))
    }

    fn forward(&mut self, inputs: ArrayView2<f32>) -> Result<()> {
        self.pass.load_inputs(inputs);
        self.model.forward(&mut self.pass, Purpose::Predict);
        self.check_sums()
    }

    fn check_sums(&self) -> Result<()> {
        let fits =
            |row: &[f32]| row.iter().fold(true, |fits, sum| fits & (sum.abs() < LARGEST_VALUE));
        let all_fit = (self.pass.layers.iter())
            .all(|layer| (0..layer.neurons()).all(|neuron| fits(layer.sums.row(neuron))));
        if all_fit { Ok(()) } else { Err(too_large()) }
    }

    /// `look` sees each tile after its backward pass.
    fn sum_gradients<'a>(
        &mut self,
        inputs: ArrayView2<f32>,
        targets: ArrayView2<f32>,
        sum: &'a mut GradientSum,
        mut look: impl FnMut(&Model, &mut Pass),
    ) -> Result<&'a mut Gradients> {
        sum.clear();
        let tiles = tiles(&self.model, &inputs).zip(tiles(&self.model, &targets));
        for (tile, (inputs, targets)) in tiles.enumerate() {
            self.pass.load_inputs(inputs);
            self.pass.load_targets(targets);
            sum.add_tile(tile, &self.model, &mut self.pass, None);
            self.check_sums()?;
            look(&self.model, &mut self.pass);
        }
        Ok(sum.total())
    }

    fn update(&mut self, rule: &UpdateRule, gradients: &mut Gradients) -> Result<()> {
        if self.model.has_blown_up(gradients) {
            return Err(diverged());
        }
        let kind = rule.optimizer.kind;
        self.optimizer.take_if(|(used, _)| *used != kind);
        let (_, optimizer) = self
            .optimizer
            .get_or_insert_with(|| (kind, Optimizer::new(self.model.parameter_list())));
        let parameters = Arc::make_mut(&mut self.model).parameter_list_mut();
        optimizer.update(rule, self.steps, parameters, gradients);
        self.steps += 1;
        Ok(())
    }

    fn check_shapes(&self, inputs: ArrayView2<f32>, targets: ArrayView2<f32>) -> Result<()> {
        check_samples("inputs", inputs, self.model.inputs())?;
        check_samples("targets", targets, self.model.outputs())?;
        if targets.nrows() == inputs.nrows() {
            return Ok(());
        }
        Err(Error::invalid(
            "targets",
            format!("must be {} samples, like the inputs, not {}", inputs.nrows(), targets.nrows()),
        ))
    }

    fn check_examples(&self, inputs: ArrayView2<f32>, targets: ArrayView2<f32>) -> Result<()> {
        self.check_shapes(inputs, targets)?;
        let loss = self.model.loss();
        if loss != Loss::HalfSquaredError
            && !targets.iter().all(|target| (0.0..=1.0).contains(target))
        {
            return Err(Error::invalid("targets", "must be from 0 to 1 for a cross-entropy"));
        }
        if loss == Loss::SoftmaxCrossEntropy
            && targets.rows().into_iter().any(|row| (row.sum() - 1.0).abs() > 1e-4)
        {
            return Err(Error::invalid(
                "targets",
                "each sample's must add up to 1 for a softmax, as in [0, 1, 0]",
            ));
        }
        Ok(())
    }
}

fn tiles<'a>(model: &Model, samples: &'a ArrayView2<f32>) -> AxisChunksIter<'a, f32, Ix2> {
    samples.axis_chunks_iter(Axis(0), model.tile())
}

fn diverged() -> Error {
    Error::invalid("learning_rate", "training diverged; try a lower rate or smaller inputs")
}

fn too_large() -> Error {
    Error::invalid("inputs", format!("with these weights, the numbers grow past {LARGEST_VALUE:e}"))
}

fn check_samples(field: &str, samples: ArrayView2<f32>, width: usize) -> Result<()> {
    let problem = if samples.nrows() == 0 {
        "must hold at least one sample".into()
    } else if samples.ncols() != width {
        format!("each sample must have {width} numbers, not {}", samples.ncols())
    } else if let Some(&value) =
        samples.iter().find(|value| value.is_nan() || value.abs() > LARGEST_VALUE)
    {
        format!("must be numbers within ±{LARGEST_VALUE:e}, not {}", quoted(value.into()))
    } else {
        return Ok(());
    };
    Err(Error::invalid(field, problem))
}
