//! Which trials to run next, and when the answer is known.
//!
//! Trials have an order of preference, and the first one that works wins. So the answer depends on
//! neither the number of workers nor the order in which they finish.

use super::trials::Pair;
use super::{Diagnosis, Outcome};

/// A trial works if it closes this share of the gap between the run and what can be reached.
const ENOUGH: f32 = 0.87;
/// Two changes are offered only if no suspect setting alone closes this share.
const ENOUGH_ALONE: f32 = 0.75;
/// A trial that closes less than this has missed the cause, even if it is the best.
const LEAST_SHARE: f32 = 0.4;
/// A trial must also beat the run, trained on for as long, by this much accuracy or R², or share of the loss.
const LEAST_GAIN: f32 = 0.05;
/// Scores this close count as equal.
const TIE: f32 = 0.015;
/// New weights must work this often, and are given up after this many failures in a row.
const LEAST_SUCCESSES: usize = 2;
const MOST_FAILURES: usize = 3;
const MOST_PAIRS: usize = 12;

pub(super) enum Finding {
    Works(usize),
    NewWeights { best: usize, successes: usize },
    NothingHelps,
}

/// What the outcomes so far show, or the trials to run next, most urgent first.
pub(super) fn search(
    diagnosis: &Diagnosis,
    outcomes: &[Option<Outcome>],
) -> Result<Finding, Vec<usize>> {
    let search = Search { diagnosis, outcomes };
    let trials = &diagnosis.trials;
    let first: Vec<usize> = trials.more_time.into_iter().chain(trials.usual).collect();
    let result = search.need(&first).and_then(|()| search.find(search.reachable()));
    result.map_err(|wanted| {
        // Idle workers may as well start on what is likely to be needed after that.
        let later = [&trials.suspects, &trials.new_weights, &trials.others].into_iter().flatten();
        let mut all = wanted;
        for &trial in later.filter(|&&trial| search.outcome(trial).is_none()) {
            if !all.contains(&trial) {
                all.push(trial);
            }
        }
        all
    })
}

/// What a group of trials shows, or those of them that have yet to run.
type Answer = Result<Option<Finding>, Vec<usize>>;

struct Search<'a> {
    diagnosis: &'a Diagnosis,
    outcomes: &'a [Option<Outcome>],
}

