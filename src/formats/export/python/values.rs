//! Values as Python writes them.

use base64::prelude::{BASE64_STANDARD, Engine};
use ndarray::{ArrayView2, ArrayViewD};
use serde::Serialize;
use std::fmt::{Debug, Write};

/// Defines `unpack`.
pub const UNPACK: &str = include_str!("templates/unpack.py");
/// Characters of packed data on one line. Editors are slow with longer lines.
const LINE: usize = 4000;

/// Text, or lists of text or numbers. JSON's escapes are all Python's too, so a user's text can
/// never end its quotes.
pub fn literal(value: &(impl Serialize + ?Sized)) -> String {
    crate::config::to_json(value)
}

pub fn boolean(value: bool) -> &'static str {
    if value { "True" } else { "False" }
}

/// The name that a choice goes by in the settings, such as `leaky_relu`.
pub fn name_of(choice: &impl Serialize) -> String {
    literal(choice).replace('"', "")
}

/// A call of the script's `matrix`, with a line of text for each row.
pub fn matrix<T: Debug>(values: ArrayView2<T>) -> String {
    let mut text = format!("matrix({}, \"\"\"\n", values.ncols());
    for row in values.rows() {
        text += &spaced(row);
        text.push('\n');
    }
    text + "\"\"\")"
}

/// A call of the script's `vector`.
pub fn vector<T: Debug>(values: impl IntoIterator<Item = T>) -> String {
    format!("vector(\"{}\")", spaced(values))
}

fn spaced<T: Debug>(values: impl IntoIterator<Item = T>) -> String {
    let mut text = String::new();
    values
        .into_iter()
        .for_each(|value| write!(text, "{value:?} ").expect("a string takes any text"));
    text.pop();
    text
}

/// A type of number that NumPy has too.
pub trait Packable: bytemuck::Pod {
    const DTYPE: &str;
}

impl Packable for u8 {
    const DTYPE: &str = "uint8";
}

impl Packable for f32 {
    const DTYPE: &str = "float32";
}

impl Packable for f64 {
    const DTYPE: &str = "float64";
}

/// A call of `unpack`, which holds the values compressed.
pub fn packed<T: Packable>(values: ArrayViewD<T>) -> String {
    let in_order = values.as_standard_layout();
    let bytes = bytemuck::cast_slice(in_order.as_slice().expect("standard layout"));
    // The fastest level: all the digits are 55 MB.
    let compressed = miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1);
    let lines: Vec<_> =
        compressed.chunks(LINE / 4 * 3).map(|it| BASE64_STANDARD.encode(it)).collect();
    format!("unpack(\"{}\", {:?}, \"\"\"{}\"\"\")", T::DTYPE, values.shape(), lines.join("\n"))
}
