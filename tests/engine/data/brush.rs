//! Drawing points by hand.

use spiral_lab::data::brush::{Brush, Tool, traced};
use spiral_lab::data::{DataKind, DataSettings, Drawing, DrawnPoint};
use spiral_lab::{Settings, Trainer};

fn brush(tool: Tool, class: usize) -> Brush {
    Brush { tool, class, radius: 0.1 }
}

fn distance(point: &DrawnPoint, [x, y]: [f32; 2]) -> f32 {
    (point.0 - x).hypot(point.1 - y)
}

#[test]
fn a_click_adds_one_training_point_on_the_spot() {
    let mut drawing = Drawing::default();
    drawing.paint(brush(Tool::Point, 2), &[[0.25, -0.5]]).unwrap();
    assert_eq!(drawing.points, [DrawnPoint(0.25, -0.5, 2, false)]);
}

#[test]
fn spray_covers_its_disk_evenly_and_holds_a_third_back() {
    let (mut drawing, spot) = (Drawing::default(), [0.5, 0.2]);
    drawing.paint(brush(Tool::Spray, 1), &[spot; 1000]).unwrap();
    let count =
        |wanted: &dyn Fn(&DrawnPoint) -> bool| drawing.points.iter().filter(|p| wanted(p)).count();
    assert_eq!(count(&|point| point.2 == 1 && distance(point, spot) < 0.1001), 3000);
    assert_eq!(count(&|point| point.3), 1000);
    // Half the radius is a quarter of the area.
    assert!((670..830).contains(&count(&|point| distance(point, spot) < 0.05)));
}

#[test]
fn the_eraser_takes_every_point_in_reach_and_no_other() {
    let mut drawing = Drawing::default();
    for class in 0..3 {
        drawing.paint(brush(Tool::Spray, class), &[[0.0, 0.0]; 50]).unwrap();
    }
    let (mut expected, spot) = (drawing.points.clone(), [0.1, 0.0]);
    expected.retain(|point| distance(point, spot) > 0.1);
    drawing.paint(brush(Tool::Erase, 0), &[spot]).unwrap();
    assert!((200..350).contains(&expected.len()));
    assert_eq!(drawing.points, expected);
}

#[test]
fn a_full_drawing_says_so_and_can_still_be_erased() {
    let mut drawing = Drawing::default();
    drawing.paint(brush(Tool::Spray, 0), &[[0.0, 0.0]; 2000]).unwrap();
    assert_eq!(drawing.points.len(), 5000);
    let error = drawing.paint(brush(Tool::Point, 0), &[[0.0, 0.0]]).unwrap_err();
    assert!(error.to_string().contains("5000 points"));
    drawing.paint(Brush { radius: 1.0, ..brush(Tool::Erase, 0) }, &[[0.0, 0.0]]).unwrap();
    assert!(drawing.points.is_empty());
}

#[test]
fn tracing_changes_nothing_about_the_run() {
    for &kind in DataKind::ALL
        .iter()
        .filter(|&&kind| ![DataKind::Table, DataKind::Images, DataKind::Drawn].contains(&kind))
    {
        let mut trainer =
            Trainer::new(Settings { data: DataSettings::of(kind), ..Settings::default() }).unwrap();
        trainer.step_by(5);
        let Ok(data) = traced(&trainer.settings().data, trainer.data()) else {
            assert_eq!(kind.traits().classes, 0);
            continue;
        };
        let settings = Settings { data, ..trainer.settings().clone() };
        let mut copy = trainer.clone();
        copy.configure(settings).unwrap();
        [&mut trainer, &mut copy].into_iter().for_each(|trainer| trainer.step_by(5));
        assert_eq!(copy.settings().data.kind, DataKind::Drawn);
        assert_eq!(copy.metrics(), trainer.metrics(), "{kind:?}");
    }
}

#[test]
fn tracing_a_crowd_keeps_every_class_and_leaves_room() {
    let mut settings = Settings::default();
    settings.data.points = Some(10_000);
    let trainer = Trainer::new(settings).unwrap();
    let points = traced(&trainer.settings().data, trainer.data()).unwrap().drawn.points;
    assert_eq!(points.len(), 2500);
    assert!((0..3).all(|class| points.iter().filter(|point| point.2 == class).count() > 800));
}

#[test]
fn a_network_that_has_seen_one_class_for_long_still_learns_the_next() {
    let data = DataSettings { classes: Some(2), ..DataSettings::of(DataKind::Drawn) };
    for seed in 0..5 {
        let mut trainer =
            Trainer::new(Settings { seed, data: data.clone(), ..Settings::default() }).unwrap();
        for (class, x) in [(0, -0.4), (1, 0.4)] {
            let mut settings = trainer.settings().clone();
            settings
                .data
                .drawn
                .paint(brush(Tool::Spray, class), &[[x, 0.3], [x, 0.0], [x, -0.3]])
                .unwrap();
            trainer.configure(settings).unwrap();
            trainer.step_by(1000);
        }
        assert_eq!(trainer.metrics().test.accuracy, Some(1.0), "seed {seed}");
    }
}

#[test]
fn pictures_reach_a_far_point_and_stay_put_for_a_near_one() {
    let limit = |x: f32| {
        let points = format!(
            r#"{{"data": {{"kind": "drawn", "drawn": {{"points": [[0, {x}, 0, false]]}}}}}}"#
        );
        Trainer::new(Settings::from_json(&points).unwrap()).unwrap().data().limits[1][1]
    };
    assert_eq!([limit(0.2), limit(-1.07)], [1.0, 1.0]);
    for far in [1.2, -3.0, 250.0_f32] {
        assert!((far.abs() / 1.08..1.25 * far.abs()).contains(&limit(far)), "{far}");
    }
}
