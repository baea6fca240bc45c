//! The saved file: safetensors, with everything but the arrays as JSON in its metadata.

use crate::config::{from_json, to_json};
use crate::data::{Examples, Schema};
use crate::lab::{History, Lab};
use crate::nn::simd::Matrix;
use crate::train::{Progress, State};
use crate::{Error, Result, Settings, Trainer};
use ndarray::{Array2, ArrayView2, s};
use safetensors::tensor::{Dtype, SafeTensors, TensorView};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

const VERSION: u32 = 1;
const METADATA_KEY: &str = "spiral_lab";
/// The largest table and the largest network, with room to spare.
pub const MAX_FILE_BYTES: usize = 500_000_000;
/// Parsed JSON takes many times the room of its text.
const MAX_METADATA_BYTES: usize = 20_000_000;
/// No run gets near this, and JavaScript counts exactly up to it.
const MAX_STEPS: u64 = 1 << 52;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    settings: Settings,
    progress: Progress,
    optimizer_age: u64,
    table: Option<Schema>,
    history: Option<History>,
}

/// A name, a type, a shape and the numbers.
type Tensor = (String, Dtype, Vec<usize>, Vec<u8>);

impl Trainer {
    /// Everything needed to go on bit for bit, the table included.
    pub fn save(&self) -> Vec<u8> {
        save(self, None)
    }

    pub fn load(bytes: &[u8]) -> Result<Self> {
        load(bytes).map(|(trainer, _)| trainer)
    }
}

impl Lab {
    /// The moment on show, with the curves.
    pub fn save(&self) -> Vec<u8> {
        save(self.trainer(), Some(self.history()))
    }

    pub fn open(&mut self, bytes: &[u8], label: &str) -> Result<()> {
        let (trainer, history) = load(bytes)?;
        self.replace(trainer, history, label);
        Ok(())
    }

    /// As [`Self::open`], but Undo does not lead back to what was there before.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<()> {
        self.open(bytes, "").map(|()| self.forget_undo())
    }
}

pub(crate) fn save(trainer: &Trainer, history: Option<&History>) -> Vec<u8> {
    let (State { model, optimizer, progress }, table) = (trainer.state(), trainer.table());
    let mut tensors = table.as_deref().map_or(Vec::new(), table_tensors);
    for (index, layer) in model.layers().iter().enumerate() {
        tensors.push(tensor(format!("layers.{index}.weights"), layer.weights()));
        tensors.push(vector(format!("layers.{index}.biases"), layer.matrix.row(layer.inputs())));
        for (name, moment) in ["m", "s"].iter().zip(optimizer.moments(index)) {
            tensors.push(tensor(format!("optimizer.{index}.{name}"), moment.view()));
        }
    }
    let header = Header {
        version: VERSION,
        settings: trainer.settings().clone(),
        progress: *progress,
        optimizer_age: optimizer.age(),
        table: table.map(|table| table.schema.clone()),
        history: history.cloned(),
    };
    pack(&header, &tensors)
}

pub(crate) fn load(bytes: &[u8]) -> Result<(Trainer, Option<History>)> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let (json, tensors) = unpack(bytes)?;
    let Versioned { version } = from_json("metadata", &json).map_err(damaged)?;
    if version > VERSION {
        let problem = format!(
            "This file comes from a newer Spiral Lab (format {version}; this one reads {VERSION})."
        );
        return Err(Error::Format(problem));
    }
    let header: Header = from_json("metadata", &json).map_err(damaged)?;
    if header.history.as_ref().is_some_and(|history| !history.is_plausible()) {
        return Err(damaged("its curves are out of order or too long"));
    }
    let trainer = match header.table {
        Some(schema) => {
            Trainer::with_table(header.settings, Arc::new(read_examples(&tensors, schema)?))
        }
        None => Trainer::new(header.settings),
    };
    let mut trainer = trainer.map_err(damaged)?;
    let Progress { step, epoch, position, .. } = header.progress;
    if position >= trainer.data().train.len().max(1)
        || step.max(epoch).max(header.optimizer_age) > MAX_STEPS
    {
        return Err(damaged("its step count does not fit its data"));
    }
    trainer.rewrite_state(|state| {
        (state.progress, state.optimizer.age) = (header.progress, header.optimizer_age);
        read_layers(&tensors, state)
    })?;
    Ok((trainer, header.history))
}

/// A table alone, for passing between workers.
pub fn examples_to_bytes(examples: &Examples) -> Vec<u8> {
    pack(&examples.schema, &table_tensors(examples))
}

pub fn examples_from_bytes(bytes: &[u8]) -> Result<Examples> {
    let (json, tensors) = unpack(bytes)?;
    read_examples(&tensors, from_json("metadata", &json).map_err(damaged)?)
}

fn table_tensors(table: &Examples) -> Vec<Tensor> {
    vec![
        table_tensor("table.inputs", table.inputs.view().into_dyn()),
        table_tensor("table.targets", ndarray::aview1(&table.targets).into_dyn()),
    ]
}

