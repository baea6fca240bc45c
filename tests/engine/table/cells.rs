//! What the cells of a column are taken for.

use super::support::*;
use spiral_lab::table::*;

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
fn times_are_hours() {
    for (cells, mean) in [
        (["06:00", "12:30", "23:30"], 14.0),
        (["6:00:00", "0:00:36", "2:59:24.0"], 3.0),
        (["12:30 AM", "12:30 pm", "2 p.m."], 9.0),
        (["25:00:00", "NA", "100:00:00"], 62.5),
    ] {
        let column = &summary(&with_cells(&cells)).columns[0];
        assert!((column.mean.unwrap() - mean).abs() < 1e-12, "{cells:?}");
    }
    for cells in [["16:9", "4:3", "4:3"], ["1:75", "2:80", "1:75"], ["1:02:03:04"; 3]] {
        assert_eq!(summary(&with_cells(&cells)).columns[0].kind, ColumnKind::Text, "{cells:?}");
    }
}

#[test]
fn codes_are_text_and_amounts_are_not() {
    let kind = |name: &str, odd: [&str; 2]| {
        let rows =
            lines(30, |i| format!("{},x", odd.get(i).map_or((900 + i).to_string(), |&s| s.into())));
        summary(&format!("{name},b\n{rows}")).columns[0].kind
    };
    for (name, odd) in [("a", ["007", "12"]), ("a", ["PC 17", "b12"]), ("Zip code", ["1", "2"])] {
        assert_eq!(kind(name, odd), ColumnKind::Text, "{name} {odd:?}");
    }
    for odd in [["0", "0.5"], ["05", "1.5"], ["about 9", "refused"], ["<5", ">900"]] {
        assert_eq!(kind("a", odd), ColumnKind::Number, "{odd:?}");
    }
}

#[test]
fn na_is_a_value_among_codes_or_when_the_user_says_so() {
    let missing = |cells: [&str; 3], marks_are_values| {
        let options = ReadOptions { marks_are_values, ..ReadOptions::default() };
        corrected(&with_cells(&cells), options).columns[0].missing
    };
    for codes in [["EU", "NA", "SA"], ["EMEA", "NA", "APAC"], ["eu", "na", "sa"]] {
        assert_eq!([missing(codes, None), missing(codes, Some(false))], [0, 1], "{codes:?}");
    }
    for words in [["YES", "NA", "NO"], ["cat", "NA", "dog"], ["M", "NA", "F"], ["EU", "?", "SA"]] {
        assert_eq!([missing(words, None), missing(words, Some(true))], [1, 0], "{words:?}");
    }
}

#[test]
fn a_value_far_from_the_rest_is_named_with_its_line() {
    let notes = |odd: &str| {
        let ages = lines(40, |i| if i == 7 { format!("{odd},x") } else { format!("{},x", 20 + i) });
        summary(&format!("age,b\n{ages}")).notes.concat()
    };
    for odd in ["999", "-9999"] {
        assert!(notes(odd).contains(&format!("{odd} on line 9 is far")), "{}", notes(odd));
    }
    assert_eq!(notes("110"), "");
}

#[test]
fn a_source_remembers_how_its_cells_were_written() {
    let table = read(
        "color;mass;at;y\nred;1,5 kg;6:00;1\nRed;2 kg;7:00;2\nred;3 kg;9:00;3\n;2 kg;9:30;5\nblue;4 kg;8:00;4\n",
    );
    let plan = Plan { target: 3, task: TargetKind::Number, features: vec![0, 1, 2] };
    let sources = table.examples(&plan, "").unwrap().schema.sources;
    assert_eq!(sources[0].categories, ["blue", "red", "(missing)"]);
    assert_eq!(sources[0].format.spellings, [("Red".to_owned(), 1)]);
    assert_eq!(sources[0].format.gap_category, Some(2));
    assert_eq!((sources[1].format.decimal_comma, sources[1].format.unit.as_str()), (true, "kg"));
    assert!(sources[2].format.time_of_day);
}
