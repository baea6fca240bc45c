//! The experiment as a notebook for Keras.

use super::data::{self, Arrays};
use super::values::{boolean, packed};
use super::{listed, notebook, only_if};
use crate::Settings;
use crate::formats::export::Predictor;
use crate::formats::export::description::{
    Description, Inputs, Layer, Layout, Tensors, Weighted, Window,
};
use crate::nn::{BiasRule, Loss, OptimizerKind, OptimizerSettings};
use ndarray::ArrayD;

/// The notebook predicts as `trainer` does, and trains on from where it stands.
pub fn keras_notebook<'a>(predictor: impl Into<Predictor<'a>>) -> String {
    let network = &Description::of(predictor.into());
    let settings = network.settings;
    let activated = |name| format!("keras.ops.convert_to_numpy(keras.ops.{name}(run(x)))");
    let (criterion, outputs) = match network.task.loss {
        Loss::SoftmaxCrossEntropy => {
            ("SparseCategoricalCrossentropy(from_logits=True)", activated("softmax"))
        }
        Loss::SigmoidBinaryCrossEntropy => {
            ("BinaryCrossentropy(from_logits=True)", activated("sigmoid"))
        }
        Loss::HalfSquaredError => ("MeanSquaredError()", "run(x)".into()),
    };
    let features = match network.inputs {
        Inputs::Images(_) => format!("np.moveaxis({}, 1, -1)", data::features(network)),
        _ => data::features(network),
    };
    let weights = network.weighted_layers().flat_map(|layer| parts(layer, &layer.values));
    let saved = format!(
        "WEIGHTS = {}\n\nOPTIMIZER_STATE = {}",
        listed("[]", weights.map(|values| packed(values.view()))),
        listed("[]", optimizer_state(network)),
    );
    let (quality_name, quality) = notebook::quality(network, "given");
    let factor = notebook::loss_factor(network);
    let differences = [
        (
            settings.bias == BiasRule::Shared,
            "On the page, a layer's neurons share one bias. Here each learns its own.",
        ),
        (
            !matches!(settings.optimizer.kind, OptimizerKind::Sgd | OptimizerKind::Momentum),
            "Keras adds ε at another place in the optimizer's formula. That matters only for tiny gradients.",
        ),
    ];
    notebook::notebook(&format!(
        include_str!("templates/keras.py.in"),
        steps_done = network.steps_done,
        imports = data::imports(network, Arrays::Packed),
        seed = settings.training_seed(),
        data_cells = notebook::data_cells(network, &saved, &features),
        about_model = notebook::about_model(network),
        penalty = penalty(settings),
        layers = listed("[]", layers(network)),
        frozen = only_if(settings.bias == BiasRule::Frozen, FREEZE_BIASES),
        about_loss = notebook::about_loss(network),
        optimizer = optimizer(network),
        criterion = criterion,
        loss_weights = only_if(factor != 1.0, format!(", loss_weights={factor:?}")),
        restore = restore(network),
        batch_size = network.batch_size,
        shuffle = boolean(settings.shuffle),
        training_weights = data::sample_weights(network, ", sample_weight=", "train_y", ""),
        weights = data::sample_weights(network, ", sample_weight=", "y", ""),
        outputs = outputs,
        factor = only_if(factor != 1.0, format!("{factor} * ")),
        quality_name = quality_name,
        quality = quality,
        last_cells = notebook::last_cells(network, &differences),
    ))
}

const FREEZE_BIASES: &str = "for bias in model.weights[1::2]:\n    bias.trainable = False\n";

fn penalty(&Settings { l1, l2, .. }: &Settings) -> String {
    let regularizer = match (l1 > 0.0, l2 > 0.0) {
        (false, false) => return String::new(),
        (true, false) => format!("L1({l1})"),
        (false, true) => format!("L2({l2} / 2)"),
        (true, true) => format!("L1L2(l1={l1}, l2={l2} / 2)"),
    };
    let remark = only_if(l2 > 0.0, "  # the page's L2 has a ½, and this one has none");
    format!("penalty = keras.regularizers.{regularizer}{remark}\n")
}

fn layers(network: &Description) -> Vec<String> {
    let [channels, height, width] = network.data.shape;
    let mut items = vec![match network.inputs {
        Inputs::Images(_) => format!("keras.Input(({height}, {width}, {channels}))"),
        _ => format!("keras.Input(({channels},))"),
    }];
    let shift = data::shift(network);
    let moved = format!("{} / {height}, {} / {width}", shift.min(height), shift.min(width));
    let options = "fill_mode=\"constant\", interpolation=\"nearest\"";
    items.extend((shift > 0).then(|| format!("layers.RandomTranslation({moved}, {options})")));
    for (index, layer) in network.layers.iter().enumerate() {
        if let Layer::Weighted(Weighted {
            window: Some(Window { padding: padding @ 1.., .. }),
            ..
        }) = layer
        {
            items.push(format!("layers.ZeroPadding2D({padding})"));
        }
        items.push(match layer {
            Layer::Weighted(layer) => weighted(network, index, layer),
            Layer::MaxPool(kernel) => format!("layers.MaxPooling2D({kernel})"),
            Layer::AveragePool(kernel) => format!("layers.AveragePooling2D({kernel})"),
            Layer::Dropout => format!("layers.Dropout({})", network.settings.dropout),
            Layer::Flatten => "layers.Flatten()".into(),
            Layer::Unflatten(channels) => format!("layers.Reshape((1, 1, {channels}))"),
        });
    }
    items
}

