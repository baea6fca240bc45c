//! Everything that the page's controls are made from, so that no setting is defined twice.

use super::convert::to_js;
use crate::Settings;
use crate::config::Choice;
use crate::config::ranges::{MAX_POINTS, RANGES, Range};
use crate::data::{DataKind, Feature, Traits};
use crate::inspect::Palette;
use crate::nn::{Activation, BiasRule, InitKind, Loss};
use crate::train::OptimizerKind;
use serde::{Serialize, Serializer};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
struct Catalog {
    defaults: Settings,
    /// What the page shows on a first visit.
    opening: Settings,
    #[serde(serialize_with = "as_object")]
    #[tsify(type = "Record<string, Range>")]
    ranges: Vec<(&'static str, Range)>,
    max_points: usize,
    max_file_bytes: usize,
    activations: Vec<Choice<Activation>>,
    losses: Vec<Choice<Loss>>,
    #[serde(serialize_with = "as_object")]
    #[tsify(type = "Record<Loss, Activation[]>")]
    output_activations: Vec<(Loss, &'static [Activation])>,
    optimizers: Vec<Choice<OptimizerKind>>,
    inits: Vec<Choice<InitKind>>,
    class_weights: Vec<Choice<crate::data::ClassWeights>>,
    bias_rules: Vec<Choice<BiasRule>>,
    features: Vec<Choice<Feature>>,
    data_kinds: Vec<Choice<DataKind>>,
    #[serde(serialize_with = "as_object")]
    #[tsify(type = "Record<DataKind, Traits>")]
    data_traits: Vec<(DataKind, Traits)>,
    /// Each is light, then dark.
    palettes: [Palette; 2],
    playground_palettes: [Palette; 2],
}

fn as_object<K: Serialize, V: Serialize, S: Serializer>(
    pairs: &[(K, V)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// The defaults, ranges and options of every setting, and the colors of data.
#[wasm_bindgen(unchecked_return_type = "Catalog")]
pub fn catalog() -> JsValue {
    to_js(&Catalog {
        defaults: Settings::default(),
        opening: crate::lab::opening(),
        ranges: RANGES.to_vec(),
        max_points: MAX_POINTS,
        max_file_bytes: crate::formats::save::MAX_FILE_BYTES,
        activations: Activation::CHOICES.to_vec(),
        losses: Loss::CHOICES.to_vec(),
        output_activations: Loss::ALL.iter().map(|&loss| (loss, loss.activations())).collect(),
        optimizers: OptimizerKind::CHOICES.to_vec(),
        inits: InitKind::CHOICES.to_vec(),
        class_weights: crate::data::ClassWeights::CHOICES.to_vec(),
        bias_rules: BiasRule::CHOICES.to_vec(),
        features: Feature::CHOICES.to_vec(),
        data_kinds: DataKind::CHOICES.to_vec(),
        data_traits: DataKind::ALL.iter().map(|&kind| (kind, kind.traits())).collect(),
        palettes: [false, true].map(|dark| *Palette::new(dark)),
        playground_palettes: [false, true].map(|dark| *Palette::playground(dark)),
    })
}
