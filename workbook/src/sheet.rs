//! A sheet's cells as text.

use calamine::{Data, ExcelDateTime};

/// The cells that hold something, each with its row and column.
#[derive(Default)]
pub struct Cells(Vec<(u32, u32, Box<str>)>);

impl Cells {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Says how many bytes the cell takes.
    pub fn add(&mut self, row: u32, column: u32, value: &Data) -> usize {
        let text = text_of(value);
        let bytes = text.len();
        if bytes > 0 {
            self.0.push((row, column, text.into()));
        }
        bytes
    }

    /// Row 7 of the sheet is line 7, so that the reader's notes lead to it.
    pub fn into_text(mut self) -> String {
        self.0.sort_by_key(|&(row, column, _)| (row, column));
        let columns = || self.0.iter().map(|&(_, column, _)| column);
        let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        let (mut text, mut line) = (String::new(), 0);
        for row in self.0.chunk_by(|a, b| a.0 == b.0) {
            text.extend((line..row[0].0).map(|_| '\n'));
            line = row[0].0;
            let mut at = left;
            for (_, column, cell) in row {
                text.extend((at..*column).map(|_| '\t'));
                text.push_str(cell);
                at = *column;
            }
            text.extend((at..right).map(|_| '\t'));
        }
        text + "\n"
    }
}

fn text_of(value: &Data) -> String {
    match value {
        Data::String(text) => {
            let line = text.trim().replace(['\t', '\r', '\n'], " ");
            if line.contains('"') { format!("\"{}\"", line.replace('"', "\"\"")) } else { line }
        }
        Data::Float(number) => {
            let text = number.to_string();
            // 1.234 could be taken for 1,234 written the German way, and 1.2340 cannot.
            let decimals = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            if decimals == 3 && (1.0..1000.0).contains(&number.abs()) { text + "0" } else { text }
        }
        Data::Bool(is_true) => if *is_true { "TRUE" } else { "FALSE" }.into(),
        Data::DateTime(moment) => date_or_time(moment),
        // PT13H30M00S is 13:30:00.
        Data::DurationIso(time) => time.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], ""),
        Data::Error(_) => "#N/A".into(),
        Data::Int(_) | Data::DateTimeIso(_) | Data::Empty => value.to_string(),
    }
}

fn date_or_time(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        let (sign, milliseconds) =
            (if days < 0.0 { "-" } else { "" }, (days.abs() * 86_400e3).round() as u64);
        let (minutes, seconds) = (milliseconds / 60_000, (milliseconds % 60_000) as f64 / 1e3);
        let zero = if seconds < 10.0 { "0" } else { "" };
        return format!("{sign}{:02}:{:02}:{zero}{seconds}", minutes / 60, minutes % 60);
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    if days.fract() == 0.0 { date } else { format!("{date} {hour:02}:{minute:02}:{second:02}") }
}
