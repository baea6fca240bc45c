//! The file that a student hands in: JSON, with the answers and a run for each goal.

use super::{Exercise, LIMITS, RecordedRun, check_text};
use crate::config::to_json;
use crate::formats::check_version;
use crate::formats::link::{Page, images_of, origin_of, write_link_with};
use crate::{Error, Result, Trainer};
use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const VERSION: u32 = 1;
/// The name of the file's first field.
const MARKER: &str = "spiral_lab_hand_in";
pub const MAX_HAND_IN_BYTES: usize = 20_000_000;

/// What a student has done so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Work {
    pub name: String,
    /// By the question's id.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<number, string>"))]
    pub answers: BTreeMap<u32, String>,
    /// By the part's id.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Partial<Record<number, RecordedRun>>"))]
    pub runs: BTreeMap<u32, RecordedRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HandIn {
    #[serde(rename = "spiral_lab_hand_in")]
    version: u32,
    pub work: Work,
    /// As the student saw it.
    pub exercise: Exercise,
    /// A link to the exercise's data, unless that is the teacher's own table.
    pub start: Option<String>,
}

impl HandIn {
    pub fn new(work: Work, exercise: Exercise, start: &Trainer) -> Result<Self> {
        let (table, images) = (origin_of(start), images_of(start));
        let link = write_link_with(start.settings(), &Page::default(), None, table, images)?;
        let start = link.has_data.then_some(link.fragment);
        Self { version: VERSION, work, exercise: exercise.for_students(), start }.validated()
    }

    pub fn write(&self) -> Result<String> {
        let text = to_json(self);
        check_size(text.len()).map(|()| text)
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            spiral_lab_hand_in: u32,
        }

        check_size(bytes.len())?;
        // An editor may have saved it with a byte order mark, or as UTF-16.
        let (text, ..) = UTF_8.decode(bytes);
        if !text.contains(MARKER) {
            let what = if text.trim().is_empty() { "empty" } else { "not a hand-in" };
            return Err(Error::Format(format!("This file is {what}.")));
        }
        // Not `from_json`, whose tree of values can take a hundred times the room of its text.
        let unreadable = |_| Error::Format("This hand-in is damaged or cut short.".into());
        let Versioned { spiral_lab_hand_in } = serde_json::from_str(&text).map_err(unreadable)?;
        check_version("hand-in", spiral_lab_hand_in, VERSION)?;
        let hand_in: Self = serde_json::from_str(&text).map_err(unreadable)?;
        let invalid = |cause| Error::Format(format!("This hand-in is damaged ({cause})."));
        hand_in.validated().map_err(invalid)
    }

    fn validated(self) -> Result<Self> {
        self.exercise.validate()?;
        check_text("name", &self.work.name, LIMITS.short_text)?;
        for answer in self.work.answers.values() {
            check_text("answer", answer, LIMITS.long_text)?;
        }
        Ok(self)
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_HAND_IN_BYTES {
        return Ok(());
    }
    let most = MAX_HAND_IN_BYTES / 1_000_000;
    Err(Error::Format(format!("This file is over {most} MB: too large for a hand-in.")))
}

/// For marking without the teacher's copy: the exercise and start that most of the files agree on,
/// so that one edited file cannot change them.
pub fn most_common_exercise(
    files: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Option<(Exercise, Option<String>)> {
    let (mut by_id, mut by_content) = (BTreeMap::new(), BTreeMap::new());
    let hand_ins = files.into_iter().flat_map(|file| HandIn::read(file.as_ref()));
    for (index, HandIn { exercise, start, .. }) in hand_ins.enumerate() {
        *by_id.entry(exercise.id.clone()).or_insert(0) += 1;
        let given = (exercise, start);
        by_content.entry(to_json(&given)).or_insert((0, index, given)).0 += 1;
    }
    let most_common = by_content
        .into_values()
        .max_by_key(|(count, first, (exercise, _))| (by_id[&exercise.id], *count, Reverse(*first)));
    most_common.map(|(.., given)| given)
}
