//! Numbers as people write them. Fields, typed-in matrices and the cells of tables are all read here.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    Point,
    Comma,
}

/// What a field asks for.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum NumberKind {
    Real,
    Whole,
    /// Typed as a percentage, with or without its sign, or as a fraction.
    Share,
}

/// What typed text can mean: nothing, one number, or two between which only its author can choose.
///
/// `1,574` is 1574 to some and 1.574 to others. `1.574` has one meaning, because that is how the page
/// writes numbers. In a whole number, either mark can only separate thousands.
pub fn readings(text: &str, kind: NumberKind) -> Vec<f64> {
    let text = text.trim();
    if kind == NumberKind::Share && !text.contains('/') {
        let percentages = readings(text.strip_suffix('%').unwrap_or(text), NumberKind::Real);
        return percentages.into_iter().map(|percentage| percentage / 100.0).collect();
    }
    match (read(text, DecimalMark::Point), read(text, DecimalMark::Comma)) {
        (Some(point), Some(comma)) if point != comma => match (kind, text.contains([',', '，'])) {
            (NumberKind::Whole, true) => vec![point],
            (NumberKind::Whole, false) => vec![comma],
            (_, true) => vec![point, comma],
            (_, false) => vec![point],
        },
        (point, comma) => point.or(comma).into_iter().collect(),
    }
}

/// A finite decimal or fraction, written with `mark`.
pub fn read(text: &str, mark: DecimalMark) -> Option<f64> {
    if let Some(plain) = half_width(text) {
        return read(&plain, mark);
    }
    let decimal = |text: &str| {
        let (is_negative, digits) = strip_sign(text.trim());
        // The page writes an exponent with a true minus sign.
        let (size, _) = unsigned(&digits.replace('−', "-"), mark)?;
        Some(if is_negative { -size } else { size }).filter(|value| value.is_finite())
    };
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    Some(decimal(top)? / decimal(bottom)?).filter(|value| value.is_finite())
}

/// East Asian keyboards type full-width digits, signs and marks. `None` if `text` has none.
pub(crate) fn half_width(text: &str) -> Option<String> {
    let is_full_width = |c| matches!(c, '０'..='９' | '＋'..='．');
    let plain = |c| if is_full_width(c) { char::from((c as u32 - 0xFEE0) as u8) } else { c };
    text.contains(is_full_width).then(|| text.chars().map(plain).collect())
}

/// Whether there is a minus sign, or a dash that a word processor put for one; and the rest.
pub(crate) fn strip_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// The value of digits such as "1,234.5", and whether they come in groups.
pub(crate) fn unsigned(digits: &str, mark: DecimalMark) -> Option<(f64, bool)> {
    let (decimal, thousands) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    if !digits.starts_with(|c: char| c.is_ascii_digit() || c == decimal) {
        return None;
    }
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let mut plain = String::with_capacity(digits.len());
    let mut groups = whole.split([thousands, ' ', '\u{A0}', '\u{202F}', '\u{2009}', '\'', '’']);
    plain.push_str(groups.next()?);
    let grouped = plain.len() < whole.len();
    if grouped && (plain.len() > 3 || plain.starts_with('0')) {
        return None;
    }
    for group in groups {
        if group.len() != 3 {
            return None;
        }
        plain.push_str(group);
    }
    if !fraction.is_empty() {
        plain.extend([".", fraction]);
    }
    Some((plain.parse().ok()?, grouped))
}
