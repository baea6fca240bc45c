//! Homework, from the teacher's exercise to the marks.

use crate::support::{bars, conv_settings, seeded, trained};
use proptest::prelude::*;
use serde_json::{Value, json};
use spiral_lab::data::{DataSource, Images};
use spiral_lab::formats::exercise::{
    Exercise, Goal, HandIn, MAX_HAND_IN_BYTES, Marks, Measures, RecordedRun, Work, mark_batch,
    marks_csv, most_common_exercise, read_teacher_file, write_teacher_file,
};
use spiral_lab::formats::link::{Page, read_link, write_link};
use spiral_lab::table::{Plan, read_table};
use spiral_lab::{Settings, Trainer};
use std::collections::BTreeMap;
use std::sync::Arc;

fn exercise() -> Exercise {
    let questions = json!([
        { "id": 2, "kind": "choice", "question": "Will it learn?", "options": ["Yes", "No"], "answer": "Yes" },
        { "id": 3, "kind": "number", "question": "How far?", "answer": "1", "tolerance": 0.1 },
        { "id": 4, "kind": "text", "question": "Why?" },
    ]);
    let goal = json!({ "atLeast": { "test": 0.9 }, "atMost": { "parameters": 45 } });
    let parts = json!([
        { "id": 1, "intro": "Guess.", "questions": questions },
        { "id": 5, "intro": "Try.", "questions": [], "goal": goal },
    ]);
    serde_json::from_value(json!({ "id": "moons", "title": "Moons", "parts": parts })).unwrap()
}

/// With 8 neurons it has 42 parameters.
fn moons(neurons: usize, steps: u64) -> Trainer {
    let hidden = json!([{ "size": neurons, "activation": "tanh" }]);
    trained(json!({ "data": { "kind": "moons" }, "hidden": hidden, "learning_rate": 0.05 }), steps)
}

fn file(name: &str, answers: [&str; 3], run: &Trainer, start: &Trainer) -> String {
    let work = Work {
        name: name.into(),
        answers: (2..).zip(answers.map(String::from)).collect(),
        runs: [(5, recorded(run, start).unwrap())].into(),
    };
    HandIn::new(work, exercise(), start).unwrap().write().unwrap()
}

fn plain(name: &str, run: &Trainer) -> String {
    file(name, ["Yes", "1", ""], run, &moons(2, 0))
}

fn recorded(run: &Trainer, start: &Trainer) -> spiral_lab::Result<RecordedRun> {
    RecordedRun::of(run, start, exercise().parts[1].goal.unwrap())
}

/// Each file is a batch, as if it had a worker of its own.
fn mark(exercise: &Exercise, start: Option<&Trainer>, files: &[impl AsRef<[u8]>]) -> Marks {
    let batch = |file| mark_batch(exercise, start, [("a.json".into(), file)], |_, _, _| {});
    Marks::join(files.iter().map(batch))
}

fn marks_of(files: &[impl AsRef<[u8]>]) -> Marks {
    mark(&exercise(), Some(&moons(2, 0)), files)
}

/// The exercise with a goal that is about the training points too.
fn about_training(mut exercise: Exercise) -> Exercise {
    let at_most = Measures { loss: Some(9.0), ..Measures::default() };
    exercise.parts[1].goal = Some(Goal { at_most, ..Goal::default() });
    exercise
}

fn edited(file: &str, pointer: &str, value: Value) -> String {
    let mut json: Value = serde_json::from_str(file).unwrap();
    *json.pointer_mut(pointer).unwrap() = value;
    json.to_string()
}

#[test]
fn a_goal_needs_every_bound() {
    let runs = [moons(8, 400), moons(9, 400), moons(8, 0)];
    let marks = marks_of(&[plain("A", &runs[0]), plain("B", &runs[1]), plain("C", &runs[2])]);
    for (row, run) in marks.rows.iter().zip(&runs) {
        assert_eq!(row.goals[0].scores.unwrap().test, run.metrics().test.accuracy);
    }
    let points: Vec<_> = marks.rows.iter().map(|row| row.points.unwrap()).collect();
    assert_eq!((points, marks.possible_points), (vec![3, 2, 2], 3));
    assert!(plain("A", &runs[0]).len() < 3000);
}

#[test]
fn edited_scores_goals_and_data_change_no_mark() {
    let untrained = moons(8, 0);
    let honest = plain("A", &untrained);
    let easy_goal = edited(&honest, "/exercise/parts/1/goal/atLeast/test", json!(0));
    for file in [&edited(&honest, "/work/runs/5/scores/test", json!(1)), &easy_goal] {
        let goal = &marks_of(&[file]).rows[0].goals[0];
        assert_eq!(
            (goal.is_met, goal.scores.unwrap().test),
            (Some(false), untrained.metrics().test.accuracy)
        );
    }
    let agreed = most_common_exercise([&easy_goal, &honest, &honest]);
    assert_eq!(agreed.unwrap().0, exercise().for_students());

    let mut settings = untrained.settings().clone();
    settings.data.train_share = 0.9;
    let mut peeking = Trainer::new(settings).unwrap();
    peeking.step_by(400);
    assert!(recorded(&peeking, &untrained).unwrap_err().to_string().contains("other data"));
    let goal = &marks_of(&[file("A", [""; 3], &peeking, &peeking)]).rows[0].goals[0];
    assert!(goal.is_met == Some(false) && goal.scores.unwrap().test > Some(0.9));
    assert!(goal.remark.as_ref().unwrap().contains("other data"));
}

