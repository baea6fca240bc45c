//! The experiment as a notebook for PyTorch.

use super::data::{self, Arrays};
use super::values::{boolean, packed};
use super::{listed, notebook, only_if};
use crate::Settings;
use crate::formats::export::Predictor;
use crate::formats::export::description::{
    Description, Layer, Layout, Moment, Tensors, Weighted, Window,
};
use crate::nn::{BiasRule, Loss, OptimizerKind, OptimizerSettings};
use ndarray::ArrayD;

/// The notebook predicts as `trainer` does, and trains on from where it stands.
pub fn pytorch_notebook<'a>(predictor: impl Into<Predictor<'a>>) -> String {
    let network = &Description::of(predictor.into());
    let (settings, (modules, weighted)) = (network.settings, modules(network));
    let (loss, last_activation) = match network.task.loss {
        Loss::SoftmaxCrossEntropy => ("CrossEntropyLoss", ".softmax(dim=1)"),
        Loss::SigmoidBinaryCrossEntropy => ("BCEWithLogitsLoss", ".sigmoid()"),
        Loss::HalfSquaredError => ("MSELoss", ""),
    };
    let (quality_name, quality) = notebook::quality(network, "given.numpy()");
    let (factor, has_decay, is_shifted) =
        (notebook::loss_factor(network), settings.decay > 0.0, data::shift(network) > 0);
    let state = optimizer_state(network, &weighted);
    let saved = format!(
        "WEIGHTS = {}\n\nOPTIMIZER_STATE = {}",
        weights(&weighted),
        listed("{}", state.clone())
    );
    let differences = [(
        has_decay && uses_momentum(&settings.optimizer),
        "PyTorch applies the falling learning rate to the whole momentum. The page applies it to each new gradient.",
    )];
    notebook::notebook(&format!(
        include_str!("templates/pytorch.py.in"),
        steps_done = network.steps_done,
        imports = data::imports(network, Arrays::Packed),
        seed = settings.training_seed(),
        rng = only_if(
            is_shifted,
            format!("\nrng = np.random.default_rng({})", settings.training_seed())
        ),
        data_cells = notebook::data_cells(network, &saved, &data::features(network)),
        about_model = notebook::about_model(network),
        apply = only_if(
            modules.iter().any(|module| module.starts_with("Apply")),
            concat!(include_str!("templates/apply.py"), "\n\n")
        ),
        layers = listed("()", modules),
        frozen = weighted
            .iter()
            .map(|&(index, layer)| frozen(index, layer, settings.bias))
            .collect::<String>(),
        about_loss = notebook::about_loss(network),
        criterion = criterion(network, loss),
        optimizer = optimizer(settings),
        schedule = only_if(has_decay, schedule(network)),
        restore = only_if(!state.is_empty(), RESTORE),
        batch_size = network.batch_size,
        shuffle = boolean(settings.shuffle),
        shifted = data::shifted(network),
        factor = only_if(factor != 1.0, format!("{factor} * ")),
        inputs = if is_shifted { "torch.tensor(shifted(inputs.numpy()))" } else { "inputs" },
        penalties = penalties(settings),
        schedule_step = only_if(has_decay, "\n            scheduler.step()"),
        last_activation = last_activation,
        quality_name = quality_name,
        quality = quality,
        last_cells = notebook::last_cells(network, &differences),
    ))
}

const RESTORE: &str = "
# What the optimizer remembers of the steps so far. Leave this out to start afresh.
for name, state in OPTIMIZER_STATE.items():
    optimizer.state[model.get_parameter(name)] = {key: torch.tensor(value) for key, value in state.items()}
";

