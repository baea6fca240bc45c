//! Links that fit Google Classroom.

use super::links::pack;
use crate::support::trained;
use serde_json::json;
use spiral_lab::formats::link::{Page, read_link, write_link};
use spiral_lab::lab::opening;
use spiral_lab::{Settings, Trainer};

const ADDRESS: &str = "https://www.a-school.example.org/departments/computer-science/spiral-lab/";

fn link_to(trainer: &Trainer) -> String {
    let page = Page { speed: Some(100), tab: Some("network".into()), ..Page::default() };
    format!("{ADDRESS}{}", write_link(trainer.settings(), &page, Some(trainer)).unwrap().fragment)
}

#[test]
fn the_opening_run_fits_even_after_a_change() {
    for settings in [opening(), Settings::default()] {
        let mut trainer = Trainer::new(settings).unwrap();
        trainer.step_by(300);
        trainer
            .configure(Settings { learning_rate: 0.0316, ..trainer.settings().clone() })
            .unwrap();
        trainer.step_by(700);
        let link = link_to(&trainer);
        println!("{} characters", link.len());
        assert!(link.len() <= 2024, "{}", link.len());
        let opened = read_link(&link).unwrap().trainer;
        assert_eq!((opened.model(), opened.settings()), (trainer.model(), trainer.settings()));
    }
}

#[test]
fn a_step_stands_in_for_many_weights_and_the_run_goes_on_bit_for_bit() {
    let hidden = json!([{ "size": 90 }, { "size": 90 }]);
    let trainer = trained(json!({ "hidden": hidden, "batch_size": 32, "dropout": 0.1 }), 45);
    let link = link_to(&trainer);
    assert!(link.len() < 500, "{}", link.len());
    let opened = read_link(&link).unwrap();
    assert!(opened.trainer.save() == trainer.save());
    assert_eq!(opened.notes, ["Opened a link with the settings and the weights at step 45."]);
}

#[test]
fn a_run_that_training_would_not_repeat_keeps_its_weights() {
    let mut trainer = trained(json!({ "hidden": [{ "size": 30 }, { "size": 30 }] }), 5);
    trainer.configure(Settings { l2: 0.01, ..trainer.settings().clone() }).unwrap();
    let link = link_to(&trainer);
    assert!(link.len() > 2024);
    assert_eq!(read_link(&link).unwrap().trainer.model(), trainer.model());
}

#[test]
fn a_replay_is_limited_and_says_when_it_ends_elsewhere() {
    let at = |step: u64| {
        let progress = json!({ "step": step, "epoch": step, "position": 0, "diverged": false });
        let header = json!({ "settings": {}, "page": {}, "progress": progress, "replay": 1 });
        read_link(&pack(2, format!("{header}\n").as_bytes()))
    };
    assert!(at(3).unwrap().notes[1].contains("other weights"));
    assert!(at(1 << 50).err().unwrap().to_string().contains("more training"));
}

/// It must open for as long as format 2 is read.
#[test]
fn the_sample_of_format_2_opens_on_the_weights_of_its_author() {
    let opened = read_link(include_str!("../../fixtures/links/format-2.txt")).unwrap();
    assert_eq!((opened.trainer.progress().step, opened.notes.len()), (40, 1));
    assert_eq!(opened.page.exercise.unwrap().parts[0].questions[0].options, ["Yes", "No"]);
}
