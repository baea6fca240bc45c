//! Bad settings name their field and its range, and change nothing.

use crate::support::{advance, intent, trained};
use serde_json::{Value, json};
use spiral_lab::config::ranges::RANGES;
use spiral_lab::lab::Lab;
use spiral_lab::train::Edit;
use spiral_lab::{HiddenLayer, Settings};

fn refusal(edit: impl FnOnce() -> spiral_lab::Result<Edit>) -> String {
    let mut lab = Lab::new(trained(json!({}), 3));
    advance(&mut lab, 2);
    let before = lab.save();
    let error = edit().and_then(|edit| lab.edit(&edit, &intent("Bad", None))).unwrap_err();
    assert!(lab.save() == before && lab.status().undo.is_none());
    error.to_string()
}

fn refusal_of(settings: &Value) -> String {
    refusal(|| Ok(Edit::Settings(Box::new(Settings::from_json(&settings.to_string())?))))
}

#[test]
fn every_number_is_refused_beyond_either_end() {
    let is_number = |name: &str| !["hidden", "data.drawn.points", "weight"].contains(&name);
    for (name, range) in RANGES.iter().filter(|(name, _)| is_number(name)) {
        let beyond = match range.whole {
            true => [json!(range.min as i64 - 1), json!(range.max as i64 + 1), json!(2.5)],
            false => [json!(range.min - 1e-3), json!(range.max + 1e-3), json!("1")],
        };
        for value in beyond {
            let nest = |inner: Value, key: &str| {
                if key == "hidden" { json!({ key: [inner] }) } else { json!({ key: inner }) }
            };
            let message = refusal_of(&name.rsplit('.').fold(value, nest));
            let field = name.replace("hidden", "hidden[0]");
            assert!(message.starts_with(&format!("{field}: must be a")), "{message}");
            let min = message.split_once("from ").and_then(|(_, rest)| rest.split_once(" to "));
            assert_eq!(min.map(|(min, _)| min.parse()), Some(Ok(range.min)), "{message}");
        }
    }
}

#[test]
fn settings_that_do_not_fit_are_named() {
    for (settings, expected) in [
        (json!({ "learningRate": 1 }), "unknown field `learningRate`"),
        (json!({ "hidden": [{ "activation": "rellu" }] }), "hidden[0].activation: unknown variant"),
        (json!({ "hidden": [{ "activation": "softmax" }] }), "hidden[0].activation: softmax"),
        (json!({ "hidden": vec![json!({}); 9] }), "hidden: must be a whole number from 0 to 8"),
        (
            json!({ "hidden": [{ "off": [16] }] }),
            "hidden[0].off: must be a whole number from 0 to 15",
        ),
        (json!({ "features": [] }), "features: "),
        (json!({ "features": ["x", "x"] }), "features: x is listed twice"),
        (json!({ "data": { "kind": "moons", "classes": 3 } }), "data.classes: "),
        (json!({ "data": { "kind": "table" } }), "data.kind: "),
        (json!({ "data": { "kind": "xor", "playground_seed": "" } }), "data.playground_seed"),
        (
            json!({ "data": { "kind": "drawn", "drawn": { "points": [[0, 0, 3, false]] } } }),
            "data.drawn.points",
        ),
        (json!({ "data": { "kind": "sine" }, "loss": "softmax_cross_entropy" }), "loss: "),
        (json!({ "output": { "activation": "tanh" } }), "output.activation: "),
    ] {
        let message = refusal_of(&settings);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn messages_stay_short_whatever_they_quote() {
    let long = "ü".repeat(100_000);
    for (settings, ending) in [
        (json!({ "learning_rate": 1e300 }), "from 0.00001 to 10, not 1e300"),
        (json!({ "learning_rate": -2.5e-300 }), "not -2.5e-300"),
        (json!({ "optimizer": { "epsilon": 1 } }), "from 1e-12 to 0.1, not 1"),
        (json!({ "data": { "drawn": { "reach": 1e30 } } }), "not 1e30"),
        (json!({ "batch_size": 1e300 }), "300`)"),
        (json!({ "l2": long }), "ü\")"),
        (json!({ "bias": long }), "expected one of `per_neuron`, `shared`, `frozen`"),
        (json!({ &long: 1 }), "`dropout`, `playground`"),
    ] {
        let message = refusal_of(&settings);
        assert!(message.ends_with(ending) && message.chars().count() < 700, "{message}");
    }
}

#[test]
fn edits_that_do_not_fit_are_named() {
    let weight = |layer, row, column, value| Edit::Weight { layer, row, column, value };
    for (edit, field) in [
        (Edit::Settings(Box::new(Settings { l2: f64::NAN, ..Settings::default() })), "l2"),
        (Edit::InsertLayer { index: 3, layer: HiddenLayer::default() }, "index"),
        (Edit::RemoveLayer { index: 2 }, "index"),
        (weight(3, 0, 0, 0.0), "layer"),
        (weight(0, 3, 0, 0.0), "row"),
        (weight(0, 0, 16, 0.0), "column"),
        (weight(0, 0, 0, f32::NAN), "weight"),
    ] {
        assert!(refusal(|| Ok(edit)).starts_with(&format!("{field}: ")), "{field}");
    }
}
