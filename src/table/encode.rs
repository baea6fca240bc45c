//! Carries out a [`Plan`]: keeps the rows that have a target and turns their text into one-hot inputs.

use super::column::{is_too_long, levels};
use super::summary::LINES_LISTED;
use super::{ColumnKind, MAX_CLASSES, MAX_VALUES, Plan, Table, TargetKind, refuse};
use crate::config::quoted;
use crate::config::to_json;
use crate::data::{CellFormat, Examples, Schema, Source, Target};
use crate::{Error, Result};
use ndarray::Array2;
use serde::Serialize;

/// The names of all inputs together. The page lists them, and a saved file must hold them.
const MAX_NAME_BYTES: usize = 10_000_000;

/// What a plan would give.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PlanOutcome {
    /// Rows with a value in the target.
    pub rows: usize,
    pub rows_left_out: usize,
    /// The features' gaps in those rows, which training fills, and the target's, which leave rows out.
    pub gaps: Vec<Gap>,
    /// After one-hot encoding.
    pub inputs: usize,
    /// Each class with its number of rows. Empty when the target is a number.
    pub classes: Vec<(String, usize)>,
}

/// The missing cells of one column.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Gap {
    pub column: usize,
    pub count: usize,
    /// The first few.
    pub lines: Vec<usize>,
}

/// The values that one column takes in the kept rows, in sorted order. Empty for plain numbers.
#[derive(Default)]
pub(super) struct Categories {
    pub names: Vec<String>,
    /// For each kept row, an index into `names`.
    pub of_row: Vec<u32>,
    format: CellFormat,
}

struct Selection {
    rows: Vec<usize>,
    features: Vec<Categories>,
    classes: Categories,
    inputs: usize,
}

impl Table {
    /// Counts what [`Table::examples`] would give, or fails as it would.
    pub fn check(&self, plan: &Plan) -> Result<PlanOutcome> {
        let Selection { rows, classes, inputs, .. } = self.select(plan)?;
        let mut counts = vec![0; classes.names.len()];
        classes.of_row.iter().for_each(|&class| counts[class as usize] += 1);
        Ok(PlanOutcome {
            rows: rows.len(),
            rows_left_out: self.summary.rows - rows.len(),
            gaps: self.gaps(plan, &rows),
            inputs,
            classes: classes.names.into_iter().zip(counts).collect(),
        })
    }

    /// The rows as numbers, with NaN for a missing number. [`Table::check`] tells which rows are left out.
    pub fn examples(&self, plan: &Plan, name: &str) -> Result<Examples> {
        let Selection { rows, features, classes, inputs: width } = self.select(plan)?;
        let label = |index: usize| self.summary.columns[index].label.clone();
        let mut inputs = Array2::zeros((rows.len(), width));
        let (mut sources, mut offset) = (Vec::new(), 0);
        for (&index, categories) in plan.features.iter().zip(features) {
            for (example, &row) in rows.iter().enumerate() {
                match categories.of_row.get(example) {
                    Some(&category) => inputs[[example, offset + category as usize]] = 1.0,
                    None => inputs[[example, offset]] = self.columns[index].values[row],
                }
            }
            let Categories { names: categories, format, .. } = categories;
            let source = Source { name: label(index), categories, format };
            offset += source.width();
            sources.push(source);
        }
        let targets = match plan.task {
            TargetKind::Class => classes.of_row.iter().map(|&class| class.into()).collect(),
            TargetKind::Number => {
                rows.iter().map(|&row| self.columns[plan.target].values[row]).collect()
            }
        };
        let target = Target { name: label(plan.target), classes: classes.names };
        let file_columns = (0..self.columns.len()).map(label).collect();
        let schema = Schema { name: name.to_owned(), sources, target, file_columns, origin: None };
        Ok(Examples { schema, inputs, targets })
    }

    fn select(&self, plan: &Plan) -> Result<Selection> {
        self.validate(plan)?;
        let rows = self.rows_with_target(plan.target)?;
        let classes = if plan.task == TargetKind::Class {
            self.classes(plan.target, &rows)?
        } else {
            Categories::default()
        };
        let (mut features, mut inputs, mut name_bytes) = (Vec::new(), 0, 0);
        for &index in &plan.features {
            let column = &self.summary.columns[index];
            let categories = match column.kind {
                ColumnKind::Text => self.categories(index, &rows)?,
                ColumnKind::Number => Categories {
                    format: self.columns[index].format.clone(),
                    ..Categories::default()
                },
            };
            let width = categories.names.len().max(1);
            inputs += width;
            if rows.len().saturating_mul(inputs) > MAX_VALUES {
                return self.refuse_widest(plan, "this passes the limit of 50 million values");
            }
            name_bytes += column.label.len() * width
                + to_json(&(&categories.names, &categories.format)).len();
            if name_bytes > MAX_NAME_BYTES {
                return self.refuse_widest(plan, "their names pass the limit of 10 MB");
            }
            features.push(categories);
        }
        Ok(Selection { rows, features, classes, inputs })
    }

