//! A file of new rows, given back with the network's predictions.

use super::Predictor;
use super::sheets::{Sheet, text};
use crate::nn::{Pass, Purpose};
use crate::table::{DecimalMark, LeftOut, NewRows, Separator, is_number};
use crate::{Error, Result};
use ndarray::Axis;
use serde::Serialize;

const PREVIEW_ROWS: usize = 8;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PredictedTable {
    /// CSV with the file's columns, then the prediction, then each class's probability.
    #[serde(skip)]
    pub file: Vec<u8>,
    pub rows: usize,
    /// The step at which the network stood.
    pub step: u64,
    pub header: Vec<String>,
    /// The index of the column with the predictions.
    pub first_added: usize,
    pub first_rows: Vec<Vec<String>>,
    pub left_out: Vec<LeftOut>,
    pub notes: Vec<String>,
}

/// `bytes` is a table with the columns that the network was trained on. It needs no target.
pub fn predict_table<'a>(
    predictor: impl Into<Predictor<'a>>,
    bytes: &[u8],
) -> Result<PredictedTable> {
    let predictor @ Predictor { trainer, .. } = predictor.into();
    let Some(table) = trainer.table() else {
        return Err(Error::Table(
            "Only a network that was trained on a table can predict one.".into(),
        ));
    };
    let new = NewRows::read(bytes, &table.schema)?;
    let mut header = new.header.clone();
    header.extend(predictor.column_names());

    // Whichever program wrote the file will open this form of it.
    let has_comma = new.decimal_mark == DecimalMark::Comma;
    let mut sheet = Sheet::with_separator(if has_comma || new.separator == Separator::Semicolon {
        b';'
    } else {
        b','
    });
    let number = |digits: String| if has_comma { digits.replace('.', ",") } else { digits };
    let guarded = |cell: &String| if is_number(cell) { cell.clone() } else { text(cell) };
    sheet.row(header.iter().map(guarded));

    let (data, model) = (trainer.data(), trainer.model());
    let (mut pass, mut rows, mut first_rows) = (Pass::new(model), new.rows(), Vec::new());
    for inputs in new.inputs.axis_chunks_iter(Axis(0), model.tile()) {
        pass.load_inputs(data.encode(inputs).view());
        model.forward(&mut pass, Purpose::Predict);
        let outputs = pass.outputs();
        for ((outputs, winner), cells) in
            outputs.rows().into_iter().zip(predictor.classes(&pass)).zip(&mut rows)
        {
            let mut cells: Vec<String> = cells.into_iter().map(String::from).collect();
            match table.schema.target.classes.get(winner) {
                Some(class) => {
                    cells.push(class.clone());
                    cells.extend(outputs.iter().map(|output| number(format!("{output:.4}"))));
                }
                None => cells.push(number(data.target_scaling.written(outputs[0]))),
            }
            sheet.row(cells.iter().map(guarded));
            if first_rows.len() < PREVIEW_ROWS {
                first_rows.push(cells);
            }
        }
    }
    drop(rows);
    Ok(PredictedTable {
        file: sheet.finish(),
        rows: new.inputs.nrows(),
        step: trainer.progress().step,
        first_added: new.header.len(),
        header,
        first_rows,
        left_out: new.left_out,
        notes: new.notes,
    })
}
