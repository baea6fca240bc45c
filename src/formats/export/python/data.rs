//! The Python that knows the data: its names, its rows, and how they become inputs and targets.

use super::values::{literal, matrix, packed, vector};
use super::{listed, only_if};
use crate::data::{Scaling, Source, Split, Splits, Term};
use crate::formats::export::description::{Description, Inputs};
use crate::nn::TargetType;
use crate::table::{MISSING_MARKS, Origin};
use ndarray::{Array1, Array2, ArrayD, Axis};

/// Of each split in an export: about 10 MB of text, either way.
const MOST_VALUES: usize = 1_000_000;
const MOST_PIXELS: usize = 50_000_000;
/// Roughly the steps between reports of the scores.
const STEPS_PER_REPORT: usize = 100;

/// How an export writes arrays. Pixels are always packed.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrays {
    Readable,
    Packed,
}

/// The modules of the standard library that this file's code needs, with a blank line after them.
pub fn imports(network: &Description, arrays: Arrays) -> String {
    let mut modules = Vec::new();
    if arrays == Arrays::Packed || matches!(network.inputs, Inputs::Images(_)) {
        modules.extend(["base64", "zlib"]);
    }
    if let Inputs::Table { columns, .. } = network.inputs {
        modules.extend(["numbers", "re"]);
        if columns.iter().any(is_text) {
            modules.extend(["unicodedata", "warnings"]);
        }
    }
    modules.sort_unstable();
    let lines: String = modules.iter().map(|module| format!("import {module}\n")).collect();
    only_if(!modules.is_empty(), lines + "\n")
}

fn is_text(column: &Source) -> bool {
    !column.categories.is_empty()
}

pub fn names(network: &Description) -> String {
    let schema = &network.data.examples.schema;
    let columns: Vec<_> = schema.sources.iter().map(|source| &source.name).collect();
    let mut code = match network.inputs {
        Inputs::Images([channels, height, width]) => {
            format!("SHAPE = ({channels}, {height}, {width})  # channels, rows, columns")
        }
        _ => format!("COLUMNS = {}", literal(&columns)),
    };
    code += &format!("\nTARGET = {}", literal(&schema.target.name));
    let classes = &schema.target.classes;
    code += &only_if(!classes.is_empty(), format!("\nCLASSES = {}", literal(classes)));
    let weights = &network.class_weights;
    let remark = "in the loss, a rare class counts more";
    code + &only_if(
        !weights.is_empty(),
        format!("\nCLASS_WEIGHTS = np.array({weights:?})  # {remark}"),
    )
}

/// The weight of each of the answers `y`, between `before` and `after`. Nothing if all count the same.
pub fn sample_weights(network: &Description, before: &str, y: &str, after: &str) -> String {
    only_if(
        !network.class_weights.is_empty(),
        format!("{before}CLASS_WEIGHTS[{y}.astype(int)]{after}"),
    )
}

/// Defines `read`, which makes an array like `train_x` of what a user gives to `predict`.
pub fn read(network: &Description) -> String {
    let columns = match network.inputs {
        Inputs::Points(_) => {
            return "def read(rows):\n    return np.array(rows, float, ndmin=2)".into();
        }
        Inputs::Images(_) => {
            return "def read(images):\n    return np.reshape(images, (-1, *SHAPE))".into();
        }
        Inputs::Table { columns, .. } => columns,
    };
    let missing = format!("MISSING = {}\n\n\n", literal(&MISSING_MARKS));
    let texts = missing + include_str!("templates/text_column.py");
    format!(
        include_str!("templates/read_table.py.in"),
        numbers = only_if(
            !columns.iter().all(is_text),
            concat!(include_str!("templates/number_column.py"), "\n\n")
        ),
        texts = only_if(columns.iter().any(is_text), texts + "\n\n"),
        readers = listed("[]", columns.iter().map(cell_reader)),
    )
    .trim_end()
    .into()
}

fn cell_reader(column: &Source) -> String {
    let format = &column.format;
    let call = if is_text(column) {
        format!("read_text(cell, {}", literal(&column.categories))
            + &only_if(!format.spellings.is_empty(), format!(", {}", literal(&format.spellings)))
            + &format.gap_category.map_or(String::new(), |gap| format!(", gap={gap}"))
            + &only_if(format.exact_text, ", exact=True")
    } else {
        "read_number(cell".to_owned()
            + &only_if(format.decimal_comma, ", decimal=\",\"")
            + &only_if(format.time_of_day, ", clock=True")
    };
    format!("lambda cell: {call})")
}

