//! Marks hand-ins. Every score is computed from the weights, on the exercise's own data.

use super::{Exercise, Goal, HandIn, Measures, Question, QuestionKind, RecordedRun, Work};
use crate::Trainer;
use crate::number::{NumberKind, readings};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Marks {
    /// By name, and then the files that could not be marked.
    pub rows: Vec<Row>,
    /// One for each question with a right answer, and one for each goal.
    pub possible_points: usize,
    /// Whether scores are R² instead of accuracies.
    pub is_number_target: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Row {
    /// The file's place among those given, and its name.
    pub index: usize,
    pub file: String,
    pub name: String,
    /// Absent for a file that could not be marked. It then has no answers or goals either.
    pub points: Option<usize>,
    /// Why it could not be marked, or what else the teacher should know.
    pub remarks: Vec<String>,
    pub answers: Vec<AnswerMark>,
    pub goals: Vec<GoalMark>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AnswerMark {
    pub text: String,
    /// Absent if the question has no right answer.
    pub is_right: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GoalMark {
    pub is_met: bool,
    /// Absent if there is no run that could be scored.
    pub scores: Option<Measures>,
    pub remark: Option<String>,
}

/// `files` are names and contents. Without `start`, the exercise's data, only the answers are marked.
/// `on_run` sees each run that is scored, with its file's index and its goal's.
pub fn mark<'a>(
    exercise: &Exercise,
    start: Option<&Trainer>,
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    mut on_run: impl FnMut(usize, usize, &Trainer),
) -> Marks {
    let as_given = exercise.clone().for_students();
    let goals = || exercise.parts.iter().filter_map(|part| Some((part.id, part.goal?)));
    let mut marked: Vec<(&str, Work)> = Vec::new();
    let mut rows = Vec::new();
    for (index, (file, bytes)) in files.into_iter().enumerate() {
        let mut row = Row { index, file: file.into(), ..Row::default() };
        let hand_in = HandIn::read(bytes).map_err(|error| error.to_string()).and_then(|hand_in| {
            row.name = hand_in.work.name.trim().into();
            check_belongs(hand_in, exercise, &marked)
        });
        match hand_in {
            Err(problem) => row.remarks.push(problem),
            Ok(HandIn { work, exercise: seen, .. }) => {
                if seen != as_given {
                    row.remarks.push("It answers another version of the exercise.".into());
                }
                row.answers = exercise.questions().map(|it| mark_answer(it, &work)).collect();
                for (place, (id, goal)) in goals().enumerate() {
                    let show = |trainer: &Trainer| on_run(index, place, trainer);
                    row.goals.push(mark_goal(goal, work.runs.get(&id), start, show));
                }
                let right = row.answers.iter().filter(|it| it.is_right == Some(true)).count();
                row.points = Some(right + row.goals.iter().filter(|it| it.is_met).count());
                marked.push((file, work));
            }
        }
        rows.push(row);
    }
    rows.sort_by_cached_key(|row| (row.points.is_none(), row.name.to_lowercase()));
    remark_on_shared_names(&mut rows);
    let with_answer = exercise.questions().filter(|it| right_answer(it).is_some()).count();
    Marks {
        rows,
        possible_points: with_answer + goals().count(),
        is_number_target: start.is_some_and(|start| start.task().target.is_number()),
    }
}

fn check_belongs(
    hand_in: HandIn,
    exercise: &Exercise,
    marked: &[(&str, Work)],
) -> Result<HandIn, String> {
    if hand_in.exercise.id != exercise.id {
        return Err(match hand_in.exercise.title.trim() {
            "" => "This file belongs to another exercise.".into(),
            title => format!("This file belongs to another exercise: “{title}”."),
        });
    }
    match marked.iter().find(|(_, work)| *work == hand_in.work) {
        Some((file, _)) => Err(format!("This file is a duplicate of {file}.")),
        None => Ok(hand_in),
    }
}

/// Two students may share a name, or one may have handed in twice. The teacher decides.
fn remark_on_shared_names(sorted: &mut [Row]) {
    let key = |row: &Row| (row.points.is_some(), row.name.to_lowercase());
    for group in sorted.chunk_by_mut(|one, other| key(one) == key(other)) {
        let count = group.len();
        for row in group.iter_mut().filter(|row| count > 1 && row.points.is_some()) {
            row.remarks.push(format!("{count} different hand-ins have this name."));
        }
    }
}

fn right_answer(question: &Question) -> Option<&str> {
    let answer = question.answer.as_deref().map(str::trim);
    answer.filter(|answer| !answer.is_empty() && question.kind != QuestionKind::Text)
}

fn mark_answer(question: &Question, work: &Work) -> AnswerMark {
    let text = work.answers.get(&question.id).map_or("", |text| text.trim());
    let is_right = right_answer(question).map(|right| match question.kind {
        QuestionKind::Number => is_near(text, right, question.tolerance.unwrap_or(0.0)),
        _ => text == right,
    });
    AnswerMark { text: text.into(), is_right }
}

/// `1,574` has two meanings and `95%` can stand for 95 or 0.95. The student gets the benefit of the doubt.
fn is_near(text: &str, right: &str, tolerance: f64) -> bool {
    let meanings = |text: &str| match text.strip_suffix('%') {
        Some(number) => {
            [readings(number, NumberKind::Real), readings(text, NumberKind::Share)].concat()
        }
        None => readings(text, NumberKind::Real),
    };
    // Decimals are not exact in binary: 1.1 − 1 is a little over 0.1.
    let is_within =
        |given: f64, right: f64| (given - right).abs() <= tolerance + 1e-12 * right.abs();
    meanings(right)
        .first()
        .is_some_and(|&right| meanings(text).into_iter().any(|given| is_within(given, right)))
}

fn mark_goal(
    goal: Goal,
    run: Option<&RecordedRun>,
    start: Option<&Trainer>,
    show: impl FnOnce(&Trainer),
) -> GoalMark {
    let unscored = |remark: String| GoalMark { remark: Some(remark), ..GoalMark::default() };
    let Some(run) = run else { return unscored("No run was handed in.".into()) };
    let Some(start) = start else { return unscored("Scoring needs the teacher’s file.".into()) };
    match run.restore(start) {
        Err(error) => unscored(error.to_string()),
        Ok(restored) => {
            show(&restored.trainer);
            let scores = Measures::of(&restored.trainer);
            GoalMark {
                is_met: goal.is_met_by(scores) && !restored.had_other_data,
                scores: Some(scores),
                remark: restored.had_other_data.then(|| "It was trained on other data.".into()),
            }
        }
    }
}
