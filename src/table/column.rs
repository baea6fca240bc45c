//! Decides whether a column holds numbers or text, and says what it did to its cells.

use super::cells::{Cases, Cells};
use super::numbers::Numbers;
use super::summary::{MissingMark, excerpt};
use super::{
    ColumnKind, ColumnSummary, DecimalMark, MAX_CATEGORY_LENGTH, ReadOptions, cell, names,
};
use crate::config::quoted;
use crate::data::CellFormat;
use std::collections::HashMap;

/// More different texts than this are not categories, and not worth comparing.
const MAX_SPELLINGS: usize = 2_000;
/// An outlier lies this many times the other values' range away from them.
const OUTLIER_DISTANCE: f64 = 10.0;

#[derive(Clone, Debug, Default)]
pub struct Column {
    /// Per row, the number or an index into `words`. NaN where the cell is missing.
    pub values: Vec<f64>,
    /// The different texts of a text column.
    pub words: Cells,
    /// Its spellings have indexes into `words`.
    pub format: CellFormat,
}

impl Column {
    pub fn present(&self) -> impl Iterator<Item = f64> {
        self.values.iter().copied().filter(|value| !value.is_nan())
    }
}

pub fn are_whole(values: &[f64]) -> bool {
    values.iter().all(|value| value.is_nan() || value.fract() == 0.0)
}

pub fn is_too_long(word: &str) -> bool {
    word.len() > MAX_CATEGORY_LENGTH && word.chars().nth(MAX_CATEGORY_LENGTH).is_some()
}

/// The different values, in rising order.
pub fn levels(values: impl Iterator<Item = f64>) -> Vec<f64> {
    // Adding zero turns -0 into 0.
    let mut levels: Vec<_> =
        values.filter(|value| !value.is_nan()).map(|value| value + 0.0).collect();
    levels.sort_unstable_by(f64::total_cmp);
    levels.dedup();
    levels
}

/// All that is known of a column before its cells are read.
pub struct Reading<'a> {
    pub name: Option<String>,
    pub label: String,
    pub kind: Option<ColumnKind>,
    pub decimal_mark: DecimalMark,
    pub options: &'a ReadOptions,
    pub lines: &'a [usize],
}

