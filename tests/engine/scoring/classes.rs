//! Class weights and the threshold. tests/node/scores.test.mjs checks the scores against scikit-learn.

use super::support::{noisy_table, rare_class, start};
use crate::support::{assert_near, trained};
use spiral_lab::Trainer;
use spiral_lab::data::ClassWeights;
use spiral_lab::inspect::{Picture, PictureSpec};
use spiral_lab::scoring::SplitName;
use spiral_lab::train::Edit;
use spiral_lab::train::parallel::{
    Helper, batch_gradients, merge_reply, work_until, write_request,
};

fn weighted(class_weights: ClassWeights) -> Trainer {
    start(&noisy_table(600, rare_class), |it| it.class_weights = class_weights)
}

#[test]
fn balanced_weights_trade_precision_for_recall() {
    let [equal, balanced] = [ClassWeights::Equal, ClassWeights::Balanced].map(|rule| {
        let mut trainer = weighted(rule);
        trainer.step_by(40);
        let report = trainer.report(SplitName::Train, 0.5, usize::MAX).unwrap().classes.unwrap();
        report.each[report.positive.unwrap()]
    });
    assert!(balanced.recall > equal.recall.map(|it| it + 0.15), "{balanced:?} {equal:?}");
    assert!(balanced.precision < equal.precision);
}

#[test]
fn the_gradient_is_that_of_the_weighted_loss() {
    let trainer = weighted(ClassWeights::Balanced);
    let gradients = batch_gradients(&trainer);
    let loss_at = |value: f32| {
        let mut moved = trainer.clone();
        moved.edit(&Edit::Weight { layer: 2, row: 16, column: 0, value }).unwrap();
        moved.metrics().train.loss
    };
    let gradient = f64::from(gradients.average()[2][[16, 0]]);
    assert_near(gradient, (loss_at(0.01) - loss_at(-0.01)) / 0.02, 1e-4, "output bias");
}

#[test]
fn helpers_threads_and_a_saved_file_give_the_same_bits() {
    let [mut alone, mut threads, mut helped] = [(); 3].map(|()| weighted(ClassWeights::Balanced));
    let mut helper = Helper::default();
    for _ in 0..3 {
        alone = Trainer::load(&alone.save()).unwrap();
        alone.step();
        threads.step_on_threads(3);
        let (mut request, mut reply, tiles) = (Vec::new(), Vec::new(), helped.batch().tiles());
        write_request(&mut helped, 4..tiles, &mut request);
        helper.answer(&request, &mut reply).unwrap();
        work_until(&mut helped, 4);
        merge_reply(&mut helped, &reply).unwrap();
    }
    assert!(alone.state() == threads.state() && alone.state() == helped.state());
}

#[test]
fn the_picture_changes_class_at_the_threshold() {
    let trainer = trained(r#"{"data":{"kind":"moons","noise":0.5},"l2":0.01}"#, 100);
    let view = trainer.data().extent(trainer.data().plane().unwrap());
    let grid = trainer.predict_grid(64, 64).unwrap();
    for threshold in [0.2, 0.8] {
        let spec = serde_json::json!({"width":64,"height":64,"view":view,"hard":true,"threshold":threshold});
        let spec: PictureSpec = serde_json::from_value(spec).unwrap();
        let pixels = Picture::finished(&trainer, spec).unwrap().pixels;
        let second: Vec<f32> = grid.iter().skip(1).step_by(2).copied().collect();
        let surest = pixels[second.iter().position(|&it| it > 0.9).unwrap()];
        for (pixel, probability) in pixels.iter().zip(second) {
            if (probability - threshold).abs() > 0.03 {
                assert_eq!(*pixel == surest, probability > threshold, "{probability}");
            }
        }
    }
}
