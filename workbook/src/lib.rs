//! Turns each sheet of an .xlsx or .ods workbook into the text that copying its cells would give.
//! It is a crate of its own, so that only those who open a workbook download it.

mod limits;
mod sheet;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use limits::Budget;
use sheet::Cells;
use std::io::Cursor;
use wasm_bindgen::prelude::*;
use zip::ZipArchive;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(
        "This ZIP archive is not an .xlsx or .ods workbook. Unpack it, or save the sheet as CSV."
    )]
    Foreign,
    #[error("This workbook is damaged or cut short ({0}). Open it, and save the sheet as CSV.")]
    Damaged(String),
    #[error("This workbook has a password. Save it without one.")]
    Password,
    #[error("Every sheet of this workbook is empty.")]
    Empty,
    #[error(
        "This workbook is larger than the limit of 200 MB when unpacked. Save the sheet as CSV."
    )]
    TooLarge,
    #[error("This workbook would unpack to over 500 times its size, as only a ZIP bomb does.")]
    Bomb,
    #[error(
        "This workbook holds more than the limit of 128 MB of text. Keep fewer rows or columns."
    )]
    TooMuchText,
    #[error(
        "This workbook has more than the limit of 5 million cells: one sheet reaches row {rows} \
        and column {columns}. Delete what lies outside the table, or save the sheet as CSV."
    )]
    TooManyCells { rows: u64, columns: u64 },
    #[error(
        "This workbook has more than the limit of 10 million empty cells with a format. Delete \
        the columns outside the table, or save the sheet as CSV."
    )]
    TooManyEmptyCells,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Damaged(cause.to_string().chars().take(100).collect())
}

#[wasm_bindgen(getter_with_clone)]
pub struct Sheet {
    pub name: String,
    /// A line for each row, with tabs between the cells.
    pub text: String,
    /// This sheet seems to hold the table.
    pub likeliest: bool,
}

/// The sheets that hold something, in the workbook's order.
#[wasm_bindgen]
pub fn read_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, JsError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let is_ods = has("content.xml");
    if !is_ods && !has("xl/workbook.xml") {
        return Err(Error::Foreign.into());
    }
    limits::check_unpacked_size(&mut archive)?;
    let mut sheets = if is_ods { read_ods(bytes, &mut archive) } else { read_xlsx(bytes) }?;
    sheets.retain(|(_, cells)| cells.count() > 0);

    // A cover page or a list of the columns often comes first, but is far smaller than the table.
    let size = |(about, cells): &(calamine::Sheet, Cells)| match about.visible {
        SheetVisible::Visible => cells.count(),
        _ => 0,
    };
    let largest = sheets.iter().map(size).max().ok_or(Error::Empty)?;
    let likeliest = sheets.iter().position(|sheet| 4 * size(sheet) >= largest);
    let sheet = |(index, (about, cells)): (usize, (calamine::Sheet, Cells))| Sheet {
        name: about.name,
        text: cells.into_text(),
        likeliest: Some(index) == likeliest,
    };
    Ok(sheets.into_iter().enumerate().map(sheet).collect())
}

fn read_xlsx(bytes: &[u8]) -> Result<Vec<(calamine::Sheet, Cells)>, Error> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut sheets, mut budget) = (Vec::new(), Budget::default());
    for about in workbook.sheets_metadata().to_vec() {
        if about.typ != SheetType::WorkSheet {
            continue;
        }
        // Cell by cell, since a whole range would reserve room for every empty one.
        let mut reader = workbook.worksheet_cells_reader(&about.name).map_err(damaged)?;
        let mut cells = Cells::default();
        budget.start_sheet();
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            let bytes = cells.add(row, column, &cell.get_value().clone().into());
            if bytes > 0 {
                budget.spend(u64::from(row) + 1, u64::from(column) + 1, bytes as u64)?;
            }
        }
        sheets.push((about, cells));
    }
    Ok(sheets)
}

fn read_ods(bytes: &[u8], archive: &mut Archive) -> Result<Vec<(calamine::Sheet, Cells)>, Error> {
    limits::check_ods_repeats(archive)?;
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(|error| match error {
        calamine::OdsError::InvalidMime(_) => Error::Foreign,
        other => damaged(other),
    })?;
    let all = workbook.sheets_metadata().to_vec();
    let read = |about: calamine::Sheet| {
        let range: calamine::Range<Data> =
            workbook.worksheet_range(&about.name).map_err(damaged)?;
        let ((top, left), mut cells) = (range.start().unwrap_or_default(), Cells::default());
        for (row, column, value) in range.used_cells() {
            cells.add(top + row as u32, left + column as u32, value);
        }
        Ok((about, cells))
    };
    all.into_iter().map(read).collect()
}
