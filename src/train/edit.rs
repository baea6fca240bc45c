//! Changes to a running network that keep what it has learned.

use super::Trainer;
use crate::config::ranges::{check, whole};
use crate::nn::BiasRule;
use crate::{Error, HiddenLayer, Result, Settings};
use serde::Deserialize;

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
        let (settings, origins) = self.plan(edit)?;
        self.reshaped(settings, &origins)
    }

    /// The settings after `edit`, and which of today's hidden layers each new one continues.
    pub(crate) fn plan(&self, edit: &Edit) -> Result<(Settings, Vec<Option<usize>>)> {
        let mut settings = self.settings().clone();
        let mut origins: Vec<Option<usize>> = (0..settings.hidden.len()).map(Some).collect();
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
            Edit::Weight { .. } => {}
        }
        Ok((settings, origins))
    }

    fn set_weight(&mut self, layer: usize, row: usize, column: usize, value: f32) -> Result<()> {
        whole(0, self.model().layers().len() - 1).check("layer", layer as f64)?;
        let dense = &self.model().layers()[layer];
        whole(0, dense.inputs()).check("row", row as f64)?;
        whole(0, dense.neurons() - 1).check("column", column as f64)?;
        check("weight", value.into())?;
        let is_shared = row == dense.inputs() && dense.bias == BiasRule::Shared;
        self.rewrite_state(|state| {
            let values = state.model.layers[layer].matrix.row_mut(row);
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
