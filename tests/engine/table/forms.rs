//! The forms in which people write tables.

use super::support::*;
use spiral_lab::table::*;

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read_table(bytes.as_ref()).unwrap_err().to_string()
}

fn labels(text: &str) -> Vec<String> {
    summary(text).columns.into_iter().map(|column| column.label).collect()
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
    let inputs = "[[1200.5, -2.0], [30.0, 4.25], [7.0, NaN], [2.5, 0.75]]";
    assert_eq!(written(&examples), inputs, "{shown}");
    assert_eq!(examples.targets, [0.0, 1.0, 0.0, 1.0]);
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
        PLAIN.replace("-2", "－２").replace("1200.5", "１，２００．５"),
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

#[test]
fn an_arff_file_gives_its_declared_columns() {
    let top = "% Trees\n@RELATION trees\n\n@attribute 'leaf size' real\n@attribute\tplot {1,2}\n\
        @attribute kind {'red oak',elm}\n@data\n";
    let table = read(&format!("{top}1.5,1,'red oak'\n%dry\n?, 2, 'it\\'s, elm'\n3,1,'red oak'\n"));
    let columns: Vec<_> =
        table.summary().columns.iter().map(|c| (c.label.as_str(), c.kind)).collect();
    use ColumnKind::*;
    assert_eq!(columns, [("leaf size", Number), ("plot", Text), ("kind", Text)]);
    let outcome = table.check(&table.guess()).unwrap();
    assert_eq!(outcome.classes, [("it's, elm".to_owned(), 1), ("red oak".to_owned(), 2)]);
    assert_eq!(outcome.gaps[0].lines, [10]);
    assert!(refusal(format!("{top}{{0 1.5, 2 elm}}\n")).contains("ARFF"));
    assert!(refusal("@relation trees\n@attribute a real\n").contains("ARFF"));
}

#[test]
fn an_orange_file_gives_its_declared_roles() {
    let table = read(
        "w\tkind\tx\tlot\nc\tdiscrete\tc\tc\n\tclass\t\tmeta\n1.5\t1\t2\t7\n2.5\t2\t4\t9\n3\t3\t1\t8\n",
    );
    assert_eq!((table.summary().rows, &table.summary().left_out), (3, &vec![]));
    assert_eq!(table.guess(), Plan { target: 1, task: TargetKind::Class, features: vec![0, 2] });
    assert_eq!(summary("first\tsecond\nc\td\nc\tm\nd\tc\n").rows, 3);
}
