//! The saved file: safetensors, with everything but the arrays as JSON in its metadata.

use super::check_version;
use super::saved_data::{image_tensors, read_images, read_table, table_tensors};
use super::tensors::{Tensor, Unpacked, damaged, pack};
use crate::config::from_json;
use crate::data::{DataSource, Images, Schema};
use crate::lab::{History, Lab};
use crate::nn::Parameter;
use crate::train::Progress;
use crate::{Error, Result, Settings, Trainer};
use safetensors::Dtype;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub use super::saved_data::{ImagesHeader, examples_from_bytes, examples_to_bytes};
pub use super::tensors::MAX_FILE_BYTES;

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    settings: Settings,
    progress: Progress,
    optimizer_age: u64,
    table: Option<Schema>,
    images: Option<ImagesHeader>,
    history: Option<History>,
}

impl Trainer {
    /// Everything needed to go on bit for bit, with a table or images of the user's own.
    pub fn save(&self) -> Vec<u8> {
        save(self, None)
    }

    pub fn load(bytes: &[u8]) -> Result<Self> {
        load(bytes, None).map(|(trainer, _)| trainer)
    }

    /// For a file that names a built-in set of images: see [`images_needed`].
    pub fn load_with_images(bytes: &[u8], images: impl Into<Arc<Images>>) -> Result<Self> {
        load(bytes, Some(images.into())).map(|(trainer, _)| trainer)
    }
}

impl Lab {
    /// The moment on show, with the curves.
    pub fn save(&self) -> Vec<u8> {
        save(self.trainer(), Some(self.history()))
    }

    pub fn open(&mut self, bytes: &[u8], label: &str) -> Result<()> {
        let (trainer, history) = load(bytes, None)?;
        self.replace(trainer, history, label);
        Ok(())
    }

    /// As [`Self::open`], but Undo does not lead back to what was there before.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<()> {
        self.open(bytes, "").map(|()| self.forget_undo())
    }
}

pub(crate) fn save(trainer: &Trainer, history: Option<&History>) -> Vec<u8> {
    let (state, data) = (trainer.state(), trainer.data());
    let mut tensors = match &data.source {
        DataSource::Table(table) => table_tensors(table),
        DataSource::Images(images) if images.name.is_none() => image_tensors(images),
        _ => Vec::new(),
    };
    for (parameter, matrices) in state.model.parameter_list().zip(state.matrices()) {
        for (parts, matrix) in tensor_layout(parameter).into_iter().zip(matrices) {
            let mut bytes = Vec::new();
            matrix.write(&mut bytes);
            for (name, shape) in parts.into_iter().rev() {
                let bytes =
                    bytes.split_off(bytes.len() - 4 * shape.iter().product::<usize>()).into();
                tensors.push(Tensor { name, dtype: Dtype::F32, shape, bytes });
            }
        }
    }
    let header = Header {
        version: VERSION,
        settings: trainer.settings().clone(),
        progress: state.progress,
        optimizer_age: state.optimizer.age(),
        table: trainer.table().map(|table| table.schema.clone()),
        images: ImagesHeader::of(data),
        history: history.cloned(),
    };
    pack(&header, &tensors)
}

/// The names and shapes of the tensors that make up a parameter's values, its m and its s.
fn tensor_layout(parameter: &Parameter) -> [Vec<(String, Vec<usize>)>; 3] {
    let (name, inputs, neurons) =
        (&parameter.name, parameter.bias_row(), parameter.values.columns());
    if neurons == 0 {
        return Default::default();
    }
    let moment = |it| {
        vec![(format!("{}.{it}", name.replace("layers", "optimizer")), vec![inputs + 1, neurons])]
    };
    let values = vec![
        (format!("{name}.weights"), vec![inputs, neurons]),
        (format!("{name}.biases"), vec![neurons]),
    ];
    [values, moment("m"), moment("s")]
}

/// The built-in images that a file names, and must be opened with.
pub fn images_needed(bytes: &[u8]) -> Result<Option<ImagesHeader>> {
    Ok(read_header(&Unpacked::new(bytes)?)?.images.filter(|images| images.name.is_some()))
}

pub(crate) fn load(
    bytes: &[u8],
    built_in: Option<Arc<Images>>,
) -> Result<(Trainer, Option<History>)> {
    let file = Unpacked::new(bytes)?;
    let header = read_header(&file)?;
    if header.history.as_ref().is_some_and(|history| !history.is_plausible()) {
        return Err(damaged("its curves are out of order or too long"));
    }
    let source = match (header.table, header.images) {
        (Some(schema), _) => DataSource::Table(read_table(&file, schema)?.into()),
        (_, Some(images)) if images.name.is_none() => {
            DataSource::Images(read_images(&file, images)?.into())
        }
        (_, Some(needed)) => DataSource::Images(check_built_in(&needed, built_in)?),
        (None, None) => DataSource::Generated,
    };
    let mut trainer = Trainer::with_source(header.settings, &source).map_err(damaged)?;

    let mut state = trainer.state().clone();
    (state.progress, state.optimizer.age) = (header.progress, header.optimizer_age);
    for (parameter, matrices) in trainer.model().parameter_list().zip(state.matrices_mut()) {
        for (parts, matrix) in tensor_layout(parameter).into_iter().zip(matrices) {
            let mut bytes = Vec::new();
            for (name, wanted) in parts {
                let (shape, part) = file.get(&name, Dtype::F32)?;
                if shape != wanted {
                    return Err(damaged(format!("{name} does not fit the settings")));
                }
                bytes.extend_from_slice(part);
            }
            matrix.read(&mut &bytes[..]);
        }
    }
    trainer.take_state(state).map_err(damaged)?;
    Ok((trainer, header.history))
}

fn read_header(file: &Unpacked) -> Result<Header> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let Versioned { version } = from_json("metadata", &file.json).map_err(damaged)?;
    check_version("file", version, VERSION)?;
    from_json("metadata", &file.json).map_err(damaged)
}

fn check_built_in(needed: &ImagesHeader, given: Option<Arc<Images>>) -> Result<Arc<Images>> {
    let fits = |images: &Arc<Images>| {
        (&images.name, images.shape) == (&needed.name, needed.shape)
            && images.train.labels.len() >= needed.train
    };
    given.filter(fits).ok_or_else(|| {
        let (count, name) = (needed.train, needed.name.as_deref().unwrap_or_default());
        Error::Format(format!(
            "This file needs the first {count} images of the built-in set “{name}”."
        ))
    })
}
