//! From a table's cells to the network's inputs, in ONNX. It follows `table/new_rows.rs`.

use super::proto::{Attribute, DOUBLE, FLOAT, Graph, STRING};
use crate::data::{Examples, Scaling, Source};
use crate::table::{MISSING_MARKS, plain_spelling};
use ndarray::Array1;
use std::collections::HashMap;

/// Any white space, in the syntax of RE2.
const SPACE: &str = r"[\s\pZ]";
/// In standard deviations: the most that a value may move when it is given with 32 bits.
const MOST_ROUNDING: f64 = 5e-5;

pub fn inputs(graph: &mut Graph, table: &Examples, fills: &[f64], scalings: &[Scaling]) -> String {
    let (numbers, texts): (Vec<_>, Vec<_>) =
        table.spans().partition(|(source, _)| source.categories.is_empty());
    // `columns` has the place among the network's inputs of each column of `parts`.
    let mut columns: Vec<usize> = numbers.iter().map(|(_, span)| span.start).collect();
    let mut parts = Vec::new();
    if !numbers.is_empty() {
        let is_fine = |&column: &usize| needs_64_bits(table, column, scalings[column]);
        let data_type = if columns.iter().any(is_fine) { DOUBLE } else { FLOAT };
        let given = graph.add_input("inputs", data_type, &[columns.len()]);
        parts.push(standardized(graph, &given, &columns, fills, scalings));
    }
    if !texts.is_empty() {
        graph.add_input("text", STRING, &[texts.len()]);
    }
    for (at, (source, span)) in texts.into_iter().enumerate() {
        let cells = graph.pick("text", &[at]);
        parts.push(one_hot(graph, &cells, source));
        columns.extend(span);
    }
    let mut order = vec![0; columns.len()];
    columns.iter().enumerate().for_each(|(at, &column)| order[column] = at);
    let joined = graph.side_by_side(&parts);
    graph.pick(&joined, &order)
}

/// True of large numbers that lie close together, such as Unix times.
fn needs_64_bits(table: &Examples, column: usize, scaling: Scaling) -> bool {
    let moves =
        |&value: &f64| (f64::from(value as f32) - value).abs() > MOST_ROUNDING * scaling.spread;
    table.inputs.column(column).iter().any(moves)
}

fn standardized(
    graph: &mut Graph,
    given: &str,
    columns: &[usize],
    fills: &[f64],
    scalings: &[Scaling],
) -> String {
    let each = |of: &dyn Fn(usize) -> f64| columns.iter().map(|&column| of(column)).collect();
    let medians = graph.doubles("medians", each(&|column| fills[column]));
    let means = graph.doubles("means", each(&|column| scalings[column].mean));
    let spreads = graph.doubles("spreads", each(&|column| scalings[column].spread));

    let values = graph.cast(given, DOUBLE);
    let is_gap = graph.apply("IsNaN", &[&values]);
    let filled = graph.apply("Where", &[&is_gap, &medians, &values]);
    let centered = graph.apply("Sub", &[&filled, &means]);
    let scaled = graph.apply("Div", &[&centered, &spreads]);
    graph.cast(&scaled, FLOAT)
}

/// ONNX has no way to trim text or to change its case that works everywhere, but it has patterns.
fn one_hot(graph: &mut Graph, cells: &str, source: &Source) -> String {
    let mut matches = |forms: Vec<String>| {
        let pattern = format!("{SPACE}*(?:{}){SPACE}*", forms.join("|"));
        graph.apply_with("RegexFullMatch", &[cells], vec![Attribute::of_text("pattern", &pattern)])
    };
    let is_category: Vec<_> = category_forms(source).into_iter().map(&mut matches).collect();
    let is_missing = matches(missing_forms(source));

    let is_category = graph.side_by_side(&is_category);
    let known = graph.cast(&is_category, FLOAT);
    let gap = Array1::from_shape_fn(source.width(), |at| {
        f32::from(source.format.gap_category == Some(at))
    });
    let gap = graph.floats("gap", gap.view().into_dyn());
    graph.apply("Where", &[&is_missing, &gap, &known])
}

/// The patterns for each category.
fn category_forms(source: &Source) -> Vec<Vec<String>> {
    let mut forms: Vec<_> = source.categories.iter().map(|name| vec![escaped(name)]).collect();
    for (spelling, category) in &source.format.spellings {
        forms[*category].push(escaped(spelling));
    }
    if source.format.exact_text {
        return forms;
    }
    let plain: Vec<_> = source.categories.iter().map(|name| plain_spelling(name)).collect();
    let mut counts = HashMap::new();
    plain.iter().for_each(|plain| *counts.entry(plain).or_insert(0) += 1);
    for (forms, plain) in forms.iter_mut().zip(&plain).filter(|(_, plain)| counts[plain] == 1) {
        let words: Vec<_> = plain.split(' ').map(escaped).collect();
        forms.push(format!(r"(?i:{}){SPACE}*\.*", words.join(&format!("{SPACE}+"))));
    }
    forms
}

/// The marks for "no value" that this column does not use as values, and a spreadsheet's errors.
fn missing_forms(source: &Source) -> Vec<String> {
    let spellings = source.format.spellings.iter().map(|(spelling, _)| spelling);
    let values: Vec<_> = source.categories.iter().chain(spellings).map(String::as_str).collect();
    let marks = MISSING_MARKS.into_iter().filter(|mark| !values.contains(mark));
    marks.map(escaped).chain(["#.*!".into()]).collect()
}

/// A pattern that matches only `text`.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c.is_ascii_alphanumeric() {
        true => c.to_string(),
        false => format!(r"\x{{{:X}}}", u32::from(c)),
    };
    text.chars().map(escape).collect()
}