/// The network's inputs, as an expression of the rows `x`.
pub fn features(network: &Description) -> String {
    let formula = |term: &Term| match *term {
        Term::Column(column, _) => format!("x[:, {column}]"),
        Term::Product(first, second) => format!("x[:, {first}] * x[:, {second}]"),
        Term::Sine(column, frequency) => format!("np.sin({frequency} * x[:, {column}])"),
    };
    match &network.inputs {
        Inputs::Points(terms) => {
            format!(
                "np.column_stack([{}])",
                terms.iter().map(formula).collect::<Vec<_>>().join(", ")
            )
        }
        Inputs::Table { .. } => "(np.where(np.isnan(x), MEDIAN, x) - MEAN) / SPREAD".into(),
        Inputs::Images(_) => "x / np.float32(255)".into(),
    }
}

/// The outputs that the network should give, as an expression of the answers `y`.
pub fn targets(network: &Description) -> String {
    let low = network.task.low_target();
    match (network.task.target, network.task.outputs) {
        (TargetType::Number, _) if !is_scaled(network) => "y[:, None]".into(),
        (TargetType::Number, _) => "(y[:, None] - TARGET_MEAN) / TARGET_SPREAD".into(),
        (_, 1) => format!("np.where(y[:, None] == 1, 1, {low})"),
        _ => format!("np.where(y[:, None] == np.arange(len(CLASSES)), 1, {low})"),
    }
}

fn is_scaled(network: &Description) -> bool {
    network.data.target_scaling != Scaling::NONE
}

/// Defines `predict` and, for classes, `classify`. `outputs` is the name of a function that gives the outputs for an array of rows.
pub fn predict(network: &Description, outputs: &str) -> String {
    let takes = match network.inputs {
        Inputs::Points(_) => "Each row has a value for each of COLUMNS.",
        Inputs::Table { .. } => "Each row has a cell for each of COLUMNS, as the table wrote it.",
        Inputs::Images(_) => "Each row is an image of SHAPE, with pixels from 0 to 255.",
    };
    let gives = match (network.task.target, network.task.outputs) {
        (TargetType::Number, _) => "The output is TARGET.",
        (_, 1) => "A high output means CLASSES[1].",
        _ => "Each class has an output.",
    };
    let in_units = only_if(is_scaled(network), " * TARGET_SPREAD + TARGET_MEAN");
    format!(
        "def predict(rows):\n    \"\"\"{takes} {gives}\"\"\"\n    return {outputs}(read(rows)){in_units}"
    ) + &only_if(!network.task.target.is_number(), classify(network))
}

fn classify(network: &Description) -> String {
    let remark = network.predictor.moved_threshold().map(|it| format!(", as on the page: {it}"));
    let classes = match network.predictor.cutoff() {
        Some(cutoff) => {
            format!("[CLASSES[int(output > {cutoff})] for output in predict(rows)[:, -1]]")
        }
        None => "[CLASSES[highest] for highest in predict(rows).argmax(axis=1)]".into(),
    };
    format!(
        "\n\n\ndef classify(rows):\n    \"\"\"The class of each row{}.\"\"\"\n    return {classes}",
        remark.unwrap_or_default()
    )
}

/// The name of the score, and its expression of the answers `y`. With classes, `votes` is an array that is
/// highest for the chosen class, or above `middle` for the second of two. With a number it is the outputs.
pub fn quality(network: &Description, votes: &str, middle: f32) -> (&'static str, String) {
    match (network.task.target, network.task.outputs) {
        (TargetType::Number, _) => {
            ("R2", format!("1 - np.mean(({votes} - targets(y)) ** 2) / targets(y).var()"))
        }
        (_, 1) => ("accuracy", format!("np.mean(({votes}[:, 0] > {middle}) == y)")),
        _ => ("accuracy", format!("np.mean({votes}.argmax(axis=1) == y)")),
    }
}

/// Defines `shifted`, if training moves the images. It needs a random generator, `rng`.
pub fn shifted(network: &Description) -> String {
    let code =
        format!("\n\nSHIFT = {}\n\n\n{}", shift(network), include_str!("templates/shift.py"));
    only_if(shift(network) > 0, code)
}

/// How many pixels training moves an image at most.
pub fn shift(network: &Description) -> usize {
    if matches!(network.inputs, Inputs::Images(_)) { network.settings.data.shift } else { 0 }
}

pub fn epochs_per_report(network: &Description) -> usize {
    STEPS_PER_REPORT.div_ceil(network.data.train.len().div_ceil(network.batch_size).max(1))
}

