//! Saved files: old ones open, and damaged ones do no harm.

use crate::support::{
    Dice, advance, assert_finite, assert_near, bars, cases, changed, conv_settings, intent, layers,
    settings, trainer,
};
use ndarray::Array2;
use serde_json::{Value, json};
use spiral_lab::Trainer;
use spiral_lab::data::{Examples, Schema, Source, Target};
use spiral_lab::lab::Lab;
use std::sync::Arc;

const SAMPLE: &str = "tests/fixtures/saved/format-1.safetensors";

/// The run in the sample file.
fn table_run() -> Lab {
    let sources =
        vec![Source::number("length"), Source::text("color", vec!["red".into(), "green".into()])];
    let target = Target { name: "ripe".into(), classes: vec!["no".into(), "yes".into()] };
    let value =
        |(row, column)| if column == 0 { row as f64 } else { f64::from(row % 2 + 1 == column) };
    let examples = Examples {
        schema: Schema { name: "fruit".into(), sources, target, ..Schema::default() },
        inputs: Array2::from_shape_fn((20, 3), value),
        targets: (0..20).map(|row| f64::from(row >= 10)).collect(),
    };
    let settings =
        settings(json!({ "hidden": layers(1, 3, "tanh"), "batch_size": 4, "dropout": 0.1 }));
    let mut lab = Lab::new(Trainer::with_table(settings, Arc::new(examples)).unwrap());
    advance(&mut lab, 4);
    lab.edit(&changed(lab.trainer(), |s| s.learning_rate = 0.1), &intent("Rate", None)).unwrap();
    advance(&mut lab, 4);
    lab
}

/// The run in the sample file of format 2.
fn image_run() -> Lab {
    let mut settings = conv_settings();
    settings.data.validation_share = 0.3;
    let mut lab = Lab::new(Trainer::with_images(settings, bars(12, 2)).unwrap());
    advance(&mut lab, 4);
    lab
}

#[test]
fn a_file_of_format_2_opens_and_goes_on_as_it_would_have() {
    let path = SAMPLE.replace('1', "2");
    let (mut old, mut new) = (opened(&std::fs::read(path).unwrap()).unwrap(), image_run());
    assert_eq!(old.trainer().data().images(), new.trainer().data().images());
    assert!(old.history().samples.iter().all(|sample| sample.loss.validation.is_some()));
    let [old, new] = [&mut old, &mut new].map(|lab| {
        lab.wake();
        advance(lab, 10);
        lab.trainer().metrics()
    });
    assert_eq!(old.step, new.step);
    assert_near(old.validation.loss, new.validation.loss, 1e-4, "validation loss");
}

fn opened(bytes: &[u8]) -> spiral_lab::Result<Lab> {
    let mut lab = Lab::new(trainer(json!({ "hidden": [], "data": { "points": 1 } })));
    lab.open(bytes, "Open").map(|()| lab)
}

/// The file with its JSON header changed.
fn with_header(file: &[u8], change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let end = 8 + u64::from_le_bytes(file[..8].try_into().unwrap()) as usize;
    let mut outer: Value = serde_json::from_slice(&file[8..end]).unwrap();
    let text = &mut outer["__metadata__"]["spiral_lab"];
    let mut header: Value = serde_json::from_str(text.as_str().unwrap()).unwrap();
    change(&mut header);
    *text = json!(header.to_string());
    let outer = outer.to_string();
    [&(outer.len() as u64).to_le_bytes(), outer.as_bytes(), &file[end..]].concat()
}

#[test]
fn a_file_of_format_1_opens_and_goes_on_as_it_would_have() {
    let (mut old, mut new) = (opened(&std::fs::read(SAMPLE).unwrap()).unwrap(), table_run());
    assert_eq!(
        (old.trainer().table(), &old.history().marks),
        (new.trainer().table(), &new.history().marks)
    );
    let [old, new] = [&mut old, &mut new].map(|lab| {
        advance(lab, 20);
        lab.trainer().metrics()
    });
    assert_eq!((old.step, old.epoch), (28, 9));
    assert_near(old.test.loss, new.test.loss, 1e-5, "test loss");
}

#[test]
fn a_long_name_over_many_categories_is_refused_before_it_fills_the_memory() {
    let source = Source::text("n".repeat(1_000_000), vec![String::new(); 100]);
    let target = Target { name: "y".into(), classes: Vec::new() };
    let examples = Examples {
        schema: Schema { name: "wide".into(), sources: vec![source], target, ..Schema::default() },
        inputs: Array2::zeros((2, 100)),
        targets: vec![0.0, 1.0],
    };
    let refusal = Trainer::with_table(settings("{}"), Arc::new(examples)).err().unwrap();
    assert!(refusal.to_string().contains("shorter names"));
}

#[test]
fn files_that_cannot_be_used_say_why() {
    let file = table_run().save();
    let message = |bytes: &[u8]| opened(bytes).err().unwrap().to_string();
    assert!(message(b"x,y\n1,2\n").contains("not a Spiral Lab file"));
    assert!(message(&file[..file.len() - 1]).contains("cut short"));
    assert!(message(&with_header(&file, |header| header["version"] = json!(3))).contains("newer"));
    let backward =
        |header: &mut Value| header["history"]["samples"].as_array_mut().unwrap().reverse();
    assert!(message(&with_header(&file, backward)).contains("curves"));
}

fn spoil(value: &mut Value, dice: &mut Dice) {
    let mut children: Vec<&mut Value> = match value {
        Value::Array(items) if !items.is_empty() && dice.chance(0.9) => items.iter_mut().collect(),
        Value::Object(fields) if dice.chance(0.95) => fields.values_mut().collect(),
        _ => {
            let odd = json!([
                null,
                true,
                0,
                1,
                7,
                -1,
                0.5,
                1e38,
                1e300,
                u64::MAX,
                1u64 << 52,
                "",
                "table",
                [],
                {}
            ]);
            return *value = dice.pick(odd.as_array().unwrap());
        }
    };
    let index = dice.below(children.len());
    spoil(children[index], dice);
}

#[test]
fn a_damaged_file_gives_an_error_or_a_working_run() {
    let generated =
        Lab::new(trainer(json!({ "hidden": layers(2, 3, "relu"), "data": { "points": 5 } })));
    let (files, count) =
        ([table_run().save(), generated.save(), image_run().save()], 20 * cases(100));
    let mut working = 0;
    for seed in 0..count {
        let mut dice = Dice::new(seed);
        let mut file = dice.pick(&files);
        match dice.below(3) {
            0 => file = with_header(&file, |header| spoil(header, &mut dice)),
            // The numbers are at the end.
            part => (0..=dice.below(4)).for_each(|_| {
                let at = file.len() - 1 - dice.below(if part == 1 { 400 } else { file.len() });
                file[at] = dice.below(256) as u8;
            }),
        }
        let Ok(mut lab) = opened(&file) else { continue };
        println!("seed {seed}");
        advance(&mut lab, 3);
        assert_finite(lab.trainer());
        lab.rewind(0);
        lab.undo();
        working += 1;
    }
    assert!(working > count / 10 && working < count * 9 / 10, "{working} of {count}");
}
