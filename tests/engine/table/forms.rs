//! The forms in which people write tables.

use crate::support::{assert_finite, seeded};
use ndarray::array;
use proptest::prelude::*;
use spiral_lab::Trainer;
use spiral_lab::table::*;
use std::sync::Arc;

const PLAIN: &str = "mass,size,kind\n1200.5,-2,pear\n30,4.25,Äpfel\n7,,pear\n2.5,0.75,Äpfel\n";

fn read(text: &str) -> Table {
    read_table(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn summary(text: &str) -> TableSummary {
    read(text).summary().clone()
}

fn corrected(text: &str, options: ReadOptions) -> TableSummary {
    read_table_with(text.as_bytes(), &options, |_| {}).unwrap().summary().clone()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read_table(bytes.as_ref()).unwrap_err().to_string()
}

fn labels(text: &str) -> Vec<String> {
    summary(text).columns.into_iter().map(|column| column.label).collect()
}

/// A table whose first column has the given cells.
fn with_cells(cells: &[&str]) -> String {
    cells.iter().fold("a\tb\n".to_owned(), |text, cell| format!("{text}{cell}\tx\n"))
}

#[track_caller]
fn assert_plain(bytes: &[u8]) -> TableSummary {
    let shown = String::from_utf8_lossy(bytes);
    let table = read_table(bytes).unwrap_or_else(|error| panic!("{error}\n{shown}"));
    let summary = table.summary();
    let found: Vec<_> =
        summary.columns.iter().map(|c| (c.label.as_str(), c.missing, c.mean, c.distinct)).collect();
    assert_eq!(
        found,
        [("mass", 0, Some(310.0), 4), ("size", 1, Some(1.0), 3), ("kind", 0, None, 2)],
        "{shown}"
    );
    assert_eq!(summary.rows, 4, "{shown}");
    let examples = table.examples(&table.guess(), "fruit").unwrap();
    assert_eq!(examples.inputs, array![[1200.5, -2.0], [30.0, 4.25], [2.5, 0.75]], "{shown}");
    assert_eq!(examples.targets, [0.0, 1.0, 1.0]);
    assert_eq!(examples.schema.target.classes, ["pear", "Äpfel"]);
    summary.clone()
}

#[test]
fn ordinary_forms_read_alike() {
    let marked = PLAIN.replace(",,", ",NA,");
    let german = PLAIN.replace(',', ";").replace('.', ",");
    for text in [
        PLAIN.to_owned(),
        PLAIN.trim_end().to_owned(),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', ",\n"),
        PLAIN.replace('\n', ",\n").replacen(",\n", "\n", 1),
        PLAIN.replacen('\n', ",\n", 1),
        PLAIN.replace(',', ";"),
        PLAIN.replace(',', "\t"),
        PLAIN.replace(',', " | "),
        PLAIN.replace(',', " , "),
        PLAIN.replace(",pear", ", \"pear\""),
        PLAIN.replace(",,", ",?,"),
        PLAIN.replace(",,", ",-,"),
        PLAIN.replace(",,", ",#DIV/0!,"),
        PLAIN.replace("-2", "−2"),
        PLAIN.replace("-2", "(2)"),
        PLAIN.replace("1200.5", "\"$1,200.50\""),
        PLAIN.replace("30", "3e1"),
        marked.replace(',', " "),
        marked.replace(',', " \u{A0}"),
        marked.replace(',', "    ").replace('\n', " \n  "),
        marked.replace(',', "\t").replace("30\t", "30\t\t"),
        format!("# {}", marked.replace(',', " ")),
        format!("\u{FEFF}{PLAIN}"),
        format!("sep=;\n{german}"),
        german.replace("1200", "1.200"),
        german.replace("1200", "1\u{A0}200"),
        german.replace(';', "\t"),
    ] {
        assert_plain(text.as_bytes());
    }
}

#[test]
fn encodings_read_alike() {
    let utf16 = || "\u{FEFF}".encode_utf16().chain(PLAIN.encode_utf16());
    assert_eq!(
        assert_plain(&utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).encoding,
        "UTF-16LE"
    );
    assert_eq!(
        assert_plain(&utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()).encoding,
        "UTF-16BE"
    );
    assert_eq!(
        assert_plain(&PLAIN.chars().map(|c| c as u8).collect::<Vec<_>>()).encoding,
        "windows-1252"
    );
}

#[test]
fn lines_left_out_are_reported() {
    use LineReason::*;
    let inside = |line: &str| PLAIN.replace("7,", &format!("{line}\n7,"));
    for (text, reason, lines) in [
        (format!("Harvest, second week\n# by Ann\n{PLAIN}"), Title, vec![1, 2]),
        (format!("Measured,,Seen\n{PLAIN}"), Title, vec![1]),
        (format!("{PLAIN}Mean,1,\nSD,2,\n"), Totals, vec![6, 7]),
        (inside("#wet,cold,dark"), Note, vec![4]),
        (PLAIN.replacen('\n', "\ng,cm,\n", 1), Units, vec![2]),
        (inside("\n,,\n  "), Blank, vec![4, 5, 6]),
        (inside("# dry, cold, windy"), Note, vec![4]),
        (inside("Second day,,"), Note, vec![4]),
        (inside("mass,size,kind"), RepeatedHeader, vec![4]),
        (inside("1,pear"), TooFewCells, vec![4]),
        (inside("1,2,3,pear"), TooManyCells, vec![4]),
        (format!("{PLAIN}Weighed wet, not dry, by hand\nThe end\n"), Note, vec![6, 7]),
        (format!("{PLAIN}Total,3,\n"), Totals, vec![6]),
        (format!("{PLAIN},,checked\nWeighed by hand,,checked\n"), Note, vec![6, 7]),
    ] {
        let found: Vec<_> = assert_plain(text.as_bytes())
            .left_out
            .into_iter()
            .map(|g| (g.reason, g.count, g.lines))
            .collect();
        assert_eq!(found, [(reason, lines.len(), lines)], "{text}");
    }
}

#[test]
fn a_line_left_out_is_quoted_without_its_padding() {
    let left_out = summary(&format!("Harvest,,\n,,\n{PLAIN}")).left_out;
    assert_eq!(left_out.iter().map(|group| &group.example).collect::<Vec<_>>(), ["Harvest", ""]);
}

#[test]
fn rows_that_only_look_odd_are_kept() {
    for text in [
        "grade,score\naverage,5\ngood,8\naverage,4\n",
        "kind,x,y\ncat,NA,NA\ndog,1,2\ncat,3,4\n",
        "cat,NA,NA\ndog,1,2\ncat,3,4\n",
        "color,x\n#ff0000,1\n#N/A,2\n#00ff00,3\n",
        "name,x\n\"two\nlines\",1\nb,2\n\"say \"\"hi\"\", then go\",3\n",
        "name,x\nAnn Lee,1\nBo Chen,2\nCy Diaz,\n",
        "name,x,y\nAnn,1,2\nBo,2,4\nCy,,\n",
        "x,y\nabout 5,7\n1.5,2\n2.5,4\n",
        "x,y,remark\n1,2\n3,4,odd\n5,7,late\n",
        "name,x\nAnn,1\nBo,2\nMax,3\n",
        "kind,age\ncat,old\ncat,2\ndog,3\n",
        "name,age\nAnn,unknown\nBo,2\nCy,3\n",
        "0,1,2\n1,3,4\n0,1,2\n",
    ] {
        assert_eq!((summary(text).rows, summary(text).left_out), (3, vec![]), "{text}");
    }
}

#[test]
fn headers_are_told_from_data() {
    assert_eq!(labels("1,2,3\n4,5,6\n"), ["Column 1", "Column 2", "Column 3"]);
    assert_eq!(labels("red,yes\nblue,no\nred,no\n"), ["Column 1", "Column 2"]);
    assert_eq!(labels("color,ripe\nblue,no\nred,no\n"), ["color", "ripe"]);
    assert_eq!(labels("land,2019,2020\nA,5,7\nB,3,4\n"), ["land", "2019", "2020"]);
    assert_eq!(labels("0,1,2\n0.5,7,1\n0.1,4,0\n"), ["0", "1", "2"]);
    assert_eq!(labels("\"x\" \"y\"\n\"1\" 0.5 7\n\"2\" 0.1 4\n"), ["Column 1", "x", "y"]);
    assert_eq!(labels("Samples,3\n\nkind,y\na,2\nb,5\na,4\n"), ["kind", "y"]);
    assert_eq!(labels("x,x,Na\n1,2,3\n4,5,6\n"), ["x", "x (column 2)", "Na"]);
    assert_eq!(
        labels("leaf width  leaf kind\n1.5   red oak\n2.5   elm\n"),
        ["leaf width", "leaf kind"]
    );
    assert_eq!(labels("| x | y |\n|---|---|\n| 1 | 2 |\n| 3 | 5 |\n"), ["x", "y"]);
    assert_eq!(summary("1,2\n3,4\n").columns[0].name, None);
}

#[test]
fn whatever_is_retyped_gets_a_note() {
    for (cells, mean, missing, words) in [
        (["1", "about 9", "3"], Some(2.0), 1, "“about 9” on line 3"),
        (["1", "1e39", "3"], Some(2.0), 1, "“1e39” on line 3"),
        (["1", "-inf", "3"], Some(2.0), 1, "“-inf” on line 3"),
        (["1 kg", "300 g", "3 kg"], Some(2.0), 1, "“300 g” on line 3"),
        (["1.234", "1,5", "1.766"], Some(1.5), 1, "“1,5” on line 3"),
        (["10%", "20 %", "30%"], Some(20.0), 0, "without the “%”"),
        (["1,234", "2", "3"], Some(413.0), 0, "“1,234” on line 2 was read as 1234"),
        (["café", "cafe\u{301}", "ｃａｆé"], None, 0, "2 cells joined"),
        (["Cat", "cat", "cat"], None, 0, "“Cat” on line 2"),
    ] {
        let summary = summary(&with_cells(&cells));
        assert_eq!(
            (summary.columns[0].mean, summary.columns[0].missing),
            (mean, missing),
            "{cells:?}"
        );
        assert!(summary.notes.concat().contains(words), "{:?}", summary.notes);
    }
    assert!(
        summary("a;b\n1,234;x\n2;y\n").notes[0]
            .contains("“1,234” on line 2 was read as a decimal fraction")
    );
}

#[test]
fn categories_stay_text() {
    for cells in [["1st", "2nd", "3rd", "1st"], ["None", "-", "+", "-"], ["1", "2", "3+", "3+"]] {
        let column = &summary(&with_cells(&cells)).columns[0];
        assert_eq!(
            (column.kind, column.missing, column.distinct),
            (ColumnKind::Text, 0, 3),
            "{cells:?}"
        );
    }
}

#[test]
fn corrections_overrule_guesses() {
    let none = ReadOptions::default;
    assert_eq!(corrected(PLAIN, ReadOptions { header: Some(false), ..none() }).rows, 5);
    assert_eq!(
        corrected("7,9\n1,2\n", ReadOptions { header: Some(true), ..none() }).columns[1].label,
        "9"
    );
    assert_eq!(
        corrected("1;2,5\n", ReadOptions { separator: Some(Separator::Comma), ..none() })
            .first_rows,
        [["1;2", "5"]]
    );
    let comma = ReadOptions { decimal_mark: Some(DecimalMark::Comma), ..none() };
    assert_eq!(corrected(&with_cells(&["1,250"]), comma).columns[0].mean, Some(1.25));
    let kinds = ReadOptions { kinds: vec![None, Some(ColumnKind::Text)], ..none() };
    assert_eq!(corrected(PLAIN, kinds).columns[1].kind, ColumnKind::Text);
    let exact = ReadOptions { exact_text: true, ..none() };
    assert_eq!(corrected(&with_cells(&["a", "A", "a"]), exact).columns[0].distinct, 2);
}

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
fn text_becomes_one_hot_and_gaps_are_counted() {
    let table = read("soil,water,height\nsand,1,10\nclay,2,20\n\npeat,NA,30\nsand,4,40\n");
    let plan = Plan { target: 2, task: TargetKind::Number, features: vec![0, 1] };
    let examples = table.examples(&plan, "plants").unwrap();
    assert_eq!(examples.schema.sources[0].categories, ["clay", "sand"]);
    assert_eq!(examples.inputs, array![[0.0, 1.0, 1.0], [1.0, 0.0, 2.0], [0.0, 1.0, 4.0]]);
    assert_eq!(examples.targets, [10.0, 20.0, 40.0]);
    let outcome = table.check(&plan).unwrap();
    assert_eq!(
        (outcome.rows_left_out, outcome.gaps),
        (1, vec![Gap { column: 1, count: 1, lines: vec![5] }])
    );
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

#[test]
fn what_is_no_table_is_refused() {
    assert!(refusal(b"PK\x03\x04....").contains("as CSV"));
    assert!(refusal(b"\xD0\xCF\x11\xE0\xA1\xB1").contains("workbook"));
    assert!(refusal(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0").contains("not a table"));
    assert!(refusal("[\n {\"a\": 1, \"b\": 2}\n]").contains("not a table"));
    let unmarked: Vec<_> = PLAIN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(unmarked).contains("UTF-16 without a byte order mark"));
    assert!(refusal(" \n\n").contains("empty"));
    assert!(refusal("a,b\n").contains("no rows"));
    assert!(refusal("a,b\n1,x\n2,\"y\n3,z\n").contains("line 3 is never closed"));
}

#[test]
fn progress_rises_to_one() {
    let mut shares = Vec::new();
    read_table_with("1,2\n".repeat(1000).as_bytes(), &ReadOptions::default(), |share| {
        shares.push(share)
    })
    .unwrap();
    assert!(shares.len() > 10 && shares.is_sorted() && shares.last() == Some(&1.0));
}

fn assert_error_or_sound(bytes: &[u8], options: &ReadOptions) {
    let Ok(table) = read_table_with(bytes, options, |_| {}) else { return };
    let summary = table.summary();
    assert!(
        summary.rows > 0 && summary.first_rows.iter().all(|row| row.len() == summary.columns.len())
    );
    for column in &summary.columns {
        assert!(
            column.missing + column.distinct <= summary.rows
                && column.mean.is_none_or(f64::is_finite)
        );
    }
    let Ok(examples) = table.examples(&table.guess(), "") else { return };
    let width = examples.schema.sources.iter().map(|source| source.width()).sum();
    assert_eq!(examples.inputs.dim(), (examples.targets.len(), width));
    assert!(examples.inputs.iter().chain(&examples.targets).all(|value| value.is_finite()));

    let settings = table.check(&table.guess()).unwrap().starting_settings();
    let mut trainer = Trainer::with_table(settings, Arc::new(examples)).unwrap();
    trainer.step();
    assert_finite(&Trainer::load(&trainer.save()).unwrap());
}

const ODD_CELLS: &str =
    "(0|1|-?[0-9]{1,3}[.,][0-9]{1,3}|-?[123]e-?(1|20|3[78]|4[45])|a|B|NA|Total|5 kg|)";

proptest! {
    #![proptest_config(seeded(1, 2000))]

    #[test]
    fn any_bytes_give_an_error_or_a_sound_table(bytes: Vec<u8>) {
        assert_error_or_sound(&bytes, &ReadOptions::default());
    }

    #[test]
    fn any_jumble_gives_an_error_or_a_sound_table(
        text in "(,|,|;|\t| |\n|\n|\r|\"|# |\\.|-|0|1|234|e99|NA|a|é|€|%|\\(|\\)|total|\0|\u{FEFF}){0,50}",
        header: Option<bool>,
        kind in prop::option::of(prop::sample::select(vec![ColumnKind::Number, ColumnKind::Text])),
    ) {
        assert_error_or_sound(text.as_bytes(), &ReadOptions { header, kinds: vec![kind], ..ReadOptions::default() });
    }

    #[test]
    fn any_cells_in_even_rows_give_an_error_or_a_sound_table(
        rows in prop::collection::vec(prop::array::uniform3(ODD_CELLS), 1..12),
        separator in "[,;\t |]",
    ) {
        let lines: Vec<_> = rows.iter().map(|row| row.join(&separator)).collect();
        assert_error_or_sound(lines.join("\n").as_bytes(), &ReadOptions::default());
    }

    #[test]
    fn written_numbers_come_back(
        rows in prop::collection::vec(prop::array::uniform3(-99_999..99_999), 2..20),
        (separator, mark) in prop::sample::select(vec![
            (",", "."), (", ", "."), (";", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", "."), ("   ", ","),
        ]),
        header: bool,
    ) {
        let numbers: Vec<_> = rows.iter().map(|row| row.map(|hundredths| hundredths as f64 / 100.0)).collect();
        let line = |row: &[f64; 3]| row.map(|value| format!("{value:.2}").replace('.', mark)).join(separator);
        let lines: Vec<_> = header.then(|| ["a", "b", "c"].join(separator)).into_iter().chain(numbers.iter().map(line)).collect();
        let examples = read(&lines.join("\n")).examples(&Plan { target: 2, task: TargetKind::Number, features: vec![0, 1] }, "").unwrap();
        let found: Vec<_> = examples.inputs.rows().into_iter().zip(examples.targets).map(|(x, y)| [x[0], x[1], y]).collect();
        prop_assert_eq!(found, numbers);
    }
}
