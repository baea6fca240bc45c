//! A few kilobytes can describe gigabytes. These checks come before the memory is taken.

use crate::{Archive, Error, damaged};
use quick_xml::events::{BytesStart, Event};
use std::io::{BufReader, Read, copy, sink};

const MAX_UNPACKED_BYTES: u64 = 200_000_000;
/// Real sheets shrink 5 to 50 times. Small parts may shrink as they like.
const MAX_RATIO: u64 = 500;
const SMALL_PART_BYTES: u64 = 5_000_000;
/// Each sheet counts from A1 to its last row and column that hold something.
const MAX_CELLS: u64 = 5_000_000;
/// In an .ods file, calamine also keeps the empty cells that stand before another cell of their row.
const MAX_EMPTY_CELLS: u64 = 10_000_000;
const MAX_TEXT_BYTES: u64 = 128 << 20;

pub fn check_unpacked_size(archive: &mut Archive) -> Result<(), Error> {
    let mut total = 0_u64;
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(damaged)?;
        total = total.saturating_add(part.size());
        if part.size() > SMALL_PART_BYTES && part.size() / MAX_RATIO > part.compressed_size() {
            return Err(Error::Bomb);
        }
        if total > MAX_UNPACKED_BYTES {
            return Err(Error::TooLarge);
        }
    }
    // Those sizes are only what the archive claims.
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let claimed = part.size();
        if copy(&mut part.take(claimed + 1), &mut sink()).map_err(damaged)? > claimed {
            return Err(damaged("a part is larger than it claims"));
        }
    }
    Ok(())
}

/// The cells and the text of the sheets so far.
#[derive(Default)]
pub struct Budget {
    earlier_cells: u64,
    rows: u64,
    columns: u64,
    bytes: u64,
}

impl Budget {
    pub fn start_sheet(&mut self) {
        self.earlier_cells += self.rows * self.columns;
        (self.rows, self.columns) = (0, 0);
    }

    /// Counts `bytes` of text that end at this row and column, counted from 1.
    pub fn spend(&mut self, row: u64, column: u64, bytes: u64) -> Result<(), Error> {
        (self.rows, self.columns) = (self.rows.max(row), self.columns.max(column));
        self.bytes = self.bytes.saturating_add(bytes);
        if self.rows.saturating_mul(self.columns) > MAX_CELLS - self.earlier_cells {
            return Err(Error::TooManyCells { rows: self.rows, columns: self.columns });
        }
        if self.bytes > MAX_TEXT_BYTES { Err(Error::TooMuchText) } else { Ok(()) }
    }
}

/// An .ods file writes "this cell, a million times", and calamine makes every copy when it opens one.
pub fn check_ods_repeats(archive: &mut Archive) -> Result<(), Error> {
    let mut manifest = String::new();
    let mut part = archive.by_name("META-INF/manifest.xml").map_err(|_| Error::Foreign)?;
    part.read_to_string(&mut manifest).map_err(damaged)?;
    drop(part);
    // Encrypted content is no XML.
    if manifest.contains("manifest:encryption-data") {
        return Err(Error::Password);
    }
    let content = archive.by_name("content.xml").map_err(damaged)?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let (mut budget, mut buffer) = (Budget::default(), Vec::new());
    // Where the current row and cell end, and how many copies there are of them.
    let (mut row, mut column, mut rows, mut cells) = (0, 0, 0, 0);
    // How many empty cells are kept, and how many will be if another cell follows.
    let (mut empty, mut last_empty) = (0, 0);
    loop {
        buffer.clear();
        let bytes = match reader.read_event_into(&mut buffer) {
            Ok(Event::Eof) => return Ok(()),
            Err(error) => return Err(damaged(error)),
            Ok(Event::Start(tag)) => match tag.name().as_ref() {
                "table:table" => {
                    budget.start_sheet();
                    row = 0;
                    0
                }
                "table:table-row" => {
                    rows = count(&tag, "table:number-rows-repeated");
                    (row, column, last_empty) = (row + rows, 0, 0);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let columns = count(&tag, "table:number-columns-repeated");
                    let bytes = value_bytes(&tag);
                    column += columns;
                    empty +=
                        std::mem::replace(&mut last_empty, if bytes > 0 { 0 } else { columns });
                    if empty > MAX_EMPTY_CELLS {
                        return Err(Error::TooManyEmptyCells);
                    }
                    // A cell without a value is not copied, whatever stands in it.
                    cells = if bytes > 0 { rows * columns } else { 0 };
                    bytes
                }
                "text:s" => count(&tag, "text:c"),
                "text:p" | "text:tab" | "text:line-break" => 1,
                _ => 0,
            },
            Ok(Event::End(tag)) if tag.name().as_ref().ends_with("table-cell") => {
                cells = 0;
                0
            }
            Ok(Event::Text(text)) => text.len() as u64,
            Ok(Event::GeneralRef(_)) => 1,
            Ok(_) => 0,
        };
        if bytes > 0 && cells > 0 {
            budget.spend(row, column, bytes.saturating_mul(cells))?;
        }
    }
}

/// The number in an attribute that says how often something repeats.
fn count(tag: &BytesStart, name: &str) -> u64 {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    // What is no plain number may still be a large one to calamine.
    attribute.map_or(1, |attribute| attribute.value.parse().unwrap_or(u32::MAX).max(1).into())
}

/// The length of a cell's value and formula, which stand in its attributes.
fn value_bytes(tag: &BytesStart) -> u64 {
    let bytes = |attribute: quick_xml::events::attributes::Attribute| match attribute.key.as_ref() {
        "office:value-type" | "calcext:value-type" => 1,
        key if key == "table:formula" || key.ends_with("value") => attribute.value.len() as u64 + 1,
        _ => 0,
    };
    tag.attributes().flatten().map(bytes).sum()
}
