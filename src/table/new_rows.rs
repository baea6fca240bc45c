//! Reads new rows the way that a network's own table was read. [`CellFormat`] holds what that takes.

use super::body::Body;
use super::cells::{Cases, Cells};
use super::column::is_too_long;
use super::layout::Layout;
use super::numbers::Numbers;
use super::summary::{counted, excerpt};
use super::{
    ColumnKind, DecimalMark, LeftOut, MAX_VALUES, Parsed, ReadOptions, Separator, Table, cell,
    refuse, unique_label,
};
use crate::Result;
use crate::data::{CellFormat, Schema, Source};
use ndarray::{Array2, ArrayViewMut2, s};
use std::collections::{HashMap, HashSet};

/// A file's rows, both as they were typed and as a network's columns.
pub struct NewRows {
    /// A name for each column of the file.
    pub header: Vec<String>,
    cells: Vec<Cells>,
    /// Like those of the examples, with NaN for a missing number.
    pub inputs: Array2<f64>,
    pub separator: Separator,
    pub decimal_mark: DecimalMark,
    pub left_out: Vec<LeftOut>,
    /// A sentence for each thing that was not simply read as typed.
    pub notes: Vec<String>,
}

impl NewRows {
    pub fn read(bytes: &[u8], schema: &Schema) -> Result<Self> {
        // A row or two say little about a file's form, but the columns that it must have say more.
        let forms =
            [(None, None), (Some(true), None), (Some(false), None), (None, Some(Separator::Tab))];
        let mut first_problem = None;
        for (header, separator) in forms {
            let options = ReadOptions { header, separator, ..ReadOptions::default() };
            match Self::read_as(bytes, &options, schema) {
                Ok(rows) => return Ok(rows),
                Err(problem) => first_problem.get_or_insert(problem),
            };
            if bytes.len() > SMALL_FILE_BYTES {
                break;
            }
        }
        Err(first_problem.expect("a form was tried"))
    }

    fn read_as(bytes: &[u8], options: &ReadOptions, schema: &Schema) -> Result<Self> {
        let Parsed { layout, body, mut notes, .. } = Parsed::of(bytes, options, |_| {})?;
        let Body { columns, lines, left_out } = body;
        let (names, cells): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        let header = header_of(&names, schema);
        let places = places_of(schema, &header, layout.names.is_some())?;
        let width: usize = schema.sources.iter().map(Source::width).sum();
        if lines.len().saturating_mul(width) > MAX_VALUES {
            return refuse(
                "These rows pass the limit of 50 million values. Predict fewer at once.",
            );
        }

        let (mut inputs, mut start) = (Array2::zeros((lines.len(), width)), 0);
        for (source, place) in schema.sources.iter().zip(places) {
            let column = NewColumn { source, cells: &cells[place], lines: &lines };
            let inputs = inputs.slice_mut(s![.., start..start + source.width()]);
            let (unread, more_notes) = match source.categories.len() {
                0 => column.read_numbers(inputs, &layout),
                _ => column.read_text(inputs),
            };
            // Without names, another table of the same width, or a header, would pass unnoticed.
            if layout.names.is_none()
                && source.categories.is_empty()
                && unread.first.is_some_and(|(row, _)| row == 0)
            {
                return refuse(format!(
                    "This file has no header, and “{}” on line {} is not a number for “{}”. Add a header.",
                    excerpt(unread.text()),
                    lines[0],
                    source.name
                ));
            }
            notes.extend(more_notes);
            start += source.width();
        }
        let (separator, decimal_mark) = (layout.separator, layout.decimal_mark);
        Ok(Self { header, cells, inputs, separator, decimal_mark, left_out, notes })
    }

    /// The cells of each row, as they were typed.
    pub fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        let mut columns: Vec<_> = self.cells.iter().map(Cells::iter).collect();
        std::iter::from_fn(move || columns.iter_mut().map(Iterator::next).collect())
    }
}

/// Larger files show their form well enough, and are read only once.
const SMALL_FILE_BYTES: usize = 100_000;

impl Table {
    /// Whether this has the columns of the table that `schema` describes, but no target.
    pub fn holds_new_rows_for(&self, schema: &Schema) -> bool {
        let columns = &self.summary.columns;
        let names: Vec<_> = columns.iter().map(|column| column.name.clone()).collect();
        let header = header_of(&names, schema);
        let find = |name: &str| place_of(name, &header).map(|place| &columns[place]);
        let known: HashSet<_> = file_columns(schema).map(plain_name).collect();
        let has_others = header
            .iter()
            .zip(columns)
            .any(|(name, column)| column.unfit.is_none() && !known.contains(&plain_name(name)));
        let fits = |source: &&Source| {
            let is_alike = |kind| (kind == ColumnKind::Number) == source.categories.is_empty();
            find(&source.name).is_some_and(|column| self.summary.header || is_alike(column.kind))
        };
        let fitting = schema.sources.iter().filter(fits).count();
        let enough =
            if self.summary.header { schema.sources.len() / 2 + 1 } else { schema.sources.len() };
        fitting >= enough
            && !has_others
            && find(&schema.target.name).is_none_or(|it| it.distinct == 0)
    }
}

