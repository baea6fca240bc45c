//! What a single cell says.

use crate::number::{DecimalMark, strip_sign, unsigned};

const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '¢'];
const UNITS: [&str; 26] = [
    "mm", "cm", "m", "km", "in", "ft", "mi", "mg", "g", "kg", "lb", "lbs", "oz", "ml", "l", "ms",
    "s", "sec", "min", "h", "days", "years", "hz", "usd", "eur", "kwh",
];

/// Marks that mean "no value" in any column.
pub fn is_missing(cell: &str) -> bool {
    matches!(
        cell,
        "" | "?" | "NA" | "na" | "N/A" | "n/a" | "N/a" | "n.a." | "N.A." | "<NA>" | "\\N"
    ) || matches!(
        cell,
        "NaN" | "nan" | "NAN" | "NULL" | "null" | "Null" | "#N/A" | "#NV" | "#NAME?"
    ) || (cell.starts_with('#') && cell.ends_with('!'))
}

/// Among numbers, more marks mean "no value". Among words, "None" and "-" may well be classes.
pub fn is_missing_number(cell: &str) -> bool {
    is_missing(cell)
        || ["-", "--", "–", "—", ".", "..", "none", "nil", "missing", "unknown"]
            .iter()
            .any(|mark| cell.eq_ignore_ascii_case(mark))
}

pub fn is_unit(text: &str) -> bool {
    text.starts_with(['%', '‰', '°', '℃', 'µ'])
        || text.starts_with(CURRENCIES)
        || UNITS.iter().any(|unit| text.eq_ignore_ascii_case(unit))
}

/// A number as somebody typed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number<'a> {
    pub value: f64,
    /// Such as "%", "$" or "kg"; empty if there is none.
    pub unit: &'a str,
    /// Written with thousands separators, or with an accountant's minus.
    pub restyled: bool,
}

pub fn number(cell: &str, mark: DecimalMark) -> Option<Number<'_>> {
    if (mark == DecimalMark::Point || !cell.contains('.'))
        && let Ok(value) = cell.parse::<f64>()
    {
        return (!value.is_nan()).then_some(Number { value, unit: "", restyled: false });
    }

    let accountants =
        cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or(cell.strip_suffix('-'));
    let (minus_first, rest) = strip_sign(accountants.unwrap_or(cell));
    let (currency, rest) = rest.split_at(rest.len() - rest.trim_start_matches(CURRENCIES).len());
    let (minus_second, rest) = strip_sign(rest.trim_start());
    let (digits, suffix) = rest.split_at(rest.rfind(|c: char| c.is_ascii_digit())? + 1);
    // "5 mph" and "5kg" are measurements, but "5th" and "5B" are names.
    let unit = suffix.trim_start();
    let set_apart =
        unit.len() < suffix.len() && unit.len() <= 6 && unit.starts_with(char::is_alphabetic);
    let minuses = u8::from(accountants.is_some()) + u8::from(minus_first) + u8::from(minus_second);
    if minuses > 1 || !(unit.is_empty() || (currency.is_empty() && (set_apart || is_unit(unit)))) {
        return None;
    }
    let (value, grouped) = unsigned(digits, mark)?;
    Some(Number {
        value: if minuses == 1 { -value } else { value },
        unit: if unit.is_empty() { currency } else { unit },
        restyled: grouped || accountants.is_some(),
    })
}

pub fn is_number(cell: &str) -> bool {
    number(cell, DecimalMark::Point).or_else(|| number(cell, DecimalMark::Comma)).is_some()
}

/// Whether the cell looks like 2024-01-31, 31.01.24, 31 Jan 2024 or 12:30.
pub fn is_date(cell: &str) -> bool {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let is_digits = |part: &&str| {
        (1..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_month = |part: &str| MONTHS.iter().any(|month| part.to_lowercase().starts_with(month));
    let parts: Vec<_> = cell
        .split(['-', '/', '.', ':', ',', ' ', 'T'])
        .filter(|part| !part.is_empty())
        .take(3)
        .collect();
    match parts.iter().copied().filter(is_digits).count() {
        3 => true,
        2 => cell.contains(':') || parts.into_iter().any(is_month),
        _ => false,
    }
}
