//! Short ways to read a table from text.

use spiral_lab::data::Examples;
use spiral_lab::table::*;

pub const PLAIN: &str = "mass,size,kind\n1200.5,-2,pear\n30,4.25,Äpfel\n7,,pear\n2.5,0.75,Äpfel\n";

pub fn read(text: &str) -> Table {
    read_table(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn summary(text: &str) -> TableSummary {
    read(text).summary().clone()
}

pub fn corrected(text: &str, options: ReadOptions) -> TableSummary {
    read_table_with(text.as_bytes(), &options, |_| {}).unwrap().summary().clone()
}

/// A table whose first column has the given cells.
pub fn with_cells(cells: &[&str]) -> String {
    cells.iter().fold("a\tb\n".to_owned(), |text, cell| format!("{text}{cell}\tx\n"))
}

pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// The inputs as text, since NaN does not equal itself.
pub fn written(examples: &Examples) -> String {
    format!("{:?}", examples.inputs.rows().into_iter().map(|row| row.to_vec()).collect::<Vec<_>>())
}
