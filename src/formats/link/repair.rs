//! Undoes what Markdown, HTML, email and address bars do to a link on its way.

use super::MAX_LINK_BYTES;
use crate::{Error, Result};

/// What was published, and what was meant. Applied in this order.
const MANGLED: &[(&str, &str)] = &[
    ("%5C", ""),
    ("%0A", ""),
    ("%0D", ""),
    ("%20", ""),
    ("%23", "#"),
    ("%26", "&"),
    ("%2C", ","),
    ("%3B", ";"),
    ("%3D", "="),
    ("&amp;amp;", "&"),
    ("&amp;", "&"),
    ("&#38;", "&"),
    ("&#038;", "&"),
    // HTML takes the start of `&regDataset` for the entity `&reg`.
    ("%C2%AE", "&reg"),
    ("&reg;", "&reg"),
    ("®", "&reg"),
];

pub(super) fn repaired(text: &str) -> Result<String> {
    if text.len() > MAX_LINK_BYTES {
        let most = MAX_LINK_BYTES / 1000;
        return Err(Error::Format(format!(
            "This link is too long: the most is {most},000 characters."
        )));
    }
    let text = text.replace(|letter: char| letter.is_whitespace() || letter == '\\', "");
    let text = MANGLED.iter().fold(text, |text, (found, meant)| {
        text.replace(found, meant).replace(&found.to_ascii_lowercase(), meant)
    });
    // The sentence or the brackets that the link stood in.
    Ok(text.trim_end_matches(['.', ',', ';', ')', ']', '>', '"', '\'']).into())
}

/// The last `#` part that has settings in it, or else all of the text.
pub(super) fn fragment(text: &str) -> &str {
    text.split('#').skip(1).filter(|part| part.contains('=')).last().unwrap_or(text)
}
