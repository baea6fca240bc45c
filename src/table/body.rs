//! Sorts every line of the file into a row of data or a line left out.

use super::cells::Cells;
use super::layout::{Layout, numbers_and_words};
use super::split::{Row, Rows};
use super::summary::{LINES_LISTED, counted, excerpt};
use super::{LeftOut, LineReason, MAX_ROWS, MAX_VALUES, Separator, cell, refuse};
use crate::Result;

const PREVIEW_ROWS: usize = 10;
/// Each row of totals costs a pass over a column.
const MAX_TOTALS: usize = 20;

pub struct Body {
    /// Each with its name.
    pub columns: Vec<(Option<String>, Cells)>,
    pub lines: Vec<usize>,
    pub left_out: Vec<LeftOut>,
}

impl Body {
    /// The first `top_lines` lines are known to hold no rows.
    pub fn read(
        text: &str,
        layout: &Layout,
        top_lines: usize,
        notes: &mut Vec<String>,
        mut progress: impl FnMut(f64),
    ) -> Result<Self> {
        let name = |index: usize| layout.names.as_ref().map(|names| names[index].clone());
        let columns =
            (0..*layout.widths.end()).map(|index| (name(index), Cells::default())).collect();
        let mut body = Self { columns, lines: Vec::new(), left_out: Vec::new() };

        let text = layout.separator.tidy(text);
        let (mut rows, mut row) = (Rows::new(&text, layout.separator), Row::default());
        let mut reported = 0.0;
        let (mut tall_rows, mut first_tall_line) = (0, None);
        while rows.read(&mut row) {
            if row.text.contains('\n') {
                if row.text.matches('"').count() % 2 == 1 {
                    return refuse(format!(
                        "A quote (\") on line {} is never closed. Close or remove it.",
                        row.line
                    ));
                }
                tall_rows += 1;
                first_tall_line.get_or_insert(row.line);
            }
            if Some(row.line) != layout.header_line && row.line > top_lines {
                match why_not_data(&row, layout) {
                    Some(reason) => {
                        body.leave_out(reason, row.line, row.text);
                        // No table has more rows than this, so the rest of the file cannot save it.
                        body.check_even(MAX_ROWS.min(MAX_VALUES / body.columns.len()))?;
                    }
                    None => body.push(&row, layout)?,
                }
            }
            if rows.share_done() > reported + 0.02 {
                reported = rows.share_done();
                progress(reported);
            }
        }
        if let Some(line) = first_tall_line {
            let rows = counted(tall_rows, "row");
            notes.push(format!(
                "Quoted text runs over several lines in {rows}, first on line {line}."
            ));
        }

        body.drop_footer(layout);
        body.check_even(body.lines.len())?;
        if body.lines.is_empty() {
            return refuse("This table has a header but no rows of data.");
        }
        body.drop_padding_columns(notes);
        body.left_out.sort_by_key(|group| group.lines[0]);
        Ok(body)
    }

    pub fn first_rows(&self) -> Vec<Vec<String>> {
        let mut rows = vec![Vec::new(); self.lines.len().min(PREVIEW_ROWS)];
        for (_, cells) in &self.columns {
            rows.iter_mut().zip(cells.iter()).for_each(|(row, cell)| row.push(excerpt(cell)));
        }
        rows
    }

    fn push(&mut self, row: &Row, layout: &Layout) -> Result<()> {
        self.lines.push(row.line);
        if self.lines.len() > MAX_ROWS {
            return refuse(
                "This table has more than the limit of 1,000,000 rows. Keep fewer of them.",
            );
        }
        if self.lines.len() * self.columns.len() > MAX_VALUES {
            return refuse(
                "This table has more than the limit of 50 million values. Keep fewer rows or columns.",
            );
        }
        let padded = is_padded_with_tabs(row, layout);
        let mut cells = row.cells().filter(|cell| !(padded && cell.is_empty()));
        self.columns.iter_mut().for_each(|(_, column)| column.push(cells.next().unwrap_or("")));
        Ok(())
    }

    fn leave_out(&mut self, reason: LineReason, line: usize, text: &str) {
        // A spreadsheet fills up titles and empty lines with separators.
        let example = || excerpt(text.trim_matches([',', ';', '|', '\t', ' ']));
        let Some(group) = self.left_out.iter_mut().find(|group| group.reason == reason) else {
            return self.left_out.push(LeftOut {
                reason,
                count: 1,
                lines: vec![line],
                example: example(),
            });
        };
        group.count += 1;
        if line < group.lines[0] {
            group.example = example();
        }
        group.lines.insert(group.lines.partition_point(|&earlier| earlier < line), line);
        group.lines.truncate(LINES_LISTED);
    }

    /// Notes and totals can have as many cells as a row. Only their place at the end gives them away.
    fn drop_footer(&mut self, layout: &Layout) {
        let mut totals = 0;
        while let [_, .., line] = self.lines[..] {
            let last: Vec<_> =
                self.columns.iter().filter_map(|(_, cells)| cells.iter().next_back()).collect();
            let reason = if totals < MAX_TOTALS && self.is_totals(&last, layout) {
                totals += 1;
                LineReason::Totals
            } else if is_closing_note(&last, layout) {
                LineReason::Note
            } else {
                return;
            };
            let filled: Vec<_> = last.into_iter().filter(|cell| !cell.is_empty()).collect();
            self.leave_out(reason, line, &filled.join(" "));
            self.lines.pop();
            self.columns.iter_mut().for_each(|(_, cells)| cells.pop());
        }
    }

