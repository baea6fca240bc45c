//! Our own link: `#lab=2.` and then a packed line of JSON, with the weights if there are any.

use super::packing::{MAX_LINE_BYTES, Problem, pack, unpack, unpack_version_1};
use super::replay::{can_replay, checksum, replay};
use super::weights::{weight_bytes, with_weights};
use super::{BuiltInTable, MAX_LINK_BYTES, Opened, Page, damaged};
use crate::config::{from_json, to_json};
use crate::data::{DataKind, DataSettings, Drawing, Images, ImagesNeeded};
use crate::formats::check_version;
use crate::formats::save::ImagesHeader;
use crate::table::{Origin, read_table_with};
use crate::train::Progress;
use crate::{Error, Result, Settings, Trainer};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(super) const PREFIX: &str = "lab=";
const VERSION: u32 = 2;
/// The most characters that Google Classroom takes in a link.
pub const CLASSROOM_LIMIT: usize = 2024;
/// Left for the address before the `#`.
const ADDRESS_LENGTH: usize = 120;
/// Weights and biases. This many make a link of about 27,000 characters.
pub const MAX_WEIGHTS: usize = 6000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    /// In full, so that a link keeps its meaning when a default changes.
    settings: Settings,
    page: Page,
    /// Present unless the link starts at step 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<Progress>,
    /// The checksum of weights that do not follow, because training to `progress` gives them.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<u32>,
    /// A built-in table, and what is learned from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<Origin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    images: Option<ImagesNeeded>,
}

/// The `#` part of a link, and what went into it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Link {
    pub fragment: String,
    /// Such as "the settings and the trained weights".
    pub holds: String,
    /// False if the link opens on the spiral in place of a user's table or images.
    pub has_data: bool,
    /// Whether it opens on the very network that was given.
    pub has_network: bool,
}

/// `trained` is a run with these settings. The link holds its weights or, if they would make it too long
/// and training gives them again, only its step. Nothing of a user's table goes in: not its rows, its names or
/// weights learned from it. Nor do an exercise's right answers.
pub fn write_link(settings: &Settings, page: &Page, trained: Option<&Trainer>) -> Result<Link> {
    write_link_with(settings, page, trained, None, None)
}

pub(crate) fn origin_of(trainer: &Trainer) -> Option<Origin> {
    Origin::of(&trainer.data().examples.schema)
}

pub(crate) fn images_of(trainer: &Trainer) -> Option<ImagesNeeded> {
    ImagesHeader::of(trainer.data())?.needed()
}

/// [`write_link`] for settings that go with `table` or `images`, which by default are those of `trained`.
/// The link names those that are built in. With weights, it names the images that they were trained on.
pub fn write_link_with(
    settings: &Settings,
    page: &Page,
    trained: Option<&Trainer>,
    table: Option<Origin>,
    images: Option<ImagesNeeded>,
) -> Result<Link> {
    settings.validate()?;
    page.validate()?;
    let is_table = settings.data.kind == DataKind::Table;
    let table = table.or_else(|| trained.and_then(origin_of));
    let table = table.filter(|table| is_table && table.built_in.is_some());
    let is_images = settings.data.kind == DataKind::Images;
    let images = images.or_else(|| trained.and_then(images_of)).filter(|_| is_images);
    let has_data = !(is_table || is_images) || table.is_some() || images.is_some();
    let trained = trained.filter(|trainer| {
        has_data
            && trainer.settings() == settings
            && origin_of(trainer) == table
            && images_of(trainer).is_some() == is_images
    });
    let link = |progress: Option<Progress>, replay, weights: &[u8], has_network| {
        let (settings, page) = (shareable(settings.clone(), has_data), page.clone().for_students());
        let images = progress.and(trained).map_or(images.clone(), images_of);
        let header = Header { settings, page, progress, replay, table: table.clone(), images };
        let fragment = format!("#{PREFIX}{VERSION}.{}", pack(&to_json(&header), weights));
        if fragment.len() > MAX_LINK_BYTES - ADDRESS_LENGTH {
            return Err(Error::Format("This exercise has too much text for a link.".into()));
        }
        Ok(Link { fragment, holds: header.holds(), has_data, has_network })
    };

    let Some(trainer) = trained else { return link(None, None, &[], false) };
    let progress = trainer.progress();
    if progress.step == 0 && can_replay(trainer) {
        return link(None, None, &[], true);
    }
    // Weights open at once, and in any later version, so they come first.
    let with_weights = (trainer.model().parameters() <= MAX_WEIGHTS)
        .then(|| link(Some(progress), None, &weight_bytes(trainer), true))
        .transpose()?;
    match with_weights {
        Some(short) if short.fragment.len() <= CLASSROOM_LIMIT - ADDRESS_LENGTH => Ok(short),
        _ if can_replay(trainer) => link(Some(progress), Some(checksum(trainer)), &[], true),
        Some(long) => Ok(long),
        None => link(None, None, &[], false),
    }
}

