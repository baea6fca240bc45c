//! The experiment as a Python script that needs only NumPy. `script.py.in` is its outline, and each
//! function here fills a gap with just what these settings need.

use super::python::{literal, matrix, name_of, vector};
use crate::data::{Dataset, Scaling, Split, Term};
use crate::nn::Matrix;
use crate::nn::{BiasRule, Layer, Loss, Task};
use crate::train::{OptimizerKind, OptimizerSettings};
use crate::{Settings, Trainer};
use ndarray::{Array1, Axis, aview1};

/// The most values of training points, and of test points, in a script: about 10 MB of text each.
const MOST_VALUES: usize = 1_000_000;
/// Roughly the steps between the script's reports.
const STEPS_PER_REPORT: usize = 100;

/// The script predicts as `trainer` does, and trains on from where it stands.
pub fn numpy_script(trainer: &Trainer) -> String {
    let (settings, data, task) = (trainer.settings(), trainer.data(), trainer.task());
    let steps_per_epoch = data.train.len().div_ceil(trainer.batch_size().max(1)).max(1);
    let (quality_name, quality) = quality(task);
    format!(
        include_str!("script.py.in"),
        settings = constants(trainer),
        seed = settings.training_seed(),
        activations = activations(trainer),
        optimizer_name = settings.optimizer.kind.label(),
        optimizer_rule = indented(8, &optimizer_rule(&settings.optimizer)),
        features = features(trainer),
        targets = targets(data, task),
        update = indented(4, &update(settings)),
        outputs = outputs(task),
        predict = indented(4, &predict(data)),
        loss_name = task.loss.label(),
        loss = loss(task.loss),
        quality_name = quality_name,
        quality = quality,
        numbers = numbers(trainer).join("\n\n"),
        epochs = STEPS_PER_REPORT.div_ceil(steps_per_epoch),
    )
}

fn indented(spaces: usize, code: &str) -> String {
    code.lines().map(|line| " ".repeat(spaces) + line).collect::<Vec<_>>().join("\n")
}

fn constants(trainer: &Trainer) -> String {
    let (Settings { learning_rate, decay, l1, l2, dropout, shuffle, .. }, schema) =
        (trainer.settings(), &trainer.data().examples.schema);
    let columns: Vec<_> = schema.sources.iter().map(|source| &source.name).collect();
    let mut lines = vec![
        format!("COLUMNS = {}", literal(&columns)),
        format!("TARGET = {}", literal(&schema.target.name)),
    ];
    if !schema.target.classes.is_empty() {
        lines.push(format!("CLASSES = {}", literal(&schema.target.classes)));
    }
    if has_text(trainer.data()) {
        let categories: Vec<_> = schema.sources.iter().map(|source| &source.categories).collect();
        lines.push(format!(
            "CATEGORIES = {}  # the values of each text column",
            literal(&categories)
        ));
    }
    lines.push(format!("\nLEARNING_RATE = {learning_rate}\nDECAY = {decay}"));
    lines.push(format!("BATCH_SIZE = {}", trainer.batch_size().max(1)));
    lines.push(format!("SHUFFLE = {}", if *shuffle { "True" } else { "False" }));
    if *l1 > 0.0 {
        lines.push(format!("L1 = {l1}"));
    }
    lines.push(format!("L2 = {l2}\nDROPOUT = {dropout}\n"));
    lines.join("\n")
}

fn has_text(data: &Dataset) -> bool {
    data.examples.schema.sources.iter().any(|source| !source.categories.is_empty())
}

/// The name and the formula of a layer's slope.
fn slope(trainer: &Trainer, index: usize) -> (String, &'static str) {
    let layers = trainer.model().layers();
    if index + 1 == layers.len() && trainer.task().loss != Loss::HalfSquaredError {
        return (
            "canceled".into(),
            "1  # this slope and the cross-entropy's cancel, which leaves outputs - targets",
        );
    }
    let activation = layers[index].activation;
    (name_of(&activation) + "_slope", activation.formulas().slope)
}

fn activations(trainer: &Trainer) -> String {
    let mut functions: Vec<String> = Vec::new();
    for (index, Layer { activation, .. }) in trainer.model().layers().iter().enumerate() {
        let (name, value) = (name_of(activation), activation.formulas().value);
        let (slope_name, slope) = slope(trainer, index);
        for function in [
            format!("def {name}(z):\n    return {value}\n\n"),
            format!("def {slope_name}(z, a):\n    return {slope}\n\n"),
        ] {
            if !functions.contains(&function) {
                functions.push(function);
            }
        }
    }
    functions.join("\n")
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

fn features(trainer: &Trainer) -> String {
    if trainer.table().is_some() {
        return "(x - MEAN) / SPREAD".into();
    }
    let terms = trainer.data().inputs.iter().map(|input| match input.term {
        Term::Column(column, _) => format!("x[:, {column}]"),
        Term::Product(first, second) => format!("x[:, {first}] * x[:, {second}]"),
        Term::Sine(column, frequency) => format!("np.sin({frequency} * x[:, {column}])"),
    });
    format!("np.column_stack([{}])", terms.collect::<Vec<_>>().join(", "))
}

fn targets(data: &Dataset, task: Task) -> String {
    let low = task.low_target();
    match (usize::from(task.target), task.outputs) {
        (0, _) if data.target_scaling == Scaling::NONE => "y[:, None]".into(),
        (0, _) => "(y[:, None] - TARGET_MEAN) / TARGET_SPREAD".into(),
        (_, 1) => format!("np.where(y[:, None] == 1, 1, {low})"),
        _ => format!("np.where(y[:, None] == np.arange(len(CLASSES)), 1, {low})"),
    }
}

fn outputs(task: Task) -> &'static str {
    match (usize::from(task.target), task.outputs) {
        (0, _) => "The output is TARGET.",
        (_, 1) => "A high output means CLASSES[1].",
        _ => "Each class has an output.",
    }
}

