//! What the page says about the rows of a table.

use super::convert::to_js;
use super::lab::Lab;
use crate::train::Repeats;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
struct TableRow {
    /// A coordinate for every column, with gaps filled.
    spot: Vec<f32>,
    /// A class, or a number counted from its origin.
    target: f64,
    is_test: bool,
}

#[wasm_bindgen]
impl Lab {
    /// How many missing numbers were filled.
    pub fn filled_gaps(&self) -> usize {
        self.lab.trainer().data().examples.inputs.iter().filter(|value| value.is_nan()).count()
    }

    /// With the score on at most `most` rows.
    #[wasm_bindgen(unchecked_return_type = "Repeats")]
    pub fn repeats(&self, most: usize) -> JsValue {
        to_js(&Repeats::of(self.lab.trainer(), most))
    }

    /// One of the test rows if they are wanted and there are any, or else of the training rows.
    /// `index` starts over after the last.
    #[wasm_bindgen(unchecked_return_type = "TableRow | null")]
    pub fn table_row(&self, index: usize, test: bool) -> JsValue {
        let data = self.lab.trainer().data();
        let is_test = test && !data.test.is_empty();
        let rows = if is_test { &data.test.rows } else { &data.train.rows };
        to_js(&self.lab.trainer().table().map(|table| {
            let row = rows[index % rows.len()] as usize;
            let spot = (0..data.origins.len()).map(|column| data.coordinate(row, column)).collect();
            TableRow { spot, target: table.targets[row] - data.target_scaling.origin, is_test }
        }))
    }
}