#[test]
fn numbers_are_read_as_people_write_them() {
    let run = moons(2, 0);
    let cases = [("1.1", true), (" 0,9 ", true), ("19/20", true), ("95%", true), ("1,050", true)];
    for (text, is_right) in cases.into_iter().chain([("1.11", false), ("one", false), ("", false)])
    {
        let answers = &marks_of(&[file("A", ["No", text, "Hm"], &run, &run)]).rows[0].answers;
        let verdicts: Vec<_> = answers.iter().map(|answer| answer.is_right).collect();
        assert_eq!(verdicts, [Some(false), Some(is_right), None], "{text}");
    }
}

#[test]
fn each_bad_file_gets_a_row_that_says_why() {
    let good = plain("Zoë", &moons(2, 1));
    let utf_16 =
        |text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(Vec<u8>, &str); 7] = [
        (utf_16(&good), "duplicate of a.json"),
        (good.as_bytes()[..good.len() / 2].into(), "damaged"),
        (edited(&good, "/exercise/id", json!("other")).into(), "another exercise: “Moons”"),
        (edited(&good, "/spiral_lab_hand_in", json!(2)).into(), "newer"),
        (moons(2, 1).save(), "not a hand-in"),
        (Vec::new(), "empty"),
        (vec![b' '; MAX_HAND_IN_BYTES + 1], "too large"),
    ];
    for (bad, cause) in cases {
        let rows = marks_of(&[good.clone().into(), bad, plain("Ann", &moons(2, 2)).into()]).rows;
        assert_eq!([rows[0].points, rows[1].points, rows[2].points], [Some(2), Some(2), None]);
        assert!(rows[2].remarks[0].contains(cause), "{:?}", rows[2].remarks);
    }
    let rows = marks_of(&[
        edited(&good, "/work/runs/5/network", json!("AAAA")),
        plain("zoë", &moons(2, 2)),
    ])
    .rows;
    assert_eq!(rows[0].goals[0].remark.as_deref(), Some("The run is damaged."));
    assert!(rows.iter().all(|row| row.remarks == ["2 different hand-ins have this name."]));
}

#[test]
fn answers_follow_their_questions_through_a_revision() {
    let mut revised = exercise();
    revised.parts[0].questions.reverse();
    let file = plain("A", &moons(2, 0));
    let row = &mark(&revised, None, &[&file]).rows[0];
    assert_eq!((row.answers[2].text.as_str(), row.points), ("Yes", Some(2)));
    assert!(row.remarks[0].contains("another version"));

    let mut verdict = |options: [&str; 2], right: &str| {
        let question = &mut revised.parts[0].questions[2];
        (question.options, question.answer) =
            (options.map(String::from).into(), Some(right.into()));
        mark(&revised, None, &[&file]).rows[0].answers[2].is_right.unwrap()
    };
    assert!(verdict(["Yes, it will", "No"], "Yes, it will"), "the chosen option has new words");
    assert!(verdict(["No", "Yes"], "Yes"), "it has moved");
    assert!(!verdict(["No", "Slowly"], "No"), "it is gone, and another has moved to its place");
}

#[test]
fn only_the_teachers_file_has_the_right_answers() {
    let (page, start) = (Page { exercise: Some(exercise()), ..Page::default() }, moons(2, 0));
    let link = write_link(start.settings(), &page, None).unwrap().fragment;
    let given = serde_json::to_string(&read_link(&link).unwrap().page).unwrap();
    for text in [given, plain("A", &start)] {
        assert!(text.contains("Will it learn?"));
        assert!(!text.contains("\"answer\"") && !text.contains("tolerance"));
    }
    let file = write_teacher_file(&page, &start.save()).unwrap();
    assert_eq!(read_teacher_file(&file), Ok((page, &start.save()[..])));
    assert!(read_teacher_file(&file[..100]).unwrap_err().to_string().contains("damaged"));
}

/// On those of the columns `secret_a`, `secret_b` (a text) and `secret_c`.
fn on_table(features: &[usize], steps: u64) -> Trainer {
    let row = |at: usize| format!("{},v{},{},{}\n", at % 7, at % 3, at % 5, ["a", "b"][at % 7 / 4]);
    let rows: String = (0..400).map(row).collect();
    let text = format!("secret_a,secret_b,secret_c,secret_d\n{rows}");
    let table = read_table(text.as_bytes()).unwrap();
    let plan = Plan { features: features.into(), ..table.guess_for(3).unwrap() };
    let examples = Arc::new(table.examples(&plan, "secret").unwrap());
    let mut run = Trainer::with_table(Settings::default().with_hidden_size(3), examples).unwrap();
    run.step_by(steps);
    run
}

