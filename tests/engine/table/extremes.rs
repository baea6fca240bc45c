//! Tables at the limits, and shapes that once took time or memory out of all proportion. Those are
//! large enough here that a relapse would not finish.

use super::support::{lines, read};
use spiral_lab::Trainer;
use spiral_lab::formats::save::{examples_from_bytes, examples_to_bytes};
use spiral_lab::table::*;
use std::sync::Arc;

const TOP: &str = "a,b,c\n1,2,x\n3,4,y\n5,7,x\n";

fn rows(text: &str) -> usize {
    read(text).summary().rows
}

fn refusal(text: &str) -> String {
    read_table(text.as_bytes()).map(drop).unwrap_err().to_string()
}

fn cells(count: usize, cell: impl Fn(usize) -> String) -> String {
    (0..count).map(cell).collect::<Vec<_>>().join(",")
}

/// Predicts the last column as a class from all the others.
fn all_columns(table: &Table) -> Plan {
    let target = table.summary().columns.len() - 1;
    Plan { target, task: TargetKind::Class, features: (0..target).collect() }
}

#[test]
fn limits_hold_exactly() {
    assert!(check_size(MAX_BYTES).is_ok());
    assert!(refusal(&"\0".repeat(MAX_BYTES + 1)).contains("128 MB"));
    assert_eq!(rows(&"1,2\n".repeat(MAX_ROWS)), MAX_ROWS);
    assert!(refusal(&"1,2\n".repeat(MAX_ROWS + 1)).contains("1,000,000 rows"));
    assert_eq!(read(&vec!["1"; MAX_COLUMNS].join(",")).summary().columns.len(), MAX_COLUMNS);
    assert!(refusal(&vec!["1"; MAX_COLUMNS + 1].join(",")).contains("2,000 columns"));

    let with_class = |length| read(&format!("{TOP}8,9,{}\n", "é".repeat(length)));
    assert!(with_class(MAX_CATEGORY_LENGTH).check(&all_columns(&read(TOP))).is_ok());
    let table = with_class(MAX_CATEGORY_LENGTH + 1);
    assert_eq!(table.summary().columns[2].unfit, Some(Unfit::FreeText));
    let message = table.check(&all_columns(&table)).unwrap_err().to_string();
    assert!(message.contains("“c” has a text of over 1,000 characters on line 5"), "{message}");
}

#[test]
fn swollen_files_give_their_few_rows() {
    const MANY: usize = 1_000_000;
    for filler in ["\n", "\r", ",,\n", "# note\n", "a,b,c\n", ","] {
        assert_eq!(rows(&format!("{TOP}{}", filler.repeat(MANY))), 3, "{filler:?}");
    }
    for giant in ["z".repeat(MANY), "\u{FDFA}".repeat(MANY), format!("\"{}\"", "a\n".repeat(MANY))]
    {
        assert_eq!(rows(&format!("{TOP}8,9,{giant}\n2,6,y\n")), 5);
    }
}

#[test]
fn odd_shapes_are_read_in_one_go() {
    // Lines that start with # do not count toward the sample, so it can have very many.
    let short_then_full =
        lines(20_000, |i| format!("#{i:x}z,{i:x}z")) + &lines(50_000, |i| format!("#{i:x}y,{i},1"));
    assert_eq!(rows(&short_then_full), 50_000);
    let giant_then_many = format!("{},b\n{}", "z".repeat(500_000), "#a,b\n".repeat(100_000));
    assert!(rows(&giant_then_many) >= 100_000);
    let totals = lines(2_000, |i| format!("total{},1", ":".repeat(i)));
    let table = read(&format!("a,b\n{}{totals}", "1,2\n".repeat(500_000)));
    assert_eq!(table.summary().left_out[0].reason, LineReason::Totals);
}

#[test]
fn refusals_name_the_cause() {
    let wide = lines(70, |_| cells(MAX_COLUMNS, |j| if j % 1999 == 0 { "1" } else { "x" }.into()));
    let prose = lines(500, |i| "word ".repeat(1 + i % 9) + "end");
    for (text, cause) in [
        (format!("{TOP}1,2,\"x\n{}", "1,2,x\n".repeat(300_000)), "line 5 is never closed"),
        ("\n".repeat(2_000_000) + TOP, "No table starts in the first"),
        ("# note\n".repeat(200_000) + TOP, "No table starts in the first"),
        (prose + &"1,2,x\n".repeat(1_000), "long text above the table"),
        (wide + &"1\n".repeat(5_000_000), "2000 cells to a line, but most lines differ"),
        ("1,".repeat(1_000_000), "2,000 columns"),
    ] {
        let message = refusal(&text);
        assert!(message.contains(cause), "{message}");
    }
    let table = read(&("Title\n".repeat(500) + &"1;2\n".repeat(9)));
    assert!(table.check(&table.guess()).unwrap_err().to_string().contains("only one column"));
}

#[test]
fn long_and_repeated_names_get_short_labels_of_their_own() {
    let header = cells(MAX_COLUMNS, |_| "x".repeat(300));
    let table = read(&format!("{header}\n{}", lines(2, |i| cells(MAX_COLUMNS, |_| i.to_string()))));
    let columns = &table.summary().columns;
    let labels: std::collections::HashSet<_> = columns.iter().map(|c| &c.label).collect();
    assert_eq!(labels.len(), MAX_COLUMNS);
    assert!(labels.iter().all(|label| label.len() < 220));
    assert_eq!(columns[7].name, Some("x".repeat(300)));
}

#[test]
fn a_plan_that_passes_its_check_can_be_trained_and_saved() {
    // A control character takes six bytes in a saved file.
    let with_texts = |count: usize| {
        let text = |i: usize| format!("a{}{i}", "\u{1}".repeat(900));
        let top = "x,y\n".to_owned() + &"plain,0\n".repeat(200);
        read(&(top + &lines(count, |i| format!("{},{}", text(i), i % 2))))
    };
    let table = with_texts(1_800);
    let plan = all_columns(&table);
    let packed = examples_to_bytes(&table.examples(&plan, "").unwrap());
    let examples = Arc::new(examples_from_bytes(&packed).unwrap());
    let settings = table.check(&plan).unwrap().starting_settings();
    let saved = Trainer::with_table(settings, examples).unwrap().save();
    assert_eq!(Trainer::load(&saved).unwrap().data().inputs.len(), 1_801);

    let message = with_texts(4_000).check(&plan).unwrap_err().to_string();
    assert!(message.contains("names pass the limit of 10 MB. Leave out “x”"), "{message}");
}
