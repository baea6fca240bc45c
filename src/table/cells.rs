//! Millions of short texts, kept in little more room than their letters take.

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
