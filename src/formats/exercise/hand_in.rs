//! The file that a student hands in: JSON, with the answers and a run for each goal.

use super::{Exercise, LIMITS, RecordedRun, check_text};
use crate::config::{from_json, to_json};
use crate::formats::link::{Page, images_of, write_link_on};
use crate::table::Origin;
use crate::{Error, Result, Trainer};
use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};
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
        let table = Origin::of(&start.data().examples.schema);
        let link =
            write_link_on(table, images_of(start), start.settings(), &Page::default(), None)?;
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
        let damaged = |cause| Error::Format(format!("This hand-in is damaged ({cause})."));
        let Versioned { spiral_lab_hand_in: version } =
            from_json("file", &text).map_err(damaged)?;
        if version > VERSION {
            return Err(Error::Format(format!(
                "This hand-in comes from a newer Spiral Lab (format {version}; this one reads {VERSION})."
            )));
        }
        from_json("file", &text).and_then(Self::validated).map_err(damaged)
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
pub fn most_common_exercise<'a>(
    files: impl IntoIterator<Item = &'a [u8]>,
) -> Option<(Exercise, Option<String>)> {
    let all: Vec<_> = (files.into_iter().flat_map(HandIn::read))
        .map(|hand_in| (hand_in.exercise, hand_in.start))
        .collect();
    let support = |one: &(Exercise, Option<String>)| {
        let with_same_id = all.iter().filter(|other| other.0.id == one.0.id);
        (with_same_id.clone().count(), with_same_id.filter(|&other| other == one).count())
    };
    // Among equals the last wins, and the first file should.
    all.iter().rev().max_by_key(|one| support(one)).cloned()
}
