//! The exports in Python. Each has an outline in `templates`, and functions that fill its gaps with just
//! what the settings need. `data.rs` writes the code about the data, which all three share.

mod data;
mod keras;
mod notebook;
mod numpy;
mod pytorch;
mod values;

pub use keras::keras_notebook;
pub use numpy::numpy_script;
pub use pytorch::pytorch_notebook;

/// `code` if it is needed, and otherwise nothing.
fn only_if(is_needed: bool, code: impl Into<String>) -> String {
    if is_needed { code.into() } else { String::new() }
}

/// Puts each item on a line of its own, between brackets such as `"[]"`.
fn listed(brackets: &str, items: impl IntoIterator<Item = String>) -> String {
    let lines: String = items.into_iter().map(|item| format!("    {item},\n")).collect();
    let (open, close) = brackets.split_at(1);
    format!("{open}\n{lines}{close}")
}
