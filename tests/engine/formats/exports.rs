//! The CSV exports, and the script's size. tests/node/exports.test.mjs runs the exported models.

use spiral_lab::data::{Images, LabeledImages};
use spiral_lab::formats::export::{history_csv, numpy_script, predictions_csv};
use spiral_lab::lab::{Intent, Lab};
use spiral_lab::ndarray::arr2;
use spiral_lab::table::{Plan, TargetKind, read_table};
use spiral_lab::train::Edit;
use spiral_lab::{Settings, Trainer};
use std::sync::Arc;

fn cells(csv: &[u8]) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv);
    reader.deserialize().map(Result::unwrap).collect()
}

fn on_table(text: &str, plan: Plan) -> Trainer {
    let examples = read_table(text.as_bytes()).unwrap().examples(&plan, "Table").unwrap();
    Trainer::with_table(Settings::default(), Arc::new(examples)).unwrap()
}

#[test]
fn predictions_agree_with_the_network_and_its_scores() {
    let mut trainer = Trainer::new(Settings::default()).unwrap();
    trainer.step_by(100);
    let rows = cells(&predictions_csv(&trainer));
    assert_eq!(
        rows[0][..6],
        ["set", "x", "y", "class", "predicted class", "probability of Class 1"]
    );
    for row in &rows[1..] {
        let number = |at: usize| row[at].parse::<f32>().unwrap();
        let outputs = trainer.predict(arr2(&[[number(1), number(2)]]).view()).unwrap();
        assert_eq!(outputs, arr2(&[[number(5), number(6), number(7)]]));
    }
    let metrics = trainer.metrics();
    for (set, score) in [("train", metrics.train), ("test", metrics.test)] {
        let right = rows.iter().filter(|row| row[0] == set && row[3] == row[4]).count();
        assert_eq!(Some(right as f64 / 300.0), score.accuracy);
    }
}

#[test]
fn a_table_comes_back_in_its_own_order_units_and_words() {
    let text = "town,size,price\nÅre,50,1000\nBath,70,1500\nÅre,90,1900\nBath,20,400\n";
    let trainer =
        on_table(text, Plan { target: 2, task: TargetKind::Number, features: vec![0, 1] });
    let csv = predictions_csv(&trainer);
    assert!(csv.starts_with(b"\xEF\xBB\xBF"));
    let rows = cells(&csv);
    assert!(rows.iter().map(|row| row[1..4].join(",")).eq(text.lines()));
    let expected = trainer.predict(arr2(&[[0.0, 1.0, 50.0]]).view()).unwrap()[[0, 0]];
    assert_eq!(rows[1][4].parse(), Ok(expected));
}

#[test]
fn no_name_can_run_as_a_formula() {
    let text = "=A1,@b,+c\n1,-x,=SUM(1)\n2,\"a;=b\",-1\n3,-x,=SUM(1)\n-4,\"a;=b\",-1\n5,-x,@x;=y\n";
    let trainer = on_table(text, Plan { target: 2, task: TargetKind::Class, features: vec![0, 1] });
    let csv = predictions_csv(&trainer);
    let rows = cells(&csv);
    assert_eq!(rows[0][1..4], ["'=A1", "'@b", "'+c"]);
    assert_eq!(rows[4][1..4], ["-4", "a;'=b", "-1"]);
    for cell in rows.iter().flatten().filter(|cell| cell.parse::<f64>().is_err()) {
        assert!(!cell.starts_with(['=', '+', '-', '@']), "{cell}");
    }
    assert!(!String::from_utf8(csv).unwrap().contains(";="));
}

#[test]
fn history_has_each_sample_and_what_was_changed() {
    let mut lab = Lab::new(Trainer::new(Settings::default()).unwrap());
    lab.advance(10, None, || false);
    let slower = Settings { learning_rate: 0.001, ..Settings::default() };
    let intent = Intent { label: "=Slower".into(), ..Intent::default() };
    lab.edit(&Edit::Settings(slower.into()), &intent).unwrap();
    lab.advance(10, None, || false);

    let rows = cells(&history_csv(lab.trainer(), lab.history()));
    assert_eq!(
        rows[0].join(" "),
        "step epoch train_loss test_loss train_accuracy test_accuracy change"
    );
    assert_eq!(rows.len(), 22);
    let changes: Vec<_> = rows[1..].iter().filter(|row| !row[6].is_empty()).collect();
    assert_eq!((changes.len(), &changes[0][0][..], &changes[0][6][..]), (1, "10", "'=Slower"));
    assert_eq!(rows[21][3].parse(), Ok(lab.trainer().metrics().test.loss as f32));
}

#[test]
fn the_scripts_code_is_short_and_only_what_the_settings_need() {
    let script = numpy_script(&Trainer::new(Settings::default()).unwrap());
    let code = script.split("The numbers").next().unwrap();
    assert!(code.lines().filter(|line| !line.is_empty()).count() <= 100);
    assert!(!code.contains("tanh") && !code.contains("L1"));
}

#[test]
fn a_script_that_cannot_hold_every_row_says_so() {
    let row = |k: usize| format!("v{},{}\n", k % 1500, k % 2);
    let text = "word,label\n".to_owned() + &(0..3000).map(row).collect::<String>();
    let trainer = on_table(&text, Plan { target: 1, task: TargetKind::Class, features: vec![0] });
    assert!(numpy_script(&trainer).contains("holds 666 of the 1500 train rows"));
}

#[test]
fn a_copy_of_a_built_in_set_carries_its_own_credit() {
    let script = |name: Option<&str>| {
        let set = LabeledImages { pixels: vec![0; 8], labels: vec![0, 1] };
        let images =
            Images { name: name.map(Into::into), ..Images::new([1, 2, 2], set.clone(), set) };
        numpy_script(&Trainer::with_images(Settings::default(), images).unwrap())
    };
    let credits =
        |name| ["Yann LeCun", "Copyright 2017 Zalando"].map(|it| script(name).contains(it));
    assert_eq!(credits(Some("digits")), [true, false]);
    assert_eq!(credits(Some("clothes")), [false, true]);
    assert_eq!(credits(None), [false, false]);
}
