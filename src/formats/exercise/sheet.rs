//! The marks as CSV.

use super::{Exercise, Goal, Marks};
use crate::formats::export::sheets::{Sheet, text};

pub fn marks_csv(exercise: &Exercise, marks: &Marks) -> Vec<u8> {
    let quality = if marks.is_number_target { "r2" } else { "accuracy" };
    let mut header = ["name", "file", "points", "remarks"].map(String::from).to_vec();
    for (number, question) in (1..).zip(exercise.questions()) {
        header.push(text(&format!("question {number}: {}", question.question)));
        header.push(format!("question {number} right"));
    }
    let goals = || exercise.goals().map(|(_, goal)| goal);
    for (number, goal) in (1..).zip(goals()) {
        let (test, train) = (format!("test {quality}"), format!("training {quality}"));
        let scores = scored(goal, [&test, &train, "training loss", "parameters", "steps"]);
        let columns = ["met"].into_iter().chain(scores).chain(["remark"]);
        header.extend(columns.map(|column| format!("goal {number} {column}")));
    }

    let (mut sheet, width) = (Sheet::new(), header.len());
    sheet.row(header);
    for row in &marks.rows {
        let mut cells =
            vec![text(&row.name), text(&row.file), cell(row.points), text(&row.remarks.join(" "))];
        for answer in &row.answers {
            cells.extend([text(&answer.text), cell(answer.is_right.map(u8::from))]);
        }
        for (goal, mark) in goals().zip(&row.goals) {
            cells.push(cell(mark.is_met.map(u8::from)));
            cells.extend(scored(goal, mark.scores.unwrap_or_default().values()).map(cell));
            cells.push(text(mark.remark.as_deref().unwrap_or_default()));
        }
        cells.resize(width, String::new());
        sheet.row(cells);
    }
    sheet.finish()
}

/// Of something for each of the measures, what belongs to those that are scored for `goal`.
fn scored<T>(goal: Goal, [test, train, loss, parameters, step]: [T; 5]) -> impl Iterator<Item = T> {
    let of_training = goal.is_about_training().then_some([train, loss]).into_iter().flatten();
    [test].into_iter().chain(of_training).chain([parameters, step])
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}
