//! Decides whether a column holds numbers or text, and says what it did to its cells.

use super::cells::Cells;
use super::summary::{counted, excerpt};
use super::{ColumnKind, ColumnSummary, DecimalMark, MAX_CATEGORY_LENGTH, ReadOptions, cell};
use crate::error::quoted;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// More different texts than this are not categories, and not worth comparing.
const MAX_SPELLINGS: usize = 2_000;

#[derive(Clone, Debug)]
pub struct Column {
    /// Per row, the number or an index into `words`. NaN where the cell is missing.
    pub values: Vec<f64>,
    /// The different texts of a text column.
    pub words: Cells,
}

impl Column {
    pub fn present(&self) -> impl Iterator<Item = f64> {
        self.values.iter().copied().filter(|value| !value.is_nan())
    }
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
        let numbers = self.best_numbers(cells);
        let distinct = levels(numbers.values.iter().copied()).len();
        let (found, strays) = (numbers.found, numbers.strays.count);
        // One word among numbers is a slip. Many among few numbers, as in 1, 2, "3 or more", are categories.
        let is_numeric = found > strays && (strays <= 1 || distinct > 10);
        let kind =
            self.kind.unwrap_or(if is_numeric { ColumnKind::Number } else { ColumnKind::Text });

        let (column, distinct) = if kind == ColumnKind::Number {
            self.explain(&numbers, notes);
            (Column { values: numbers.values, words: Cells::default() }, distinct)
        } else {
            if self.kind.is_none() && found >= strays {
                notes.extend(
                    self.note(&numbers.strays, "without a plain number made this a text column"),
                );
            }
            let column = self.words(cells, notes);
            let distinct = column.words.iter().count();
            (column, distinct)
        };
        let present = column.present().count();
        let mean = (kind == ColumnKind::Number && present > 0)
            .then(|| column.present().sum::<f64>() / present as f64);
        let missing = self.lines.len() - present;
        (
            column,
            ColumnSummary {
                name: self.name,
                label: self.label,
                kind,
                missing,
                mean,
                distinct,
                unfit: None,
            },
        )
    }

    /// Reads with the table's decimal mark, unless the other one suits this column better.
    fn best_numbers<'c>(&self, cells: &'c Cells) -> Numbers<'c> {
        let usual = Numbers::read(cells, self.lines.len(), self.decimal_mark);
        let other = if self.decimal_mark == DecimalMark::Point {
            DecimalMark::Comma
        } else {
            DecimalMark::Point
        };
        if self.options.decimal_mark.is_some()
            || !usual.strays.first.is_some_and(|(_, text)| cell::is_number(text))
        {
            return usual;
        }
        let other = Numbers::read(cells, self.lines.len(), other);
        // One "1,5" among many "1.234" is a slip, and no reason to read all those as thousands.
        if other.found > usual.found && other.restyled.count <= usual.strays.count {
            other
        } else {
            usual
        }
    }

    fn explain(&self, numbers: &Numbers, notes: &mut Vec<String>) {
        if numbers.mark != self.decimal_mark {
            let mark = if numbers.mark == DecimalMark::Point { "point" } else { "comma" };
            notes.push(format!("{}: read with a decimal {mark}.", self.label));
        }
        notes.extend(
            self.note(&numbers.strays, "counted as missing for not being a number like the rest"),
        );
        notes.extend(
            self.note(&numbers.huge, "counted as missing for being too large to compute with"),
        );
        notes.extend(
            self.note(&numbers.with_unit, &format!("read without the “{}”", excerpt(numbers.unit))),
        );
        if let Some((row, text)) = numbers.restyled.first {
            let fix = if text.contains([',', '.']) {
                " If that is wrong, change the decimal mark."
            } else {
                ""
            };
            let (line, value) = (self.lines[row], quoted(numbers.values[row]));
            notes.push(format!(
                "{}: “{}” on line {line} was read as {value}.{fix}",
                self.label,
                excerpt(text)
            ));
        }
    }

    fn note(&self, cases: &Cases, what: &str) -> Option<String> {
        let (row, text) = cases.first?;
        let (cells, line) = (counted(cases.count, "cell"), self.lines[row]);
        let which = if cases.count == 1 { ":" } else { ", such as" };
        Some(format!("{}: {cells} {what}{which} “{}” on line {line}.", self.label, excerpt(text)))
    }

    fn words(&self, cells: &Cells, notes: &mut Vec<String>) -> Column {
        let mut indexes = HashMap::new();
        let mut spellings: Vec<Cases> = Vec::new();
        let mut values = vec![f64::NAN; self.lines.len()];
        for (row, text) in cells.iter().enumerate().filter(|(_, text)| !cell::is_missing(text)) {
            let index = *indexes.entry(text).or_insert(spellings.len());
            spellings.resize_with(indexes.len(), Cases::default);
            spellings[index].add(row, text);
            values[row] = index as f64;
        }
        let texts = || spellings.iter().map(Cases::text);
        if self.options.exact_text || spellings.len() > MAX_SPELLINGS || texts().any(is_too_long) {
            return Column { values, words: texts().collect() };
        }

        // The most frequent spelling of a word stands for all of them.
        let mut by_frequency: Vec<_> = spellings.iter().enumerate().collect();
        by_frequency.sort_by_key(|(_, spelling)| std::cmp::Reverse(spelling.count));
        let (mut words, mut known) = (Vec::new(), HashMap::new());
        let (mut word_of, mut respelled) = (vec![0; spellings.len()], Cases::default());
        for (index, spelling) in by_frequency {
            word_of[index] = *known.entry(plain_spelling(spelling.text())).or_insert(words.len());
            if word_of[index] == words.len() {
                words.push(spelling.text());
            } else {
                respelled = Cases {
                    count: respelled.count + spelling.count,
                    first: respelled.first.or(spelling.first),
                };
            }
        }
        notes.extend(self.note(&respelled, "joined with a more usual spelling"));
        values
            .iter_mut()
            .filter(|value| !value.is_nan())
            .for_each(|value| *value = word_of[*value as usize] as f64);
        Column { values, words: words.into_iter().collect() }
    }
}

