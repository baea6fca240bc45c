//! Text to rows of cells.

use super::{Separator, cell};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// One record of the file.
#[derive(Clone, Default)]
pub struct Row<'a> {
    /// Where it starts, counted from 1.
    pub line: usize,
    /// Its text, which has several lines if a quoted cell has.
    pub text: &'a str,
    record: csv::StringRecord,
}

impl Row<'_> {
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(|cell| {
            cell.trim_matches(|c: char| c <= ' ' || c == '\u{FEFF}' || c.is_whitespace())
        })
    }

    pub fn width(&self) -> usize {
        self.record.len()
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// Empty, or only a line drawn across the table.
    pub fn is_blank(&self) -> bool {
        self.filled()
            .all(|cell| cell.len() >= 3 && cell.bytes().all(|byte| b"-=:+".contains(&byte)))
    }

    /// "#1" and "#N/A" are cells, so a comment's mark needs a space after it.
    pub fn is_comment(&self) -> bool {
        ["# ", "##", "// ", "% ", "```"].iter().any(|mark| self.text.starts_with(mark))
    }
}

impl Separator {
    fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
            Self::Bar => b'|',
            // `tidy` turns each gap into one space.
            Self::Spaces => b' ',
            Self::Tab | Self::WideSpaces => b'\t',
        }
    }

    pub(super) fn is_spaces(self) -> bool {
        matches!(self, Self::Spaces | Self::WideSpaces)
    }

    /// Removes the padding that a CSV parser would take for cells, or that would hide an opening quote from it.
    pub(super) fn tidy(self, text: &str) -> Cow<'_, str> {
        let separator = char::from(self.byte());
        if !self.is_spaces() && !text.contains(" \"") {
            return text.into();
        }
        let mut tidy = String::with_capacity(text.len());
        let (mut quoted, mut gap_start) = (false, None);
        for (at, c) in text.char_indices() {
            if !quoted && (c == ' ' || (matches!(c, '\t' | '\u{A0}') && self.is_spaces())) {
                gap_start.get_or_insert(at);
                continue;
            }
            if let Some(start) = gap_start.take()
                && !(c == '\n' || tidy.is_empty() || tidy.ends_with(['\n', separator]))
            {
                let gap = &text[start..at];
                let is_single_space = gap == " " || gap == "\u{A0}";
                let separates =
                    self == Self::Spaces || (self == Self::WideSpaces && !is_single_space);
                if separates { tidy.push(separator) } else { tidy.push_str(gap) }
            }
            quoted = (quoted != (c == '"')) && c != '\n';
            tidy.push(c);
        }
        tidy.into()
    }
}

/// The rows of a [tidy](Separator::tidy) text, empty lines included.
pub struct Rows<'a> {
    reader: csv::Reader<&'a [u8]>,
    text: &'a str,
    done: usize,
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator.byte());
        Self { reader: builder.from_reader(text.as_bytes()), text, done: 0, line: 1 }
    }

    pub fn share_done(&self) -> f64 {
        self.done as f64 / self.text.len() as f64
    }

    /// Fills `row` with the next one, reusing its memory. False at the end.
    pub fn read(&mut self, row: &mut Row<'a>) -> bool {
        let start = self.done;
        if self.text[start..].starts_with('\n') {
            // The parser would skip this line without a word.
            row.record.clear();
            self.done += 1;
        } else if self.reader.read_record(&mut row.record).unwrap_or(false) {
            self.done = self.reader.position().byte() as usize;
        } else {
            return false;
        }
        row.text = self.text[start..self.done].trim_end_matches('\n');
        row.line = self.line;
        self.line += 1 + row.text.bytes().filter(|&byte| byte == b'\n').count();
        true
    }
}

/// The rows of a short tidy text, without the blank ones.
pub fn all_rows(text: &str, separator: Separator) -> Vec<Row<'_>> {
    let (mut rows, mut row, mut all) = (Rows::new(text, separator), Row::default(), Vec::new());
    while rows.read(&mut row) {
        if !row.is_blank() {
            all.push(std::mem::take(&mut row));
        }
    }
    all
}

/// The number of cells that most rows have. Titles and notes have one, so they count for little.
pub fn usual_width(rows: &[Row]) -> usize {
    let mut votes = BTreeMap::new();
    for row in rows.iter().filter(|row| !row.is_comment()) {
        let weight =
            if row.width() == 1 { 1 } else { 4 + usize::from(row.cells().any(cell::is_number)) };
        *votes.entry(row.width()).or_insert(0) += weight;
    }
    votes.into_iter().max_by_key(|&(_, votes)| votes).map_or(0, |(width, _)| width)
}

/// The separator that cuts the sample into the most even rows of the most believable cells.
pub fn guess_separator(sample: &str) -> Separator {
    use Separator::*;
    let mut best = (Comma, 0.0);
    for separator in [Tab, Semicolon, Comma, Bar, Spaces, WideSpaces] {
        let text = separator.tidy(sample);
        let rows = all_rows(&text, separator);
        let width = usual_width(&rows);
        let even = rows.iter().filter(|row| width > 1 && row.width() == width && !row.is_comment());
        let total: f64 =
            even.map(|row| row.cells().map(believability).sum::<f64>() / width as f64).sum();
        // Spaces also occur inside cells, so they must win clearly.
        let score = if separator.is_spaces() { 0.85 * total } else { total };
        if score > best.1 {
            best = (separator, score);
        }
    }
    best.0
}

/// Low for a cell that looks like several cells, or like a piece of one.
fn believability(text: &str) -> f64 {
    if cell::is_number(text) {
        1.0
    } else if text.contains([';', '\t', '|', '"'])
        || text.split(' ').filter(|word| cell::is_number(word)).count() > 2
    {
        0.3
    } else if text.contains(',') || text.contains("  ") {
        0.5
    } else {
        0.9
    }
}
