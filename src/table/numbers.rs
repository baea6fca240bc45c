//! A column read as numbers, whether it holds any or not.

use super::cell::{self, Number};
use super::cells::{Cases, Cells};
use super::summary::excerpt;
use super::{DecimalMark, column};
use crate::config::quoted;
use crate::data::CellFormat;

/// How many cells are looked at to tell a column of times.
const TIME_SAMPLE: usize = 20;

/// How the cells of a column write their numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Decimal(DecimalMark),
    TimeOfDay,
}

impl Notation {
    fn read(self, text: &str) -> Option<Number<'_>> {
        match self {
            Self::Decimal(mark) => cell::number(text, mark),
            Self::TimeOfDay => {
                cell::hours(text).map(|value| Number { value, unit: "", restyled: false })
            }
        }
    }
}

pub struct Numbers<'a> {
    notation: Notation,
    /// NaN where the cell is missing or no number.
    pub values: Vec<f64>,
    pub found: usize,
    /// Numbers in any other unit are strays, since 5 kg is not less than 300 g.
    unit: &'a str,
    with_unit: Cases<'a>,
    restyled: Cases<'a>,
    huge: Cases<'a>,
    /// Cells that are neither missing nor a number.
    pub strays: Cases<'a>,
    /// The strays that look like codes.
    pub codes: usize,
    pub leading_zeros: Cases<'a>,
}

impl<'a> Numbers<'a> {
    /// Reads the cells as times if most are. Otherwise with the `usual` decimal mark, unless it
    /// `may_differ` and the other one suits them better. An empty `unit` is the first one seen.
    pub fn read(cells: &'a Cells, usual: DecimalMark, may_differ: bool, unit: &'a str) -> Self {
        let sample = cells.iter().filter(|text| !cell::is_missing_number(text)).take(TIME_SAMPLE);
        let votes: i32 = sample.map(|text| if cell::hours(text).is_some() { 1 } else { -1 }).sum();
        if votes > 0 {
            return Self::read_as(cells, Notation::TimeOfDay, unit);
        }
        let numbers = Self::read_as(cells, Notation::Decimal(usual), unit);
        if !may_differ || !cell::is_number(numbers.strays.text()) {
            return numbers;
        }
        let other =
            if usual == DecimalMark::Point { DecimalMark::Comma } else { DecimalMark::Point };
        let other = Self::read_as(cells, Notation::Decimal(other), unit);
        // One "1,5" among many "1.234" is a slip, and no reason to read all those as thousands.
        if other.found > numbers.found && other.restyled.count <= numbers.strays.count {
            other
        } else {
            numbers
        }
    }

    fn read_as(cells: &'a Cells, notation: Notation, mut unit: &'a str) -> Self {
        let [mut with_unit, mut restyled, mut huge, mut strays, mut leading_zeros] =
            <[Cases; 5]>::default();
        let (mut found, mut codes) = (0, 0);
        let value = |(row, text)| {
            let Some(number) = notation
                .read(text)
                .filter(|number| number.unit.is_empty() || unit.is_empty() || number.unit == unit)
            else {
                if !cell::is_missing_number(text) {
                    strays.add(row, text);
                    codes += usize::from(cell::is_code(text));
                }
                return f64::NAN;
            };
            found += 1;
            if !(number.value as f32).is_finite() {
                huge.add(row, text);
                return f64::NAN;
            }
            if !number.unit.is_empty() {
                unit = number.unit;
                with_unit.add(row, text);
            }
            if number.restyled {
                restyled.add(row, text);
            }
            if cell::has_leading_zero(text) {
                leading_zeros.add(row, text);
            }
            number.value
        };
        let mut values: Vec<_> = cells.iter().enumerate().map(value).collect();
        values.shrink_to_fit();
        Self {
            notation,
            values,
            found,
            unit,
            with_unit,
            restyled,
            huge,
            strays,
            codes,
            leading_zeros,
        }
    }

    pub fn are_whole(&self) -> bool {
        column::are_whole(&self.values)
    }

    pub fn format(&self) -> CellFormat {
        CellFormat {
            decimal_comma: self.notation == Notation::Decimal(DecimalMark::Comma),
            unit: self.unit.to_owned(),
            time_of_day: self.notation == Notation::TimeOfDay,
            ..CellFormat::default()
        }
    }

    /// A sentence for each thing that was not simply read as typed.
    pub fn notes(&self, label: &str, usual: DecimalMark, lines: &[usize]) -> Vec<String> {
        let notation = match self.notation {
            Notation::Decimal(mark) if mark == usual => None,
            Notation::Decimal(DecimalMark::Point) => Some("read with a decimal point"),
            Notation::Decimal(DecimalMark::Comma) => Some("read with a decimal comma"),
            Notation::TimeOfDay => Some("times were read as hours, so 13:30 is 13.5"),
        };
        let restyled = self.restyled.first.map(|(row, text)| {
            let is_doubtful = text.contains([',', '.']);
            let fix = if is_doubtful { " If that is wrong, change the decimal mark." } else { "" };
            let (line, value) = (lines[row], quoted(self.values[row]));
            format!("{label}: “{}” on line {line} was read as {value}.{fix}", excerpt(text))
        });
        let notes = [
            notation.map(|what| format!("{label}: {what}.")),
            self.strays.note(
                label,
                "counted as missing for not being a number like the rest",
                lines,
            ),
            self.huge.note(label, "counted as missing for being too large to compute with", lines),
            self.with_unit.note(
                label,
                &format!("read without the “{}”", excerpt(self.unit)),
                lines,
            ),
            restyled,
        ];
        notes.into_iter().flatten().collect()
    }
}
