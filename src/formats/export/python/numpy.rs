//! The experiment as a Python script that needs only NumPy.

use super::data::{self, Arrays};
use super::values::{UNPACK, boolean, matrix, name_of, vector};
use super::{listed, only_if};
use crate::Settings;
use crate::formats::export::Predictor;
use crate::formats::export::description::{
    Description, Inputs, Layer, Layout, Moment, Tensors, Weighted, Window,
};
use crate::nn::{Activation, BiasRule, Loss, OptimizerKind, OptimizerSettings};

/// The script predicts as `trainer` does, and trains on from where it stands.
pub fn numpy_script<'a>(predictor: impl Into<Predictor<'a>>) -> String {
    let network = &Description::of(predictor.into());
    let (settings, task) = (network.settings, network.task);
    let (quality_name, quality) =
        data::quality(network, if task.target.is_number() { "a" } else { "z" }, 0.0);
    let has_dropout = network.layers.iter().any(|layer| matches!(layer, Layer::Dropout));
    let batch = if data::shift(network) > 0 { "shifted(train_x[batch])" } else { "train_x[batch]" };
    format!(
        include_str!("templates/numpy.py.in"),
        imports = data::imports(network, Arrays::Readable),
        names = data::names(network),
        settings = constants(network),
        seed = settings.training_seed(),
        activations = activations(network),
        other_layers = other_layers(network),
        optimizer_name = settings.optimizer.kind.label(),
        optimizer_rule = indented(8, &optimizer_rule(&settings.optimizer)),
        read = data::read(network),
        features = data::features(network),
        targets = data::targets(network),
        shifted = data::shifted(network),
        learning = only_if(has_dropout, ", learning=False"),
        layer_forward = "layer.forward(a)".to_owned()
            + &only_if(has_dropout, " if learning or not isinstance(layer, Dropout) else a"),
        batch = batch.to_owned() + &only_if(has_dropout, ", learning=True"),
        weight_column = data::sample_weights(network, "", "y", "[:, None] * "),
        times_weights = data::sample_weights(network, " * ", "y", ""),
        update = indented(4, &update(settings)),
        predict = data::predict(network, "forward"),
        loss_name = task.loss.label(),
        loss = loss(task.loss),
        quality_name = quality_name,
        quality = quality,
        unpack = only_if(matches!(network.inputs, Inputs::Images(_)), format!("{UNPACK}\n\n")),
        steps_done = network.steps_done,
        layers = listed("[]", (0..network.layers.len()).map(|index| layer(network, index))),
        optimizers =
            listed("[]", (0..network.layers.len()).filter_map(|index| optimizers(network, index))),
        data = data::numbers(network, Arrays::Readable),
        epochs = data::epochs_per_report(network),
    )
}

fn indented(spaces: usize, code: &str) -> String {
    code.lines().map(|line| " ".repeat(spaces) + line).collect::<Vec<_>>().join("\n")
}

fn constants(network: &Description) -> String {
    let Settings { learning_rate, decay, l1, l2, dropout, shuffle, .. } = *network.settings;
    format!(
        "LEARNING_RATE = {learning_rate}\nDECAY = {decay}\nBATCH_SIZE = {}\nSHUFFLE = {}\n{}L2 = {l2}{}",
        network.batch_size,
        boolean(shuffle),
        only_if(l1 > 0.0, format!("L1 = {l1}\n")),
        only_if(dropout > 0.0, format!("\nDROPOUT = {dropout}")),
    )
}

/// The name and the formula of the slope of layer `index`.
fn slope(network: &Description, index: usize, activation: Activation) -> (String, &'static str) {
    if index + 1 == network.layers.len() && network.task.loss != Loss::HalfSquaredError {
        let formula =
            "1  # this slope and the cross-entropy's cancel, which leaves outputs - targets";
        return ("canceled".into(), formula);
    }
    (name_of(&activation) + "_slope", activation.formulas().slope)
}

fn activations(network: &Description) -> String {
    let mut functions = Vec::new();
    for (index, layer) in network.layers.iter().enumerate() {
        let Layer::Weighted(Weighted { activation, .. }) = *layer else { continue };
        let (name, value) = (name_of(&activation), activation.formulas().value);
        let (slope_name, slope) = slope(network, index, activation);
        functions.push(format!("def {name}(z):\n    return {value}\n\n"));
        functions.push(format!("def {slope_name}(z, a):\n    return {slope}\n\n"));
    }
    each_once(functions).join("\n")
}

/// The classes of the layers that are not dense.
fn other_layers(network: &Description) -> String {
    const PATCHES: &str = include_str!("templates/patches.py");
    let code = network.layers.iter().flat_map(|layer| match layer {
        Layer::Weighted(Weighted { window: None, .. }) => vec![],
        Layer::Weighted(_) => vec![PATCHES, include_str!("templates/conv.py")],
        Layer::MaxPool(_) | Layer::AveragePool(_) => {
            vec![PATCHES, include_str!("templates/pool.py")]
        }
        Layer::Dropout => vec![include_str!("templates/dropout.py")],
        Layer::Flatten | Layer::Unflatten(_) => vec![include_str!("templates/reshape.py")],
    });
    each_once(code.map(|code| format!("{code}\n\n"))).concat()
}

