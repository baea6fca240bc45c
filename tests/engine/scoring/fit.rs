use super::support::{noisy_table, number, rare_class, start};
use crate::support::{bars, conv_settings, trainer};
use spiral_lab::scoring::{FitMethod, PENALTIES};
use spiral_lab::table::read_table;
use spiral_lab::{Settings, Trainer};

#[test]
fn other_test_rows_leave_the_fitted_weights_unchanged() {
    let cases = [
        (200, 0.15, FitMethod::CrossValidation),
        (200, 0.0, FitMethod::CrossValidation),
        (2600, 0.15, FitMethod::Validation),
        (2600, 0.0, FitMethod::HoldOut),
    ];
    for ((rows, share, method), target) in
        cases.into_iter().zip([number, rare_class, rare_class, number])
    {
        let change = |it: &mut Settings| {
            it.data.validation_share = share;
            it.hidden.truncate(1);
        };
        let mut table = noisy_table(rows, target);
        let mut first = start(&table, change);
        let test_rows: Vec<usize> = first.data().test.rows.iter().map(|&it| it as usize).collect();
        for &row in &test_rows {
            (0..5).for_each(|column| table.inputs[[row, column]] = 1e3 + row as f64);
        }
        // The split deals rows by class. The last ones come after every training and validation row,
        // so labels can move among them without moving it.
        let last = &test_rows[test_rows.len() / 2..];
        last.windows(2).for_each(|pair| table.targets.swap(pair[0], pair[1]));
        let mut second = start(&table, change);
        let splits = |it: &Trainer| it.data().splits().map(|split| split.rows.clone());
        assert_eq!(splits(&first), splits(&second));
        assert_ne!(first.data().test.targets, second.data().test.targets);

        let fit = first.fit().unwrap();
        assert_eq!((&fit, fit.method), (&second.fit().unwrap(), method));
        assert!(fit.best.step > 0 && first.state() == second.state());
        assert_ne!(first.metrics().test, second.metrics().test);
    }
}

#[test]
fn hopeless_penalties_are_not_trained_for_longer_than_good_ones() {
    let table = read_table(include_bytes!("../../../www/tables/penguins.csv")).unwrap();
    let fit = start(&table.examples(&table.guess(), "").unwrap(), |_| {}).fit().unwrap();
    // The species separate almost perfectly, so a strong penalty can only do harm.
    let strongest = fit.trials.last().unwrap();
    assert!(fit.best.l2 < 0.03 && strongest.loss > 2.0 * fit.best.loss);
    assert!(strongest.step <= fit.best.step, "{fit:?}");
}

#[test]
fn it_beats_training_on_without_a_penalty() {
    let mut trainer = start(&noisy_table(300, number), |it| it.l2 = 0.0);
    trainer.step_by(1000);
    let overfitted = trainer.metrics().test.r2.unwrap();
    let fit = trainer.fit().unwrap();
    assert_eq!(fit.trials.iter().map(|it| it.l2).collect::<Vec<_>>(), PENALTIES);
    // The target is linear in the columns, so nothing can do much better than a linear model.
    let linear = trainer.baselines().unwrap().linear.test.unwrap();
    let fitted = trainer.metrics().test.r2.unwrap();
    assert!(fitted > linear - 0.03 && fitted > overfitted + 0.15, "{fitted} {linear} {overfitted}");
}

#[test]
fn one_penalty_at_a_time_gives_the_same_choice() {
    let mut trainer = start(&noisy_table(100, rare_class), |_| {});
    let trials = (0..6).fold(Vec::new(), |so_far, _| trainer.continue_fit(so_far).unwrap().trials);
    assert_eq!(trainer.continue_fit(trials).unwrap(), trainer.fit().unwrap());
}

#[test]
fn it_learns_the_default_spiral_without_a_validation_share() {
    let mut spiral = trainer("{}");
    spiral.fit().unwrap();
    let metrics = spiral.metrics();
    assert_eq!((metrics.train.points, metrics.validation.points), (300, 0));
    assert!(metrics.test.accuracy > Some(0.8), "{metrics:?}");
}

#[test]
fn it_ends_before_a_run_blows_up() {
    let mut trainer = start(&noisy_table(100, number), |it| {
        (it.optimizer.kind, it.learning_rate) = (spiral_lab::train::OptimizerKind::Sgd, 10.0);
    });
    assert!(trainer.fit().unwrap().best.loss.is_finite() && trainer.can_step());
}

#[test]
fn images_and_too_few_points_are_refused_and_nothing_changes() {
    let images = Trainer::with_images(conv_settings(), bars(20, 10)).unwrap();
    for (mut trainer, cause) in
        [(images, "images"), (trainer(r#"{"data":{"points":1}}"#), "at least 5")]
    {
        trainer.step();
        let before = trainer.save();
        assert!(trainer.fit().unwrap_err().to_string().contains(cause));
        assert!(trainer.save() == before);
    }
}

#[test]
fn folds_hold_out_each_row_once_and_no_test_row() {
    let trainer = start(&noisy_table(200, rare_class), |_| {});
    let data = trainer.data();
    let sorted = |mut rows: Vec<u32>| {
        rows.sort();
        rows
    };
    let usable = sorted([&data.train.rows[..], &data.validation.rows].concat());
    assert_eq!(sorted(data.folds(5, 0).flat_map(|fold| fold.validation).collect()), usable);
    for fold in data.folds(5, 0) {
        assert_eq!(sorted(fold.into_array().concat()), usable);
    }
}
