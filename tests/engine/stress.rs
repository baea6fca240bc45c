//! Random settings from both ends of every range, with random things done to the run.
//! `STRESS_CASES=2000 cargo test --test engine stress` runs the long version.

use crate::support::{
    Dice, advance, assert_finite, assert_views_finite, bars, cases, hidden_activations, intent,
    resized, settings,
};
use serde_json::{Value, json};
use spiral_lab::config::ranges::range_of;
use spiral_lab::data::{DataKind, DataSettings, Feature};
use spiral_lab::diagnosis::{Case, Diagnosis};
use spiral_lab::inspect::inside::statistics;
use spiral_lab::inspect::symptom::symptom;
use spiral_lab::lab::{Intent, Lab};
use spiral_lab::nn::{BiasRule, InitKind, LayerKind, Loss};
use spiral_lab::train::{Edit, OptimizerKind};
use spiral_lab::{HiddenLayer, Settings, Trainer};
use std::sync::Arc;

/// Either end of the field's range, or something between, small values being likelier.
fn any(dice: &mut Dice, field: &str) -> Value {
    let range = range_of(field).unwrap();
    let between = range.min + (range.max - range.min) * dice.0.uniform().powi(4);
    let value = dice.pick(&[range.min, range.max, between, between]);
    if range.whole { json!(value as u64) } else { json!(value) }
}

fn any_layer(dice: &mut Dice) -> Value {
    let size = if dice.chance(0.1) { any(dice, "hidden.size") } else { json!(1 + dice.below(20)) };
    let activation = dice.pick(&hidden_activations());
    let off = if dice.chance(0.1) { vec![0] } else { vec![] };
    json!({ "size": size, "activation": activation, "frozen": dice.chance(0.1), "off": off })
}

fn any_settings(dice: &mut Dice) -> Settings {
    let kinds: Vec<_> = DataKind::ALL
        .iter()
        .filter(|&&kind| ![DataKind::Table, DataKind::Images].contains(&kind))
        .collect();
    let kind = dice.pick(&kinds);
    let traits = kind.traits();
    let classes = dice.pick(&[traits.classes.min(2), traits.classes, traits.max_classes]);
    let loss = if classes == 0 { Loss::HalfSquaredError } else { dice.pick(Loss::ALL) };
    let mut features: Vec<_> = Feature::ALL[1..].iter().filter(|_| dice.chance(0.4)).collect();
    features.push(&Feature::X);
    let drawn: Vec<_> = (0..dice.pick(&[0, 1, 30]))
        .map(|_| {
            json!([any(dice, "weight"), dice.0.normal(), dice.below(classes), dice.chance(0.3)])
        })
        .collect();
    let hidden: Vec<_> =
        (0..any(dice, "hidden").as_u64().unwrap()).map(|_| any_layer(dice)).collect();
    let mut json = json!({
        "data": {
            "kind": kind, "classes": (classes > 0).then_some(classes), "drawn": { "points": drawn },
            "points": dice.pick(&[1, 2, 10, 40]),
            "playground_seed": (traits.playground && dice.chance(0.3)).then_some("0.5"),
        },
        "features": features, "hidden": hidden, "loss": loss,
        "output": { "activation": dice.pick(loss.activations()), "frozen": dice.chance(0.1) },
        "bias": dice.pick(BiasRule::ALL), "shuffle": dice.chance(0.5),
        "init": { "kind": dice.pick(InitKind::ALL) },
        "optimizer": { "kind": dice.pick(OptimizerKind::ALL) },
    });
    for (field, _) in spiral_lab::config::ranges::RANGES {
        let is_set = ["weight", "data.points", "data.classes", "data.drawn.points"];
        if !is_set.contains(field) && !field.starts_with("hidden") && dice.chance(0.7) {
            *field.split('.').fold(&mut json, |json, key| &mut json[key]) = any(dice, field);
        }
    }
    if dice.chance(0.01) {
        (json["data"]["points"], json["data"]["train_share"]) =
            (json!(100_000 / classes.max(1)), json!(0.9));
        json["hidden"] = json!([{ "size": 4 }]);
    }
    let mut settings = settings(json);
    settings.data.validation_share *= settings.data.train_share;
    settings
}

fn any_edit(dice: &mut Dice, trainer: &Trainer) -> Edit {
    let (hidden, layers) = (trainer.settings().hidden.len(), trainer.model().layers());
    match dice.below(5) {
        0 => Edit::Settings(Box::new(any_settings(dice))),
        1 if hidden < 8 => Edit::InsertLayer {
            index: dice.below(hidden + 1),
            layer: serde_json::from_value(any_layer(dice)).unwrap(),
        },
        2 if hidden > 0 => Edit::RemoveLayer { index: dice.below(hidden) },
        3 => {
            let layer = dice.below(layers.len());
            let (row, column) =
                (dice.below(layers[layer].inputs() + 1), dice.below(layers[layer].neurons()));
            Edit::Weight { layer, row, column, value: any(dice, "weight").as_f64().unwrap() as f32 }
        }
        _ => resized(trainer, 1 + dice.below(40)),
    }
}

