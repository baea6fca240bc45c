//! Our own link: `#lab=1.` and then, in URL-safe Base64, a zlib stream. That holds one line of JSON,
//! followed by the weights, if any, as little-endian 32-bit numbers.

use super::{Opened, Page, damaged};
use crate::config::{from_json, to_json};
use crate::data::{DataKind, DataSettings, Drawing};
use crate::train::Progress;
use crate::{Error, Result, Settings, Trainer};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

pub(super) const PREFIX: &str = "lab=";
const VERSION: u32 = 1;
/// Weights and biases. This many make a link of about 30,000 characters.
pub const MAX_WEIGHTS: usize = 6000;
/// The largest drawing, with room to spare.
const MAX_UNPACKED_BYTES: usize = 1_000_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    /// In full, so that a link keeps its meaning when a default changes.
    settings: Settings,
    page: Page,
    /// Present when weights follow.
    progress: Option<Progress>,
}

/// The `#` part of a link, and what went into it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Link {
    pub fragment: String,
    /// Such as "the settings and the trained weights".
    pub holds: String,
}

/// `trained` is a run with these settings. Its weights go in if they fit and the settings would not
/// give them anyway. Nothing of a table goes in: not its rows, its names or weights learned from it.
pub fn write_link(settings: &Settings, page: &Page, trained: Option<&Trainer>) -> Result<Link> {
    settings.validate()?;
    page.validate()?;
    let trained =
        trained.filter(|trainer| trainer.settings() == settings && is_worth_sending(trainer));
    let header = Header {
        settings: shareable(settings.clone()),
        page: page.clone(),
        progress: trained.map(Trainer::progress),
    };
    let mut bytes = to_json(&header).into_bytes();
    bytes.push(b'\n');
    for layer in trained.iter().flat_map(|trainer| trainer.model().layers()) {
        bytes.extend(layer.matrix.view().iter().flat_map(|weight| weight.to_le_bytes()));
    }
    let code = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&bytes, 9));
    Ok(Link { fragment: format!("#{PREFIX}{VERSION}.{code}"), holds: header.holds() })
}

fn is_worth_sending(trainer: &Trainer) -> bool {
    let is_fresh = || {
        let fresh = trainer.restarted(trainer.settings().clone());
        fresh.is_ok_and(|fresh| fresh.model() == trainer.model())
    };
    trainer.table().is_none() && trainer.model().parameters() <= MAX_WEIGHTS && !is_fresh()
}

fn shareable(mut settings: Settings) -> Settings {
    if settings.data.kind == DataKind::Table {
        // The loss was chosen for the table's target, and may not suit the spiral.
        (settings.loss, settings.output.activation) = (None, None);
        settings.data = DataSettings::default();
        settings.features = Settings::default().features;
    }
    if settings.data.kind != DataKind::Drawn {
        settings.data.drawn = Drawing::default();
    }
    settings
}

/// `text` is what follows [`PREFIX`].
pub(super) fn read(text: &str) -> Result<Opened> {
    let cut_short = || damaged("part of it is missing or changed. Try copying all of it again.");
    let (version, code) = text.split_once('.').ok_or_else(cut_short)?;
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(newer) if newer > VERSION => {
            return Err(Error::Format(format!(
                "This link comes from a newer Spiral Lab (format {newer}; this one reads {VERSION})."
            )));
        }
        _ => return Err(cut_short()),
    }
    // Some sites add parameters of their own to a link.
    let code = code.split(['&', '?']).next().unwrap_or_default();
    let packed = URL_SAFE_NO_PAD.decode(code).map_err(|_| cut_short())?;
    let bytes = match decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES) {
        Ok(bytes) => bytes,
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            return Err(damaged("it unpacks to more than the limit of 1 MB."));
        }
        Err(_) => return Err(cut_short()),
    };
    let line_end = bytes.iter().position(|&byte| byte == b'\n').ok_or_else(cut_short)?;
    let line = str::from_utf8(&bytes[..line_end]).map_err(damaged)?;
    let header: Header = from_json("link", line).map_err(damaged)?;
    header.page.validate().map_err(damaged)?;

    let notes = vec![format!("Opened a link with {}.", header.holds())];
    let mut trainer = Trainer::new(header.settings).map_err(damaged)?;
    if let Some(progress) = header.progress {
        trainer = with_weights(trainer, progress, &bytes[line_end + 1..])
            .ok_or_else(|| damaged("its weights do not fit its settings."))?;
    }
    Ok(Opened { trainer, page: header.page, notes })
}

fn with_weights(mut trainer: Trainer, progress: Progress, bytes: &[u8]) -> Option<Trainer> {
    let sizes = trainer.model().layers().iter().map(|layer| layer.matrix.view().len());
    if bytes.len() != 4 * sizes.sum::<usize>() {
        return None;
    }
    let mut values = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
    trainer.rewrite_state(|state| {
        state.progress = progress;
        for layer in &mut state.model.layers {
            let mut matrix = layer.matrix.view_mut();
            matrix.iter_mut().zip(&mut values).for_each(|(weight, value)| *weight = value);
        }
    });
    // The reader of saved files knows which numbers a run may hold.
    Trainer::load(&trainer.save()).ok()
}

impl Header {
    fn holds(&self) -> String {
        let mut parts = vec!["the settings".to_string()];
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
        match parts.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
            _ => parts.concat(),
        }
    }
}
