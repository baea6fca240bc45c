//! Finds where the table starts and how it is written, from the top of the file.

use super::split::{self, Row};
use super::{DecimalMark, MAX_COLUMNS, ReadOptions, Separator, cell, refuse};
use crate::Result;
use std::collections::HashSet;
use std::ops::RangeInclusive;

const SAMPLE_LINES: usize = 400;
const SAMPLE_BYTES: usize = 1 << 18;
/// However long its lines and comments are, the sample ends here.
const MAX_SAMPLE_BYTES: usize = 1 << 20;
/// How far above the data a header may stand. Each row tried is compared with the whole sample.
const HEADER_REACH: usize = 50;

const NO_TABLE_AT_THE_TOP: &str = "No table starts in the first 400 lines or 1 MB of this file. Remove \
    the text or the empty lines above it.";

pub struct Layout {
    pub separator: Separator,
    pub decimal_mark: DecimalMark,
    /// One per column, if there is a header.
    pub names: Option<Vec<String>>,
    pub header_line: Option<usize>,
    pub units_line: Option<usize>,
    /// Lines before this one are not data.
    pub first_line: usize,
    /// How many cells a row may have. The end is the number of columns.
    pub widths: RangeInclusive<usize>,
    /// Which columns seem to hold numbers.
    pub numeric: Vec<bool>,
}

impl Layout {
    pub fn guess(text: &str, options: &ReadOptions, notes: &mut Vec<String>) -> Result<Self> {
        let top = top_of(text);
        let rest = &text[top.len()..];
        let separator = options.separator.unwrap_or_else(|| split::guess_separator(top));
        let top = separator.tidy(top);
        let mut rows = split::all_rows(&top, separator);
        // Excel's "sep=;" names the separator that the guess has found anyway.
        rows.retain(|row| !(row.line == 1 && row.text.starts_with("sep=")));
        let width = split::usual_width(&rows);
        if width == 0 && !rest.trim().is_empty() {
            return refuse(NO_TABLE_AT_THE_TOP);
        }
        if width == 0 {
            return refuse("There is no table here: the file is empty, or has only comments.");
        }
        check_width(width)?;

        let sample = Sample::new(&rows, width, separator);
        let first = sample.first_data_row();
        let header = match (options.header, sample.header_above(first)) {
            (None | Some(true), Some(header)) => Some(header),
            (Some(true), None) => Some(first),
            (None, None) => sample.is_header(first).then_some(first),
            (Some(false), _) => None,
        };
        let names = header.map(|header| sample.names(header, notes));
        let columns = names.as_ref().map_or(width, Vec::len);
        check_width(columns)?;
        let below_header = header.and_then(|header| rows.iter().find(|row| row.line > header.line));
        Ok(Self {
            separator,
            decimal_mark: options.decimal_mark.unwrap_or_else(|| sample.decimal_mark(notes)),
            names,
            header_line: header.map(|header| header.line),
            units_line: below_header
                .filter(|row| row.line < first.line && sample.is_units(row))
                .map(|row| row.line),
            first_line: header
                .map_or_else(|| sample.headerless_start(first, options), |header| header.line + 1),
            widths: width..=columns,
            numeric: sample.numeric,
        })
    }
}

fn check_width(columns: usize) -> Result<()> {
    if columns > MAX_COLUMNS {
        return refuse("This table has more than the limit of 2,000 columns. Keep fewer of them.");
    }
    Ok(())
}

/// The first lines with something on them. Comments do not count, since some files begin with hundreds.
fn top_of(text: &str) -> &str {
    let (mut end, mut lines) = (0, 0);
    for line in text.split_inclusive('\n') {
        if lines == SAMPLE_LINES || (lines > 2 && end > SAMPLE_BYTES) {
            break;
        }
        end += line.len();
        lines += usize::from(!line.starts_with(['#', '\n']));
    }
    &text[..(0..=end.min(MAX_SAMPLE_BYTES)).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)]
}

/// How many numbers and how many words a row has in the columns that should hold numbers.
pub fn numbers_and_words<'a>(
    cells: impl Iterator<Item = &'a str>,
    numeric: &[bool],
) -> (usize, usize) {
    let telling =
        cells.zip(numeric).filter(|&(text, &numeric)| numeric && !cell::is_missing_number(text));
    telling.fold((0, 0), |(numbers, words), (text, _)| {
        if cell::is_number(text) { (numbers + 1, words) } else { (numbers, words + 1) }
    })
}