#[test]
fn no_settings_or_actions_give_a_panic_or_a_number_that_is_not_finite() {
    let mut diverged = 0;
    for seed in 0..cases(100) {
        println!("seed {seed}");
        let mut dice = Dice::new(seed);
        let mut lab = Lab::new(Trainer::new(any_settings(&mut dice)).unwrap());
        for round in 0..6 {
            advance(&mut lab, if round == 0 { 30 } else { dice.below(5) as u64 });
            assert_finite(lab.trainer());
            if round == 0 && lab.status().diverged {
                diverged += 1;
                let diagnosis = Diagnosis::new(Case::of(&lab, symptom(&lab, None).unwrap()));
                for trial in diagnosis.next(&[]).wanted {
                    diagnosis.start(trial).unwrap();
                }
            }
            if round == seed % 6 {
                assert_views_finite(&lab);
            }
            match dice.below(9) {
                0 => lab.undo(),
                1 => lab.redo(),
                2 => lab.rewind(dice.below(40) as u64),
                3 => lab.open(&lab.save(), "Open").unwrap(),
                _ => {
                    let gesture = dice.pick(&[None, Some(1), Some(1)]);
                    let intent =
                        Intent { label: "Edit".into(), restart: dice.chance(0.1), gesture };
                    lab.edit(&any_edit(&mut dice, lab.trainer()), &intent).unwrap();
                }
            }
            let (samples, timeline) = (&lab.history().samples, lab.status().timeline);
            assert!(
                samples.is_sorted_by(|a, b| a.step < b.step) && timeline.is_sorted_by(|a, b| a < b)
            );
            assert!(
                samples
                    .iter()
                    .flat_map(|s| [s.loss, s.quality].map(|it| it.into_array()))
                    .flatten()
                    .flatten()
                    .all(f32::is_finite)
            );
        }
    }
    println!("{diverged} runs diverged");
    assert!(diverged > 0);
}

fn any_image_layer(dice: &mut Dice) -> HiddenLayer {
    let mut layer = any_layer(dice);
    let kind = dice.pick(LayerKind::ALL);
    layer["kind"] = json!(kind);
    let parts = match kind {
        LayerKind::Dense => &[][..],
        LayerKind::Conv => &["kernel", "stride", "padding"],
        _ => &["kernel"],
    };
    for part in parts {
        let extreme = any(dice, &format!("hidden.{part}"));
        layer[part] = if dice.chance(0.05) { extreme } else { json!(1 + dice.below(2)) };
    }
    let layer: HiddenLayer = serde_json::from_value(layer).unwrap();
    HiddenLayer { size: layer.size.min(20), ..layer }
}

fn any_image_settings(dice: &mut Dice) -> Settings {
    let mut settings = any_settings(dice);
    let DataSettings { points, validation_share, shift, .. } = settings.data;
    settings.data =
        DataSettings { points, validation_share, shift, ..DataSettings::of(DataKind::Images) };
    settings.hidden = (0..dice.below(5)).map(|_| any_image_layer(dice)).collect();
    settings
}

#[test]
fn nor_do_any_on_images() {
    let (images, mut edits_made) = (Arc::new(bars(40, 10)), 0);
    for seed in 0..cases(100) {
        println!("seed {seed}");
        let mut dice = Dice::new(seed);
        let Ok(trainer) = Trainer::with_images(any_image_settings(&mut dice), images.clone())
        else {
            continue;
        };
        let mut lab = Lab::new(trainer);
        for _ in 0..8 {
            advance(&mut lab, dice.below(4) as u64);
            assert_finite(lab.trainer());
            assert!(!format!("{:?}", statistics(lab.trainer())).contains("NaN"));
            let (trainer, index) = (lab.trainer(), dice.below(4));
            let edit = match dice.below(6) {
                0 => Edit::Settings(any_image_settings(&mut dice).into()),
                1 => Edit::InsertLayer { index, layer: any_image_layer(&mut dice) },
                2 => Edit::RemoveLayer { index },
                3 => Edit::Weight { layer: index, row: dice.below(3), column: 0, value: 1e6 },
                4 => Edit::Images(bars(1 + dice.below(60), dice.below(3)).into()),
                _ => resized(trainer, 1 + dice.below(12)),
            };
            // Many of these do not fit the network. Those must be refused, and change nothing.
            let before = lab.save();
            match lab.edit(&edit, &intent("Edit", dice.pick(&[None, Some(1)]))) {
                Ok(()) => edits_made += 1,
                Err(_) => assert!(lab.save() == before),
            }
            match dice.below(6) {
                0 => lab.undo(),
                1 => lab.rewind(dice.below(5) as u64),
                2 => lab.open(&lab.save(), "Open").unwrap(),
                _ => {}
            }
        }
    }
    assert!(edits_made > 3 * cases(100));
}
