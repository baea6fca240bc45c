//! Millions of short texts, kept in little more room than their letters take.

use super::summary::{counted, excerpt};

/// Each cell is ended by a NUL: far smaller than a `String` apiece.
#[derive(Clone, Debug, Default)]
pub struct Cells(String);

impl Cells {
    pub fn push(&mut self, cell: &str) {
        if cell.as_bytes().contains(&0) {
            self.0.push_str(&cell.replace('\0', " "))
        } else {
            self.0.push_str(cell)
        }
        self.0.push('\0');
    }

    pub fn pop(&mut self) {
        let last = self.iter().next_back().map_or(0, |cell| cell.len() + 1);
        self.0.truncate(self.0.len() - last);
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split_terminator(['\0'])
    }
}

impl<'a> FromIterator<&'a str> for Cells {
    fn from_iter<Texts: IntoIterator<Item = &'a str>>(texts: Texts) -> Self {
        let mut cells = Self::default();
        texts.into_iter().for_each(|text| cells.push(text));
        cells
    }
}

/// Cells that have something in common: how many, and the row and text of the first.
#[derive(Default)]
pub struct Cases<'a> {
    pub count: usize,
    pub first: Option<(usize, &'a str)>,
}

impl<'a> Cases<'a> {
    pub fn add(&mut self, row: usize, text: &'a str) {
        self.count += 1;
        self.first.get_or_insert((row, text));
    }

    pub fn text(&self) -> &'a str {
        self.first.map_or("", |(_, text)| text)
    }

    /// A sentence that says `what` happened to these cells of a column, if there are any.
    pub fn note(&self, label: &str, what: &str, lines: &[usize]) -> Option<String> {
        let (row, text) = self.first?;
        let (cells, line) = (counted(self.count, "cell"), lines[row]);
        let which = if self.count == 1 { ":" } else { ", such as" };
        Some(format!("{label}: {cells} {what}{which} “{}” on line {line}.", excerpt(text)))
    }
}
