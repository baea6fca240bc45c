//! Finds out what holds a run back by experiment: it trains copies, each with one or two changes,
//! and offers the smallest change that works.
//!
//! ```
//! use spiral_lab::diagnosis::{Case, Diagnosis};
//! use spiral_lab::inspect::symptom::symptom;
//! use spiral_lab::lab::Lab;
//! use spiral_lab::{Settings, Trainer};
//!
//! let mut lab = Lab::new(Trainer::new(Settings { l2: 1.0, ..Settings::default() })?);
//! lab.advance(500, None, || false);
//! let case = Case::of(&lab, symptom(&lab, None).expect("the run is stuck"));
//! let (verdict, _outcomes) = Diagnosis::new(case).run()?;
//! assert_eq!(verdict.headline, "The penalty is too strong.");
//! # Ok::<(), spiral_lab::Error>(())
//! ```

mod changes;
mod evidence;
mod measure;
mod rates;
mod search;
mod trials;

pub use measure::Outcome;

use crate::config::ranges::whole;
use crate::inspect::symptom::{Symptom, SymptomKind};
use crate::lab::Lab;
use crate::sweep::Run;
use crate::{Result, Settings, Trainer};
use evidence::Evidence;
use measure::Measure;
use search::{Finding, search};
use serde::Serialize;
use trials::{SEEDS, Trials};

/// A copy of the run to be diagnosed.
pub struct Case {
    pub run: Run,
    pub symptom: Symptom,
    /// The run before its last change, and that change's name.
    pub before: Option<(Trainer, String)>,
    /// The parts of the page that a teacher has hidden. No remedy touches their settings.
    pub hidden_parts: Vec<String>,
}

impl Case {
    pub fn of(lab: &Lab, symptom: Symptom) -> Self {
        let run = Run::at_present(lab.trainer().clone(), lab.history().clone());
        Self { run, symptom, before: lab.before_last_change(), hidden_parts: Vec::new() }
    }
}

/// What to do to the run to get what a trial got.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Remedy {
    TrainOn,
    Undo,
    Change { settings: Box<Settings>, restart: bool },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Verdict {
    pub headline: String,
    /// What the remedy reached.
    pub result: String,
    /// The trial to offer as the remedy, unless nothing helps.
    pub trial: Option<usize>,
}

/// Where a diagnosis stands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Next {
    pub verdict: Option<Verdict>,
    /// The trials to run, most urgent first.
    pub wanted: Vec<usize>,
}

/// What is known before any trial.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Overview {
    /// The score that trials are compared by, such as "training accuracy", and the run's own.
    pub measure: String,
    pub score: String,
    pub uses_test_points: bool,
    pub evidence: Vec<String>,
    /// The trials that have a single change.
    pub singles: Vec<usize>,
}

pub struct Diagnosis {
    case: Case,
    evidence: Evidence,
    measure: Measure,
    present: Outcome,
    trials: Trials,
}

impl Diagnosis {
    pub fn new(case: Case) -> Self {
        let evidence = Evidence::of(&case.run.trainer);
        let measure = Measure::new(&case.run, case.symptom.kind);
        let present = measure.outcome(&case.run, case.run.trainer.progress().step / 8);
        let trials = Trials::new(&case, &evidence);
        Self { case, evidence, measure, present, trials }
    }

    pub fn overview(&self) -> Overview {
        let Trials { more_time, suspects, new_weights, others, .. } = &self.trials;
        let singles = more_time.iter().chain(suspects).chain(new_weights.first()).chain(others);
        Overview {
            measure: self.measure.name(),
            score: self.score(self.present),
            uses_test_points: self.measure.uses_test_points(),
            evidence: self.evidence.sentences.clone(),
            singles: singles.copied().collect(),
        }
    }

    /// A trial before its first step, and the step at which it ends.
    pub fn start(&self, trial: usize) -> Result<(Run, u64)> {
        whole(0, self.trials.all.len() - 1).check("trial", trial as f64)?;
        let mut trainer = self.case.run.trainer.clone();
        match (self.remedy(trial), &self.case.before) {
            (Remedy::Change { settings, restart: true }, _) => {
                trainer = trainer.restarted((**settings).clone())?;
            }
            (Remedy::Change { settings, .. }, _) => trainer.configure((**settings).clone())?,
            (Remedy::Undo, Some((before, _))) => trainer = before.clone(),
            _ => {}
        }
        let last = trainer.progress().step + self.case.symptom.trial_steps;
        Ok((Run::new(trainer), last))
    }

