//! The safetensors container: named arrays, and one entry of JSON in its metadata.

use crate::config::to_json;
use crate::{Error, Result};
use bytemuck::{Pod, cast_slice, pod_collect_to_vec};
use safetensors::tensor::{Dtype, SafeTensors, TensorView};
use serde::Serialize;
use std::borrow::Cow;
use std::fmt::Display;

const METADATA_KEY: &str = "spiral_lab";
/// The largest table and the largest network, with room to spare.
pub const MAX_FILE_BYTES: usize = 500_000_000;
/// Parsed JSON takes many times the room of its text.
const MAX_METADATA_BYTES: usize = 20_000_000;

pub(super) struct Tensor<'a> {
    pub name: String,
    pub dtype: Dtype,
    pub shape: Vec<usize>,
    pub bytes: Cow<'a, [u8]>,
}

impl<'a> Tensor<'a> {
    pub fn new<T: Pod>(name: &str, dtype: Dtype, shape: &[usize], values: &'a [T]) -> Self {
        Self { name: name.into(), dtype, shape: shape.into(), bytes: cast_slice(values).into() }
    }
}

pub(super) fn pack(header: &impl Serialize, tensors: &[Tensor]) -> Vec<u8> {
    let views = tensors.iter().map(|Tensor { name, dtype, shape, bytes }| {
        (name, TensorView::new(*dtype, shape.clone(), bytes).expect("the bytes match the shape"))
    });
    let metadata = [(METADATA_KEY.to_string(), to_json(header))].into_iter().collect();
    safetensors::serialize(views, Some(metadata)).expect("the tensors are valid")
}

pub(super) struct Unpacked<'a> {
    pub json: String,
    tensors: SafeTensors<'a>,
}

impl<'a> Unpacked<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::Format(format!(
                "This file is over {} MB: too large to be a Spiral Lab file.",
                MAX_FILE_BYTES / 1_000_000
            )));
        }
        let foreign = || {
            Error::Format("This is not a Spiral Lab file, or it is damaged or cut short.".into())
        };
        let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(|_| foreign())?;
        let json = metadata
            .metadata()
            .as_ref()
            .and_then(|entries| entries.get(METADATA_KEY))
            .filter(|json| json.len() <= MAX_METADATA_BYTES)
            .ok_or_else(foreign)?;
        Ok(Self { json: json.clone(), tensors: SafeTensors::deserialize(bytes).map_err(damaged)? })
    }

    /// A tensor's shape and bytes, if it has this type.
    pub fn get(&self, name: &str, dtype: Dtype) -> Result<(Vec<usize>, &'a [u8])> {
        let tensor =
            self.tensors.tensor(name).map_err(|_| damaged(format!("{name} is missing")))?;
        if tensor.dtype() != dtype {
            return Err(damaged(format!("{name} does not hold {dtype:?} numbers")));
        }
        Ok((tensor.shape().into(), tensor.data()))
    }

    /// The same as numbers. Format 1 held tables in 32 bits.
    pub fn get_f64(&self, name: &str) -> Result<(Vec<usize>, Vec<f64>)> {
        if let Ok((shape, bytes)) = self.get(name, Dtype::F32) {
            return Ok((
                shape,
                pod_collect_to_vec::<_, f32>(bytes).into_iter().map(f64::from).collect(),
            ));
        }
        self.get(name, Dtype::F64).map(|(shape, bytes)| (shape, pod_collect_to_vec(bytes)))
    }
}

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::Format(format!("This Spiral Lab file is damaged: {cause}"))
}
