//! What is predicted from which columns, and which rows take part.

use super::support::*;
use spiral_lab::table::*;

#[test]
fn useless_columns_are_left_out_with_a_reason() {
    let rows =
        (1..=12).map(|i| format!("{i},S{i},seen on day {i},2024-03-{i},5,,{},{}\n", i * i, i % 2));
    let table = read(
        &rows.fold("n,code,remark,day,five,empty,x,sick\n".to_owned(), |text, row| text + &row),
    );
    let reasons: Vec<_> =
        table.summary().columns.iter().filter_map(|column| column.unfit).collect();
    use Unfit::*;
    assert_eq!(reasons, [RowId, RowId, FreeText, Dates, Constant, MostlyMissing]);
    assert_eq!(table.guess(), Plan { target: 7, task: TargetKind::Class, features: vec![6] });
    assert_eq!(
        table.guess_for(6).unwrap(),
        Plan { target: 6, task: TargetKind::Number, features: vec![7] }
    );
    assert_eq!(
        read("x,y\n1,2.5\n2,4.1\n3,6.2\n").guess(),
        Plan { target: 1, task: TargetKind::Number, features: vec![0] }
    );
    assert_eq!(read("1,0.5,2.5\n0,0.1,3.5\n1,0.7,1.5\n").guess().target, 0);
}

#[test]
fn a_spreadsheets_day_numbers_are_dates_if_their_name_says_so() {
    let unfit = |name: &str, first: u32| {
        summary(&format!("y,{name}\n1,{first}\n0,45390.5\n1,45301\n")).columns[1].unfit
    };
    for name in ["date", "Date of visit", "start_date", "orderDate", "Datum"] {
        assert_eq!(unfit(name, 45322), Some(Unfit::Dates), "{name}");
    }
    assert_eq!([unfit("salary", 45322), unfit("candidates", 45322), unfit("date", 12)], [None; 3]);
}

#[test]
fn only_a_missing_target_leaves_a_row_out() {
    let table = read("soil,water,height\nsand,1,10\nclay,2,20\n\npeat,,?\nsand,NA,40\nNA,5,50\n");
    let plan = Plan { target: 2, task: TargetKind::Number, features: vec![0, 1] };
    let examples = table.examples(&plan, "plants").unwrap();
    assert_eq!(examples.schema.sources[0].categories, ["clay", "sand", "NA"]);
    assert_eq!(
        written(&examples),
        "[[0.0, 1.0, 0.0, 1.0], [1.0, 0.0, 0.0, 2.0], [0.0, 1.0, 0.0, NaN], [0.0, 0.0, 1.0, 5.0]]"
    );
    assert_eq!(examples.targets, [10.0, 20.0, 40.0, 50.0]);
    assert_eq!(
        [[0, 1, 2].as_slice(), &[0, 1, 3], &[2]].map(|rows| examples.medians(rows)[3]),
        [1.5, 2.0, 0.0]
    );
    let outcome = table.check(&plan).unwrap();
    let gap = |column, line| Gap { column, count: 1, lines: vec![line] };
    assert_eq!((outcome.rows_left_out, outcome.gaps), (1, vec![gap(0, 7), gap(1, 6), gap(2, 5)]));
}

#[test]
fn numbers_handed_out_to_rows_are_told_from_measures() {
    let is_id = |name: &str, value: fn(usize) -> usize| {
        let rows = lines(100, |i| format!("{},{},{}", value(i), i % 7, i % 2));
        summary(&format!("{name},a,y\n{rows}")).columns[0].unfit == Some(Unfit::RowId)
    };
    for name in ["patient_no", "Case Number", "orderID", "subject", "Ticket #"] {
        assert!(is_id(name, |i| 1000 + i * i), "{name}");
    }
    assert!(is_id("pat", |i| 500 + 3 * i + i % 2) && is_id("pat", |i| i * 37 % 101));
    assert!(!is_id("season", |i| 1900 + i) && !is_id("day", |i| i) && !is_id("Age (years)", |i| i));
    assert!(!is_id("salt", |i| 5 * i) && !is_id("area", |i| 1000 + i * i));
    assert!(!is_id("room_number", |i| i % 9) && !is_id("PAID", |i| 1000 + i * i));
}

#[test]
fn comments_are_neither_target_nor_input() {
    let short = ["ok", "call back", "", "ok", "late"];
    let long = ["came late to the lab", "did not want to say", "asked for a copy of it", ""];
    for (name, texts, rows) in
        [("Comments", &short[..], 60), ("nurse_notes", &short, 60), ("other", &long, 12)]
    {
        let rows = lines(rows, |i| {
            format!("{}.5,{},{}", i % 7, ["u", "v"][i % 2], texts[i % texts.len()])
        });
        let plan = read(&format!("a,group,{name}\n{rows}")).guess();
        assert_eq!((plan.target, plan.features), (1, vec![0]), "{name}");
    }
}

#[test]
fn a_text_column_of_mostly_gaps_is_an_input_and_no_target() {
    let rows =
        lines(40, |i| format!("{}.5,{},{}", i % 7, i * i, if i % 5 == 0 { "wood" } else { "NA" }));
    let plan = read(&format!("area,cost,fence\n{rows}")).guess();
    assert_eq!((plan.target, plan.features), (1, vec![0, 2]));
}

#[test]
fn more_than_ten_codes_are_classes_by_their_name_or_their_even_counts() {
    let task = |name: &str, value: fn(usize) -> usize| {
        read(&format!("a,{name}\n{}", lines(260, |i| format!("{}.5,{}", i % 9, value(i)))))
            .guess()
            .task
    };
    assert_eq!(task("y", |i| 1 + i % 26), TargetKind::Class);
    assert_eq!(task("class", |i| i % 11 + i % 7), TargetKind::Class);
    assert_eq!(task("rings", |i| i % 11 + i % 7), TargetKind::Number);
}

#[test]
fn a_nearly_blank_pixel_is_no_target() {
    let pixels = |row: usize| {
        let pixel = |at: usize| if (row + at).is_multiple_of(9) { "255" } else { "0" };
        (0..64).map(pixel).collect::<Vec<_>>().join(",")
    };
    assert_eq!(read(&lines(60, |i| format!("{},{}", i % 10, pixels(i)))).guess().target, 0);
    assert_eq!(read(&lines(60, |i| format!("{},{}", pixels(i), i % 10))).guess().target, 64);
}

#[test]
fn impossible_plans_say_why() {
    let table = read(
        &(0..8000).map(|i| format!("name{i},{},{},same\n", i % 33, i % 32)).collect::<String>(),
    );
    let check = |target, task, features: &[usize]| {
        table.check(&Plan { target, task, features: features.to_vec() })
    };
    assert_eq!(check(2, TargetKind::Class, &[1]).unwrap().classes.len(), 32);
    for (result, words) in [
        (check(1, TargetKind::Class, &[2]), "32 classes"),
        (check(2, TargetKind::Class, &[0, 1]), "50 million values. Leave out “Column 1”"),
        (check(3, TargetKind::Class, &[1]), "only one class"),
        (check(0, TargetKind::Number, &[1]), "holds text"),
        (check(1, TargetKind::Number, &[]), "at least one"),
        (check(1, TargetKind::Number, &[1]), "features"),
        (check(4, TargetKind::Number, &[1]), "target"),
    ] {
        assert!(result.unwrap_err().to_string().contains(words), "{words}");
    }
}
