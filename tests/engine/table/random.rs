//! Random bytes and cells: the reader refuses them or gives a table that trains.

use super::support::read;
use crate::support::{assert_finite, seeded};
use proptest::prelude::*;
use spiral_lab::Trainer;
use spiral_lab::table::*;
use std::sync::Arc;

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
    assert!(examples.inputs.iter().all(|value| !value.is_infinite()));
    assert!(examples.targets.iter().all(|value| value.is_finite()));
    assert_eq!(
        examples.targets.len(),
        summary.rows - summary.columns[table.guess().target].missing
    );

    let settings = table.check(&table.guess()).unwrap().starting_settings();
    let mut trainer = Trainer::with_table(settings, Arc::new(examples)).unwrap();
    trainer.step();
    assert_finite(&Trainer::load(&trainer.save()).unwrap());
}

const ODD_CELLS: &str =
    "(0|1|-?[0-9]{1,3}[.,][0-9]{1,3}|-?[123]e-?(1|20|3[78]|4[45])|a|B|NA|Total|5 kg|07|9:30|EU|)";

proptest! {
    #![proptest_config(seeded(1, 2000))]

    #[test]
    fn any_bytes_give_an_error_or_a_sound_table(bytes: Vec<u8>) {
        assert_error_or_sound(&bytes, &ReadOptions::default());
    }

    #[test]
    fn any_jumble_gives_an_error_or_a_sound_table(
        text in "(,|,|;|\t| |\n|\n|\r|\"|# |\\.|-|0|1|234|e99|NA|a|é|€|%|\\(|\\)|total|@relation a\n|@attribute |@data\n|'|:30|c\td\n|\0|\u{FEFF}){0,50}",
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
