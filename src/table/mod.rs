//! Reads a user's table: bytes → text → rows of cells → typed columns → [`Examples`](crate::data::Examples).
//!
//! Every guess on the way shows in the [`TableSummary`], and [`ReadOptions`] and [`Plan`] overrule it.

mod body;
mod cell;
mod cells;
mod column;
mod declared;
mod encode;
mod layout;
mod names;
mod new_rows;
mod numbers;
mod origin;
mod pixels;
mod plan;
mod split;
mod start;
mod summary;
mod text;
mod unfit;

pub(crate) use cell::plain_spelling;
pub use cell::{MISSING_MARKS, is_number};
pub use encode::{Gap, PlanOutcome};
pub use new_rows::NewRows;
pub use origin::{Origin, WrittenTable};
pub use pixels::IMAGE_SHAPE;
pub use plan::{Plan, TargetKind};
pub use start::settings_for;
pub use summary::{
    ColumnKind, ColumnSummary, DecimalMark, LeftOut, LineReason, MissingMark, ReadOptions,
    Separator, TableSummary, Unfit,
};
pub use text::check_size;

use crate::data::MAX_CLASSES;
use crate::{Error, Result};
use body::Body;
use column::{Column, Reading};
use declared::Declarations;
use layout::Layout;
use std::collections::HashSet;

pub const MAX_BYTES: usize = 128 << 20;
pub const MAX_ROWS: usize = 1_000_000;
pub const MAX_COLUMNS: usize = 2_000;
/// Cells in the file, and also inputs after one-hot encoding.
pub const MAX_VALUES: usize = 50_000_000;
/// In characters. A longer text is no class or category.
pub const MAX_CATEGORY_LENGTH: usize = 1_000;
/// In characters. A longer name is cut short wherever it is shown.
const MAX_LABEL_LENGTH: usize = 200;

/// A table that has been read, before anyone has chosen what to predict.
#[derive(Clone, Debug)]
pub struct Table {
    summary: TableSummary,
    columns: Vec<Column>,
    /// The line of the file on which each row starts.
    lines: Vec<usize>,
    /// The column to predict, if the file names one.
    declared_target: Option<usize>,
}

impl Table {
    pub fn summary(&self) -> &TableSummary {
        &self.summary
    }
}

/// Reads a table, guessing its form.
pub fn read_table(bytes: &[u8]) -> Result<Table> {
    read_table_with(bytes, &ReadOptions::default(), |_| {})
}

/// Reads a table with the user's corrections. `progress` hears the share done, from 0 to 1.
pub fn read_table_with(
    bytes: &[u8],
    options: &ReadOptions,
    mut progress: impl FnMut(f64),
) -> Result<Table> {
    let Parsed { layout, body, declared, encoding, mut notes } =
        Parsed::of(bytes, options, |share| progress(share / 2.0))?;
    let options = &declared.complete(options);
    let first_rows = body.first_rows();
    let Body { columns: cells, lines, left_out, .. } = body;
    let width = cells.len();
    let (mut columns, mut summaries, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
    for (index, (name, cells)) in cells.into_iter().enumerate() {
        let reading = Reading {
            label: unique_label(name.as_deref(), index, &mut taken),
            name,
            kind: options.kinds.get(index).copied().flatten(),
            decimal_mark: layout.decimal_mark,
            options,
            lines: &lines,
        };
        let (column, mut summary) = reading.read(&cells, &mut notes);
        summary.unfit = match declared.ignored.contains(&index) {
            true => Some(Unfit::Ignored),
            false => unfit::unfit(&column, &summary, index),
        };
        columns.push(column);
        summaries.push(summary);
        progress(0.5 + (index + 1) as f64 / width as f64 / 2.0);
    }

    let summary = TableSummary {
        rows: lines.len(),
        columns: summaries,
        first_rows,
        header: layout.names.is_some(),
        separator: layout.separator,
        decimal_mark: layout.decimal_mark,
        encoding: encoding.to_owned(),
        left_out,
        notes,
    };
    let declared_target = declared.target.filter(|&target| target < width);
    Ok(Table { summary, columns, lines, declared_target })
}

/// A file cut into cells, of which nothing has been made yet.
struct Parsed {
    layout: Layout,
    body: Body,
    declared: Declarations,
    encoding: &'static str,
    notes: Vec<String>,
}

impl Parsed {
    fn of(bytes: &[u8], options: &ReadOptions, progress: impl FnMut(f64)) -> Result<Self> {
        let mut notes = Vec::new();
        let (text, encoding) = text::decode(bytes, &mut notes)?;
        let (text, declared) = Declarations::take_from(text)?;
        let layout = Layout::guess(&text, &declared.complete(options), &mut notes)?;
        let body = Body::read(&text, &layout, declared.lines, &mut notes, progress)?;
        Ok(Self { layout, body, declared, encoding, notes })
    }
}

fn unique_label(name: Option<&str>, index: usize, taken: &mut HashSet<String>) -> String {
    let place = index + 1;
    let mut label = match name {
        None | Some("") => format!("Column {place}"),
        Some(name) => summary::cut_short(name, MAX_LABEL_LENGTH),
    };
    while !taken.insert(label.clone()) {
        label = format!("{label} (column {place})");
    }
    label
}

fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Table(message.into()))
}