fn weighted(network: &Description, index: usize, layer: &Weighted) -> String {
    let start = match layer.window {
        None => format!("Dense({}", layer.neurons()),
        Some(Window { kernel, stride, .. }) => {
            let stride = only_if(stride > 1, format!(", strides={stride}"));
            format!("Conv2D({}, kernel_size={kernel}{stride}", layer.neurons())
        }
    };
    let activation = notebook::model_activation(network, index, layer.activation);
    format!(
        "layers.{start}{}{}{})",
        activation.map_or(String::new(), |it| format!(", activation={}", it.formulas().keras)),
        only_if(network.settings.l1 + network.settings.l2 > 0.0, ", kernel_regularizer=penalty"),
        only_if(layer.frozen, ", trainable=False"),
    )
}

fn optimizer(network: &Description) -> String {
    let settings = &network.settings.optimizer;
    let OptimizerSettings { kind, rho, beta1, beta2, epsilon, weight_decay, .. } = *settings;
    // These two add ε under the square root, so its square comes closest to ours.
    let squared = format!("epsilon={epsilon:?}**2");
    let adam = format!("beta_1={beta1}, beta_2={beta2}, epsilon={epsilon:?}");
    let (class, options) = match kind {
        OptimizerKind::Sgd | OptimizerKind::Momentum => {
            ("SGD", format!("momentum={:?}", settings.momentum()))
        }
        OptimizerKind::Adagrad => ("Adagrad", format!("initial_accumulator_value=0.0, {squared}")),
        OptimizerKind::Rmsprop => ("RMSprop", format!("rho={rho}, {squared}")),
        OptimizerKind::Adam => ("Adam", adam),
        OptimizerKind::Adamw => ("AdamW", format!("weight_decay={weight_decay}, {adam}")),
    };
    format!(
        "rate = {}\noptimizer = keras.optimizers.{class}(learning_rate=rate, {options}){}",
        rate(network),
        only_if(
            kind == OptimizerKind::Adamw,
            "\noptimizer.exclude_from_weight_decay(var_names=[\"bias\"])"
        ),
    )
}

fn rate(network: &Description) -> String {
    let Settings { learning_rate, decay, .. } = *network.settings;
    if decay == 0.0 {
        return format!("{learning_rate:?}");
    }
    // Keras has one count of steps, for the schedule and for Adam. So the schedule starts where Adam's did.
    let fallen = 1.0 + decay * network.steps_done.saturating_sub(network.optimizer_age) as f64;
    let (first, decay) = (learning_rate / fallen, decay / fallen);
    format!(
        "keras.optimizers.schedules.InverseTimeDecay({first:?}, decay_steps=1, decay_rate={decay:?})"
    )
}

fn restore(network: &Description) -> String {
    let steps = format!(
        "\n# What the optimizer remembers of the steps so far. Leave this out to start afresh.\n\
         optimizer.iterations.assign({})\n",
        network.optimizer_age,
    );
    let moments = "optimizer.build(model.trainable_weights)\n\
        for variable, values in zip(optimizer.variables[-len(OPTIMIZER_STATE) :], OPTIMIZER_STATE):\n    \
        variable.assign(values)\n";
    let has_moments =
        network.weighted_layers().any(|layer| !layer.frozen && !layer.moments.is_empty());
    only_if(network.optimizer_age > 0, steps) + &only_if(has_moments, moments)
}

fn parts(layer: &Weighted, tensors: &Tensors) -> [ArrayD<f32>; 2] {
    [layer.arrange(tensors, Layout::ChannelsLast), tensors.biases.clone().into_dyn()]
}

/// In the order of Keras: each moment of the first trained variable, then of the second, and so on.
fn optimizer_state(network: &Description) -> Vec<String> {
    let settings = network.settings;
    // Keras adds its momentum to a weight, where we subtract ours.
    let is_descent =
        matches!(settings.optimizer.kind, OptimizerKind::Sgd | OptimizerKind::Momentum);
    let sign = if is_descent { -1.0 } else { 1.0 };
    let mut arrays = Vec::new();
    for layer in network.weighted_layers().filter(|layer| !layer.frozen) {
        let moments: Vec<_> =
            layer.moments.iter().map(|(_, tensors)| parts(layer, tensors)).collect();
        for part in 0..if settings.bias == BiasRule::Frozen { 1 } else { 2 } {
            arrays.extend(moments.iter().map(|moment| packed((&moment[part] * sign).view())));
        }
    }
    arrays
}