struct Sample<'a> {
    rows: &'a [Row<'a>],
    /// The rows of the usual width. Never empty.
    even: Vec<&'a Row<'a>>,
    numeric: Vec<bool>,
    separator: Separator,
}

impl<'a> Sample<'a> {
    fn new(rows: &'a [Row<'a>], width: usize, separator: Separator) -> Self {
        let even: Vec<_> =
            rows.iter().filter(|row| row.width() == width && !row.is_comment()).collect();
        let mut votes = vec![(0, 0); width];
        for row in &even {
            for (text, (numbers, words)) in
                row.cells().zip(&mut votes).filter(|(text, _)| !cell::is_missing(text))
            {
                *(if cell::is_number(text) { numbers } else { words }) += 1;
            }
        }
        let numeric =
            votes.into_iter().map(|(numbers, words)| numbers > 0 && numbers >= words).collect();
        Self { rows, even, numeric, separator }
    }

    fn width(&self) -> usize {
        self.numeric.len()
    }

    fn column_below(&self, row: &Row, index: usize) -> impl Iterator<Item = &'a str> {
        self.even
            .iter()
            .filter(move |other| other.line > row.line)
            .filter_map(move |other| other.cells().nth(index))
    }

    /// Whether one of the row's cells comes again further down, as values do and names do not.
    fn recurs(&self, row: &Row) -> bool {
        let shares_a_cell =
            |other: &Row| other.cells().zip(row.cells()).any(|(a, b)| a == b && !a.is_empty());
        self.even
            .iter()
            .any(|other| other.line > row.line && other.text != row.text && shares_a_cell(other))
    }

    /// The first row with numbers where they belong or, in a table of words, the first that is mostly filled.
    fn first_data_row(&self) -> &'a Row<'a> {
        let has_numbers = |row: &Row| {
            let (numbers, words) = numbers_and_words(row.cells(), &self.numeric);
            numbers > words
        };
        let mostly_filled = || self.even.iter().find(|row| 2 * row.filled().count() > self.width());
        let table = &self.even[self.header_after_details().unwrap_or(0)..];
        table.iter().find(|row| has_numbers(row)).or_else(mostly_filled).unwrap_or(&self.even[0])
    }

    /// Details such as "Samples,30" can pass for data, until a blank line and a header follow.
    fn header_after_details(&self) -> Option<usize> {
        (1..self.even.len().div_ceil(2).min(20)).find(|&index| {
            let row = self.even[index];
            let (numbers, words) = numbers_and_words(row.cells(), &self.numeric);
            let follows_blank = self.rows.iter().all(|other| other.line + 1 != row.line);
            let is_new = self.even[..index].iter().all(|other| other.text != row.text);
            follows_blank
                && is_new
                && numbers == 0
                && words > 0
                && row.filled().count() == self.width()
        })
    }

    /// Among titles, group names and units, the header is the row that names the most columns.
    fn header_above(&self, first: &Row) -> Option<&'a Row<'a>> {
        let end = self.rows.partition_point(|row| row.line < first.line);
        let above = self.rows[end.saturating_sub(HEADER_REACH)..end].iter();
        let candidates = above.filter(|row| self.could_name_columns(row, first));
        candidates.max_by_key(|row| {
            let names = row.filled().collect::<HashSet<_>>().len().min(self.width());
            let is_like_data =
                self.recurs(row) || numbers_and_words(row.cells(), &self.numeric).0 > 0;
            (
                !row.is_comment(),
                !self.is_units(row),
                row.width() == self.width(),
                names,
                !is_like_data,
            )
        })
    }

    fn could_name_columns(&self, row: &Row, first: &Row) -> bool {
        let names = header_cells(row);
        let filled = names.iter().filter(|name| !name.is_empty()).count();
        let (numbers, words) = numbers_and_words(names.iter().copied(), &self.numeric);
        if row.is_comment() {
            // NumPy writes its header as a comment.
            return row.line + 1 == first.line
                && names.len() == self.width()
                && numbers == 0
                && !row.text.contains(':');
        }
        if names.len() == self.width() {
            return words > 0 && (2 * filled > self.width() || names[0].is_empty());
        }
        let only_names = filled > 1 && !names.iter().any(|name| cell::is_number(name));
        let wider = names.len() > self.width() && !self.separator.is_spaces();
        only_names
            && (wider
                || (names.len() + 1 == self.width()
                    && (self.ends_empty(row) || self.has_row_names(row))))
    }

    fn ends_empty(&self, header: &Row) -> bool {
        self.column_below(header, self.width() - 1).all(str::is_empty)
    }

    fn has_row_names(&self, header: &Row) -> bool {
        let mut seen = HashSet::new();
        self.column_below(header, 0)
            .all(|name| seen.insert(name) && !(name.contains('.') && cell::is_number(name)))
    }

    fn is_units(&self, row: &Row) -> bool {
        let is_unit =
            |text: &str| cell::is_unit(text) || text.starts_with(['(', '[']) || text.contains('/');
        let marks = row
            .filled()
            .filter(|text| *text == "-" || (is_unit(text) && !cell::is_missing(text)))
            .count();
        let (numbers, words) = numbers_and_words(row.cells(), &self.numeric);
        numbers == 0
            && (words > 1 || marks == row.filled().count())
            && 2 * marks >= row.filled().count()
    }

    /// Whether the row that looks like the first data is a header after all.
    fn is_header(&self, first: &Row) -> bool {
        let (numbers, words) = numbers_and_words(first.cells(), &self.numeric);
        if numbers <= words {
            return !self.recurs(first);
        }
        // Columns named by years, or 0, 1, 2 as pandas names them.
        let counts_up = |row: &Row| {
            let names: Vec<i64> =
                row.cells().filter_map(|text| text.parse::<i32>().ok()).map(i64::from).collect();
            let Some(&start) = names.first() else { return false };
            names.len() == numbers
                && names.iter().copied().eq(start..start + numbers as i64)
                && ((start == 0 && numbers > 2) || ((1800..2200).contains(&start) && numbers > 1))
        };
        counts_up(first) && self.even.iter().filter(|row| counts_up(row)).count() == 1
    }

    /// Without a header, rows above `first` are data too if they are mostly filled.
    fn headerless_start(&self, first: &Row, options: &ReadOptions) -> usize {
        let is_data = |row: &Row| {
            2 * row.filled().count() > self.width()
                && (options.header.is_some()
                    || numbers_and_words(row.cells(), &self.numeric).1 == 0)
        };
        self.even.iter().find(|row| is_data(row)).map_or(first.line, |row| row.line.min(first.line))
    }

    fn names(&self, header: &Row, notes: &mut Vec<String>) -> Vec<String> {
        let mut names = header_cells(header);
        if names.len() < self.width() && !self.ends_empty(header) {
            notes.push(
                "The header lacks one name, so the first column was read as row names.".to_owned(),
            );
            names.insert(0, "");
        } else if names.iter().skip(self.width()).any(|name| !name.is_empty()) {
            notes.push(format!(
                "The header has {} names but most rows have {} cells. Their last cells count as missing.",
                names.len(),
                self.width()
            ));
        }
        names.resize(names.len().max(self.width()), "");
        names.into_iter().map(str::to_owned).collect()
    }

    /// "1,5" speaks for the comma and "1.5" for the point, but "1,234" could be either.
    fn decimal_mark(&self, notes: &mut Vec<String>) -> DecimalMark {
        let (mut points, mut commas, mut doubtful) = (0, 0, Vec::new());
        for (line, text) in
            self.even.iter().flat_map(|row| row.cells().map(|text| (row.line, text)))
        {
            match (cell::number(text, DecimalMark::Point), cell::number(text, DecimalMark::Comma)) {
                (Some(_), None) => points += 1,
                (None, Some(_)) => commas += 1,
                (Some(a), Some(b)) if a.value != b.value => doubtful.push((line, text)),
                _ => {}
            }
        }
        if let (0, 0, Some((line, text))) = (points, commas, doubtful.first())
            && self.separator == Separator::Semicolon
        {
            notes.push(format!(
                "“{text}” on line {line} was read as a decimal fraction. If it means thousands, change the decimal mark."
            ));
            commas += usize::from(text.contains(','));
        }
        // A lone "1,5" among many like "1.234" is more likely a slip.
        if commas == 1
            && self.separator != Separator::Semicolon
            && doubtful.iter().filter(|(_, text)| text.contains('.')).count() > 1
        {
            points += 1;
        }
        if commas > points { DecimalMark::Comma } else { DecimalMark::Point }
    }
}

/// The cells of a row, without the mark that makes it a comment.
fn header_cells<'a>(row: &'a Row) -> Vec<&'a str> {
    let mut cells: Vec<_> = row.cells().collect();
    if row.is_comment() {
        cells[0] = cells[0].trim_start_matches(['#', '/', '%', ' ']);
        if cells[0].is_empty() {
            cells.remove(0);
        }
    }
    cells
}
