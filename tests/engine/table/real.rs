//! Real tables against what pandas makes of them. They live outside the project, in `../shared/tables`.

use serde_json::{Value, json};
use spiral_lab::data::Examples;
use spiral_lab::table::{Plan, Table, TargetKind, Unfit, read_table};
use spiral_lab::{Settings, Trainer};
use std::path::Path;
use std::sync::Arc;

fn tables() -> Vec<(Table, Value)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/tables");
    let expected = std::fs::read(folder.join("expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    let read = |file: &Value| {
        read_table(&std::fs::read(folder.join(file["file"].as_str().unwrap())).unwrap()).unwrap()
    };
    expected["files"].as_array().unwrap().iter().map(|file| (read(file), file.clone())).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn shared_tables_read_as_in_pandas() {
    for (table, expected) in tables() {
        let (summary, file) = (json!(table.summary()), &expected["file"]);
        assert_eq!(
            (&summary["rows"], &summary["header"]),
            (&expected["rows"], &expected["header"]),
            "{file}"
        );
        assert_eq!(table.summary().columns.len(), expected["column_count"], "{file}");
        assert_eq!(summary["notes"], json!([]), "{file}");
        for (index, wanted) in expected["columns"].as_array().unwrap().iter().enumerate() {
            let column = &summary["columns"][index];
            for key in ["name", "kind", "missing", "distinct"] {
                assert_eq!(column[key], wanted[key], "{file}, {key} of column {index}");
            }
            match wanted["mean"].as_f64() {
                Some(mean) => assert!(
                    (column["mean"].as_f64().unwrap() / mean - 1.0).abs() < 1e-9,
                    "{file} {index}"
                ),
                None => assert!(column["mean"].is_null()),
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_tables_are_ready_to_train_as_guessed() {
    for (table, expected) in tables() {
        let (plan, target, file) = (table.guess(), &expected["target"], &expected["file"]);
        assert_eq!(plan.target, target["index"], "{file}");
        assert_eq!(plan.task == TargetKind::Number, target["task"] == "regression", "{file}");
        let columns = &table.summary().columns;
        let ids: Vec<_> = (0..columns.len())
            .filter(|&index| columns[index].unfit == Some(Unfit::RowId))
            .collect();
        assert_eq!(json!(ids), expected["id_columns"], "{file}");
        assert!(ids.iter().all(|id| !plan.features.contains(id)), "{file}");

        let outcome = table.check(&plan).unwrap();
        let unlabeled = expected["columns"][plan.target]["missing"].as_u64().unwrap() as usize;
        assert_eq!(outcome.rows + unlabeled, expected["rows"], "{file}");
        assert_eq!(
            table.examples(&plan, "").unwrap().inputs.dim(),
            (outcome.rows, outcome.inputs),
            "{file}"
        );
        if plan.task == TargetKind::Class && outcome.rows_left_out == 0 {
            assert_eq!(Value::from_iter(outcome.classes), target["class_counts"], "{file}");
        }
    }
}

/// Test accuracy or R² after 500 epochs with the settings that the page starts a table with.
fn score(examples: &Arc<Examples>, start: &Settings, seed: u32) -> f64 {
    let settings = Settings { seed, ..start.clone() };
    let mut trainer = Trainer::with_table(settings, examples.clone()).unwrap();
    trainer.step_by(500);
    trainer.metrics().test.quality().unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn shared_tables_score_as_well_as_scikit_learn() {
    for (table, expected) in tables() {
        let (file, mlp) = (&expected["file"], &expected["mlp"]);
        let Some(lowest) = mlp["min"].as_f64() else { continue };
        let features = serde_json::from_value(mlp["feature_columns"].clone()).unwrap();
        let same_columns = Plan { features, ..table.guess() };
        assert_eq!(table.check(&same_columns).unwrap().rows, expected["rows"], "{file}");
        for plan in [same_columns, table.guess()] {
            let examples = Arc::new(table.examples(&plan, "").unwrap());
            let start = table.check(&plan).unwrap().starting_settings();
            let mean = (0..5).map(|seed| score(&examples, &start, seed)).sum::<f64>() / 5.0;
            println!("{file}: {mean:.3}, and scikit-learn's lowest is {lowest}");
            assert!(mean >= lowest - 0.03, "{file}");
        }
    }
}
