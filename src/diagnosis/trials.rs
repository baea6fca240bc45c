//! Every trial that a diagnosis may call for. A trial is known by its index, the same in every worker.

use super::changes::{self, Change};
use super::evidence::Evidence;
use super::{Case, Remedy};
use crate::inspect::symptom::SymptomKind;
use crate::{Settings, sweep};

/// How many sets of starting weights are tried.
pub(super) const SEEDS: u32 = 5;

pub(super) struct Trial {
    pub remedy: Remedy,
    /// What was wrong, if it works.
    pub cause: &'static str,
    /// Fits after "with".
    pub phrase: String,
}

/// Two changes together, and the trials that have each alone.
pub(super) struct Pair {
    pub trial: usize,
    pub alone: [usize; 2],
    pub suspects: usize,
}

#[derive(Default)]
pub(super) struct Trials {
    pub all: Vec<Trial>,
    /// The run as it is, trained on. One that has blown up cannot be.
    pub more_time: Option<usize>,
    /// Usual settings throughout.
    pub usual: Option<usize>,
    /// In the order in which they are preferred.
    pub suspects: Vec<usize>,
    pub new_weights: Vec<usize>,
    pub others: Vec<usize>,
    pub pairs: Vec<Pair>,
}

impl Trials {
    pub fn new(case: &Case, evidence: &Evidence) -> Self {
        let (mut trials, trainer) = (Self::default(), &case.run.trainer);
        let now = trainer.settings();
        let is_allowed = |part: &str| !case.hidden_parts.iter().any(|hidden| hidden == part);
        let is_overfitting = case.symptom.kind == SymptomKind::Overfitting;
        let mut changes = match is_overfitting {
            true => changes::for_overfitting(trainer),
            false => changes::for_poor_fit(trainer, evidence),
        };
        changes.retain(|change| is_allowed(change.part));
        if trainer.can_step() {
            let cause = "The network is learning slowly.";
            trials.more_time = Some(trials.add(Remedy::TrainOn, cause, "more time".into()));
        }
        if is_overfitting {
            for change in &changes {
                let trial = trials.add_change(now, &[change], !change.keeps_weights);
                trials.others.push(trial);
            }
            return trials;
        }

        if let Some((before, label)) = &case.before {
            let cause = cause_of_difference(before.settings(), now, &changes);
            let undo = trials.add(Remedy::Undo, cause, format!("“{label}” taken back"));
            trials.suspects.push(undo);
        }
        let can_go_on = trainer.can_step() && !evidence.is_damaged();
        for change in changes.iter().filter(|it| it.is_suspect && it.keeps_weights && can_go_on) {
            let trial = trials.add_change(now, &[change], false);
            trials.suspects.push(trial);
        }
        if !sweep::changes(&case.run).is_empty() && is_allowed("reset") {
            let reset = Remedy::Change { settings: Box::new(now.clone()), restart: true };
            let cause = "An earlier change damaged the network.";
            let trial = trials.add(reset, cause, "the same settings".into());
            trials.suspects.push(trial);
        }
        let mut alone = Vec::new();
        for change in &changes {
            let trial = trials.add_change(now, &[change], true);
            if change.is_suspect { &mut trials.suspects } else { &mut trials.others }.push(trial);
            alone.push(trial);
        }
        if is_allowed("new_weights") {
            let cause = match trainer.can_step() {
                true => "Stuck in a local minimum.",
                false => "These starting weights were unlucky.",
            };
            let reseed = |count: u32| {
                let seed = Some(now.training_seed().wrapping_add(count));
                Change::new("new_weights", cause, "new weights", move |it| it.weights_seed = seed)
            };
            trials.new_weights =
                (1..=SEEDS).map(|count| trials.add_change(now, &[&reseed(count)], true)).collect();
            changes.push(reseed(1));
            alone.push(trials.new_weights[0]);
        }
        for (second, b) in changes.iter().enumerate() {
            for (first, a) in changes[..second].iter().enumerate().filter(|(_, a)| combine(a, b)) {
                let trial = trials.add_change(now, &[a, b], true);
                let suspects = usize::from(a.is_suspect) + usize::from(b.is_suspect);
                trials.pairs.push(Pair { trial, alone: [alone[first], alone[second]], suspects });
            }
        }
        let usual =
            Remedy::Change { settings: Box::new(changes::usual_settings(trainer)), restart: true };
        let cause = "Several settings prevent learning.";
        trials.usual = Some(trials.add(usual, cause, "usual settings".into()));
        trials
    }

    fn add(&mut self, remedy: Remedy, cause: &'static str, phrase: String) -> usize {
        self.all.iter().position(|trial| trial.remedy == remedy).unwrap_or_else(|| {
            self.all.push(Trial { remedy, cause, phrase });
            self.all.len() - 1
        })
    }

    fn add_change(&mut self, now: &Settings, changes: &[&Change], restart: bool) -> usize {
        let mut settings = Box::new(now.clone());
        changes.iter().for_each(|change| (change.apply)(&mut settings));
        let phrases: Vec<&str> = changes.iter().map(|change| change.phrase.as_str()).collect();
        let cause = match changes {
            [one] => one.cause,
            [a, b] if a.is_suspect != b.is_suspect => {
                if a.is_suspect {
                    a.cause
                } else {
                    b.cause
                }
            }
            _ => "Two changes are needed.",
        };
        self.add(Remedy::Change { settings, restart }, cause, phrases.join(" and "))
    }
}

/// Whether two changes can be made together.
fn combine(a: &Change, b: &Change) -> bool {
    (a.part != b.part || a.cause != b.cause && a.keeps_weights) && !(a.sets_rate && b.sets_rate)
}

/// The cause that goes with the change which moves the settings that the last edit moved.
fn cause_of_difference(before: &Settings, now: &Settings, changes: &[Change]) -> &'static str {
    let hides_difference = |change: &&Change| {
        let [mut before, mut now] = [before.clone(), now.clone()];
        (change.apply)(&mut before);
        (change.apply)(&mut now);
        before == now
    };
    let change = changes.iter().find(hides_difference).filter(|_| before != now);
    change.map_or("The last change damaged the network.", |change| change.cause)
}
