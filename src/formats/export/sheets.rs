//! History and predictions as CSV.

use super::Predictor;
use crate::Trainer;
use crate::data::Splits;
use crate::lab::History;
use crate::nn::Purpose;
use csv::{QuoteStyle, Writer, WriterBuilder};
use ndarray::Array2;

/// Tells spreadsheets that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub(crate) struct Sheet(Writer<Vec<u8>>);

impl Sheet {
    pub fn new() -> Self {
        Self::with_separator(b',')
    }

    pub fn with_separator(separator: u8) -> Self {
        let mut builder = WriterBuilder::new();
        builder.delimiter(separator);
        Self(builder.quote_style(QuoteStyle::NonNumeric).from_writer(BYTE_ORDER_MARK.into()))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.write_record(cells).expect("every row is as long as the header");
    }

    pub fn finish(self) -> Vec<u8> {
        self.0.into_inner().expect("memory takes any bytes")
    }
}

/// A spreadsheet would run `=…` as a formula. After an apostrophe it stays text. One that splits cells
/// at semicolons ignores our quotes, so a cell can also start after any of the separators.
pub(crate) fn text(text: &str) -> String {
    const SEPARATORS: [char; 4] = [';', '\t', '\r', '\n'];
    const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guarded = |cell: &str| {
        let start = cell.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let is_number = cell.trim_end_matches(SEPARATORS).trim().parse().is_ok_and(f64::is_finite);
        if start.starts_with(FORMULA_STARTS) && !is_number {
            format!("'{cell}")
        } else {
            cell.into()
        }
    };
    text.split_inclusive(SEPARATORS).map(guarded).collect()
}

/// The curves: a row for each step that was scored, with whatever the user changed there.
pub fn history_csv(trainer: &Trainer, history: &History) -> Vec<u8> {
    let quality = if trainer.task().target.is_number() { "r2" } else { "accuracy" };
    let mut header =
        format!("step,epoch,train_loss,test_loss,train_{quality},test_{quality},change");
    let has_validation = history.samples.iter().any(|sample| sample.loss.validation.is_some());
    if has_validation {
        header += &format!(",validation_loss,validation_{quality}");
    }
    let cell = |score: Option<f32>| score.map_or_else(String::new, |score| score.to_string());
    let mut sheet = Sheet::new();
    sheet.row(header.split(',').map(String::from));
    let mut marks = history.marks.iter().peekable();
    for sample in &history.samples {
        let due = std::iter::from_fn(|| marks.next_if(|mark| mark.step <= sample.step));
        let changes: Vec<&str> = due.map(|mark| mark.label.as_str()).collect();
        let (loss, quality) = (sample.loss, sample.quality);
        let mut cells = vec![sample.step.to_string(), sample.epoch.to_string()];
        cells.extend([loss.train, loss.test, quality.train, quality.test].map(cell));
        cells.push(text(&changes.join("; ")));
        if has_validation {
            cells.extend([loss.validation, quality.validation].map(cell));
        }
        sheet.row(cells);
    }
    sheet.finish()
}

/// A row for each point, in the data's order: its columns, its target and what the network says.
pub fn predictions_csv<'a>(predictor: impl Into<Predictor<'a>>) -> Vec<u8> {
    let predictor @ Predictor { trainer, .. } = predictor.into();
    let examples = &trainer.data().examples;
    let (target, answers) = (&examples.schema.target, Answers::of(predictor));
    let mut header = vec!["set".to_owned()];
    header.extend(examples.schema.sources.iter().map(|source| source.name.clone()));
    header.push(target.name.clone());
    header.extend(predictor.column_names());

    let is_narrow = examples.has_32_bit_values();
    let number = |value: f64| match value {
        _ if value.is_nan() => String::new(),
        _ if is_narrow => (value as f32).to_string(),
        _ => value.to_string(),
    };
    let mut sheet = Sheet::new();
    sheet.row(header.iter().map(|name| text(name)));
    for (row, values) in examples.inputs.rows().into_iter().enumerate() {
        let mut cells = vec![answers.sets[row].to_owned()];
        cells.extend(examples.spans().map(|(source, span)| {
            let category =
                source.categories.iter().zip(span.clone()).find(|(_, at)| values[*at] > 0.0);
            category.map_or_else(|| number(values[span.start]), |(name, _)| text(name))
        }));
        let (truth, outputs) = (examples.targets[row], answers.outputs.row(row));
        if target.classes.is_empty() {
            let prediction = trainer.data().target_scaling.written(outputs[0]);
            cells.extend([number(truth), prediction]);
        } else {
            cells.extend([truth as usize, answers.classes[row]].map(|k| text(&target.classes[k])));
            cells.extend(outputs.iter().map(f32::to_string));
        }
        sheet.row(cells);
    }
    sheet.finish()
}

/// By row of the examples.
struct Answers {
    sets: Vec<&'static str>,
    classes: Vec<usize>,
    outputs: Array2<f32>,
}

impl Answers {
    fn of(predictor: Predictor) -> Self {
        let trainer = predictor.trainer;
        let (data, task) = (trainer.data(), trainer.task());
        let count = data.examples.targets.len();
        let (mut sets, mut classes) = (vec![""; count], vec![0; count]);
        let mut outputs = Array2::zeros((count, task.outputs));
        for (set, split) in Splits::NAMES.zip(data.splits()).into_array() {
            trainer.visit(split, &split.sample(count), Purpose::Predict, |points, pass| {
                for ((place, &point), class) in
                    points.iter().enumerate().zip(predictor.classes(pass))
                {
                    let row = split.rows[point as usize] as usize;
                    sets[row] = set;
                    classes[row] = class;
                    for output in 0..task.outputs {
                        outputs[[row, output]] = pass.output().values.row(output)[place];
                    }
                }
            });
        }
        Self { sets, classes, outputs }
    }
}
