//! Matrices as people type and paste them: a row per line, or rows in brackets as in Python.

use crate::number::{DecimalMark, NumberKind, read, readings};
use crate::{Error, Result};
use ndarray::Array2;

/// The longest side of a matrix.
const MOST_NUMBERS: usize = 32;
const MOST_BYTES: usize = 30_000;

/// What a comma means. A lone `0,35` could be one number or two, so the whole form decides.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    Separator,
    DecimalComma,
    /// Nothing shows which. They separate, unless both readings would fit.
    Unclear,
}

impl Notation {
    pub fn of<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Self {
        let rows = || texts.clone().flat_map(|text| text.split([']', ')', ';', '\n']));
        let words = || rows().flat_map(str::split_whitespace);
        let has_point = texts.clone().any(|text| text.contains('.'));
        // In a row such as `0,5 2`, spaces are what separates the numbers.
        let is_spaced = |row: &str| {
            let words = row.split_whitespace().filter(|word| word.contains(is_digit));
            words.clone().count() > 1
                && words.clone().any(|word| could_be_decimal(word) && !is_ambiguous(word))
        };
        if words().any(|word| word.contains(',') && !could_be_decimal(word)) {
            Self::Separator
        } else if !has_point && rows().any(is_spaced) {
            Self::DecimalComma
        } else {
            Self::Unclear
        }
    }

    /// One bias may stand for all, so `0,35` fits a layer of two neurons either way.
    pub fn biases(self, field: &str, text: &str) -> Result<Vec<f32>> {
        let (biases, text) = (self.rows(field, text)?.concat(), text.trim());
        let is_bare = text.chars().all(|c| is_digit(c) || ",-−–".contains(c));
        if self == Self::Unclear && is_bare && could_be_decimal(text) && biases != [0.0, 0.0] {
            let [one, two] = [".", " "].map(|mark| text.replace(',', mark));
            let problem = format!("“{text}” could be one number or two. Write {one} or {two}");
            return Err(Error::invalid(field, problem));
        }
        Ok(biases)
    }

    fn rows(self, field: &str, text: &str) -> Result<Vec<Vec<f32>>> {
        if text.len() > MOST_BYTES {
            return Err(too_large(field));
        }
        // One field may be pasted from elsewhere, and show a notation of its own.
        let is_decimal = [self, Self::of([text].into_iter())].contains(&Self::DecimalComma);
        let text = text.replace("np.array", "").replace('(', "[").replace(')', "]");
        // Between brackets, `1,100` is a list as Python writes it.
        let mut words = text.split(|c: char| c.is_whitespace() || c == ';');
        if let Some(word) = words.find(|word| is_ambiguous(word))
            && !(is_decimal || text.contains('['))
        {
            let [whole, decimal, two] = ["", ".", " "].map(|mark| word.replace(',', mark));
            let problem =
                format!("“{word}” has several meanings. Write {whole}, {decimal} or {two}");
            return Err(Error::invalid(field, problem));
        }
        let is_gap = |c: char| c.is_whitespace() || c == '[' || (c == ',' && !is_decimal);
        let row = |line: &str| -> Result<Vec<f32>> {
            let words = line.split(is_gap).filter(|word| !word.is_empty());
            words.map(|word| number(word).ok_or_else(|| not_a_number(field, word))).collect()
        };
        // Within brackets, a long row may run over several lines.
        let ends: &[char] = if text.contains("],") { &[']', ';'] } else { &[']', ';', '\n'] };
        text.split(ends).map(row).filter(|row| !row.as_ref().is_ok_and(Vec::is_empty)).collect()
    }

    pub fn matrix(self, field: &str, text: &str) -> Result<Array2<f32>> {
        let rows = self.rows(field, text)?;
        let columns =
            rows.first().ok_or_else(|| Error::invalid(field, "type at least one number"))?.len();
        if let Some(odd) = rows.iter().position(|row| row.len() != columns) {
            let problem = format!(
                "rows must be equally long, but row 1 has {columns} and row {} has {}",
                odd + 1,
                rows[odd].len()
            );
            return Err(Error::invalid(field, problem));
        }
        if rows.len().max(columns) > MOST_NUMBERS {
            return Err(too_large(field));
        }
        Ok(Array2::from_shape_fn((rows.len(), columns), |(row, column)| rows[row][column]))
    }
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Whether `word` has a single comma, between digits, and no point.
fn could_be_decimal(word: &str) -> bool {
    word.split_once(',').is_some_and(|(whole, decimals)| {
        whole.ends_with(is_digit) && decimals.starts_with(is_digit) && !decimals.contains(',')
    }) && !word.contains('.')
}

/// Whether the comma in `word` could separate thousands as well as decimals.
fn is_ambiguous(word: &str) -> bool {
    readings(word, NumberKind::Real).len() > 1
}

/// Commas that separate are gone by now, so one that is left is a decimal mark.
fn number(word: &str) -> Option<f32> {
    let mark = if word.contains(',') { DecimalMark::Comma } else { DecimalMark::Point };
    read(word, mark).map(|value| value as f32).filter(|value| value.is_finite())
}

fn not_a_number(field: &str, word: &str) -> Error {
    let start: String = word.chars().take(20).collect();
    Error::invalid(field, format!("“{start}” is not a number"))
}

fn too_large(field: &str) -> Error {
    Error::invalid(field, format!("at most {MOST_NUMBERS} × {MOST_NUMBERS} numbers fit here"))
}
