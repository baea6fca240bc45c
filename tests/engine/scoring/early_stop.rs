use super::support::{noisy_table, number, start};
use crate::support::{changed, intent, trainer};
use spiral_lab::lab::{Intent, Lab};

fn ended() -> Lab {
    let mut lab = Lab::new(start(&noisy_table(300, number), |it| it.l2 = 0.0));
    assert!(lab.advance(5000, None, || false) < 1000);
    lab
}

#[test]
fn a_table_ends_on_its_lowest_validation_loss_at_any_pace() {
    let lab = ended();
    let (status, samples) = (lab.status(), &lab.history().samples);
    assert!(status.at_best && !lab.may_step(None));
    assert!(samples.last().unwrap().step > status.step + 100, "the curves show what came after");
    let loss = lab.trainer().metrics().validation.loss as f32;
    assert!(samples.iter().all(|sample| sample.loss.validation >= Some(loss)));
    assert_eq!(lab.history().best_step(), Some(status.step));

    let mut plain = lab.trainer().clone();
    plain.reset();
    let mut slow = Lab::new(plain.clone());
    plain.step_by(status.step);
    while slow.may_step(None) {
        slow.advance(1, None, || true);
    }
    assert!(plain.state() == lab.trainer().state() && slow.trainer().state() == plain.state());
    // That is also the moment that the browser stores.
    assert_eq!(lab.find_run(status.run).unwrap().0.progress().step, status.step);
}

#[test]
fn play_trains_past_it_and_a_new_run_stops_again() {
    let mut lab = ended();
    let best = lab.trainer().metrics();
    lab.wake();
    assert_eq!(lab.advance(1000, None, || false), 1000);
    assert!(lab.trainer().metrics().validation.loss > 1.2 * best.validation.loss);
    assert_eq!((lab.status().at_best, lab.history().best_step()), (false, Some(best.step)));

    let reset = Intent { restart: true, ..intent("Reset", None) };
    lab.edit(&changed(lab.trainer(), |_| {}), &reset).unwrap();
    lab.advance(5000, None, || false);
    assert_eq!(lab.trainer().metrics(), best);
}

#[test]
fn a_change_is_kept_and_undo_returns_to_the_end() {
    let mut lab = ended();
    let before = lab.trainer().metrics();
    lab.edit(&changed(lab.trainer(), |it| it.l2 = 0.01), &intent("L2", None)).unwrap();
    lab.advance(5000, None, || false);
    assert!(lab.status().at_best && lab.status().step > before.step);
    assert_eq!(lab.trainer().settings().l2, 0.01);
    lab.undo();
    assert!(lab.status().at_best && lab.trainer().metrics() == before);
}

#[test]
fn an_epoch_to_stop_at_and_generated_points_overrule_it() {
    let mut table = Lab::new(start(&noisy_table(300, number), |it| it.l2 = 0.0));
    assert_eq!(table.advance(5000, Some(800), || false), 800);
    let mut moons =
        Lab::new(trainer(r#"{"data":{"kind":"moons","noise":0.5,"validation_share":0.2}}"#));
    assert_eq!(moons.advance(800, None, || false), 800);
    assert!(moons.history().best_step() < Some(400));
}
