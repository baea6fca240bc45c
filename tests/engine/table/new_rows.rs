//! New rows for a trained network, and examples written as a table again.

use super::support::{lines, read, written};
use spiral_lab::formats::export::predict_table;
use spiral_lab::table::*;
use spiral_lab::{Settings, Trainer};
use std::sync::Arc;

/// The price is 100 for each kilogram, and 500 more if the color is red.
fn prices() -> String {
    let row = |i: usize| {
        let (color, mass) = (["red", "dark blue", "Red", ""][i % 4], i % 10);
        format!("{i};{color};{mass},5 kg;{}:30;{}", i % 7, 100 * mass + 50 + 500 * (1 - i % 2))
    };
    format!("id;color;net mass;time;price\n{}", lines(120, row))
}

fn trained(text: &str) -> Trainer {
    let table = read(text);
    let examples = Arc::new(table.examples(&table.guess(), "").unwrap());
    let mut trainer =
        Trainer::with_table(Settings::default().with_hidden_size(8), examples).unwrap();
    trainer.step_by(1000);
    trainer
}

#[test]
fn the_tables_own_rows_become_the_same_inputs() {
    let table = read(&prices());
    let examples = table.examples(&table.guess(), "").unwrap();
    assert_eq!(
        NewRows::read(prices().as_bytes(), &examples.schema).unwrap().inputs,
        examples.inputs
    );
}

#[test]
fn new_rows_read_alike_in_any_form() {
    let table = read(&prices());
    let schema = table.examples(&table.guess(), "").unwrap().schema;
    for text in [
        "id;color;net mass;time\n7;red;2,5 kg;6:00\n",
        "Time, NET_MASS, color\n6:00 AM, 2.5, RED.\n",
        "id,color,net mass,time,price\n7,Red,2.5kg,6,?\n",
        "7\tred\t2,5\t06:00:00\n",
        "red,2.500,6:00\n",
    ] {
        let rows = NewRows::read(text.as_bytes(), &schema).unwrap_or_else(|e| panic!("{e} {text}"));
        assert_eq!(rows.inputs, ndarray::array![[0.0, 1.0, 0.0, 2.5, 6.0]], "{text}");
    }
    for (text, cause) in
        [("color,time\nred,6:00\n", "no column “net mass”"), ("1,2\n3,4\n", "has 4 besides")]
    {
        let message = NewRows::read(text.as_bytes(), &schema).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn only_the_same_columns_without_a_target_are_taken_for_new_rows() {
    let table = read(&prices());
    let schema = table.examples(&table.guess(), "").unwrap().schema;
    for (text, expected) in [
        ("color,net mass,time\nred,1,2:00\nblue,2,3:00\n", true),
        ("color,net mass,time,price\nred,1,2:00,\nblue,2,3:00,?\n", true),
        ("color,net mass,time,price\nred,1,2:00,5\nblue,2,3:00,6\n", false),
        ("color,net mass,time,cost\nred,1,2:00,5\nblue,2,3:00,6\n", false),
        ("1,2,3,4\n5,7,9,2\n", false),
    ] {
        assert_eq!(read(text).holds_new_rows_for(&schema), expected, "{text}");
    }
}

#[test]
fn the_file_comes_back_with_predictions_and_says_what_it_filled() {
    let new = "color;net mass;time;remark\nred;2,5;1:30;=1+1\ndark blue;7,5;2:30;-1,5\n;;1:30;\npink;1,5;1:30;\n";
    let predicted = predict_table(&trained(&prices()), new.as_bytes()).unwrap();
    let back = read_table(&predicted.file).unwrap().summary().clone();
    assert_eq!(back.columns[4].label, "predicted price");
    assert_eq!(back.first_rows[0][..4], ["red", "2,5", "1:30", "'=1+1"]);
    assert_eq!(back.first_rows[1][3], "-1,5");
    for (row, price) in back.first_rows.iter().zip([750.0, 750.0, 500.0]) {
        let found: f64 = row[4].replace(',', ".").parse().unwrap();
        assert!((found - price).abs() < 80.0, "{row:?}");
    }
    let notes = predicted.notes.concat();
    assert!(
        notes.contains("“pink” on line 5") && notes.contains("net mass: 1 gap filled"),
        "{notes}"
    );
}

#[test]
fn classes_come_back_by_name_for_a_file_without_a_header() {
    let trainer =
        trained(&lines(60, |i| format!("{},{}.5,{}.5", ["low", "high"][i / 30], i, i % 7)));
    let predicted = predict_table(&trainer, b"3.5,1\n55.5,2\n").unwrap();
    assert_eq!([&predicted.first_rows[0][2], &predicted.first_rows[1][2]], ["low", "high"]);
}

#[test]
fn examples_written_as_a_table_read_back_the_same() {
    let odd = "a,b,y\n\"# x\",1700000000.25,10\nEU,,2\n,3,10\n\"say \"\"a,b\"\"\",1e-9,2\n";
    for text in [prices().as_str(), odd] {
        let table = read(text);
        let plan = Plan {
            features: vec![0, 1],
            ..table.guess_for(table.summary().columns.len() - 1).unwrap()
        };
        let examples = table.examples(&plan, "").unwrap();
        let WrittenTable { text, options, plan } = WrittenTable::of(&examples);
        let again = read_table_with(text.as_bytes(), &options, |_| {})
            .unwrap()
            .examples(&plan, "")
            .unwrap();
        assert_eq!(
            (written(&again), again.column_names()),
            (written(&examples), examples.column_names())
        );
        assert_eq!(
            (again.targets, again.schema.target),
            (examples.targets, examples.schema.target)
        );
    }
}
