//! A table with a column for each pixel of 28 × 28 images, as MNIST is often published.

use super::{ColumnKind, Table, Unfit, refuse};
use crate::Result;
use crate::data::{Images, LabeledImages};
use crate::images::split_images;
use crate::nn::Shape;

pub const IMAGE_SHAPE: Shape = [1, 28, 28];
pub(super) const PIXEL_COLUMNS: usize = 28 * 28;

impl Table {
    /// The pixels and the class name of the first few rows. Empty unless the table holds images.
    pub fn first_images(&self, target: usize, count: usize) -> Result<Vec<(Vec<u8>, String)>> {
        self.check_index("target", target)?;
        if self.pixel_columns(target).is_none() {
            return Ok(Vec::new());
        }
        let (all, classes) = self.labeled_images(target, count)?;
        let names = all.labels.iter().map(|&label| classes[usize::from(label)].clone());
        Ok(all.pixels.chunks(PIXEL_COLUMNS).map(<[u8]>::to_vec).zip(names).collect())
    }

    /// The rows as images, whose classes are in the column `target`.
    pub fn images(&self, target: usize) -> Result<Images> {
        self.check_index("target", target)?;
        let (all, classes) = self.labeled_images(target, usize::MAX)?;
        split_images(IMAGE_SHAPE, &all, classes)
    }

    /// The columns and the value of white, if there are 784 besides the target, IDs and text.
    fn pixel_columns(&self, target: usize) -> Option<(Vec<&[f64]>, f64)> {
        let all = self.columns.iter().zip(&self.summary.columns).enumerate();
        let numbers = all.filter(|&(index, (_, summary))| {
            index != target
                && summary.kind == ColumnKind::Number
                && summary.unfit != Some(Unfit::RowId)
        });
        let columns: Vec<_> = numbers.map(|(_, (column, _))| &column.values[..]).collect();
        if columns.len() != PIXEL_COLUMNS {
            return None;
        }
        let values = columns.iter().copied().flatten();
        let (low, high) = values.fold((0.0, 0.0), |(low, high), &v| (v.min(low), v.max(high)));
        (low == 0.0 && high <= 255.0).then_some((columns, if high <= 1.0 { 1.0 } else { 255.0 }))
    }

    /// At most `most` images. A missing pixel is black.
    fn labeled_images(&self, target: usize, most: usize) -> Result<(LabeledImages, Vec<String>)> {
        let Some((columns, white)) = self.pixel_columns(target) else {
            return refuse("Images need 784 columns of numbers from 0 to 255, besides the target.");
        };
        let rows = self.rows_with_target(target)?;
        let classes = self.classes(target, &rows)?;
        let image =
            |&row: &usize| columns.iter().map(move |it| (255.0 * it[row] / white).round() as u8);
        let pixels = rows.iter().take(most).flat_map(image).collect();
        let labels = classes.of_row.iter().take(most).map(|&class| class as u8).collect();
        Ok((LabeledImages { pixels, labels }, classes.names))
    }
}