fn predict(data: &Dataset) -> String {
    let one_hot = "def encode(value, names):  # a text becomes a 1 among 0s\n    \
        return np.arange(len(names)) == names.index(value) if names else float(value)\n\
        rows = [np.hstack(list(map(encode, row, CATEGORIES))) for row in rows]\n";
    let in_units = " * TARGET_SPREAD + TARGET_MEAN";
    format!(
        "{}return forward(np.array(rows, np.float32, ndmin=2)){}",
        if has_text(data) { one_hot } else { "" },
        if data.target_scaling == Scaling::NONE { "" } else { in_units },
    )
}

fn loss(loss: Loss) -> &'static str {
    match loss {
        Loss::SoftmaxCrossEntropy => "np.logaddexp.reduce(z, axis=1) - (wanted * z).sum(axis=1)",
        Loss::SigmoidBinaryCrossEntropy => "(np.logaddexp(0, z) - wanted * z).sum(axis=1)",
        Loss::HalfSquaredError => "0.5 * ((a - wanted) ** 2).sum(axis=1)",
    }
}

fn quality(task: Task) -> (&'static str, &'static str) {
    match (usize::from(task.target), task.outputs) {
        (0, _) => ("R2", "1 - np.mean((a - wanted) ** 2) / wanted.var()"),
        (_, 1) => ("accuracy", "np.mean((z[:, 0] > 0) == y)"),
        _ => ("accuracy", "np.mean(z.argmax(axis=1) == y)"),
    }
}

/// The statements at the end of the script.
fn numbers(trainer: &Trainer) -> Vec<String> {
    let (data, layers) = (trainer.data(), 0..trainer.model().layers().len());
    let list = |item: fn(&Trainer, usize) -> String| -> String {
        layers.clone().map(|index| format!("    {},\n", item(trainer, index))).collect()
    };
    let mut statements = vec![
        format!("steps_done = {}", trainer.progress().step),
        format!("layers = [\n{}]", list(layer)),
        format!(
            "# For each layer's weights, and for its biases.\noptimizers = [\n{}]",
            list(optimizers)
        ),
    ];
    if trainer.table().is_some() {
        let scaling =
            |term| if let Term::Column(_, scaling) = term { scaling } else { Scaling::NONE };
        let scalings = data.inputs.iter().map(|input| scaling(input.term));
        let (means, spreads): (Vec<_>, Vec<_>) =
            scalings.map(|s| (s.mean as f32, s.spread as f32)).unzip();
        let [means, spreads] = [means, spreads].map(|values| vector(aview1(&values)));
        statements
            .push(format!("# Measured on the training rows.\nMEAN = {means}\nSPREAD = {spreads}"));
    }
    if data.target_scaling != Scaling::NONE {
        let both = [data.target_scaling.mean, data.target_scaling.spread].map(|it| it as f32);
        statements.push(format!("TARGET_MEAN, TARGET_SPREAD = {}", vector(aview1(&both))));
    }
    statements.extend([points(data, "train", &data.train), points(data, "test", &data.test)]);
    statements
}

fn layer(trainer: &Trainer, index: usize) -> String {
    let layer = &trainer.model().layers()[index];
    let mut arguments = vec![
        format!("weights={}", matrix(layer.weights())),
        format!("biases={}", vector(layer.biases())),
        format!("activation={}", name_of(&layer.activation)),
        format!("slope={}", slope(trainer, index).0),
    ];
    arguments.extend((!layer.off().is_empty()).then(|| format!("off={:?}", layer.off())));
    arguments.extend(layer.parameter.frozen.then(|| "frozen=True".into()));
    format!("Layer(\n        {},\n    )", arguments.join(",\n        "))
}

fn optimizers(trainer: &Trainer, index: usize) -> String {
    let optimizer = &trainer.state().optimizer;
    let [mut for_weights, mut for_biases] = [(); 2].map(|()| format!("age={}", optimizer.age()));
    let is_used = |moment: &Matrix| moment.view().iter().any(|&value| value != 0.0);
    for (name, moment) in ["m", "s"].iter().zip(optimizer.moments(index)) {
        if is_used(moment) {
            let (weights, biases) = moment.view().split_at(Axis(0), moment.rows() - 1);
            for_weights += &format!(", {name}={}", matrix(weights));
            for_biases += &format!(", {name}={}", vector(biases.row(0)));
        }
    }
    format!("(Optimizer({for_weights}),\n     Optimizer({for_biases}))")
}

fn points(data: &Dataset, name: &str, split: &Split) -> String {
    let sample = split.sample((MOST_VALUES / data.examples.inputs.ncols()).max(1));
    let rows: Vec<_> = sample.iter().map(|&point| split.rows[point as usize] as usize).collect();
    let x = matrix(
        ndarray::Array2::from_shape_fn((rows.len(), data.fills.len()), |(row, column)| {
            data.value(rows[row], column) as f32
        })
        .view(),
    );
    let y: Array1<f32> = rows.iter().map(|&row| data.examples.targets[row] as f32).collect();
    let warning = match rows.len() < split.len() {
        true => format!(
            "print(\"To stay small, this script holds {} of the {} {name} rows.\")\n",
            rows.len(),
            split.len()
        ),
        false => String::new(),
    };
    format!("{warning}{name}_x = {x}\n{name}_y = {}", vector(y.view()))
}
