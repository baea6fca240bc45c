//! The marks as CSV.

use super::{Exercise, Marks, Measures};
use crate::formats::export::sheets::{Sheet, text};

pub fn marks_csv(exercise: &Exercise, marks: &Marks) -> Vec<u8> {
    let quality = if marks.is_number_target { "r2" } else { "accuracy" };
    let mut header = ["name", "file", "points", "remarks"].map(String::from).to_vec();
    for (number, question) in (1..).zip(exercise.questions()) {
        header.push(text(&format!("question {number}: {}", question.question)));
        header.push(format!("question {number} right"));
    }
    let goal_columns =
        format!("met,test {quality},training {quality},training loss,parameters,steps,remark");
    for number in 1..=exercise.parts.iter().filter(|part| part.goal.is_some()).count() {
        header.extend(goal_columns.split(',').map(|column| format!("goal {number} {column}")));
    }

    let (mut sheet, width) = (Sheet::new(), header.len());
    sheet.row(header);
    for row in &marks.rows {
        let mut cells =
            vec![text(&row.name), text(&row.file), cell(row.points), text(&row.remarks.join(" "))];
        for answer in &row.answers {
            cells.extend([text(&answer.text), cell(answer.is_right.map(u8::from))]);
        }
        for goal in &row.goals {
            cells.push(u8::from(goal.is_met).to_string());
            cells.extend(Measures::values(goal.scores.unwrap_or_default()).map(cell));
            cells.push(cell(goal.remark.as_ref()));
        }
        cells.resize(width, String::new());
        sheet.row(cells);
    }
    sheet.finish()
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}