fn shareable(mut settings: Settings, has_data: bool) -> Settings {
    if !has_data {
        // The loss was chosen for the table's target, and may not suit the spiral.
        (settings.loss, settings.output.activation) = (None, None);
        settings.data = DataSettings::default();
        settings.features = Settings::default().features;
        settings.hidden.retain(|layer| layer.kind.is_dense());
    }
    if settings.data.kind != DataKind::Drawn {
        settings.data.drawn = Drawing::default();
    }
    settings
}

/// `text` is what follows [`PREFIX`].
fn header_and_weights(text: &str) -> Result<(Header, Vec<u8>)> {
    let cut_short = || damaged("part of it is missing or changed. Try copying all of it again.");
    let (version, code) = text.split_once('.').ok_or_else(cut_short)?;
    let version: u32 = version.parse().ok().filter(|&version| version > 0).ok_or_else(cut_short)?;
    check_version("link", version, VERSION)?;
    // Some sites add parameters of their own to a link.
    let code = code.split(['&', '?']).next().unwrap_or_default();
    let unpack = if version == 1 { unpack_version_1 } else { unpack };
    let (json, weights) = unpack(code, MAX_LINE_BYTES).map_err(|problem| match problem {
        Problem::TooLarge => damaged("it unpacks to more than the limit of 1 MB."),
        Problem::Damaged => cut_short(),
    })?;
    let header: Header = from_json("link", &json).map_err(damaged)?;
    header.page.validate().map_err(damaged)?;
    Ok((header, weights))
}

pub(super) fn table_key(text: &str) -> Result<Option<String>> {
    Ok(header_and_weights(text)?.0.table.and_then(|table| table.built_in))
}

pub(super) fn images_needed(text: &str) -> Result<Option<ImagesNeeded>> {
    Ok(header_and_weights(text)?.0.images)
}

fn trainer_on(
    settings: Settings,
    origin: &Origin,
    table: Option<&BuiltInTable>,
) -> Result<Trainer> {
    let Some(BuiltInTable { name, text }) = table else {
        return Err(Error::Format(
            "This link is for a built-in table, which was not given.".into(),
        ));
    };
    let examples = read_table_with(text.as_bytes(), &origin.options, |_| {})
        .and_then(|table| table.examples(&origin.plan, name));
    let mut examples = examples.map_err(damaged)?;
    examples.schema.origin = Some(to_json(origin));
    Trainer::with_table(settings, examples.into()).map_err(damaged)
}

pub(super) fn read(
    text: &str,
    table: Option<&BuiltInTable>,
    images: Option<Arc<Images>>,
) -> Result<Opened> {
    let (header, weights) = header_and_weights(text)?;
    let mut notes = vec![format!("Opened a link with {}.", header.holds())];
    let fresh = match (&header.table, header.images) {
        (Some(origin), _) => trainer_on(header.settings, origin, table)?,
        (_, Some(ImagesNeeded { name, train, test })) => {
            let images = images.ok_or(Error::NeedsImages { name, train, test })?;
            Trainer::with_images(header.settings, images).map_err(damaged)?
        }
        (None, None) => Trainer::new(header.settings).map_err(damaged)?,
    };
    let trainer = match (header.progress, header.replay) {
        (None, _) => fresh,
        (Some(progress), None) => with_weights(fresh, progress, &weights)
            .ok_or_else(|| damaged("its weights do not fit its settings."))?,
        (Some(progress), Some(_)) => replay(fresh, progress.step)
            .ok_or_else(|| damaged("it asks for more training than a link may."))?,
    };
    if header.replay.is_some_and(|expected| expected != checksum(&trainer)) {
        notes.push("Training it again gave other weights than its author had.".into());
    }
    Ok(Opened { trainer, page: header.page, notes })
}

impl Header {
    fn holds(&self) -> String {
        let mut parts = vec!["the settings".to_string()];
        parts.extend(self.table.as_ref().map(|_| "the choice of a built-in table".into()));
        parts.extend(self.images.as_ref().map(|_| "the choice of built-in images".into()));
        match self.settings.data.drawn.points.len() {
            0 => {}
            1 => parts.push("1 drawn point".into()),
            count => parts.push(format!("{count} drawn points")),
        }
        parts
            .extend(self.progress.map(|progress| format!("the weights at step {}", progress.step)));
        if !self.page.instructions.is_empty() {
            parts.push("instructions".into());
        }
        parts.extend(self.page.exercise.as_ref().map(|exercise| match exercise.parts.len() {
            1 => "an exercise".into(),
            count => format!("an exercise in {count} parts"),
        }));
        match parts.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
            _ => parts.concat(),
        }
    }
}