    /// What a trial has reached by its last step.
    pub fn outcome(&self, run: &mut Run) -> Outcome {
        run.history.record(&run.trainer);
        self.measure.outcome(run, self.case.symptom.trial_steps / 8)
    }

    pub fn score(&self, outcome: Outcome) -> String {
        self.measure.write(outcome)
    }

    pub fn remedy(&self, trial: usize) -> &Remedy {
        &self.trials.all[trial].remedy
    }

    /// The usual settings replace many others, so they are not offered where some are hidden.
    pub fn is_allowed(&self, trial: usize) -> bool {
        self.trials.usual != Some(trial) || self.case.hidden_parts.is_empty()
    }

    /// What to call a trial's remedy on a button and in Undo.
    pub fn label(&self, trial: usize) -> String {
        let phrase = &self.trials.all[trial].phrase;
        match (self.remedy(trial), &self.case.before) {
            (Remedy::Undo, Some((_, label))) => format!("Undo “{label}”"),
            (Remedy::Change { restart: true, .. }, _) => format!("Restart with {phrase}"),
            (Remedy::Change { .. }, _) => format!("Continue with {phrase}"),
            _ => "Keep training".into(),
        }
    }

    /// `outcomes` holds those of the finished trials, each at its trial's index.
    pub fn next(&self, outcomes: &[Option<Outcome>]) -> Next {
        match search(self, outcomes) {
            Ok(finding) => {
                Next { verdict: Some(self.verdict(finding, outcomes)), wanted: Vec::new() }
            }
            Err(wanted) => Next { verdict: None, wanted },
        }
    }

    /// Runs trials one after another until the answer is known.
    pub fn run(&self) -> Result<(Verdict, Vec<Option<Outcome>>)> {
        let mut outcomes = vec![None; self.trials.all.len()];
        loop {
            let Next { verdict, wanted } = self.next(&outcomes);
            if let Some(verdict) = verdict {
                return Ok((verdict, outcomes));
            }
            let (mut run, last) = self.start(wanted[0])?;
            run.advance(last, || false);
            outcomes[wanted[0]] = Some(self.outcome(&mut run));
        }
    }

    fn verdict(&self, finding: Finding, outcomes: &[Option<Outcome>]) -> Verdict {
        let (trial, tries) = match finding {
            Finding::Works(trial) => (trial, None),
            Finding::NewWeights { best, successes } => (best, Some(successes)),
            Finding::NothingHelps => {
                let headline = match self.case.symptom.kind {
                    SymptomKind::Stuck => "The run is stuck.",
                    SymptomKind::BlewUp => "The cause is not clear.",
                    SymptomKind::Overfitting => "The network is overfitting.",
                };
                let result = "None of the changes that were tried helps much.".into();
                return Verdict { headline: headline.into(), result, trial: None };
            }
        };
        let (name, present) = (self.measure.name(), self.score(self.present));
        let score = |trial: usize| outcomes[trial].map(|it| self.score(it)).unwrap_or_default();
        let phrase = &self.trials.all[trial].phrase;
        let result = match tries {
            Some(successes) => {
                let quality = |&trial: &usize| outcomes[trial].map_or(0.0, |it| it.quality);
                let mut seeds = self.trials.new_weights.clone();
                seeds.sort_by(|a, b| quality(b).total_cmp(&quality(a)));
                let least = score(seeds[successes - 1]);
                format!(
                    "With new starting weights, {name} reached at least {least} in {successes} tries of {SEEDS}."
                )
            }
            None if self.measure.is_loss => {
                format!("In a copy with {phrase}, {name} fell from {present} to {}.", score(trial))
            }
            None => format!("In a copy with {phrase}, {name} reached {}.", score(trial)),
        };
        Verdict { headline: self.trials.all[trial].cause.into(), result, trial: Some(trial) }
    }
}