/// The statements that define `train_x`, `train_y` and so on, `SPLITS`, and what standardizing needs.
pub fn numbers(network: &Description, arrays: Arrays) -> String {
    let built_in = network.data.images().and_then(|images| images.name.as_deref());
    let mut statements =
        Vec::from_iter(built_in.and_then(image_credit).or_else(|| table_credit(network)));
    if let Inputs::Table { fills, scalings, .. } = &network.inputs {
        let (means, spreads): (Vec<_>, Vec<_>) =
            scalings.iter().map(|it| (it.mean, it.spread)).unzip();
        statements.push(format!(
            "# Measured on the training rows.\nMEDIAN = np.array({fills:?})\n\
             MEAN = np.array({means:?})\nSPREAD = np.array({spreads:?})"
        ));
    }
    let Scaling { mean, spread, .. } = network.data.target_scaling;
    statements.extend(
        is_scaled(network).then(|| format!("TARGET_MEAN, TARGET_SPREAD = {mean:?}, {spread:?}")),
    );

    let Splits { train, validation, test } = Splits::NAMES.zip(network.data.splits());
    let splits = [train, validation, test].into_iter().filter(|(_, split)| !split.is_empty());
    statements.extend(splits.clone().map(|(name, split)| rows(network, name, split, arrays)));
    let entries: Vec<_> =
        splits.map(|(name, _)| format!("\"{name}\": ({name}_x, {name}_y)")).collect();
    statements.push(format!("SPLITS = {{{}}}", entries.join(", ")));
    statements.join("\n\n")
}

/// The credit and license of a built-in set of images, as comments. Its copies must carry them.
fn image_credit(name: &str) -> Option<String> {
    let licenses = include_str!("../../../../public/images/LICENSE.txt");
    let (_, rest) = licenses.split_once(&format!("\n{name}-*.bin"))?;
    let lines = rest.lines().skip(1).take_while(|line| line.is_empty() || line.starts_with(' '));
    let comments: Vec<_> =
        lines.map(|line| format!("# {}", line.trim()).trim().to_owned()).collect();
    Some(format!("# The images come from this set:\n{}", comments.join("\n")))
}

/// The same for a built-in table.
fn table_credit(network: &Description) -> Option<String> {
    let name = Origin::of(&network.data.examples.schema)?.built_in?;
    let credits: serde_json::Value =
        serde_json::from_str(include_str!("../../../../www/tables/credits.json")).ok()?;
    let [by, license] = [credits[&name]["by"].as_str()?, credits[&name]["license_url"].as_str()?];
    Some(format!(
        "# The rows come from a table that was adapted for Spiral Lab:\n# {by}\n# {license}"
    ))
}

fn rows(network: &Description, name: &str, split: &Split, arrays: Arrays) -> String {
    let (examples, columns) = (&network.data.examples, network.data.columns());
    let (count, x, y) = if let Inputs::Images(shape) = network.inputs {
        let points: Vec<_> =
            split.sample(MOST_PIXELS / columns).iter().map(|&it| it as usize).collect();
        let pixels: Vec<_> = points.iter().map(|&point| split.pixels(point)).collect();
        let pixels =
            ArrayD::from_shape_vec([&[points.len()], &shape[..]].concat(), pixels.concat());
        let labels: Array1<u8> = points.iter().map(|&point| split.targets[point] as u8).collect();
        (
            points.len(),
            packed(pixels.expect("whole images").view()),
            packed(labels.view().into_dyn()),
        )
    } else {
        let points = split.sample((MOST_VALUES / columns).max(1));
        let rows: Vec<_> =
            points.iter().map(|&point| split.rows[point as usize] as usize).collect();
        let x: Array2<f64> = examples.inputs.select(Axis(0), &rows);
        let y: Array1<f64> = rows.iter().map(|&row| examples.targets[row]).collect();
        match arrays {
            Arrays::Packed => {
                (rows.len(), packed(x.view().into_dyn()), packed(y.view().into_dyn()))
            }
            Arrays::Readable if examples.has_32_bit_values() => {
                (rows.len(), matrix(x.mapv(|it| it as f32).view()), vector(y.mapv(|it| it as f32)))
            }
            Arrays::Readable => (rows.len(), matrix(x.view()), vector(y)),
        }
    };
    let warning = format!(
        "print(\"To stay small, this file holds {count} of the {} {name} rows.\")\n",
        split.len()
    );
    format!("{}{name}_x = {x}\n{name}_y = {y}", only_if(count < split.len(), warning))
}

/// Rows to call `predict` with, as an example.
pub fn example(network: &Description) -> String {
    let data = network.data;
    if let Inputs::Images(_) = network.inputs {
        return "train_x[:1]".into();
    }
    // Only a blank drawing has no rows.
    let Some(&row) = data.train.rows.get(data.train.len() / 2) else { return "[[0, 0]]".into() };
    let row = row as usize;
    let is_narrow = data.examples.has_32_bit_values();
    let cell = |(column, span): (&Source, std::ops::Range<usize>)| {
        let category =
            span.clone().position(|at| data.value(row, at) == 1.0).filter(|_| is_text(column));
        match category {
            Some(category) => literal(&column.categories[category]),
            None if is_narrow => (data.value(row, span.start) as f32).to_string(),
            None => data.value(row, span.start).to_string(),
        }
    };
    format!("[[{}]]", data.examples.spans().map(cell).collect::<Vec<_>>().join(", "))
}