/// Without differences of letter case, spacing, Unicode form or a final period.
fn plain_spelling(text: &str) -> String {
    let text: String = text.nfkc().collect();
    text.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Cells that have something in common: how many, and the row and text of the first.
#[derive(Default)]
struct Cases<'a> {
    count: usize,
    first: Option<(usize, &'a str)>,
}

impl<'a> Cases<'a> {
    fn add(&mut self, row: usize, text: &'a str) {
        self.count += 1;
        self.first.get_or_insert((row, text));
    }

    fn text(&self) -> &'a str {
        self.first.map_or("", |(_, text)| text)
    }
}

/// A column read as numbers, whether it holds any or not.
struct Numbers<'a> {
    mark: DecimalMark,
    values: Vec<f64>,
    found: usize,
    /// The first unit seen. Numbers in any other are strays, since 5 kg is not less than 300 g.
    unit: &'a str,
    with_unit: Cases<'a>,
    restyled: Cases<'a>,
    strays: Cases<'a>,
    huge: Cases<'a>,
}

impl<'a> Numbers<'a> {
    fn read(cells: &'a Cells, rows: usize, mark: DecimalMark) -> Self {
        let [mut with_unit, mut restyled, mut strays, mut huge] = <[Cases; 4]>::default();
        let (mut values, mut found, mut unit) = (vec![f64::NAN; rows], 0, "");
        for (row, text) in cells.iter().enumerate() {
            let number = cell::number(text, mark);
            let Some(number) = number
                .filter(|number| number.unit.is_empty() || unit.is_empty() || number.unit == unit)
            else {
                if !cell::is_missing_number(text) {
                    strays.add(row, text);
                }
                continue;
            };
            found += 1;
            if !(number.value as f32).is_finite() {
                huge.add(row, text);
                continue;
            }
            values[row] = number.value;
            if !number.unit.is_empty() {
                unit = number.unit;
                with_unit.add(row, text);
            }
            if number.restyled {
                restyled.add(row, text);
            }
        }
        Self { mark, values, found, unit, with_unit, restyled, strays, huge }
    }
}
