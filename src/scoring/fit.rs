//! Chooses the L2 penalty and the step to stop at, by training copies and scoring them on rows that
//! they have not learned from. The test rows take no part.

use super::Patience;
use crate::data::{DataSource, Dataset, Splits};
use crate::train::Evaluation;
use crate::{Error, Result, Settings, Trainer};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Weakest first: those runs end soonest, and show early when a strong penalty is hopeless.
pub const PENALTIES: [f64; 7] = [0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3];
/// A trial is given up if its loss is this many times an earlier one's, after as many steps.
const HOPELESS: f64 = 2.0;
const FOLDS: usize = 5;
/// With more rows than this, one validation split is a steady enough judge.
const MOST_ROWS_TO_FOLD: usize = 2000;
const MOST_STEPS: u64 = 20_000;
/// The least patience, in steps. Spirals and the like go through long flat stretches.
const TABLE_PATIENCE: u64 = 30;
const SHAPE_PATIENCE: u64 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum FitMethod {
    /// The training and validation rows are cut into five folds, and each is held out once.
    CrossValidation,
    /// The validation rows judge.
    Validation,
    /// There are no validation rows, so a fifth of the training rows is held out.
    HoldOut,
}

/// One penalty at its best step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FitTrial {
    pub l2: f64,
    pub step: u64,
    /// On the rows that were held out.
    pub loss: f64,
    /// Accuracy or R², likewise.
    pub quality: Option<f64>,
}

/// What has been tried.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fit {
    pub method: FitMethod,
    pub trials: Vec<FitTrial>,
    /// The trial with the lowest loss.
    pub best: FitTrial,
    /// How many penalties have yet to be tried.
    pub left: usize,
}

impl Trainer {
    /// Chooses the L2 penalty and when to stop, and ends on that model: a new run from step 0, with
    /// every other setting and the splits as they are. On an error, nothing changes.
    pub fn fit(&mut self) -> Result<Fit> {
        let (method, folds) = self.held_out_data()?;
        let mut fit = self.try_next_penalty(method, &folds, Vec::new())?;
        while fit.left > 0 {
            fit = self.try_next_penalty(method, &folds, fit.trials)?;
        }
        *self = self.restarted(Settings { l2: fit.best.l2, ..self.settings().clone() })?;
        self.step_by(fit.best.step);
        Ok(fit)
    }

    /// The search of [`Self::fit`], one penalty at a time. `trials` are those of the last answer.
    pub fn continue_fit(&self, trials: Vec<FitTrial>) -> Result<Fit> {
        let (method, folds) = self.held_out_data()?;
        self.try_next_penalty(method, &folds, trials)
    }

    fn held_out_data(&self) -> Result<(FitMethod, Vec<Arc<Dataset>>)> {
        let (data, settings) = (self.data(), self.settings());
        let rows = data.train.len() + data.validation.len();
        let refuse = |problem: &str| Err(Error::invalid("fit", problem));
        if data.images().is_some() {
            return refuse(
                "is for tables and points: on images, its many runs would take too long",
            );
        }
        if rows < FOLDS || data.train.is_empty() {
            return refuse("needs at least 5 training and validation points");
        }
        let (method, count) = match rows {
            ..=MOST_ROWS_TO_FOLD => (FitMethod::CrossValidation, FOLDS),
            _ if data.validation.is_empty() => (FitMethod::HoldOut, 1),
            _ => return Ok((FitMethod::Validation, vec![data.clone()])),
        };
        let Settings { data: shape, features, seed, .. } = settings;
        let dataset = |rows: Splits<Vec<u32>>| match &data.source {
            // Each fold fills its gaps and is standardized by its own training rows.
            DataSource::Table(table) => Ok(Dataset::from_rows(table, rows, *seed)),
            _ => Dataset::generated(shape, features, *seed).map(|all| all.with_rows(rows)),
        };
        let folds = data.folds(FOLDS, *seed).take(count).map(|rows| dataset(rows).map(Arc::new));
        Ok((method, folds.collect::<Result<_>>()?))
    }

    fn try_next_penalty(
        &self,
        method: FitMethod,
        folds: &[Arc<Dataset>],
        mut trials: Vec<FitTrial>,
    ) -> Result<Fit> {
        if let Some(&l2) = PENALTIES.get(trials.len()) {
            let settings = Arc::new(Settings { l2, ..self.settings().clone() });
            let runs = folds.iter().map(|fold| Self::start(settings.clone(), fold.clone()));
            trials.push(best_step(&mut runs.collect::<Result<Vec<_>>>()?, &trials));
        }
        let left = PENALTIES.len().saturating_sub(trials.len());
        // A tie goes to the stronger penalty, which gives the simpler model.
        Ok(Fit { method, best: lowest(trials.iter().rev()), trials, left })
    }
}

/// Trains the folds side by side, until their mean validation loss stops falling or lags far behind
/// that of an `earlier` trial.
fn best_step(runs: &mut [Trainer], earlier: &[FitTrial]) -> FitTrial {
    let first = &runs[0];
    let least = if first.table().is_some() { TABLE_PATIENCE } else { SHAPE_PATIENCE };
    let patience = Patience::new(first, least);
    // Far enough apart that scoring takes a small share of the time.
    let least_gap = (2 * first.data().validation.len() / first.batch_size()).max(4) as u64;
    let (mut step, mut curve) = (0, vec![score(runs, 0)]);
    while step < MOST_STEPS && !patience.has_run_out(curve.iter().map(|it| (it.step, it.loss))) {
        let gap = least_gap.max(step / 16);
        runs.iter_mut().for_each(|run| run.step_by(gap));
        step += gap;
        if !runs.iter().all(Trainer::can_step) {
            break;
        }
        curve.push(score(runs, step));
        let loss = lowest(curve.iter()).loss;
        if earlier.iter().any(|it| step >= it.step && loss > HOPELESS * it.loss) {
            break;
        }
    }
    lowest(curve.iter())
}

/// Over the held-out rows of all folds. Each row counts the same.
fn score(runs: &[Trainer], step: u64) -> FitTrial {
    let (mut points, mut loss, mut quality) = (0.0, 0.0, Some(0.0));
    for run in runs {
        let score = Evaluation::of(run, &run.data().validation, usize::MAX).score();
        let count = score.points as f64;
        (points, loss) = (points + count, loss + count * score.loss);
        quality = quality.zip(score.quality()).map(|(sum, more)| sum + count * more);
    }
    let (l2, quality) = (runs[0].settings().l2, quality.map(|sum| sum / points));
    FitTrial { l2, step, loss: loss / points, quality }
}

fn lowest<'a>(trials: impl Iterator<Item = &'a FitTrial>) -> FitTrial {
    *trials.min_by(|a, b| a.loss.total_cmp(&b.loss)).expect("there is a trial")
}
