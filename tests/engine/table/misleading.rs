//! Made-up tables on which an obvious guess is wrong.

use super::support::{lines, read};
use spiral_lab::inspect::{dots, outputs_at};
use spiral_lab::table::*;
use spiral_lab::train::Repeats;
use spiral_lab::{Settings, Trainer};
use std::path::Path;
use std::sync::Arc;

fn open(name: &str) -> Table {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/misleading").join(name);
    read_table(&std::fs::read(path).unwrap()).unwrap()
}

/// A network trained on the guessed plan.
fn trained(name: &str, seed: u32) -> Trainer {
    let table = open(name);
    let settings = Settings { seed, ..table.check(&table.guess()).unwrap().starting_settings() };
    let examples = Arc::new(table.examples(&table.guess(), name).unwrap());
    let mut trainer = Trainer::with_table(settings, examples).unwrap();
    trainer.step_by(500);
    trainer
}

fn test_score(name: &str) -> f64 {
    (0..3).map(|seed| trained(name, seed).metrics().test.quality().unwrap()).sum::<f64>() / 3.0
}

#[test]
fn each_gets_its_target_rows_and_inputs() {
    for (name, target, rows, classes, inputs) in [
        ("blanks.csv", "label", 200, 2, 12),
        ("ticket.csv", "survived", 100, 2, 3),
        ("region_na.csv", "region", 90, 3, 2),
        ("garage_na.csv", "price", 100, 0, 4),
        ("id_leak.csv", "label", 200, 2, 2),
        ("labels_0_10.csv", "label", 330, 11, 2),
        ("plants.arff", "class", 30, 3, 2),
        ("orange.tab", "kind", 30, 2, 3),
    ] {
        let table = open(name);
        let outcome = table.check(&table.guess()).unwrap();
        let label = table.summary().columns[table.guess().target].label.as_str();
        assert_eq!(
            (label, outcome.rows, outcome.classes.len(), outcome.inputs),
            (target, rows, classes, inputs),
            "{name}"
        );
    }
    let pixels = open("pixels.csv");
    assert_eq!(
        (pixels.guess().target, pixels.check(&pixels.guess()).unwrap().classes.len()),
        (0, 10)
    );
    assert!(open("outlier.csv").summary().notes[0].contains("99999 on line 9"));
}

#[test]
fn each_scores_what_its_columns_allow() {
    for (name, least) in
        [("year2.csv", 0.95), ("zip.csv", 0.95), ("stamp.csv", 0.95), ("time_of_day.csv", 0.9)]
    {
        let score = test_score(name);
        assert!(score > least, "{name}: {score}");
    }
    let on_noise = test_score("id_leak.csv");
    assert!((0.35..0.65).contains(&on_noise), "{on_noise}");
}

#[test]
fn test_rows_that_repeat_training_rows_are_counted_and_scored_apart() {
    let trainer = trained("dups.csv", 0);
    assert_eq!(Repeats::of(&trainer, usize::MAX).count, trainer.data().test.len());

    // 30 rows come ten times and 200 once. The labels are random, so only the repeats can be learned.
    let row = |i: usize| {
        let bits = (i as u64 + 1)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(29)
            .wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let [a, b, c, d, e, ..] = bits.to_be_bytes();
        format!("{a}.5,{b}.5,{c}.5,{d}.5,{}", ["u", "v"][usize::from(e % 2)])
    };
    let table = read(&lines(500, |i| row(if i < 300 { i % 30 } else { i })));
    let examples = Arc::new(table.examples(&table.guess(), "").unwrap());
    let mut trainer = Trainer::with_table(Settings::default(), examples).unwrap();
    trainer.step_by(500);
    let (test, Repeats { count, others }) =
        (&trainer.data().test, Repeats::of(&trainer, usize::MAX));
    assert_eq!(count, test.rows.iter().filter(|&&row| row < 300).count());
    assert_eq!(count + others.points, test.len());
    assert!(
        trainer.metrics().test.accuracy > Some(0.72) && others.accuracy < Some(0.65),
        "{others:?}"
    );
}

#[test]
fn a_truth_table_trains_on_all_its_rows() {
    let metrics = trained("xor4.csv", 0).metrics();
    assert_eq!(
        (metrics.train.points, metrics.train.accuracy, metrics.test.points),
        (4, Some(1.0), 0)
    );
}

#[test]
fn pictures_keep_unix_times_apart() {
    let trainer = trained("stamp.csv", 0);
    let data = trainer.data();
    for (dot, &row) in
        dots(&trainer, &data.train, data.plane().unwrap(), 999).iter().zip(&data.train.rows)
    {
        let values = data.examples.inputs.row(row as usize);
        assert_eq!(f64::from(dot.x) + data.origins[0], values[0]);
        let exact = trainer.predict(values.insert_axis(ndarray::Axis(0))).unwrap()[[0, 0]];
        assert!((outputs_at(&trainer, &[dot.x, dot.y]).unwrap()[0] - exact).abs() < 1e-4);
    }
}
