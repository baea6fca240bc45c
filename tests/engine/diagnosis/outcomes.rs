//! Over many seeded runs: stuck ones get a remedy that works, and healthy ones get no line.
//!
//! `DIAGNOSIS_RUNS=200` is the long version, and `DIAGNOSIS_SEED` chooses the first seed.

use super::runs::{FAULTS, apply, bring_in, healthy, pace, quality_after, reload, watch};
use crate::support::{Dice, advance, changed, intent};
use spiral_lab::lab::Lab;

/// How long every run is trained before it is judged.
const STEPS: u64 = 2500;

fn runs_and_seeds(quick: usize) -> (usize, std::ops::RangeFrom<u32>) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u32>().unwrap());
    (
        number("DIAGNOSIS_RUNS").map_or(quick, |it| it as usize),
        number("DIAGNOSIS_SEED").unwrap_or(0)..,
    )
}

/// A run with a fault from step 0, brought in later, brought in and lifted, or with two faults.
fn faulty(seed: u32) -> (Lab, String) {
    let (mut dice, trainer) = (Dice::new(seed), healthy(seed));
    let (first, second) = (dice.pick(&FAULTS), dice.pick(&FAULTS));
    let (mut settings, steps) = (trainer.settings().clone(), 600 * pace(&trainer));
    if seed % 4 < 2 {
        let faults = &[first, second][..=seed as usize % 4];
        faults.iter().for_each(|fault| fault.1(&mut settings));
        let names: Vec<_> = faults.iter().map(|fault| fault.0).collect();
        return (Lab::new(trainer.restarted(settings).unwrap()), names.join(" and "));
    }
    let mut lab = Lab::new(trainer);
    advance(&mut lab, steps);
    bring_in(&mut lab, first);
    if seed % 4 == 2 {
        if dice.chance(0.5) {
            reload(&mut lab);
        }
        return (lab, format!("{}, brought in", first.0));
    }
    advance(&mut lab, steps / 2);
    reload(&mut lab);
    lab.edit(&changed(lab.trainer(), |it| *it = settings), &intent("Back", None)).unwrap();
    (lab, format!("{}, lifted", first.0))
}

#[test]
fn stuck_runs_get_a_remedy_that_closes_the_gap() {
    let (runs, seeds) = runs_and_seeds(24);
    let (mut stuck, mut offered, mut closed, mut trials) = (0, 0, 0, Vec::new());
    let mut worse = Vec::new();
    for seed in seeds {
        let (mut lab, name) = faulty(seed);
        let steps = STEPS * pace(lab.trainer());
        let (good, bad) =
            (quality_after(&healthy(seed), steps), quality_after(lab.trainer(), steps));
        // Not every fault harms every problem.
        if good - bad < 0.15 {
            continue;
        }
        stuck += 1;
        let line = watch(&mut lab, steps).0;
        let mut report = format!("seed {seed}, {name}: {bad:.2}, healthy {good:.2}");
        if let Some((line, (label, remedy))) =
            line.as_ref().and_then(|it| Some((it, it.remedy.as_ref()?)))
        {
            let at = lab.status().step;
            apply(&mut lab, remedy);
            let cured = quality_after(lab.trainer(), steps);
            let is_closed = cured - bad >= 0.75 * (good - bad);
            (offered, closed) = (offered + 1, closed + usize::from(is_closed));
            worse.extend((cured < bad).then_some(seed));
            trials.push(line.trials);
            let (headline, count) = (&line.verdict.headline, line.trials);
            report += &format!("; step {at}, {count} trials: {headline} {label}: {cured:.2}");
            report += if is_closed { "" } else { " (short)" };
        } else {
            report += if line.is_some() { " (nothing helps)" } else { " (unnoticed)" };
        }
        println!("{report}");
        if stuck == runs {
            break;
        }
    }
    trials.sort();
    let (median, most) = (trials[offered / 2], trials[offered - 1]);
    println!(
        "{stuck} stuck, {offered} offered, {closed} closed; trials: median {median}, most {most}"
    );
    // A few runs cannot measure a share so exactly, so they may miss it by one.
    let slack = usize::from(runs < 100);
    assert!(10 * (offered + slack) >= 9 * stuck && 20 * (closed + slack) >= 19 * offered);
    assert!(worse.is_empty(), "{worse:?}");
}

#[test]
fn healthy_runs_get_no_line() {
    let (runs, seeds) = runs_and_seeds(52);
    let (mut lines, mut examined) = (0, 0);
    for seed in seeds.take(runs) {
        let mut lab = Lab::new(healthy(seed));
        let steps = 1500 * pace(lab.trainer());
        let (line, diagnoses) = watch(&mut lab, steps);
        if diagnoses > 0 {
            let (step, verdict) = (lab.status().step, line.as_ref().map(|it| &it.verdict));
            println!("healthy seed {seed}, step {step}: {verdict:?}");
        }
        lines += usize::from(line.is_some());
        examined += usize::from(diagnoses > 0);
    }
    println!("{runs} healthy, {examined} started trials, {lines} got a line");
    assert!(50 * lines <= runs && 25 * examined <= runs);
}
