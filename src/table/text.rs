//! Bytes to text, or the reason why they are no table.

use super::{MAX_BYTES, refuse};
use crate::Result;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::borrow::Cow;

const WORKBOOK: &str = "This is a spreadsheet workbook or a ZIP archive. Take a sheet's text from \
    read_workbook, or save the sheet as CSV.";
const OLD_WORKBOOK: &str = "This is an old .xls workbook, or one with a password. Save it as .xlsx \
    without a password, or as CSV.";
const BINARY: &str = "This file is not a table of plain text, or it is UTF-16 without a byte \
    order mark. Save your data as CSV (UTF-8) and try again.";
const DOCUMENT: &str = "This file is not a table but JSON, XML, HTML, PDF or RTF. Save your data as \
    CSV (UTF-8) and try again.";

/// Refuses a file that is too large, without needing its contents.
pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_BYTES {
        return refuse("This file is larger than the limit of 128 MB. Keep fewer rows or columns.");
    }
    Ok(())
}

/// The text, with `\n` for every line end, and the name of its encoding.
pub fn decode<'a>(
    bytes: &'a [u8],
    notes: &mut Vec<String>,
) -> Result<(Cow<'a, str>, &'static str)> {
    check_size(bytes.len())?;
    if bytes.starts_with(b"PK\x03\x04") {
        return refuse(WORKBOOK);
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return refuse(OLD_WORKBOOK);
    }

    // The detector is slow, so it sees only the stretch where plain ASCII ends.
    let telling = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&telling[..telling.len().min(1 << 16)], false);
    let (mut text, encoding, damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);

    check_format(&text)?;
    if damaged {
        notes.push(format!(
            "Some characters are not valid {} and show as “\u{FFFD}”.",
            encoding.name()
        ));
    }
    for line_end in ["\r\n", "\r"] {
        if text.contains(line_end) {
            text = text.replace(line_end, "\n").into();
        }
    }
    Ok((text, encoding.name()))
}

fn check_format(text: &str) -> Result<()> {
    const DOCUMENT_STARTS: [&str; 9] =
        ["{\"", "[{", "[[", "<?xml", "<!doctype", "<html", "<table", "%pdf", "{\\rtf"];
    let start: String =
        text.chars().filter(|c| !c.is_whitespace()).take(1000).collect::<String>().to_lowercase();
    if DOCUMENT_STARTS.iter().any(|mark| start.starts_with(mark)) {
        return refuse(DOCUMENT);
    }
    if start.chars().filter(|c| c.is_control()).count() > 2 + start.len() / 25 {
        return refuse(BINARY);
    }
    Ok(())
}