/// The items of `nn.Sequential`, and where each layer that has weights is among them.
fn modules<'a>(network: &'a Description) -> (Vec<String>, Vec<(usize, &'a Weighted)>) {
    let (mut modules, mut weighted) = (Vec::new(), Vec::new());
    for (index, layer) in network.layers.iter().enumerate() {
        modules.push(module(layer, network.settings.dropout));
        if let Layer::Weighted(layer) = layer {
            weighted.push((modules.len() - 1, layer));
            let activation = notebook::model_activation(network, index, layer.activation);
            modules.extend(activation.map(|it| it.formulas().pytorch.into()));
        }
    }
    (modules, weighted)
}

fn module(layer: &Layer, dropout: f64) -> String {
    match layer {
        Layer::Weighted(layer) => {
            let sizes = format!("{}, {}", layer.inputs(), layer.neurons());
            let Some(Window { kernel, stride, padding }) = layer.window else {
                return format!("nn.Linear({sizes})");
            };
            let stride = only_if(stride > 1, format!(", stride={stride}"));
            let padding = only_if(padding > 0, format!(", padding={padding}"));
            format!("nn.Conv2d({sizes}, kernel_size={kernel}{stride}{padding})")
        }
        Layer::MaxPool(kernel) => format!("nn.MaxPool2d({kernel})"),
        Layer::AveragePool(kernel) => format!("nn.AvgPool2d({kernel})"),
        Layer::Dropout => format!("nn.Dropout({dropout})"),
        Layer::Flatten => "nn.Flatten()".into(),
        Layer::Unflatten(channels) => format!("nn.Unflatten(1, ({channels}, 1, 1))"),
    }
}

/// The line that keeps one layer, or its biases, from learning as usual.
fn frozen(index: usize, layer: &Weighted, bias: BiasRule) -> String {
    match bias {
        _ if layer.frozen => format!("model[{index}].requires_grad_(False)  # frozen\n"),
        BiasRule::PerNeuron => String::new(),
        BiasRule::Frozen => format!("model[{index}].bias.requires_grad_(False)  # frozen\n"),
        BiasRule::Shared => {
            format!(
                "model[{index}].bias.register_hook(lambda g: torch.full_like(g, g.sum()))  # one shared bias\n"
            )
        }
    }
}

fn criterion(network: &Description, loss: &str) -> String {
    if network.class_weights.is_empty() {
        return format!("criterion = nn.{loss}()");
    }
    // The `weight` of CrossEntropyLoss would divide by the batch's total weight, not by its size.
    let classes = match (network.task.loss, network.task.outputs) {
        (Loss::SoftmaxCrossEntropy, _) => "wanted",
        (_, 1) => "(wanted[:, 0] == 1).long()",
        _ => "wanted.argmax(dim=1)",
    };
    format!(include_str!("templates/weighted_loss.py.in"), loss = loss, classes = classes)
}

fn uses_momentum(optimizer: &OptimizerSettings) -> bool {
    matches!(optimizer.kind, OptimizerKind::Sgd | OptimizerKind::Momentum)
        && optimizer.momentum() > 0.0
}

fn optimizer(settings: &Settings) -> String {
    let OptimizerSettings { kind, rho, beta1, beta2, epsilon, weight_decay, .. } =
        settings.optimizer;
    let (all, adam) =
        ("model.parameters()", format!(", betas=({beta1}, {beta2}), eps={epsilon:?}"));
    let (class, parameters, options) = match kind {
        OptimizerKind::Sgd | OptimizerKind::Momentum => {
            let momentum = format!(", momentum={}", settings.optimizer.momentum());
            ("SGD", all, only_if(uses_momentum(&settings.optimizer), momentum))
        }
        OptimizerKind::Adagrad => ("Adagrad", all, format!(", eps={epsilon:?}")),
        OptimizerKind::Rmsprop => ("RMSprop", all, format!(", alpha={rho}, eps={epsilon:?}")),
        OptimizerKind::Adam => ("Adam", all, adam),
        OptimizerKind::Adamw => ("AdamW", "groups", format!("{adam}, weight_decay={weight_decay}")),
    };
    let named =
        |name| format!("[p for name, p in model.named_parameters() if name.endswith(\"{name}\")]");
    let has_groups = kind == OptimizerKind::Adamw;
    let groups = "groups = [{\"params\": weights}, {\"params\": biases, \"weight_decay\": 0}]";
    format!(
        "{}{}optimizer = torch.optim.{class}({parameters}, lr={}{options})",
        only_if(
            has_groups || settings.l1 + settings.l2 > 0.0,
            format!("weights = {}\n", named("weight"))
        ),
        only_if(has_groups, format!("biases = {}\n{groups}\n", named("bias"))),
        settings.learning_rate,
    )
}

fn schedule(network: &Description) -> String {
    let (decay, done) = (network.settings.decay, network.steps_done);
    format!(
        "scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: 1 / (1 + {decay} * ({done} + step)))\n"
    )
}

fn penalties(&Settings { l1, l2, .. }: &Settings) -> String {
    let line = |term: String| format!("\n            loss = loss + {term}");
    only_if(l1 > 0.0, line(format!("{l1} * sum(w.abs().sum() for w in weights)  # L1")))
        + &only_if(
            l2 > 0.0,
            line(format!("{l2} / 2 * sum(w.square().sum() for w in weights)  # L2")),
        )
}

/// The weights and the biases of `tensors`, by PyTorch's names.
fn parts(layer: &Weighted, tensors: &Tensors) -> [(&'static str, ArrayD<f32>); 2] {
    [
        ("weight", layer.arrange(tensors, Layout::NeuronsFirst)),
        ("bias", tensors.biases.clone().into_dyn()),
    ]
}

fn weights(weighted: &[(usize, &Weighted)]) -> String {
    let entries = weighted.iter().flat_map(|&(index, layer)| {
        parts(layer, &layer.values)
            .map(|(name, values)| format!("\"{index}.{name}\": {}", packed(values.view())))
    });
    listed("{}", entries)
}

/// An entry for each parameter, unless the optimizer remembers nothing.
fn optimizer_state(network: &Description, weighted: &[(usize, &Weighted)]) -> Vec<String> {
    let rate = network.settings.update_rule().rate(network.steps_done) as f32;
    let key_and_factor = |moment| match (network.settings.optimizer.kind, moment) {
        // Our momentum holds the learning rate, and PyTorch's does not.
        (OptimizerKind::Sgd | OptimizerKind::Momentum, _) => {
            ("momentum_buffer", if rate > 0.0 { 1.0 / rate } else { 0.0 })
        }
        (OptimizerKind::Adagrad, _) => ("sum", 1.0),
        (OptimizerKind::Rmsprop, _) => ("square_avg", 1.0),
        (OptimizerKind::Adam | OptimizerKind::Adamw, Moment::M) => ("exp_avg", 1.0),
        (OptimizerKind::Adam | OptimizerKind::Adamw, Moment::S) => ("exp_avg_sq", 1.0),
    };
    let mut entries = Vec::new();
    for &(index, layer) in weighted.iter().filter(|(_, layer)| !layer.moments.is_empty()) {
        let mut states = ["weight", "bias"]
            .map(|name| format!("\"{index}.{name}\": {{\"step\": {}.0", network.optimizer_age));
        for (moment, tensors) in &layer.moments {
            let (key, factor) = key_and_factor(*moment);
            for (state, (_, values)) in states.iter_mut().zip(parts(layer, tensors)) {
                *state += &format!(", \"{key}\": {}", packed((values * factor).view()));
            }
        }
        entries.extend(states.map(|state| state + "}"));
    }
    entries
}
