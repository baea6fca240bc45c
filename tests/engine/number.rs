//! Numbers as people type them.

use spiral_lab::number::NumberKind::{Real, Share, Whole};
use spiral_lab::number::readings;

#[test]
fn text_with_one_meaning_is_read_in_any_common_style() {
    for (text, kind, number) in [
        (" 0.02 ", Real, 0.02),
        ("0,02", Real, 0.02),
        ("0,001", Real, 0.001),
        ("-,5", Real, -0.5),
        ("1.574", Real, 1.574),
        ("1,5", Real, 1.5),
        ("1234,567", Real, 1234.567),
        ("1,574.5", Real, 1574.5),
        ("1.574,5", Real, 1574.5),
        ("1,000,000", Real, 1e6),
        ("1 574", Real, 1574.0),
        ("−1.5e−7", Real, -1.5e-7),
        ("1/2", Real, 0.5),
        ("－０．５", Real, -0.5),
        ("–3 / 4", Real, -0.75),
        ("30,000", Whole, 30_000.0),
        ("30.000", Whole, 30_000.0),
        ("1e3", Whole, 1000.0),
        ("75", Share, 0.75),
        ("12,5 %", Share, 0.125),
        ("3/4", Share, 0.75),
    ] {
        assert_eq!(readings(text, kind), [number], "{text}");
    }
}

#[test]
fn a_comma_before_three_digits_has_two_meanings() {
    assert_eq!(readings("1,574", Real), [1574.0, 1.574]);
    assert_eq!(readings("１，５７４", Real), [1574.0, 1.574]);
    assert_eq!(readings("−1,000", Real), [-1000.0, -1.0]);
}

#[test]
fn anything_else_has_none() {
    for text in
        ["", "-", ".", "many", "1%", "1/0", "1/2/3", "1 2", "1,2,3", "--1", "NaN", "inf", "1e999"]
    {
        assert!(readings(text, Real).is_empty(), "{text}");
    }
}