fn each_once(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

fn optimizer_rule(optimizer: &OptimizerSettings) -> String {
    let OptimizerSettings { rho, beta1, beta2, epsilon, .. } = optimizer;
    let scaled = format!("return rate * g / (np.sqrt(self.s) + {epsilon:?})");
    match optimizer.kind {
        OptimizerKind::Sgd | OptimizerKind::Momentum => match optimizer.momentum() {
            0.0 => "return rate * g".into(),
            momentum => format!("self.m = {momentum} * self.m + rate * g\nreturn self.m"),
        },
        OptimizerKind::Adagrad => format!("self.s = self.s + g**2\n{scaled}"),
        OptimizerKind::Rmsprop => format!("self.s = {rho} * self.s + (1 - {rho}) * g**2\n{scaled}"),
        OptimizerKind::Adam | OptimizerKind::Adamw => format!(
            "self.m = {beta1} * self.m + (1 - {beta1}) * g\n\
             self.s = {beta2} * self.s + (1 - {beta2}) * g**2\n\
             m, s = self.m / (1 - {beta1}**self.age), self.s / (1 - {beta2}**self.age)\n\
             return rate * m / (np.sqrt(s) + {epsilon:?})"
        ),
    }
}

fn update(settings: &Settings) -> String {
    let kept = match settings.optimizer.kind {
        OptimizerKind::Adamw => format!("w * (1 - rate * {})", settings.optimizer.weight_decay),
        _ => "w".into(),
    };
    let weights = if settings.l1 == 0.0 {
        format!("layer.weights = {kept} - for_weights.change(layer.dweights + L2 * w, rate)")
    } else {
        format!(
            "# Under L1, a weight stops at zero, and stays until the data pulls harder than L1.\n\
             stays = (w == 0) & (abs(layer.dweights) <= L1)\n\
             g = np.where(stays, 0, layer.dweights + L2 * w + L1 * np.sign(w))\n\
             after = {kept} - for_weights.change(g, rate)\n\
             layer.weights = np.where(stays | (after * w < 0), 0, after)"
        )
    };
    let biases = match settings.bias {
        BiasRule::PerNeuron => "layer.biases -= for_biases.change(layer.dbiases, rate)",
        BiasRule::Shared => {
            "layer.biases -= for_biases.change(layer.dbiases.sum(), rate)  # one shared bias"
        }
        BiasRule::Frozen => "# The biases are frozen.",
    };
    format!("{weights}\n{biases}")
}

fn loss(loss: Loss) -> &'static str {
    match loss {
        Loss::SoftmaxCrossEntropy => {
            "np.logaddexp.reduce(z, axis=1) - (targets(y) * z).sum(axis=1)"
        }
        Loss::SigmoidBinaryCrossEntropy => "(np.logaddexp(0, z) - targets(y) * z).sum(axis=1)",
        Loss::HalfSquaredError => "0.5 * ((a - targets(y)) ** 2).sum(axis=1)",
    }
}

fn layer(network: &Description, index: usize) -> String {
    let layer = match &network.layers[index] {
        Layer::Weighted(layer) => layer,
        Layer::MaxPool(kernel) => return format!("Pool({kernel}, largest=True)"),
        Layer::AveragePool(kernel) => return format!("Pool({kernel}, largest=False)"),
        Layer::Dropout => return "Dropout()".into(),
        Layer::Flatten => return "Reshape(-1)".into(),
        Layer::Unflatten(channels) => return format!("Reshape({channels}, 1, 1)"),
    };
    let window = |Window { kernel, stride, padding }| {
        format!("kernel={kernel}, stride={stride}, padding={padding}")
    };
    let mut arguments = Vec::from_iter(layer.window.map(window));
    arguments.extend([
        format!("weights={}", weights(layer, &layer.values)),
        format!("biases={}", vector(&layer.values.biases)),
        format!("activation={}", name_of(&layer.activation)),
        format!("slope={}", slope(network, index, layer.activation).0),
    ]);
    arguments.extend(layer.frozen.then(|| "frozen=True".into()));
    let class = if layer.window.is_some() { "Conv" } else { "Dense" };
    format!("{class}(\n        {},\n    )", arguments.join(",\n        "))
}

fn weights(layer: &Weighted, tensors: &Tensors) -> String {
    matrix(layer.arrange(tensors, Layout::Matrix).view().into_dimensionality().expect("a matrix"))
}

fn optimizers(network: &Description, index: usize) -> Option<String> {
    let Layer::Weighted(layer) = &network.layers[index] else { return None };
    let [mut for_weights, mut for_biases] =
        [(); 2].map(|()| format!("age={}", network.optimizer_age));
    for (moment, tensors) in &layer.moments {
        let name = if *moment == Moment::M { "m" } else { "s" };
        for_weights += &format!(", {name}={}", weights(layer, tensors));
        for_biases += &format!(", {name}={}", vector(&tensors.biases));
    }
    Some(format!(
        "(layers[{index}],\n     Optimizer({for_weights}),\n     Optimizer({for_biases}))"
    ))
}