    fn is_totals(&self, row: &[&str], layout: &Layout) -> bool {
        let Some(first) = row.iter().position(|text| !text.is_empty()) else { return false };
        // "Average" can also be a class, but then it occurs more than once.
        let is_unique =
            || self.columns[first].1.iter().filter(|&text| text == row[first]).count() == 1;
        (names_a_total(row[first]) || (layout.numeric[0] && names_a_statistic(row[0])))
            && numbers_and_words(row.iter().copied(), &layout.numeric).0 > 0
            && is_unique()
    }

    /// The lines with too few cells, and those with too many.
    fn uneven(&self) -> impl Iterator<Item = &LeftOut> {
        self.left_out.iter().filter(|group| {
            matches!(group.reason, LineReason::TooFewCells | LineReason::TooManyCells)
        })
    }

    /// Refuses a table in which more than `most` lines have another number of cells.
    fn check_even(&self, most: usize) -> Result<()> {
        let count: usize = self.uneven().map(|group| group.count).sum();
        let Some(first) = self.uneven().next().filter(|_| count > most) else { return Ok(()) };
        refuse(format!(
            "The file starts with {} to a line, but most lines differ, such as line {}: “{}”. Check the separator, put quotes around cells that contain it, and remove any long text above the table.",
            counted(self.columns.len(), "cell"),
            first.lines[0],
            first.example
        ))
    }

    /// A separator at the end of every line makes a column with no name and no values.
    fn drop_padding_columns(&mut self, notes: &mut Vec<String>) {
        let width = self.columns.len();
        self.columns.retain(|(name, cells)| {
            name.iter().map(String::as_str).chain(cells.iter()).any(|text| !text.is_empty())
        });
        if self.columns.len() < width {
            notes.push(format!(
                "Left out {} with no name and no values.",
                counted(width - self.columns.len(), "column")
            ));
        }
    }
}

fn why_not_data(row: &Row, layout: &Layout) -> Option<LineReason> {
    let width = *layout.widths.end();
    let lone_word =
        || row.filled().nth(1).is_none() && row.filled().all(|text| !cell::is_number(text));
    let repeats =
        |names: &Vec<String>| row.filled().eq(names.iter().filter(|name| !name.is_empty()));
    if row.is_blank() {
        Some(LineReason::Blank)
    } else if row.line < layout.first_line {
        Some(LineReason::Title)
    } else if Some(row.line) == layout.units_line {
        Some(LineReason::Units)
    } else if row.is_comment()
        || is_terse_comment(row, layout)
        || (width > 1 && lone_word() && is_out_of_place(row, layout))
    {
        Some(LineReason::Note)
    } else if layout.names.as_ref().is_some_and(repeats) {
        Some(LineReason::RepeatedHeader)
    } else if row.width() < *layout.widths.start() {
        (!lacks_only_last_texts(row, layout)).then_some(LineReason::TooFewCells)
    } else if row.width() > width && row.cells().skip(width).any(|cell| !cell.is_empty()) {
        (!is_padded_with_tabs(row, layout)).then_some(LineReason::TooManyCells)
    } else {
        None
    }
}

/// Whether a row at the end of the table is a remark on it.
fn is_closing_note(row: &[&str], layout: &Layout) -> bool {
    let (numbers, words) = numbers_and_words(row.iter().copied(), &layout.numeric);
    let filled = || row.iter().filter(|text| !text.is_empty());
    let is_prose = |least_words: usize| {
        filled().any(|text| text.contains(": ") || text.split(' ').nth(least_words - 1).is_some())
    };
    if numbers > 0 || words > 0 {
        return numbers == 0 && is_prose(2);
    }
    // Where a name could stand, it takes more words to make a note.
    let is_aside = row.len() > 2 && row[0].is_empty() && layout.numeric.contains(&true);
    row.len() > 1 && filled().count() == 1 && (is_aside || is_prose(4))
}

/// "#remark" could be a cell, but not among numbers.
fn is_terse_comment(row: &Row, layout: &Layout) -> bool {
    row.text.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        && numbers_and_words(row.cells().take(1), &layout.numeric).1 > 0
}

/// Some programs end a line at its last value. Had an earlier cell gone instead, text would have
/// moved into the last number's place.
fn lacks_only_last_texts(row: &Row, layout: &Layout) -> bool {
    let (present, absent) = layout.numeric.split_at(row.width());
    present.last() == Some(&true)
        && !absent.contains(&true)
        && numbers_and_words(row.cells(), present).1 == 0
}

fn is_out_of_place(row: &Row, layout: &Layout) -> bool {
    row.width() == 1
        || (layout.widths.end() > &2 && numbers_and_words(row.cells(), &layout.numeric).1 > 0)
}

/// People line columns up by typing extra tabs.
fn is_padded_with_tabs(row: &Row, layout: &Layout) -> bool {
    let width = *layout.widths.end();
    layout.separator == Separator::Tab && row.width() > width && row.filled().count() == width
}

/// These count only in a column of numbers, since Max is also a name.
fn names_a_statistic(text: &str) -> bool {
    let words = ["sd", "std", "stdev", "median", "min", "max", "count"];
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

fn names_a_total(text: &str) -> bool {
    const WORDS: [&str; 10] = [
        "total",
        "totals",
        "grand total",
        "sum",
        "mean",
        "average",
        "summe",
        "gesamt",
        "mittelwert",
        "totale",
    ];
    WORDS.iter().any(|word| text.trim_end_matches(':').eq_ignore_ascii_case(word))
}