fn table_tensor(name: &str, values: ndarray::ArrayViewD<f64>) -> Tensor {
    let mut bytes = Vec::with_capacity(8 * values.len());
    values.iter().for_each(|value| bytes.extend_from_slice(&value.to_le_bytes()));
    (name.into(), Dtype::F64, values.shape().to_vec(), bytes)
}

fn tensor(name: String, values: ArrayView2<f32>) -> Tensor {
    let mut bytes = Vec::with_capacity(4 * values.len());
    values.iter().for_each(|value| bytes.extend_from_slice(&value.to_le_bytes()));
    (name, Dtype::F32, values.shape().to_vec(), bytes)
}

fn vector(name: String, values: &[f32]) -> Tensor {
    (
        name,
        Dtype::F32,
        vec![values.len()],
        values.iter().flat_map(|value| value.to_le_bytes()).collect(),
    )
}

fn pack(header: &impl Serialize, tensors: &[Tensor]) -> Vec<u8> {
    let views = tensors.iter().map(|(name, dtype, shape, bytes)| {
        (name, TensorView::new(*dtype, shape.clone(), bytes).expect("the bytes match the shape"))
    });
    let json = to_json(header);
    let metadata = [(METADATA_KEY.to_string(), json)].into_iter().collect();
    safetensors::serialize(views, Some(metadata)).expect("the tensors are valid")
}

fn unpack(bytes: &[u8]) -> Result<(String, SafeTensors<'_>)> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::Format(format!(
            "This file is over {} MB: too large to be a Spiral Lab file.",
            MAX_FILE_BYTES / 1_000_000
        )));
    }
    let foreign =
        || Error::Format("This is not a Spiral Lab file, or it is damaged or cut short.".into());
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(|_| foreign())?;
    let json = metadata
        .metadata()
        .as_ref()
        .and_then(|entries| entries.get(METADATA_KEY))
        .filter(|json| json.len() <= MAX_METADATA_BYTES)
        .ok_or_else(foreign)?;
    Ok((json.clone(), SafeTensors::deserialize(bytes).map_err(damaged)?))
}

/// A vector comes back as one row.
fn read(tensors: &SafeTensors, name: &str) -> Result<Array2<f32>> {
    let tensor = tensors.tensor(name).map_err(|_| damaged(format!("{name} is missing")))?;
    let values: Vec<f32> =
        tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    let shape = match (tensor.dtype(), tensor.shape()) {
        (Dtype::F32, &[rows, columns]) => (rows, columns),
        (Dtype::F32, &[columns]) => (1, columns),
        _ => return Err(damaged(format!("{name} is not a matrix of 32-bit numbers"))),
    };
    if !values.iter().all(|value| value.is_finite()) {
        return Err(damaged(format!("{name} holds a value that is not finite")));
    }
    Array2::from_shape_vec(shape, values).map_err(damaged)
}

/// Format 1 held tables in 32 bits.
fn read_table_tensor(tensors: &SafeTensors, name: &str) -> Result<Array2<f64>> {
    let Some(tensor) = tensors.tensor(name).ok().filter(|tensor| tensor.dtype() == Dtype::F64)
    else {
        return Ok(read(tensors, name)?.mapv(f64::from));
    };
    let values: Vec<f64> =
        tensor.data().as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect();
    let rows = tensor.shape().first().copied().unwrap_or(0);
    Array2::from_shape_vec((rows, values.len() / rows.max(1)), values).map_err(damaged)
}

fn read_examples(tensors: &SafeTensors, schema: Schema) -> Result<Examples> {
    let inputs = read_table_tensor(tensors, "table.inputs")?;
    let targets = read_table_tensor(tensors, "table.targets")?;
    Ok(Examples { schema, inputs, targets: targets.into_raw_vec_and_offset().0 })
}

fn read_layers(tensors: &SafeTensors, state: &mut State) -> Result<()> {
    let fill =
        |matrix: &mut Matrix, rows: Range<usize>, name: String, allowed: RangeInclusive<f32>| {
            let (values, mut matrix) = (read(tensors, &name)?, matrix.view_mut());
            // Training never leaves anything larger, and relies on that to stay finite.
            if values.dim() != (rows.len(), matrix.ncols())
                || !values.iter().all(|v| allowed.contains(v))
            {
                return Err(damaged(format!("{name} does not fit the settings")));
            }
            matrix.slice_mut(s![rows, ..]).assign(&values);
            Ok(())
        };
    for (index, (layer, [m, s])) in
        state.model.layers.iter_mut().zip(&mut state.optimizer.moments).enumerate()
    {
        let inputs = layer.inputs();
        fill(&mut layer.matrix, 0..inputs, format!("layers.{index}.weights"), -1e36..=1e36)?;
        fill(
            &mut layer.matrix,
            inputs..inputs + 1,
            format!("layers.{index}.biases"),
            -1e36..=1e36,
        )?;
        fill(m, 0..inputs + 1, format!("optimizer.{index}.m"), -1e20..=1e20)?;
        fill(s, 0..inputs + 1, format!("optimizer.{index}.s"), 0.0..=1e36)?;
    }
    Ok(())
}

fn damaged(cause: impl Display) -> Error {
    Error::Format(format!("This Spiral Lab file is damaged: {cause}"))
}
