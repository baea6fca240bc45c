//! Runs that have each fault are told so, and the remedy helps. Healthy runs are left in peace.

use spiral_lab::inspect::diagnosis::{Diagnosis, Fault, diagnose};
use spiral_lab::lab::{Intent, Lab};
use spiral_lab::train::Edit;
use spiral_lab::{Settings, Trainer};

const SEEDS: u32 = 3;
const PLAYGROUND: &str = r#""optimizer": {"kind": "sgd"}, "batch_size": 10,
    "loss": "half_squared_error", "init": {"kind": "uniform", "scale": 0.5, "bias": 0.1},
    "hidden": [{"size": 4, "activation": "tanh"}, {"size": 2, "activation": "tanh"}]"#;

fn start(fields: &str, seed: u32) -> Lab {
    let settings = Settings::from_json(&format!("{{{fields}}}")).unwrap();
    Lab::new(Trainer::new(Settings { seed, ..settings }).unwrap())
}

fn layers(count: usize, size: usize, activation: &str) -> String {
    let layer = format!(r#"{{"size": {size}, "activation": "{activation}"}}"#);
    format!(r#""hidden": [{}]"#, vec![layer; count].join(","))
}

/// Trains as the page does, asking as it goes. Gives each change of fault, and the last answer.
fn watch(lab: &mut Lab, steps: u64) -> (Vec<Option<Fault>>, Option<Diagnosis>) {
    let (mut changes, mut last) = (Vec::new(), None);
    for _ in 0..steps / 100 {
        lab.advance(100, None, || false);
        let shown = changes.last().copied().flatten();
        last = diagnose(lab, shown);
        let fault = last.as_ref().map(|found| found.fault);
        if fault != shown {
            changes.push(fault);
        }
    }
    (changes, last)
}

fn cure(lab: &mut Lab, found: &Diagnosis) {
    let intent = Intent { restart: found.remedy.restart, ..Intent::default() };
    lab.edit(&Edit::Settings(Box::new(found.remedy.settings.clone())), &intent).unwrap();
}

/// The fault is named, and nothing else ever is. As many steps again with the remedy then give a
/// clearly better result than as many without it.
fn assert_found_and_cured(fault: Fault, fields: &str) {
    const STEPS: u64 = 1200;
    for seed in 0..SEEDS {
        let mut lab = start(fields, seed);
        let (changes, found) = watch(&mut lab, STEPS);
        assert_eq!(changes, [Some(fault)], "{fields}, seed {seed}");
        let mut untreated = lab.trainer().clone();
        untreated.step_by(STEPS);
        cure(&mut lab, &found.unwrap());
        lab.advance(STEPS, None, || false);

        let (without, with) = (untreated.metrics(), lab.trainer().metrics());
        let helps = match fault {
            Fault::Overfitting => with.test.loss < 0.6 * without.test.loss,
            _ => with.train.quality().unwrap() > without.train.quality().unwrap() + 0.08,
        };
        assert!(helps, "{fields}, seed {seed}: {without:?} became {with:?}");
    }
}

#[test]
fn identical_neurons() {
    let zeros = r#""init": {"kind": "zeros"}"#;
    assert_found_and_cured(Fault::IdenticalNeurons, zeros);
    assert_found_and_cured(
        Fault::IdenticalNeurons,
        &format!("{zeros}, {}", layers(2, 16, "sigmoid")),
    );
}

#[test]
fn a_penalty_that_swamps_the_fit() {
    for fields in [r#""l2": 0.1"#, r#""l2": 0.02"#, r#""l1": 0.01"#] {
        assert_found_and_cured(Fault::HeavyPenalty, fields);
    }
}

#[test]
fn neurons_that_a_penalty_kills_are_not_blamed_first() {
    for seed in 100..108 {
        for fields in [r#""l1": 0.01"#, r#""dropout": 0.8"#] {
            let changes = watch(&mut start(fields, seed), 500).0;
            assert_eq!(changes, [Some(Fault::HeavyPenalty)], "{fields}, seed {seed}");
        }
    }
}

#[test]
fn a_rate_that_is_too_high() {
    let tanh = layers(2, 16, "tanh");
    for fields in [
        r#""learning_rate": 1"#,
        &format!(r#""learning_rate": 5, "optimizer": {{"kind": "sgd"}}, {tanh}"#),
        &format!(
            r#""learning_rate": 10, "data": {{"kind": "circle"}}, "output": {{"activation": "tanh"}}, {PLAYGROUND}"#
        ),
    ] {
        assert_found_and_cured(Fault::RateTooHigh, fields);
    }
}

#[test]
fn dead_relus_from_the_start() {
    assert_found_and_cured(Fault::DeadNeurons, r#""init": {"bias": -1}"#);
    let small = r#""init": {"kind": "normal", "scale": 0.1, "bias": -0.1}"#;
    assert_found_and_cured(Fault::DeadNeurons, small);
}

#[test]
fn relus_killed_on_the_way_are_replaced_by_leaky_ones() {
    for seed in 0..SEEDS {
        let mut lab = start(r#""learning_rate": 1"#, seed);
        lab.advance(100, None, || false);
        let calm = Settings { seed, ..Settings::default() };
        lab.edit(&Edit::Settings(Box::new(calm)), &Intent::default()).unwrap();
        let found = watch(&mut lab, 500).1.unwrap();
        assert_eq!(found.fault, Fault::DeadNeurons);
        assert_eq!(found.remedy.label, "Restart with leaky ReLU");
        let mut untreated = lab.trainer().clone();
        untreated.step_by(1500);
        cure(&mut lab, &found);
        lab.advance(1500, None, || false);
        let [without, with] =
            [&untreated, lab.trainer()].map(|it| it.metrics().train.accuracy.unwrap());
        assert!(with > without + 0.08, "seed {seed}: {without} became {with}");
    }
}

#[test]
fn saturation_and_vanishing_gradients() {
    let sgd = r#""optimizer": {"kind": "sgd"}, "learning_rate": 0.3"#;
    for fields in [
        format!(r#""init": {{"kind": "normal", "scale": 10}}, {}"#, layers(2, 16, "tanh")),
        format!(r#""data": {{"kind": "even_spiral"}}, {sgd}, {}"#, layers(6, 8, "sigmoid")),
        format!(r#""init": {{"kind": "normal", "scale": 0.01}}, {sgd}, {}"#, layers(4, 16, "relu")),
    ] {
        assert_found_and_cured(Fault::VanishingGradients, &fields);
    }
}

#[test]
fn sigmoids_that_plain_descent_leaves_on_a_plateau_are_not_called_too_few() {
    for (depth, kind, rate) in [(1, "sgd", 0.3), (2, "sgd", 0.1), (2, "momentum", 0.03)] {
        let rule = format!(r#""optimizer": {{"kind": "{kind}"}}, "learning_rate": {rate}"#);
        let fields = format!("{rule}, {}", layers(depth, 16, "sigmoid"));
        assert_found_and_cured(Fault::VanishingGradients, &fields);
    }
}

/// Each of these runs has another trouble, so the remedy for this fault would not help.
#[test]
fn the_wrong_thing_is_not_blamed() {
    let frozen = r#""bias": "frozen", "data": {"kind": "circle"}"#;
    for (fault, fields, steps) in [
        (Fault::TooFewNeurons, frozen.to_owned(), 1500),
        (Fault::TooFewNeurons, format!(r#""batch_size": 1, {}"#, layers(2, 16, "tanh")), 6000),
        (Fault::RateTooLow, r#""batch_size": 1, "learning_rate": 0.003"#.to_owned(), 5000),
        (Fault::Overfitting, layers(6, 4, "relu"), 1200),
    ] {
        for seed in 7..10 {
            let changes = watch(&mut start(&fields, seed), steps).0;
            assert!(!changes.contains(&Some(fault)), "{fields}, seed {seed}: {changes:?}");
        }
    }
}

#[test]
fn a_rate_that_is_too_low() {
    for fields in [
        r#""learning_rate": 0.0001"#,
        r#""decay": 1"#,
        r#""learning_rate": 0.001, "optimizer": {"kind": "sgd"}, "data": {"kind": "even_spiral"}"#,
        // These inputs need no hidden layer, so its lack is not to blame.
        r#""learning_rate": 0.00001, "hidden": [], "data": {"kind": "circle"}, "features": ["x_squared", "y_squared"]"#,
    ] {
        assert_found_and_cured(Fault::RateTooLow, fields);
    }
}

#[test]
fn no_nonlinearity() {
    assert_found_and_cured(Fault::NoNonlinearity, &layers(2, 16, "linear"));
    assert_found_and_cured(Fault::NoNonlinearity, r#""hidden": [], "data": {"kind": "circle"}"#);
}

#[test]
fn too_few_neurons() {
    assert_found_and_cured(Fault::TooFewNeurons, &layers(2, 2, "relu"));
    assert_found_and_cured(Fault::TooFewNeurons, &layers(1, 3, "tanh"));
    let sine = format!(r#""data": {{"kind": "sine"}}, {}"#, layers(1, 1, "tanh"));
    assert_found_and_cured(Fault::TooFewNeurons, &sine);
}

#[test]
fn overfitting() {
    for data in [r#"{"points": 20}"#, r#"{"kind": "moons", "points": 40, "wrong_labels": 0.2}"#] {
        let fields = format!(r#""data": {data}, {}"#, layers(2, 32, "relu"));
        assert_found_and_cured(Fault::Overfitting, &fields);
    }
}

#[test]
fn the_default_run_is_silent_for_1500_steps() {
    for seeds in [0..20, 100..120, 120..140] {
        let silent = seeds.filter(|&seed| watch(&mut start("", seed), 1500).0.is_empty()).count();
        assert!(silent >= 18, "only {silent} of 20 seeds are silent");
    }
}

/// Rounding alone moves the start of it by thousands of steps, so this goes by several seeds.
#[test]
fn left_running_the_default_mostly_overfits_and_says_so_once() {
    let mut gains = Vec::new();
    for seed in 0..16 {
        let mut lab = start("", seed);
        let (changes, found) = watch(&mut lab, 12_000);
        let Some(found) = found else { continue };
        assert_eq!(changes, [Some(Fault::Overfitting)], "seed {seed}");
        let before = lab.trainer().metrics().test;
        cure(&mut lab, &found);
        assert_eq!(watch(&mut lab, 2000).0, [], "seed {seed}");
        let after = lab.trainer().metrics().test;
        assert!(after.loss < 0.5 * before.loss, "seed {seed}");
        gains.push(after.accuracy.unwrap() - before.accuracy.unwrap());
    }
    let mean = gains.iter().sum::<f64>() / gains.len() as f64;
    assert!(gains.len() > 8 && mean > 0.01, "{gains:?}");
}

#[test]
fn healthy_runs_are_silent() {
    let kinds = "even_spiral moons circle xor checkerboard gauss two_spirals sine plane hills";
    let mut runs: Vec<(String, u64)> =
        kinds.split(' ').map(|kind| (format!(r#""data": {{"kind": "{kind}"}}"#), 1500)).collect();
    for (kind, output) in
        [("circle", "tanh"), ("xor", "tanh"), ("gauss", "tanh"), ("plane", "linear")]
    {
        let task =
            format!(r#""data": {{"kind": "{kind}"}}, "output": {{"activation": "{output}"}}"#);
        runs.push((format!(r#"{task}, "learning_rate": 0.03, {PLAYGROUND}"#), 8000));
    }
    let others = [
        // No network gets more than about half of these right.
        r#""data": {"classes": 10}"#,
        r#""data": {"kind": "gauss"}, "hidden": []"#,
        r#""batch_size": 32"#,
        r#""l2": 0.0001"#,
        &layers(2, 16, "tanh"),
        &layers(2, 16, "sigmoid"),
    ];
    runs.extend(others.map(|fields| (fields.to_owned(), 1500)));
    for (fields, steps) in runs {
        for seed in 0..2 {
            assert_eq!(watch(&mut start(&fields, seed), steps).0, [], "{fields}, seed {seed}");
        }
    }
}

#[test]
fn a_diagnosis_follows_the_timeline_and_undo() {
    let mut lab = start(&layers(2, 16, "linear"), 0);
    let found = watch(&mut lab, 400).1.unwrap();
    let fault = |lab: &Lab| diagnose(lab, None).map(|found| found.fault);
    lab.rewind(20);
    assert_eq!(fault(&lab), None);
    lab.rewind(400);
    assert_eq!(fault(&lab), Some(Fault::NoNonlinearity));
    cure(&mut lab, &found);
    assert_eq!(fault(&lab), None);
    lab.undo();
    assert_eq!(fault(&lab), Some(Fault::NoNonlinearity));
}

#[test]
fn odd_runs_get_valid_remedies_and_finite_numbers() {
    let pick = |seed: u32, slot: u64, options: &[&'static str]| {
        options[(spiral_lab::random::mix(seed.into(), slot) % options.len() as u64) as usize]
    };
    let mut found_any = 0;
    for seed in 0..80 {
        let data = pick(
            seed,
            0,
            &[
                r#"{"points": 30}"#,
                r#"{"kind": "sine"}"#,
                r#"{"kind": "xor", "points": 30}"#,
                r#"{"points": 1}"#,
                r#"{"kind": "drawn"}"#,
            ],
        );
        let activation = pick(seed, 1, &["relu", "tanh", "sigmoid", "linear", "sine", "gelu"]);
        let fields = format!(
            r#""data": {data}, {}, "learning_rate": {}, "optimizer": {{"kind": "{}"}}, "l2": {},
            "init": {{"kind": "normal", "scale": {}}}, "dropout": {}"#,
            layers(seed as usize % 4, 1 + seed as usize % 9, activation),
            pick(seed, 2, &["0.00001", "0.01", "10"]),
            pick(seed, 3, &["adam", "sgd", "momentum", "adagrad"]),
            pick(seed, 4, &["0", "0", "10"]),
            pick(seed, 5, &["0", "0.01", "1", "10"]),
            pick(seed, 6, &["0", "0", "0.9"]),
        );
        let mut lab = start(&fields, seed);
        let Some(found) = watch(&mut lab, 500).1 else { continue };
        found_any += 1;
        assert!(!["NaN", "inf"].iter().any(|bad| found.evidence.contains(bad)), "{found:?}");
        assert_ne!(&found.remedy.settings, lab.trainer().settings(), "{found:?}");
        cure(&mut lab, &found);
    }
    assert!(found_any >= 20, "only {found_any} runs had a fault");
}
