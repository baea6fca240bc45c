//! What a single cell says.

use crate::number::{DecimalMark, half_width, strip_sign, unsigned};
use unicode_normalization::UnicodeNormalization;

const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '¢'];
const UNITS: [&str; 26] = [
    "mm", "cm", "m", "km", "in", "ft", "mi", "mg", "g", "kg", "lb", "lbs", "oz", "ml", "l", "ms",
    "s", "sec", "min", "h", "days", "years", "hz", "usd", "eur", "kwh",
];

/// What people write for "no value", in any column.
pub const MISSING_MARKS: [&str; 20] = [
    "", "?", "NA", "na", "N/A", "n/a", "N/a", "n.a.", "N.A.", "<NA>", "\\N", "NaN", "nan", "NAN",
    "NULL", "null", "Null", "#N/A", "#NV", "#NAME?",
];

/// One of the [`MISSING_MARKS`], or a spreadsheet's error such as "#DIV/0!".
pub fn is_missing(cell: &str) -> bool {
    MISSING_MARKS.contains(&cell) || (cell.starts_with('#') && cell.ends_with('!'))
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

    if let Some(plain) = half_width(cell) {
        let Number { value, unit, restyled } = number(&plain, mark)?;
        return Some(Number { value, unit: cell.matches(unit).next()?, restyled });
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

/// The hours in a time such as 13:30, 13:30:15 or 1:30 PM.
pub fn hours(cell: &str) -> Option<f64> {
    let (clock, suffix) = cell.split_at(cell.rfind(|c: char| c.is_ascii_digit())? + 1);
    let suffix = suffix.trim_start().replace('.', "").to_lowercase();
    let mut parts = clock.split(':');
    let mut hours =
        f64::from(parts.next().filter(|hour| !hour.starts_with('+'))?.parse::<u16>().ok()?);
    match suffix.as_str() {
        "" | "h" if clock.contains(':') => {}
        "am" if hours <= 12.0 => hours %= 12.0,
        "pm" if hours <= 12.0 => hours = hours % 12.0 + 12.0,
        _ => return None,
    }
    for (per_hour, part) in [60.0, 3600.0].into_iter().zip(parts.by_ref()) {
        let count: f64 = part.replace(',', ".").parse().ok()?;
        if part.bytes().take_while(u8::is_ascii_digit).count() != 2 || count >= 60.0 {
            return None;
        }
        hours += count / per_hour;
    }
    parts.next().is_none().then_some(hours)
}

/// Digits with a zero in front, such as the postal code 02134.
pub fn has_leading_zero(cell: &str) -> bool {
    cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Letters and digits that make a name, such as "PC 17599" or "b12", and no remark on a number.
pub fn is_code(cell: &str) -> bool {
    let is_one_word = cell.starts_with(char::is_alphabetic) && !cell.contains(' ');
    cell.contains(|c: char| c.is_ascii_digit())
        && (is_one_word || cell.contains(char::is_uppercase))
        && !is_number(cell)
}

/// Without differences of letter case, spacing, Unicode form or a final period.
pub fn plain_spelling(text: &str) -> String {
    let text: String = text.nfkc().collect();
    text.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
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
