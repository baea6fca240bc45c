//! Tables with a column for each pixel.

use super::support::{lines, read};

fn cells(count: usize, cell: impl Fn(usize) -> String) -> String {
    (0..count).map(cell).collect::<Vec<_>>().join(",")
}

/// Each row has a bright stripe whose place depends on the row, on a blank or a gray ground.
fn pixel(row: usize, at: usize, is_blank: bool) -> u8 {
    match (at / 28 == 3 + row % 20, is_blank) {
        (true, _) => 255 - row as u8,
        (false, true) => 0,
        (false, false) => (row * 7 + at * 13) as u8,
    }
}

#[test]
fn pixels_are_found_wherever_the_label_is_and_whatever_white_is() {
    let names = cells(784, |at| format!("p{at}"));
    for is_blank in [true, false] {
        let bytes = |row| cells(784, |at| pixel(row, at, is_blank).to_string());
        let shares =
            |row| cells(784, |at| format!("{:.4}", f64::from(pixel(row, at, is_blank)) / 255.0));
        for text in [
            lines(60, |row| format!("{},{}", row % 3, bytes(row))),
            lines(60, |row| format!("{},{}", shares(row), row % 3)),
            format!(
                "id,digit,{names}\n{}",
                lines(60, |row| format!("{row},{},{}", row % 3, bytes(row)))
            ),
        ] {
            let table = read(&text);
            let target = table.guess().target;
            let expected = ((0..784).map(|at| pixel(1, at, is_blank)).collect(), "1".to_owned());
            assert!(
                table.first_images(target, 2).unwrap().get(1) == Some(&expected),
                "{}",
                &text[..40]
            );
            let images = table.images(target).unwrap();
            assert_eq!((images.train.labels.len(), images.test.labels.len()), (48, 12));
            assert_eq!((images.shape, images.classes.len()), ([1, 28, 28], 3));
        }
    }
}

#[test]
fn other_wide_tables_are_no_images() {
    for (count, odd) in [(783, "1"), (785, "1"), (784, "-1"), (784, "256")] {
        let row = |row| {
            format!("{},{}", row % 2, cells(count, |at| if at == 9 { odd } else { "0" }.into()))
        };
        let table = read(&lines(6, row));
        assert_eq!(table.first_images(0, 5), Ok(vec![]), "{count} {odd}");
        assert!(table.images(0).unwrap_err().to_string().contains("784 columns"));
    }
}
