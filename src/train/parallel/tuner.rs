//! Finds the fastest number of workers by trying: it depends on the machine and on what else it does.

use crate::train::Trainer;

/// Each number of workers is tried for at least this many rounds and milliseconds.
const TRIAL_ROUNDS: usize = 5;
const TRIAL_MS: f64 = 150.0;
/// The fastest number then stays for this many times as long as the trials took.
const FIRST_PAUSE: f64 = 5.0;
const LONGEST_PAUSE: f64 = 20.0;
/// More workers must save this share of the time to be worth their cores.
const LEAST_GAIN: f64 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct WorkerTuner {
    /// The work in a step and the most workers, when the trials began.
    conditions: (u64, usize),
    workers: usize,
    /// Milliseconds per tile in each round of the trial under way, and their total time.
    rounds: Vec<f64>,
    trial_ms: f64,
    all_trials_ms: f64,
    /// The best number of workers in these trials so far, and its milliseconds per tile.
    best: Option<(usize, f64)>,
    last_winner: usize,
    /// The time between trials, as a multiple of the time that they took.
    pause: f64,
    /// Above 0 between trials.
    until_trials_ms: f64,
}

impl WorkerTuner {
    /// How many workers the next round should have, out of `available`.
    pub fn workers(&mut self, trainer: &Trainer, available: usize) -> usize {
        let most = available.clamp(1, super::useful_workers(trainer));
        let conditions = (trainer.model().work_in(trainer.batch_size()), most);
        if conditions != self.conditions {
            *self = Self { conditions, workers: 1, ..Self::default() };
        }
        self.workers
    }

    /// Notes how long that round took to get `tiles` tiles further.
    pub fn record(&mut self, tiles: usize, milliseconds: f64) {
        if self.until_trials_ms > 0.0 {
            self.until_trials_ms -= milliseconds;
            if self.until_trials_ms <= 0.0 {
                self.workers = 1;
            }
            return;
        }
        self.rounds.push(milliseconds / tiles.max(1) as f64);
        self.trial_ms += milliseconds;
        if self.rounds.len() >= TRIAL_ROUNDS && self.trial_ms >= TRIAL_MS {
            self.end_trial();
        }
    }

    fn end_trial(&mut self) {
        // Only the later half counts: a system can take that long to move a woken worker to its own core.
        // The slowest round is left out too, since it may have paid for another program.
        let rounds = &self.rounds[self.rounds.len() / 2..];
        let slowest = rounds.iter().copied().fold(0.0, f64::max);
        let cost = (rounds.iter().sum::<f64>() - slowest) / (rounds.len() - 1) as f64;
        let unbeaten = self.best.filter(|&(_, best)| cost >= best * (1.0 - LEAST_GAIN));
        let (winner, _) = *self.best.insert(unbeaten.unwrap_or((self.workers, cost)));
        self.all_trials_ms += std::mem::take(&mut self.trial_ms);
        self.rounds.clear();

        let (_, most) = self.conditions;
        if self.workers < most {
            self.workers = most.min(2 * self.workers);
            return;
        }
        // A result that repeats itself is trusted for longer.
        let is_repeated = winner == self.last_winner;
        self.pause = if is_repeated { LONGEST_PAUSE.min(2.0 * self.pause) } else { FIRST_PAUSE };
        self.until_trials_ms = self.pause * std::mem::take(&mut self.all_trials_ms);
        (self.workers, self.last_winner, self.best) = (winner, winner, None);
    }
}
