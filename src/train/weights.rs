//! A layer's weights as nested lists, the way that people write them.

use crate::nn::{Geometry, LayerKind};
use crate::{Error, Result};
use ndarray::{Array2, ArrayView1, ArrayView2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "Vec<Vec<Entry>>")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Weights {
    /// A row per input, a column per neuron.
    Rows(Vec<Vec<f32>>),
    /// By filter, channel, row and column.
    Filters(Vec<Vec<Vec<Vec<f32>>>>),
}

/// Read one by one, so that an error names the entry.
#[derive(Deserialize)]
#[serde(untagged, expecting = "must be a finite number, or for a convolution rows of them")]
enum Entry {
    Number(f32),
    Channel(Vec<Vec<f32>>),
}

impl TryFrom<Vec<Vec<Entry>>> for Weights {
    type Error = &'static str;

    fn try_from(lists: Vec<Vec<Entry>>) -> std::result::Result<Self, Self::Error> {
        let (mut rows, mut filters) =
            (vec![Vec::new(); lists.len()], vec![Vec::new(); lists.len()]);
        for (index, list) in lists.into_iter().enumerate() {
            list.into_iter().for_each(|entry| match entry {
                Entry::Number(weight) => rows[index].push(weight),
                Entry::Channel(channel) => filters[index].push(channel),
            });
        }
        match (rows.iter().all(Vec::is_empty), filters.iter().all(Vec::is_empty)) {
            (_, true) => Ok(Self::Rows(rows)),
            (true, false) => Ok(Self::Filters(filters)),
            (false, false) => Err("must not mix numbers and lists"),
        }
    }
}

impl Weights {
    /// `matrix` has a column per neuron, or per filter of the side `kernel`. A pool's is empty.
    pub fn of(matrix: ArrayView2<f32>, kernel: Option<usize>) -> Option<Self> {
        let filter = |column: ArrayView1<f32>, side: usize| {
            let rows: Vec<_> = column.to_vec().chunks(side).map(<[_]>::to_vec).collect();
            rows.chunks(side).map(<[_]>::to_vec).collect()
        };
        (!matrix.is_empty()).then(|| match kernel {
            Some(side) => {
                Self::Filters(matrix.columns().into_iter().map(|it| filter(it, side)).collect())
            }
            None => Self::Rows(matrix.rows().into_iter().map(|row| row.to_vec()).collect()),
        })
    }

    /// The reverse of [`Self::of`].
    pub fn matrix(&self, field: &str) -> Result<Array2<f32>> {
        let filters = match self {
            Self::Rows(rows) => return matrix_from_rows(field, rows),
            Self::Filters(filters) => filters,
        };
        let shape = self.shape();
        let is_even = filters.iter().all(|filter| filter.len() == shape[1])
            && filters.iter().flatten().all(|channel| channel.len() == shape[2])
            && filters.iter().flatten().flatten().all(|row| row.len() == shape[3]);
        if !is_even {
            return Err(Error::invalid(field, "the filters must all have the same shape"));
        }
        let flat: Vec<_> = filters.iter().map(|filter| filter.concat().concat()).collect();
        Ok(matrix_from_rows(field, &flat)?.reversed_axes())
    }

    /// The side of the filters.
    pub fn kernel(&self) -> Option<usize> {
        self.shape().get(2).copied()
    }

    pub(super) fn check_shape(
        &self,
        field: &str,
        kind: LayerKind,
        geometry: &Geometry,
    ) -> Result<()> {
        let Geometry { input: [channels, ..], weights: [inputs, neurons], kernel, .. } = *geometry;
        let (wanted, meaning) = match kind {
            _ if neurons == 0 => return Err(Error::invalid(field, "must be left out for a pool")),
            LayerKind::Conv => {
                (vec![neurons, channels, kernel, kernel], "filters × channels × rows × columns")
            }
            _ => (vec![inputs, neurons], "inputs × neurons"),
        };
        if self.shape() == wanted {
            return Ok(());
        }
        let [wanted, found] = [wanted, self.shape()]
            .map(|shape| shape.iter().map(usize::to_string).collect::<Vec<_>>().join(" × "));
        Err(Error::invalid(field, format!("must be {wanted} ({meaning}), not {found}")))
    }

    /// The length of the first list at each depth.
    fn shape(&self) -> Vec<usize> {
        match self {
            Self::Rows(rows) => vec![rows.len(), rows.first().map_or(0, Vec::len)],
            Self::Filters(filters) => {
                let channels = filters.first().map_or(&[][..], Vec::as_slice);
                let rows = channels.first().map_or(&[][..], Vec::as_slice);
                vec![filters.len(), channels.len(), rows.len(), rows.first().map_or(0, Vec::len)]
            }
        }
    }
}

/// A matrix from its rows, which must be equally long.
pub fn matrix_from_rows<T: Copy>(field: &str, rows: &[Vec<T>]) -> Result<Array2<T>> {
    let columns = rows.first().map_or(0, Vec::len);
    if columns == 0 {
        return Err(Error::invalid(field, "must not be empty"));
    }
    if let Some(odd) = rows.iter().position(|row| row.len() != columns) {
        return Err(Error::invalid(
            field,
            format!("row {odd} has {} numbers, but row 0 has {columns}", rows[odd].len()),
        ));
    }
    Ok(Array2::from_shape_fn((rows.len(), columns), |(row, column)| rows[row][column]))
}