    fn refuse_widest<T>(&self, plan: &Plan, excess: &str) -> Result<T> {
        let columns = plan.features.iter().map(|&index| &self.summary.columns[index]);
        let texts = columns.filter(|column| column.kind == ColumnKind::Text);
        let widest = texts.max_by_key(|column| column.distinct).map_or("", |column| &column.label);
        refuse(format!("With an input for each different text, {excess}. Leave out “{widest}”."))
    }

    fn validate(&self, plan: &Plan) -> Result<()> {
        self.check_index("target", plan.target)?;
        for (place, &index) in plan.features.iter().enumerate() {
            self.check_index("features", index)?;
            if index == plan.target || plan.features[..place].contains(&index) {
                return Err(Error::invalid(
                    "features",
                    format!("column {index} is the target or is listed twice"),
                ));
            }
        }
        let target = &self.summary.columns[plan.target];
        if self.columns.len() == 1 {
            return refuse(
                "This table has only one column, and training needs two. Check the separator, and remove any long text above the table.",
            );
        }
        if plan.features.is_empty() {
            return refuse(format!(
                "Choose at least one other column from which to predict “{}”.",
                target.label
            ));
        }
        if plan.task == TargetKind::Number && target.kind == ColumnKind::Text {
            return refuse(format!(
                "“{}” holds text, so it can only be predicted as a class.",
                target.label
            ));
        }
        Ok(())
    }

    fn gaps(&self, plan: &Plan, kept: &[usize]) -> Vec<Gap> {
        let gap = |column: usize, rows: &[usize]| {
            let values = &self.columns[column].values;
            let missing = || rows.iter().filter(|&&row| values[row].is_nan());
            let lines: Vec<_> = missing().map(|&row| self.lines[row]).take(LINES_LISTED).collect();
            (!lines.is_empty()).then(|| Gap { column, count: missing().count(), lines })
        };
        let all: Vec<_> = (0..self.summary.rows).collect();
        let features = plan.features.iter().filter_map(|&column| gap(column, kept));
        features.chain(gap(plan.target, &all)).collect()
    }

    pub(super) fn rows_with_target(&self, target: usize) -> Result<Vec<usize>> {
        let (values, summary) = (&self.columns[target].values, &self.summary.columns[target]);
        let rows: Vec<_> = (0..values.len()).filter(|&row| !values[row].is_nan()).collect();
        if rows.len() >= 2 {
            return Ok(rows);
        }
        refuse(format!(
            "Training needs at least 2 rows with a value for “{}”, and this table has {}.",
            summary.label,
            rows.len()
        ))
    }

    pub(super) fn classes(&self, target: usize, rows: &[usize]) -> Result<Categories> {
        let classes = self.categories(target, rows)?;
        let column = &self.summary.columns[target];
        let fix = if column.kind == ColumnKind::Number {
            "Predict it as a number"
        } else {
            "Choose another target"
        };
        match classes.names.len() {
            1 => refuse(format!(
                "“{}” has only one class, so there is nothing to learn.",
                column.label
            )),
            count if count > MAX_CLASSES => refuse(format!(
                "“{}” has {count} different values, more than the limit of {MAX_CLASSES} classes. {fix}.",
                column.label
            )),
            _ => Ok(classes),
        }
    }

    fn categories(&self, index: usize, rows: &[usize]) -> Result<Categories> {
        let column = &self.columns[index];
        let words: Vec<_> = column.words.iter().collect();
        let values = || rows.iter().map(|&row| column.values[row]);
        let levels = levels(values());
        let word = |level: f64| words.get(level as usize).copied();
        if let Some(place) =
            values().position(|value| !value.is_nan() && word(value).is_some_and(is_too_long))
        {
            return refuse(format!(
                "“{}” has a text of over 1,000 characters on line {}, too long to be a class or a category. Leave the column out.",
                self.summary.columns[index].label, self.lines[rows[place]]
            ));
        }
        let name = |level: f64| word(level).map_or_else(|| quoted(level), str::to_owned);
        let mut named: Vec<_> = levels.iter().map(|&level| name(level)).enumerate().collect();
        if !words.is_empty() {
            named.sort_by(|a, b| a.1.cmp(&b.1));
        }
        let mut places = vec![0u32; levels.len()];
        named.iter().zip(0..).for_each(|((level, _), place)| places[*level] = place);
        let place_of = |value: f64| {
            levels
                .binary_search_by(|level| level.total_cmp(&(value + 0.0)))
                .ok()
                .map(|at| places[at])
        };
        let mut names: Vec<_> = named.into_iter().map(|(_, name)| name).collect();

        // Missing cells come last, as a value of their own.
        let gap_category = values().any(f64::is_nan).then_some(names.len());
        if gap_category.is_some() {
            let mark = self.summary.columns[index].mark.as_ref().filter(|mark| !mark.is_value);
            names.push(mark.map_or("(missing)", |mark| &mark.text).to_owned());
        }
        let spellings = column.format.spellings.iter().filter_map(|(spelling, word)| {
            Some((spelling.clone(), place_of(*word as f64)? as usize))
        });
        Ok(Categories {
            of_row: values().map(|value| place_of(value).unwrap_or(levels.len() as u32)).collect(),
            names,
            format: CellFormat {
                spellings: spellings.collect(),
                gap_category,
                ..column.format.clone()
            },
        })
    }
}
