//! What the reader understood, and how a user corrects it.

pub use crate::number::DecimalMark;
use serde::{Deserialize, Serialize};

/// A user's corrections. Whatever is left unset is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    pub header: Option<bool>,
    pub separator: Option<Separator>,
    pub decimal_mark: Option<DecimalMark>,
    /// By column index. May be shorter than the table is wide.
    pub kinds: Vec<Option<ColumnKind>>,
    /// Keeps "Cat" and "cat" apart.
    pub exact_text: bool,
    /// Whether marks such as "NA" in a text column are values like the others, or missing cells.
    pub marks_are_values: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    Bar,
    /// Any run of spaces and tabs.
    Spaces,
    /// Like `Spaces`, but a single space belongs to its cell.
    WideSpaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum ColumnKind {
    Number,
    Text,
}

/// Everything that a preview shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TableSummary {
    /// Rows of data, including those with missing cells.
    pub rows: usize,
    pub columns: Vec<ColumnSummary>,
    /// The first rows of data, as typed.
    pub first_rows: Vec<Vec<String>>,
    pub header: bool,
    pub separator: Separator,
    pub decimal_mark: DecimalMark,
    pub encoding: String,
    pub left_out: Vec<LeftOut>,
    /// A sentence for each thing that was not simply read as typed.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ColumnSummary {
    /// As in the header, if there is one.
    pub name: Option<String>,
    /// A name to show: never empty, and unlike that of any other column.
    pub label: String,
    pub kind: ColumnKind,
    pub missing: usize,
    /// Of a text column that has one.
    pub mark: Option<MissingMark>,
    /// Of a number column, without its missing cells.
    pub mean: Option<f64>,
    pub distinct: usize,
    /// Why a guessed plan leaves this column out.
    pub unfit: Option<Unfit>,
}

/// A text such as "NA", which mostly stands for a missing cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MissingMark {
    pub text: String,
    /// It was read as a value like the others.
    pub is_value: bool,
}

/// Why a column would not help a network. Serialized as words to show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Unfit {
    #[serde(rename = "row ID")]
    RowId,
    #[serde(rename = "free text")]
    FreeText,
    #[serde(rename = "dates or times")]
    Dates,
    #[serde(rename = "always the same")]
    Constant,
    #[serde(rename = "mostly missing")]
    MostlyMissing,
    #[serde(rename = "marked as no input")]
    Ignored,
}

/// Lines that are not rows of the table, all for one reason.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LeftOut {
    pub reason: LineReason,
    pub count: usize,
    /// The first few, counted from 1.
    pub lines: Vec<usize>,
    /// How the first one begins.
    pub example: String,
}

/// Serialized as words to show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum LineReason {
    #[serde(rename = "blank")]
    Blank,
    #[serde(rename = "above the table")]
    Title,
    #[serde(rename = "units")]
    Units,
    #[serde(rename = "comment or note")]
    Note,
    #[serde(rename = "repeated header")]
    RepeatedHeader,
    #[serde(rename = "totals")]
    Totals,
    #[serde(rename = "too few cells")]
    TooFewCells,
    #[serde(rename = "too many cells")]
    TooManyCells,
}

/// How many line numbers a report lists.
pub(super) const LINES_LISTED: usize = 5;

/// A user's text, cut short enough to quote.
pub(super) fn excerpt(text: &str) -> String {
    cut_short(text, 60)
}

pub(super) fn cut_short(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