impl Reading<'_> {
    pub fn read(self, cells: &Cells, notes: &mut Vec<String>) -> (Column, ColumnSummary) {
        let may_differ = self.options.decimal_mark.is_none();
        let numbers = Numbers::read(cells, self.decimal_mark, may_differ, "");
        let levels = levels(numbers.values.iter().copied());
        let kind = self.kind.unwrap_or_else(|| self.guess_kind(&numbers, levels.len(), notes));

        let mut mark = None;
        let (column, distinct) = if kind == ColumnKind::Number {
            notes.extend(numbers.notes(&self.label, self.decimal_mark, self.lines));
            notes.extend(self.outlier_note(&numbers.values, &levels));
            let format = numbers.format();
            (Column { values: numbers.values, format, ..Column::default() }, levels.len())
        } else {
            mark = self.missing_mark(cells, notes);
            let column = self.words(cells, mark.as_ref(), notes);
            let distinct = column.words.iter().count();
            (column, distinct)
        };
        let present = column.present().count();
        let mean = (kind == ColumnKind::Number && present > 0)
            .then(|| column.present().sum::<f64>() / present as f64);
        let (name, label, missing) = (self.name, self.label, self.lines.len() - present);
        (column, ColumnSummary { name, label, kind, missing, mark, mean, distinct, unfit: None })
    }

    fn guess_kind(
        &self,
        numbers: &Numbers,
        distinct: usize,
        notes: &mut Vec<String>,
    ) -> ColumnKind {
        let (found, strays) = (numbers.found, numbers.strays.count);
        // Ticket numbers, some of which have letters.
        let are_codes = numbers.codes > 1 && 50 * numbers.codes >= found && numbers.are_whole();
        // One word among numbers is a slip. Many among few numbers, as in 1, 2, "3 or more", are categories.
        let note = if found < strays || found == 0 {
            None
        } else if found == strays || are_codes || (strays > 1 && distinct <= 10) {
            self.note(&numbers.strays, "without a plain number made this a text column")
        } else if numbers.leading_zeros.count > 0 && numbers.are_whole() {
            self.note(&numbers.leading_zeros, "with a leading zero made this a text column")
        } else if names::is_postal_code(&self.label) && numbers.are_whole() {
            Some(format!("{}: read as text, since postal codes are not amounts.", self.label))
        } else {
            return ColumnKind::Number;
        };
        notes.extend(note);
        ColumnKind::Text
    }

    fn note(&self, cases: &Cases, what: &str) -> Option<String> {
        cases.note(&self.label, what, self.lines)
    }

    /// Names a value far from all the others, such as a typing error or 99999 for "unknown".
    fn outlier_note(&self, values: &[f64], levels: &[f64]) -> Option<String> {
        let trimmed = levels.len().div_ceil(20);
        let &[low, _, _, _, _, .., high] = levels.get(trimmed..levels.len() - trimmed)? else {
            return None;
        };
        let reach = OUTLIER_DISTANCE * (high - low);
        let is_far = |value: f64| value < low - reach || value > high + reach;
        let row = values.iter().position(|&value| is_far(value))?;
        let others = match values.iter().filter(|&&value| is_far(value)).count() - 1 {
            0 => String::new(),
            more => format!(", like {more} more"),
        };
        Some(format!(
            "{}: {} on line {} is far from the usual {} to {}{others}. If it is an error or means “unknown”, empty its cell.",
            self.label,
            quoted(values[row]),
            self.lines[row],
            quoted(low),
            quoted(high)
        ))
    }

    /// The first mark such as "NA" in a text column, and whether it is a value after all.
    fn missing_mark(&self, cells: &Cells, notes: &mut Vec<String>) -> Option<MissingMark> {
        let text = cells.iter().find(|text| !text.is_empty() && cell::is_missing(text))?;
        let is_value = self.options.marks_are_values.unwrap_or_else(|| {
            let is_value = is_code_like_the_rest(text, cells);
            if is_value {
                notes
                    .push(format!("{}: “{text}” was read as a value like the others.", self.label));
            }
            is_value
        });
        Some(MissingMark { text: excerpt(text), is_value })
    }

    fn words(&self, cells: &Cells, mark: Option<&MissingMark>, notes: &mut Vec<String>) -> Column {
        let is_value = |text: &str| match self.options.marks_are_values {
            Some(true) => !text.is_empty(),
            _ => {
                !cell::is_missing(text)
                    || mark.is_some_and(|mark| mark.is_value && mark.text == text)
            }
        };
        let mut indexes = HashMap::new();
        let mut spellings: Vec<Cases> = Vec::new();
        let mut values = vec![f64::NAN; self.lines.len()];
        for (row, text) in cells.iter().enumerate().filter(|(_, text)| is_value(text)) {
            let index = *indexes.entry(text).or_insert(spellings.len());
            spellings.resize_with(indexes.len(), Cases::default);
            spellings[index].add(row, text);
            values[row] = index as f64;
        }
        let texts = || spellings.iter().map(Cases::text);
        let mut format = CellFormat::default();
        if self.options.exact_text || spellings.len() > MAX_SPELLINGS || texts().any(is_too_long) {
            format.exact_text = true;
            return Column { values, words: texts().collect(), format };
        }

        // The most frequent spelling of a word stands for all of them.
        let mut by_frequency: Vec<_> = spellings.iter().enumerate().collect();
        by_frequency.sort_by_key(|(_, spelling)| std::cmp::Reverse(spelling.count));
        let (mut words, mut known) = (Vec::new(), HashMap::new());
        let (mut word_of, mut respelled) = (vec![0; spellings.len()], Cases::default());
        for (index, spelling) in by_frequency {
            let plain = cell::plain_spelling(spelling.text());
            word_of[index] = *known.entry(plain).or_insert(words.len());
            if word_of[index] == words.len() {
                words.push(spelling.text());
            } else {
                format.spellings.push((spelling.text().to_owned(), word_of[index]));
                respelled.count += spelling.count;
                respelled.first = respelled.first.or(spelling.first);
            }
        }
        notes.extend(self.note(&respelled, "joined with a more usual spelling"));
        values
            .iter_mut()
            .filter(|value| !value.is_nan())
            .for_each(|value| *value = word_of[*value as usize] as f64);
        Column { values, words: words.into_iter().collect(), format }
    }
}

/// Among "EU" and "SA", or "EMEA" and "APAC", "NA" is North America. Among "YES" and "NO" it is not.
fn is_code_like_the_rest(mark: &str, cells: &Cells) -> bool {
    const WORDS: [&str; 8] = ["yes", "ja", "true", "male", "low", "high", "pass", "good"];
    let is_code = |text: &str| match mark {
        "NA" => (2..=5).contains(&text.len()) && text.bytes().all(|c| c.is_ascii_uppercase()),
        "na" => text.len() == 2 && text.bytes().all(|c| c.is_ascii_lowercase()),
        _ => false,
    };
    let (mut codes, mut others) = (0, 0);
    for text in cells.iter().filter(|text| !cell::is_missing(text)) {
        if WORDS.iter().any(|word| text.eq_ignore_ascii_case(word)) {
            return false;
        }
        *(if is_code(text) { &mut codes } else { &mut others }) += 1;
    }
    codes > others
}
