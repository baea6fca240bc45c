//! Homework: an exercise in parts, what a student hands in, and marking. The parts have the shape of
//! a lesson's pages, in `www/lessons/format.ts`.

mod hand_in;
mod marking;
mod run;
mod sheet;
mod teacher_file;

pub use hand_in::{HandIn, MAX_HAND_IN_BYTES, Work, most_common_exercise};
pub use marking::{AnswerMark, GoalMark, Marks, Row, mark_batch};
pub use run::RecordedRun;
pub use sheet::marks_csv;
pub use teacher_file::{read_teacher_file, write_teacher_file};

use crate::config::ranges::whole;
use crate::train::Evaluation;
use crate::{Error, Result, Trainer};
use serde::{Deserialize, Serialize};

/// Texts are counted in characters.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ExerciseLimits {
    pub parts: usize,
    /// In each part.
    pub questions: usize,
    pub options: usize,
    /// A title, a name or an option.
    pub short_text: usize,
    /// A part's text, a question or an answer.
    pub long_text: usize,
    pub hand_in_bytes: usize,
}

pub const LIMITS: ExerciseLimits = ExerciseLimits {
    parts: 12,
    questions: 8,
    options: 8,
    short_text: 200,
    long_text: 2000,
    hand_in_bytes: MAX_HAND_IN_BYTES,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Exercise {
    /// Stays the same when the texts are revised, so that earlier hand-ins can still be marked.
    pub id: String,
    pub title: String,
    pub parts: Vec<ExercisePart>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ExercisePart {
    /// Hand-ins name parts and questions by id, since a revision can move them.
    pub id: u32,
    pub intro: String,
    pub questions: Vec<Question>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Question {
    pub id: u32,
    pub kind: QuestionKind,
    pub question: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// The right option or number. Only the teacher has this and `tolerance`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    /// How far a number may be from the right one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum QuestionKind {
    Choice,
    Number,
    Text,
}

/// Every bound must hold at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Goal {
    pub at_least: Measures,
    pub at_most: Measures,
}

/// `train` and `test` are accuracies or, for a number target, R². `loss` is the training loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Measures {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub train: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<f64>,
}

impl Measures {
    /// The training points are most of the work, so they are scored only for a goal that is about them.
    pub fn of(trainer: &Trainer, goal: Goal) -> Self {
        let score = |split| Evaluation::of(trainer, split, usize::MAX).score();
        let train = goal.is_about_training().then(|| score(&trainer.data().train));
        Self {
            test: score(&trainer.data().test).quality(),
            train: train.and_then(|score| score.quality()),
            loss: train.map(|score| score.loss).filter(|loss| loss.is_finite()),
            parameters: Some(trainer.model().parameters() as f64),
            step: Some(trainer.progress().step as f64),
        }
    }

    fn values(self) -> [Option<f64>; 5] {
        [self.test, self.train, self.loss, self.parameters, self.step]
    }
}

impl Goal {
    pub fn is_met_by(&self, measured: Measures) -> bool {
        let holds = |bounds: Measures, compare: fn(&f64, &f64) -> bool| {
            bounds.values().into_iter().zip(measured.values()).all(|(bound, value)| {
                bound.is_none_or(|bound| value.is_some_and(|value| compare(&value, &bound)))
            })
        };
        holds(self.at_least, f64::ge) && holds(self.at_most, f64::le)
    }

    fn is_about_training(&self) -> bool {
        [self.at_least, self.at_most].iter().any(|bounds| bounds.train.or(bounds.loss).is_some())
    }
}

impl Exercise {
    /// Without the right answers.
    pub fn for_students(mut self) -> Self {
        for question in self.parts.iter_mut().flat_map(|part| &mut part.questions) {
            (question.answer, question.tolerance) = (None, None);
        }
        self
    }

    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.parts.iter().flat_map(|part| &part.questions)
    }

    /// Each with the id of its part.
    pub fn goals(&self) -> impl Iterator<Item = (u32, Goal)> {
        self.parts.iter().filter_map(|part| Some((part.id, part.goal?)))
    }

    pub fn validate(&self) -> Result<()> {
        check_text("exercise.id", &self.id, LIMITS.short_text)?;
        check_text("exercise.title", &self.title, LIMITS.short_text)?;
        whole(1, LIMITS.parts).check("exercise.parts.length", self.parts.len() as f64)?;
        for part in &self.parts {
            check_text("intro", &part.intro, LIMITS.long_text)?;
            whole(0, LIMITS.questions).check("questions.length", part.questions.len() as f64)?;
        }
        for question in self.questions() {
            check_text("question", &question.question, LIMITS.long_text)?;
            whole(0, LIMITS.options).check("options.length", question.options.len() as f64)?;
            for option in question.options.iter().chain(&question.answer) {
                check_text("option", option, LIMITS.short_text)?;
            }
        }
        let parts = self.parts.iter().map(|part| part.id);
        let ids: Vec<u32> = parts.chain(self.questions().map(|question| question.id)).collect();
        match (1..ids.len()).find(|&index| ids[..index].contains(&ids[index])) {
            Some(index) => Err(Error::invalid("exercise", format!("has id {} twice", ids[index]))),
            None => Ok(()),
        }
    }
}

fn check_text(field: &str, text: &str, most: usize) -> Result<()> {
    whole(0, most).check(&format!("{field}.length"), text.chars().count() as f64)
}
