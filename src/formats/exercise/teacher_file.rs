//! The teacher's own copy of an exercise, with the right answers and the data: a line that names the
//! format, the page as a line of JSON, and a saved file.

use crate::config::to_json;
use crate::formats::check_version;
use crate::formats::link::Page;
use crate::{Error, Result};

const MARKER: &str = "spiral_lab_exercise ";
const VERSION: u32 = 1;

pub fn write_teacher_file(page: &Page, saved: &[u8]) -> Result<Vec<u8>> {
    page.validate()?;
    Ok([format!("{MARKER}{VERSION}\n{}\n", to_json(page)).as_bytes(), saved].concat())
}

/// The page and the saved file.
pub fn read_teacher_file(bytes: &[u8]) -> Result<(Page, &[u8])> {
    let damaged = || Error::Format("This teacher’s file is damaged or cut short.".into());
    let rest = bytes.strip_prefix(MARKER.as_bytes());
    let rest = rest.ok_or_else(|| Error::Format("This is not a teacher’s file.".into()))?;
    let [version, json, saved] = rest.splitn(3, |&byte| byte == b'\n').collect::<Vec<_>>()[..]
    else {
        return Err(damaged());
    };
    let version: u32 = String::from_utf8_lossy(version).parse().map_err(|_| damaged())?;
    check_version("teacher’s file", version, VERSION)?;
    let page: Page = serde_json::from_slice(json).map_err(|_| damaged())?;
    page.validate()?;
    Ok((page, saved))
}
