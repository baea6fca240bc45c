//! The tables that come with the page, and links that name them.

use spiral_lab::Trainer;
use spiral_lab::formats::export::{keras_notebook, numpy_script, pytorch_notebook};
use spiral_lab::formats::link::*;
use spiral_lab::table::*;

fn text_of(key: &str) -> String {
    std::fs::read_to_string(format!("{}/www/tables/{key}.csv", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_has_its_published_rows_and_uses_every_column() {
    for (key, target, rows, rarest) in [
        ("penguins", "species", 344, Some(68)),
        ("titanic", "survived", 891, Some(342)),
        ("thyroid", "diagnosis", 3163, Some(151)),
        ("concrete", "strength (MPa)", 1030, None),
    ] {
        let table = read_table(text_of(key).as_bytes()).unwrap();
        let (plan, columns) = (table.guess(), &table.summary().columns);
        let outcome = table.check(&plan).unwrap();
        let fewest = outcome.classes.iter().map(|class| class.1).min();
        assert_eq!(
            (columns[plan.target].label.as_str(), outcome.rows, fewest),
            (target, rows, rarest)
        );
        assert_eq!(plan.features.len() + 1, columns.len(), "{key}");
    }
}

#[test]
fn a_link_names_a_built_in_table_and_no_other_and_exports_credit_it() {
    let table = BuiltInTable { name: "Titanic".into(), text: text_of("titanic") };
    let options = ReadOptions {
        kinds: vec![None, None, None, Some(ColumnKind::Text)],
        ..ReadOptions::default()
    };
    let plan = Plan { target: 1, task: TargetKind::Number, features: vec![0, 3] };
    let trained = |built_in: Option<&str>| {
        let read = read_table_with(table.text.as_bytes(), &options, |_| {}).unwrap();
        let (built_in, options, plan) = (built_in.map(String::from), options.clone(), plan.clone());
        let (mut examples, settings) = (
            read.examples(&plan, "Titanic").unwrap(),
            read.check(&plan).unwrap().starting_settings(),
        );
        let origin = Origin { built_in, stored: None, sheet: None, options, plan };
        examples.schema.origin = serde_json::to_string(&origin).ok();
        let mut trainer = Trainer::with_table(settings, examples.into()).unwrap();
        trainer.step_by(20);
        (trainer, origin)
    };

    let (trainer, origin) = trained(Some("titanic"));
    for export in [numpy_script(&trainer), pytorch_notebook(&trainer), keras_notebook(&trainer)] {
        assert!(export.contains("Paul Hendricks") && export.contains("creativecommons.org"));
    }
    let link = write_link(trainer.settings(), &Page::default(), Some(&trainer)).unwrap().fragment;
    assert_eq!(linked_table(&link).unwrap().as_deref(), Some("titanic"));
    let opened = read_link_with(&link, Some(&table), None).unwrap().trainer;
    assert_eq!(
        (opened.metrics(), &opened.data().examples.schema),
        (trainer.metrics(), &trainer.data().examples.schema)
    );
    assert!(read_link(&link).err().unwrap().to_string().contains("built-in table"));

    let (own, _) = trained(None);
    assert!(!numpy_script(&own).contains("Hendricks"));
    let link = write_link(own.settings(), &Page::default(), Some(&own)).unwrap();
    assert_eq!((link.has_data, linked_table(&link.fragment).unwrap()), (false, None));
    // What was learned from a user's table stays out, whichever table is named.
    assert!(
        !write_link_with(own.settings(), &Page::default(), Some(&own), Some(origin), None)
            .unwrap()
            .has_network
    );
}
