//! Tables and images as tensors, in a saved file or on their way to another worker.

use super::tensors::{Tensor, Unpacked, damaged, pack};
use crate::Result;
use crate::config::from_json;
use crate::data::{Dataset, Examples, Images, ImagesNeeded, LabeledImages, Schema};
use ndarray::Array2;
use safetensors::Dtype;
use serde::{Deserialize, Serialize};

/// What a saved file says of its images.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ImagesHeader {
    /// Of a built-in set, which the file does not hold.
    pub name: Option<String>,
    pub shape: [usize; 3],
    pub classes: Vec<String>,
    /// How many training and test images the run uses, from the first on.
    pub train: usize,
    pub test: usize,
}

impl ImagesHeader {
    /// `None` unless the set is built in.
    pub fn needed(self) -> Option<ImagesNeeded> {
        Some(ImagesNeeded { name: self.name?, train: self.train, test: self.test })
    }

    pub(super) fn of(data: &Dataset) -> Option<Self> {
        let Images { shape, classes, name, .. } = &**data.images()?;
        let (train, test) = (data.train.len() + data.validation.len(), data.test.len());
        Some(Self { name: name.clone(), shape: *shape, classes: classes.clone(), train, test })
    }
}

/// A table alone, for passing between workers.
pub fn examples_to_bytes(examples: &Examples) -> Vec<u8> {
    pack(&examples.schema, &table_tensors(examples))
}

pub fn examples_from_bytes(bytes: &[u8]) -> Result<Examples> {
    let file = Unpacked::new(bytes)?;
    read_table(&file, from_json("metadata", &file.json).map_err(damaged)?)
}

pub(super) fn table_tensors(table: &Examples) -> Vec<Tensor<'_>> {
    let (shape, targets) = (table.inputs.shape(), &table.targets);
    let mut inputs = Tensor::new::<f64>("table.inputs", Dtype::F64, shape, &[]);
    inputs.bytes.to_mut().reserve_exact(8 * table.inputs.len());
    table.inputs.iter().for_each(|value| inputs.bytes.to_mut().extend(value.to_le_bytes()));
    vec![inputs, Tensor::new("table.targets", Dtype::F64, &[targets.len()], targets)]
}

pub(super) fn read_table(file: &Unpacked, schema: Schema) -> Result<Examples> {
    let ((shape, inputs), (_, targets)) =
        (file.get_f64("table.inputs")?, file.get_f64("table.targets")?);
    let [rows, columns] = shape[..] else { return Err(damaged("table.inputs is not a matrix")) };
    let inputs = Array2::from_shape_vec((rows, columns), inputs).map_err(damaged)?;
    Ok(Examples { schema, inputs, targets })
}

pub(super) fn image_tensors(images: &Images) -> Vec<Tensor<'_>> {
    let [channels, height, width] = images.shape;
    let mut tensors = Vec::new();
    for (name, LabeledImages { pixels, labels }) in
        [("train", &images.train), ("test", &images.test)]
    {
        let shape = [labels.len(), channels, height, width];
        tensors.push(Tensor::new(&format!("images.{name}.pixels"), Dtype::U8, &shape, pixels));
        tensors.push(Tensor::new(&format!("images.{name}.labels"), Dtype::U8, &shape[..1], labels));
    }
    tensors
}

pub(super) fn read_images(file: &Unpacked, header: ImagesHeader) -> Result<Images> {
    let set = |name: &str| -> Result<_> {
        let part =
            |part| file.get(&format!("images.{name}.{part}"), Dtype::U8).map(|it| it.1.into());
        Ok(LabeledImages { pixels: part("pixels")?, labels: part("labels")? })
    };
    let ImagesHeader { name, shape, classes, .. } = header;
    Ok(Images { shape, train: set("train")?, test: set("test")?, classes, name })
}