/// Format 1 knew only the columns in use.
fn file_columns(schema: &Schema) -> impl Iterator<Item = &str> {
    let in_use = schema.sources.iter().map(|source| &source.name).chain([&schema.target.name]);
    let is_unknown = schema.file_columns.is_empty();
    schema.file_columns.iter().chain(in_use.filter(move |_| is_unknown)).map(String::as_str)
}

/// Columns without names get those of the network's table, if their number tells which are there.
fn header_of(names: &[Option<String>], schema: &Schema) -> Vec<String> {
    let all: Vec<_> = file_columns(schema).collect();
    let without_target = all.iter().copied().filter(|&name| name != schema.target.name).collect();
    let in_use = schema.sources.iter().map(|source| source.name.as_str()).collect();
    let alike =
        [without_target, all, in_use].into_iter().find(|list: &Vec<_>| list.len() == names.len());
    let mut taken = HashSet::new();
    let label = |(place, name): (usize, &Option<String>)| match (name, &alike) {
        (None, Some(alike)) => alike[place].to_owned(),
        (None, None) => String::new(),
        _ => unique_label(name.as_deref(), place, &mut taken),
    };
    names.iter().enumerate().map(label).collect()
}

/// "Body mass" and "body_mass" are the same column.
fn plain_name(name: &str) -> String {
    cell::plain_spelling(&name.replace('_', " "))
}

fn place_of(name: &str, header: &[String]) -> Option<usize> {
    header.iter().position(|other| other == name).or_else(|| {
        let plain = plain_name(name);
        header.iter().position(|other| plain_name(other) == plain)
    })
}

/// The column of the file for each source.
fn places_of(schema: &Schema, header: &[String], has_names: bool) -> Result<Vec<usize>> {
    let place = |source: &Source| match place_of(&source.name, header) {
        Some(place) => Ok(place),
        None if has_names => refuse(format!(
            "This file has no column “{}”, and the network needs it. Add it, or train without it.",
            source.name
        )),
        None => refuse(format!(
            "This file has {} and no header. The network's table has {} besides its target.",
            counted(header.len(), "column"),
            file_columns(schema).count() - 1
        )),
    };
    schema.sources.iter().map(place).collect()
}

struct NewColumn<'a> {
    source: &'a Source,
    cells: &'a Cells,
    lines: &'a [usize],
}

// Each method fills the source's inputs, and gives the cells that it could not read and its notes.
impl<'a> NewColumn<'a> {
    fn read_numbers(
        &self,
        mut inputs: ArrayViewMut2<f64>,
        layout: &Layout,
    ) -> (Cases<'a>, Vec<String>) {
        let Source { name, format: CellFormat { decimal_comma, unit, .. }, .. } = self.source;
        // The new file may have been saved in another country. Where it does not tell, the old one does.
        let is_comma = layout.decimal_mark == DecimalMark::Comma
            || (*decimal_comma && layout.separator != Separator::Comma);
        let mark = if is_comma { DecimalMark::Comma } else { DecimalMark::Point };
        let numbers = Numbers::read(self.cells, mark, true, unit);
        inputs.column_mut(0).assign(&ndarray::aview1(&numbers.values));
        let mut notes = numbers.notes(name, mark, self.lines);
        let mut gaps = (0..self.lines.len()).filter(|&row| numbers.values[row].is_nan());
        notes.extend(gaps.next().map(|first| {
            let (gaps, line) = (counted(1 + gaps.count(), "gap"), self.lines[first]);
            format!(
                "{name}: {gaps} filled with the median of the training rows, first on line {line}."
            )
        }));
        (numbers.strays, notes)
    }

    fn read_text(&self, mut inputs: ArrayViewMut2<f64>) -> (Cases<'a>, Vec<String>) {
        let Source { name, categories, format } = self.source;
        let named = || categories.iter().zip(0..);
        let spelled = format.spellings.iter().map(|(spelling, category)| (spelling, *category));
        let exact: HashMap<&str, usize> =
            named().chain(spelled).map(|(text, at)| (text.as_str(), at)).collect();
        let plain: HashMap<_, _> =
            named().map(|(text, at)| (cell::plain_spelling(text), at)).collect();
        let category_of = |text: &str| match exact.get(text) {
            Some(&category) => Some(category),
            None if cell::is_missing(text) => format.gap_category,
            None if format.exact_text || is_too_long(text) => None,
            None => plain.get(&cell::plain_spelling(text)).copied(),
        };
        let mut unknown = Cases::default();
        for (row, text) in self.cells.iter().enumerate() {
            match category_of(text) {
                Some(category) => inputs[[row, category]] = 1.0,
                None => unknown.add(row, text),
            }
        }
        let note = unknown.note(
            name,
            "unlike any in the network's table got 0 for every value",
            self.lines,
        );
        (unknown, note.into_iter().collect())
    }
}
