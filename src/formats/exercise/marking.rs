//! Marks hand-ins. Every score is computed from the weights, on the exercise's own data.

use super::{Exercise, Goal, HandIn, Measures, Question, QuestionKind, RecordedRun};
use crate::Trainer;
use crate::config::to_json;
use crate::number::{NumberKind, readings};
use crate::random::mix;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Marks {
    pub rows: Vec<Row>,
    /// One for each question with a right answer, and one for each goal if goals were scored.
    pub possible_points: usize,
    /// Whether scores are R² instead of accuracies.
    pub is_number_target: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// The same for two files with the same name, answers and runs.
    digest: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AnswerMark {
    pub text: String,
    /// Absent if the question has no right answer.
    pub is_right: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GoalMark {
    /// Absent without the exercise's data.
    pub is_met: Option<bool>,
    /// Absent if there is no run that could be scored.
    pub scores: Option<Measures>,
    pub remark: Option<String>,
}

/// Marks some of a class's files, each by itself, for [`Marks::join`]. `files` are names and contents.
/// Without `start`, the exercise's data, only the answers are marked. `on_run` sees each run that is
/// scored, with its file's index and its goal's.
pub fn mark_batch(
    exercise: &Exercise,
    start: Option<&Trainer>,
    files: impl IntoIterator<Item = (String, impl AsRef<[u8]>)>,
    mut on_run: impl FnMut(usize, usize, &Trainer),
) -> Marks {
    let rows = files.into_iter().enumerate().map(|(index, (file, bytes))| {
        let show = |goal, trainer: &Trainer| on_run(index, goal, trainer);
        let row = match read_for(exercise, bytes.as_ref()) {
            Ok(hand_in) => mark_hand_in(exercise, start, &hand_in, show),
            Err(problem) => Row { remarks: vec![problem], ..Row::default() },
        };
        Row { index, file, ..row }
    });
    let with_answer = exercise.questions().filter(|it| right_answer(it).is_some()).count();
    Marks {
        rows: rows.collect(),
        possible_points: with_answer + start.map_or(0, |_| exercise.goals().count()),
        is_number_target: start.is_some_and(|start| start.task().target.is_number()),
    }
}

impl Marks {
    /// One table of all the batches: by name, and then the files that could not be marked, such as duplicates.
    pub fn join(batches: impl IntoIterator<Item = Self>) -> Self {
        let (mut all, mut first_files) = (Self::default(), BTreeMap::new());
        for batch in batches {
            for mut row in batch.rows {
                if let Some(first) = row.digest.as_ref().and_then(|it| first_files.get(it)) {
                    let remarks = vec![format!("This file is a duplicate of {first}.")];
                    row = Row { file: row.file, name: row.name, remarks, ..Row::default() };
                }
                first_files.extend(row.digest.clone().map(|digest| (digest, row.file.clone())));
                all.rows.push(Row { index: all.rows.len(), ..row });
            }
            all = Self { rows: all.rows, ..batch };
        }
        all.rows.sort_by_cached_key(|row| (row.points.is_none(), row.name.to_lowercase()));
        remark_on_shared_names(&mut all.rows);
        all
    }
}

fn read_for(exercise: &Exercise, bytes: &[u8]) -> Result<HandIn, String> {
    let hand_in = HandIn::read(bytes).map_err(|error| error.to_string())?;
    match hand_in.exercise.title.trim() {
        _ if hand_in.exercise.id == exercise.id => Ok(hand_in),
        "" => Err("This file belongs to another exercise.".into()),
        title => Err(format!("This file belongs to another exercise: “{title}”.")),
    }
}

fn mark_hand_in(
    exercise: &Exercise,
    start: Option<&Trainer>,
    hand_in: &HandIn,
    mut on_run: impl FnMut(usize, &Trainer),
) -> Row {
    let work = &hand_in.work;
    let answers: Vec<_> = exercise.questions().map(|it| mark_answer(it, hand_in)).collect();
    let goals = exercise.goals().enumerate().map(|(place, (id, goal))| match start {
        Some(start) => mark_goal(goal, work.runs.get(&id), start, |run| on_run(place, run)),
        None => GoalMark::default(),
    });
    let goals: Vec<_> = goals.collect();
    let verdicts = answers.iter().map(|it| it.is_right).chain(goals.iter().map(|it| it.is_met));
    let is_outdated = hand_in.exercise != exercise.clone().for_students();
    Row {
        name: work.name.trim().into(),
        points: Some(verdicts.filter(|&verdict| verdict == Some(true)).count()),
        remarks: Vec::from_iter(
            is_outdated.then(|| "It answers another version of the exercise.".into()),
        ),
        answers,
        goals,
        digest: Some(to_json(work).bytes().map(u64::from).fold(0, mix).to_string()),
        ..Row::default()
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

fn mark_answer(question: &Question, hand_in: &HandIn) -> AnswerMark {
    let text = hand_in.work.answers.get(&question.id).map_or("", |text| text.trim());
    let text = reworded(text, question, &hand_in.exercise).unwrap_or(text);
    let is_right = right_answer(question).map(|right| match question.kind {
        QuestionKind::Number => is_near(text, right, question.tolerance.unwrap_or(0.0)),
        _ => text == right,
    });
    AnswerMark { text: text.into(), is_right }
}

/// The new words of the option `chosen`, if a revision has changed them and left it in its place.
fn reworded<'a>(chosen: &str, question: &'a Question, seen: &Exercise) -> Option<&'a str> {
    let (old, new) =
        (&seen.questions().find(|it| it.id == question.id)?.options, &question.options);
    let (was, now) = old.iter().zip(new).find(|(was, _)| *was == chosen)?;
    (old.len() == new.len() && !new.contains(was) && !old.contains(now)).then_some(now)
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
    start: &Trainer,
    show: impl FnOnce(&Trainer),
) -> GoalMark {
    let unscored =
        |remark: String| GoalMark { is_met: Some(false), scores: None, remark: Some(remark) };
    let Some(run) = run else { return unscored("No run was handed in.".into()) };
    match run.restore(start) {
        Err(error) => unscored(error.to_string()),
        Ok(restored) => {
            show(&restored.trainer);
            let scores = Measures::of(&restored.trainer, goal);
            GoalMark {
                is_met: Some(goal.is_met_by(scores) && !restored.had_other_data),
                scores: Some(scores),
                remark: restored.had_other_data.then(|| "It was trained on other data.".into()),
            }
        }
    }
}
