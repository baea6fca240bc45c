//! How a table's examples were made, so that they can be made again or with other columns.

use super::{ColumnKind, DecimalMark, Plan, ReadOptions, Separator, TargetKind};
use crate::config::from_json;
use crate::config::quoted;
use crate::data::{Examples, Schema};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Origin {
    /// The name of a table that comes with the page.
    pub built_in: Option<String>,
    /// The id under which the browser stores a user's file.
    pub stored: Option<String>,
    pub sheet: Option<String>,
    pub options: ReadOptions,
    pub plan: Plan,
}

impl Origin {
    pub fn of(schema: &Schema) -> Option<Self> {
        from_json("origin", schema.origin.as_ref()?).ok()
    }
}

/// Examples written as a table again, for when their file is gone.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WrittenTable {
    pub text: String,
    /// With these, reading `text` gives the same examples.
    pub options: ReadOptions,
    pub plan: Plan,
}

impl WrittenTable {
    pub fn of(examples: &Examples) -> Self {
        let Schema { sources, target, .. } = &examples.schema;
        let is_narrow = examples.has_32_bit_values();
        let number = |value: f64| match value {
            _ if value.is_nan() => String::new(),
            _ if is_narrow => (value as f32).to_string(),
            _ => quoted(value),
        };
        let mut builder = csv::WriterBuilder::new();
        // In quotes, a text that starts with "# " is no comment.
        let mut writer = builder.quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
        let mut write = |cells: Vec<String>| writer.write_record(cells).expect("the rows are even");
        write(sources.iter().map(|it| &it.name).chain([&target.name]).cloned().collect());
        for (values, &answer) in examples.inputs.rows().into_iter().zip(&examples.targets) {
            let cells = examples.spans().map(|(source, mut span)| {
                if source.categories.is_empty() {
                    return number(values[span.start]);
                }
                let category = span.position(|column| values[column] > 0.0);
                let category = category.filter(|&it| Some(it) != source.format.gap_category);
                category.map_or_else(String::new, |it| source.categories[it].clone())
            });
            let class = target.classes.get(answer as usize).cloned();
            write(cells.chain([class.unwrap_or_else(|| number(answer))]).collect());
        }

        let kind = |is_number| Some(if is_number { ColumnKind::Number } else { ColumnKind::Text });
        let is_plain_number = |class: &String| class.parse().is_ok_and(|it| quoted(it) == *class);
        let kinds = sources.iter().map(|source| kind(source.categories.is_empty()));
        let options = ReadOptions {
            header: Some(true),
            separator: Some(Separator::Comma),
            decimal_mark: Some(DecimalMark::Point),
            kinds: kinds.chain([kind(target.classes.iter().all(is_plain_number))]).collect(),
            exact_text: sources.iter().any(|source| source.format.exact_text),
            marks_are_values: Some(true),
        };
        let task = if target.classes.is_empty() { TargetKind::Number } else { TargetKind::Class };
        let plan = Plan { target: sources.len(), task, features: (0..sources.len()).collect() };
        let bytes = writer.into_inner().expect("memory takes any bytes");
        Self { text: String::from_utf8(bytes).expect("every cell is text"), options, plan }
    }
}