#[test]
fn a_hand_in_has_nothing_of_the_teachers_table_and_is_scored_on_it() {
    let (start, run) = (on_table(&[0, 1, 2], 0), on_table(&[0, 1, 2], 200));
    let file = file("A", [""; 3], &run, &start);
    assert!(file.len() < 2000 && HandIn::read(file.as_bytes()).unwrap().start.is_none());
    let marks = mark(&about_training(exercise()), Some(&start), &[&file]);
    assert_eq!(marks.rows[0].goals[0].scores.unwrap().loss, Some(run.metrics().train.loss));

    // Without the table, a goal is neither met nor missed.
    let marks = mark(&exercise(), None, &[&file]);
    assert_eq!((marks.rows[0].goals[0].is_met, marks.possible_points), (None, 2));
}

#[test]
fn a_run_may_leave_columns_out_but_not_add_any() {
    let start = on_table(&[0, 1, 2], 0);
    for features in [&[0][..], &[0, 2], &[1, 2]] {
        let run = on_table(features, 200);
        let restored = recorded(&run, &start).unwrap().restore(&start).unwrap();
        assert!(!restored.had_other_data);
        assert_eq!(restored.trainer.metrics(), run.metrics());
    }
    assert!(recorded(&on_table(&[2], 0), &on_table(&[0, 1], 0)).is_err());
    assert!(recorded(&start, &on_table(&[0, 1], 0)).is_err());
}

#[test]
fn the_csv_has_training_scores_for_a_goal_that_is_about_them() {
    let run = moons(2, 5);
    for (exercise, loss) in
        [(exercise(), None), (about_training(exercise()), Some(run.metrics().train.loss))]
    {
        let csv = marks_csv(&exercise, &mark(&exercise, Some(&run), &[plain("A", &run)]));
        let mut reader = csv::Reader::from_reader(&csv[..]);
        let row: BTreeMap<String, String> = reader.deserialize().next().unwrap().unwrap();
        let number = |name| row.get(name).map(|cell| cell.parse().unwrap());
        assert_eq!([number("goal 1 training loss"), number("goal 1 steps")], [loss, Some(5.0)]);
    }
}

#[test]
fn a_run_on_images_counts_only_if_they_are_the_exercises() {
    let on = |images: Images, name: Option<&str>| {
        let images = Images { name: name.map(String::from), ..images };
        Trainer::with_source(conv_settings(), &DataSource::Images(Arc::new(images))).unwrap()
    };
    // More of a built-in set may have arrived for the student than the teacher had.
    let (start, mut run) = (on(bars(40, 20), Some("bars")), on(bars(120, 60), Some("bars")));
    run.step_by(2);
    let restored = recorded(&run, &start).unwrap().restore(&start).unwrap();
    assert!(!restored.had_other_data && restored.trainer.model() == run.model());
    assert_eq!(restored.trainer.metrics().test.points, 20);
    assert!(recorded(&on(bars(40, 20), Some("other")), &start).is_err());
    assert!(recorded(&on(bars(40, 20), None), &on(bars(40, 20), None)).is_ok());
    assert!(recorded(&on(bars(50, 20), None), &on(bars(40, 20), None)).is_err());
}

#[test]
fn no_cell_of_the_csv_is_a_formula_wherever_it_is_split() {
    let run = moons(2, 0);
    let marks = marks_of(&[
        file("＝1+1", ["a;=2;\"@b", "-1.5", "x\n +cmd\t－3"], &run, &run),
        "junk".into(),
    ]);
    let csv = marks_csv(&exercise(), &marks);
    let mut reader = csv::Reader::from_reader(&csv[..]);
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(
        [&rows[0][0], &rows[0][4], &rows[0][6], &rows[0][8]],
        ["'＝1+1", "a;'=2;'\"@b", "-1.5", "x\n' +cmd\t'－3"]
    );
    assert_eq!(&rows[1][3], "This file is not a hand-in.");
}

/// It must be marked for as long as format 1 is read.
#[test]
fn the_sample_of_format_1_is_marked() {
    let file = include_bytes!("../../fixtures/hand-ins/format-1.json");
    let (exercise, link) = most_common_exercise([&file[..]]).unwrap();
    let start = read_link(&link.unwrap()).unwrap().trainer;
    let row = &mark(&about_training(exercise), Some(&start), &[file]).rows[0];
    assert_eq!(row.goals[0].scores, Some(HandIn::read(file).unwrap().work.runs[&2].scores));
}

proptest! {
    #![proptest_config(seeded(1, 200))]

    #[test]
    fn any_change_to_a_hand_in_gives_one_row(at: prop::sample::Index, byte: u8) {
        let mut bytes = plain("A", &moons(2, 1)).into_bytes();
        *at.get_mut(&mut bytes) = byte;
        let rows = marks_of(&[bytes]).rows;
        prop_assert!(rows.len() == 1 && (rows[0].points.is_some() || !rows[0].remarks.is_empty()));
    }
}