impl Search<'_> {
    fn outcome(&self, trial: usize) -> Option<Outcome> {
        self.outcomes.get(trial).copied().flatten()
    }

    fn need(&self, trials: &[usize]) -> Result<(), Vec<usize>> {
        let missing: Vec<_> =
            trials.iter().copied().filter(|&it| self.outcome(it).is_none()).collect();
        if missing.is_empty() { Ok(()) } else { Err(missing) }
    }

    /// Higher is better, and 1 is perfect.
    fn merit(&self, outcome: Outcome) -> f32 {
        let present = self.diagnosis.present;
        match self.diagnosis.measure.is_loss {
            _ if outcome.diverged => -1.0,
            // A lower loss must not be bought with more mistakes.
            true if outcome.quality < present.quality - TIE => 0.0,
            true => 1.0 - outcome.loss / present.loss.max(1e-9),
            false => outcome.quality.max(-1.0),
        }
    }

    fn merit_of(&self, trial: usize) -> f32 {
        self.outcome(trial).map_or(-1.0, |outcome| self.merit(outcome))
    }

    /// What a healthy run gets on this data.
    fn reachable(&self) -> f32 {
        let Diagnosis { case, measure, present, trials, .. } = self.diagnosis;
        if measure.is_loss {
            return self.merit(Outcome { loss: measure.lowest_loss(&case.run), ..*present });
        }
        let usual = trials.usual.map_or(0.0, |trial| self.merit_of(trial));
        // Far above the baseline, a network is only learning the noise.
        case.symptom.baseline.map_or(usual, |baseline| usual.clamp(baseline - 0.03, baseline + 0.1))
    }

    fn find(&self, reachable: f32) -> Result<Finding, Vec<usize>> {
        let trials = &self.diagnosis.trials;
        let present = self.merit(self.diagnosis.present);
        let part_way =
            |top: f32, share: f32| top - TIE.max((1.0 - share) * (top - present.max(0.0)));
        let with_time = trials.more_time.map_or(present, |trial| self.merit_of(trial));
        let more_time = trials.more_time.filter(|_| with_time > present + LEAST_GAIN);
        if let Some(trial) = more_time.filter(|_| with_time >= part_way(reachable, ENOUGH)) {
            return Ok(Finding::Works(trial));
        }
        let least = part_way(reachable, LEAST_SHARE).max(present.max(with_time) + LEAST_GAIN);
        let goals = |top| [ENOUGH, ENOUGH_ALONE].map(|share| part_way(top, share).max(least));
        if let Some(finding) = self.first_to_reach(goals(reachable))? {
            return Ok(finding);
        }
        // Nothing gets that far, so the best of the trials sets the goal.
        let singles = trials.suspects.iter().chain(&trials.others).copied();
        let tried = singles.chain(self.likely_pairs()).chain(self.usual());
        let best = tried.map(|trial| self.merit_of(trial)).fold(-1.0, f32::max);
        let finding = self.first_to_reach(goals(best))?;
        Ok(finding.or(more_time.map(Finding::Works)).unwrap_or(Finding::NothingHelps))
    }

    fn first_to_reach(&self, [goal, lower_goal]: [f32; 2]) -> Answer {
        let trials = &self.diagnosis.trials;
        let first = |list: &[usize], goal: f32| {
            for (place, &trial) in list.iter().enumerate() {
                if self.outcome(trial).is_none() {
                    self.need(&list[place..])?;
                } else if self.merit_of(trial) >= goal {
                    return Ok(Some(Finding::Works(trial)));
                }
            }
            Ok(None)
        };
        let stages: [&dyn Fn() -> Answer; 7] = [
            &|| first(&trials.suspects, goal),
            &|| first(&self.suspect_pairs(), goal),
            &|| self.new_weights(goal),
            &|| first(&trials.others, goal),
            &|| first(&trials.suspects, lower_goal),
            &|| first(&self.likely_pairs(), goal),
            &|| first(self.usual().as_slice(), goal),
        ];
        stages.into_iter().find_map(|stage| stage().transpose()).transpose()
    }

    fn new_weights(&self, goal: f32) -> Answer {
        let seeds = &self.diagnosis.trials.new_weights;
        let successes =
            |seeds: &[usize]| seeds.iter().filter(|&&it| self.merit_of(it) >= goal).count();
        let first = &seeds[..MOST_FAILURES.min(seeds.len())];
        self.need(first)?;
        if successes(first) == 0 {
            return Ok(None);
        }
        self.need(seeds)?;
        let best =
            seeds.iter().copied().max_by(|&a, &b| self.merit_of(a).total_cmp(&self.merit_of(b)));
        let successes = successes(seeds);
        Ok(best
            .filter(|_| successes >= LEAST_SUCCESSES)
            .map(|best| Finding::NewWeights { best, successes }))
    }

    fn suspect_pairs(&self) -> Vec<usize> {
        let pairs = self.diagnosis.trials.pairs.iter().filter(|pair| pair.suspects == 2);
        pairs.map(|pair| pair.trial).take(MOST_PAIRS / 2).collect()
    }

    /// Those with a suspect come first, and then those whose changes did best alone.
    fn likely_pairs(&self) -> Vec<usize> {
        let promise = |pair: &Pair| {
            let alone: f32 = pair.alone.iter().map(|&trial| self.merit_of(trial).max(0.0)).sum();
            alone + 0.2 * pair.suspects as f32
        };
        let early = self.suspect_pairs();
        let mut pairs: Vec<&Pair> = self.diagnosis.trials.pairs.iter().collect();
        pairs.retain(|pair| !early.contains(&pair.trial));
        pairs.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        early.iter().copied().chain(pairs.iter().take(MOST_PAIRS).map(|pair| pair.trial)).collect()
    }

    fn usual(&self) -> Option<usize> {
        self.diagnosis.trials.usual.filter(|&trial| self.diagnosis.is_allowed(trial))
    }
}
