//! Changes to a running network. They keep what it has learned, unless that would make no sense or
//! would make its scores unfair: then the run starts again.

use super::reshape::{Origins, reshaped};
use super::trainer::adapt;
use super::{HiddenLayer, Settings, Trainer};
use crate::config::ranges::{check, whole};
use crate::data::{DataSource, Dataset, Images};
use crate::nn::BiasRule;
use crate::{Error, Result};
use serde::Deserialize;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Edit {
    /// Hidden layers are added or removed at the end.
    Settings(Box<Settings>),
    /// A new hidden layer, which becomes number `index`. It starts by passing its inputs on.
    InsertLayer {
        index: usize,
        layer: HiddenLayer,
    },
    RemoveLayer {
        index: usize,
    },
    /// One entry of a layer's matrix. The last row is the biases.
    Weight {
        layer: usize,
        row: usize,
        column: usize,
        value: f32,
    },
    /// Other images, or more of the same.
    #[serde(skip)]
    Images(Arc<Images>),
}

impl Trainer {
    /// Goes on with other settings.
    pub fn configure(&mut self, settings: Settings) -> Result<()> {
        self.edit(&Edit::Settings(Box::new(settings)))
    }

    /// On an error, the trainer stays as it was.
    pub fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.edited(edit).map(|edited| *self = edited)
    }

    pub(crate) fn edited(&self, edit: &Edit) -> Result<Self> {
        if let Edit::Weight { layer, row, column, value } = *edit {
            let mut copy = self.clone();
            return copy.set_weight(layer, row, column, value).map(|()| copy);
        }
        let (settings, data, origins) = self.plan(edit)?;
        let is_unfair = self.progress().step > 0
            && !Arc::ptr_eq(&data, &self.data)
            && data.is_leaked_by(&settings.data, &self.data, &self.settings.data);
        if is_unfair || !self.sees_images_alike(&settings, &data, &origins) {
            return Self::start(Arc::new(settings), data);
        }
        reshaped(self, settings, data, &origins)
    }

    /// A new run with the settings that `edit` leads to.
    pub(crate) fn restarted_by(&self, edit: &Edit) -> Result<Self> {
        let (settings, data, _) = self.plan(edit)?;
        Self::start(Arc::new(settings), data)
    }

    /// Whether every weight would still meet the same pixels. Only the number of filters may differ.
    fn sees_images_alike(&self, settings: &Settings, data: &Dataset, origins: &Origins) -> bool {
        let [old_set, new_set] =
            [&*self.data, data].map(|it| it.images().map(|it| (it.shape, &it.classes, &it.name)));
        let spatial = |settings: &Settings| {
            settings
                .hidden
                .iter()
                .rposition(|layer| !layer.kind.is_dense())
                .map_or(0, |last| last + 1)
        };
        let is_kept = |index: usize| {
            let [old, new] = [&*self.settings, settings].map(|it| &it.hidden[index]);
            origins[index] == Some(index) && (old.kind, old.window()) == (new.kind, new.window())
        };
        old_set == new_set
            && spatial(settings) == spatial(&self.settings)
            && (0..spatial(settings)).all(is_kept)
    }

    /// The settings and data after `edit`, and which of today's hidden layers each new one continues.
    fn plan(&self, edit: &Edit) -> Result<(Settings, Arc<Dataset>, Origins)> {
        let (mut settings, mut source) = (self.settings().clone(), self.data.source.clone());
        let mut origins: Origins = (0..settings.hidden.len()).map(Some).collect();
        match edit {
            Edit::Settings(wanted) => {
                let before = std::mem::replace(&mut settings, (**wanted).clone());
                origins.resize(settings.hidden.len(), None);
                for (old, new) in before.hidden.iter().zip(&mut settings.hidden) {
                    // Numbered by the old size. Reshaping works out the new numbers.
                    if old.size != new.size && old.off == new.off {
                        new.off.clear();
                    }
                }
            }
            Edit::InsertLayer { index, layer } => {
                whole(0, origins.len()).check("index", *index as f64)?;
                settings.hidden.insert(*index, layer.clone());
                origins.insert(*index, None);
            }
            Edit::RemoveLayer { index } => {
                if *index >= origins.len() {
                    return Err(Error::invalid(
                        "index",
                        format!("there is no hidden layer {index}"),
                    ));
                }
                settings.hidden.remove(*index);
                origins.remove(*index);
            }
            Edit::Images(images) => {
                source = DataSource::Images(images.clone());
                adapt(&mut settings, &source);
            }
            Edit::Weight { .. } => {}
        }
        let data = self.data_for(&settings, &source)?;
        Ok((settings, data, origins))
    }

    fn set_weight(&mut self, layer: usize, row: usize, column: usize, value: f32) -> Result<()> {
        whole(0, self.model().layers().len() - 1).check("layer", layer as f64)?;
        let parameter = &self.model().layers()[layer].parameter;
        let last_column = parameter.values.columns().checked_sub(1);
        let last_column =
            last_column.ok_or_else(|| Error::invalid("layer", "a pool has no weights"))?;
        whole(0, parameter.bias_row()).check("row", row as f64)?;
        whole(0, last_column).check("column", column as f64)?;
        check("weight", value.into())?;
        let is_shared = row == parameter.bias_row() && parameter.bias == BiasRule::Shared;
        self.rewrite_state(|state| {
            let values = state.model.layers[layer].parameter.values.row_mut(row);
            if is_shared {
                values.fill(value)
            } else {
                values[column] = value
            }
            state.progress.diverged = false;
        });
        Ok(())
    }
}
