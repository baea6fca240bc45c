//! Values as Python writes them.

use ndarray::{ArrayView1, ArrayView2};
use serde::Serialize;
use std::fmt::Write;

/// Text, or lists of text or numbers. JSON's escapes are all Python's too, so a user's text can
/// never end its quotes.
pub fn literal(value: &(impl Serialize + ?Sized)) -> String {
    crate::config::to_json(value)
}

/// The name that a choice goes by in the settings, such as `leaky_relu`.
pub fn name_of(choice: &impl Serialize) -> String {
    literal(choice).replace('"', "")
}

/// A call of the script's `matrix`, with a line of text for each row.
pub fn matrix(values: ArrayView2<f32>) -> String {
    let mut text = format!("matrix({}, \"\"\"\n", values.ncols());
    for row in values.rows() {
        text += &spaced(row);
        text.push('\n');
    }
    text + "\"\"\")"
}

/// A call of the script's `vector`.
pub fn vector(values: ArrayView1<f32>) -> String {
    format!("vector(\"{}\")", spaced(values))
}

fn spaced(values: ArrayView1<f32>) -> String {
    let mut text = String::new();
    values.iter().for_each(|value| write!(text, "{value:?} ").expect("a string takes any text"));
    text.pop();
    text
}
