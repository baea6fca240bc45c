use crate::support::{layers, trained};
use serde_json::json;
use spiral_lab::Trainer;
use spiral_lab::inspect::{
    Image, Painter, Palette, Picture, PictureSpec, Subject, picture_request,
};

fn hard_spec(trainer: &Trainer, line_width: f32) -> PictureSpec {
    PictureSpec {
        width: 512,
        height: 512,
        view: trainer.data().extent(trainer.data().plane().unwrap()),
        plane: None,
        subject: Subject::Prediction,
        hard: true,
        dark: false,
        line_width,
        draft: false,
        threshold: None,
    }
}

fn hard_picture(trainer: &Trainer, line_width: f32) -> Image {
    Picture::finished(trainer, hard_spec(trainer, line_width)).unwrap()
}

#[test]
fn the_picture_puts_pixels_in_the_class_that_the_network_does() {
    let shares = [
        json!({}),
        json!({ "hidden": layers(2, 32, "tanh"), "data": { "classes": 5 } }),
        json!({ "hidden": layers(2, 32, "relu"), "data": { "kind": "checkerboard" } }),
    ]
    .map(|settings| {
        let trainer = trained(settings.clone(), 2000);
        let (image, exact) = (hard_picture(&trainer, 0.0), trainer.predict_grid(512, 512).unwrap());

        // A hard picture paints each class in one tint of its color, seen here as a direction from the background.
        let palette = Palette::new(false);
        let tint = |color: &[u8]| {
            [0, 1, 2].map(|k| f32::from(color[k]) - f32::from(palette.background.0[k]))
        };
        let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let best = |score: &dyn Fn(usize) -> f32| {
            (0..trainer.task().target.classes().unwrap())
                .max_by(|&a, &b| score(a).total_cmp(&score(b)))
        };
        let agree = image.pixels.iter().zip(exact.rows()).filter(|(pixel, outputs)| {
            let likeness = |class| {
                let color = tint(&palette.class(class).0);
                dot(tint(&pixel[..]), color) / dot(color, color).sqrt()
            };
            best(&likeness) == best(&|class| outputs[class])
        });
        let share = agree.count() as f64 / (512.0 * 512.0);
        println!("{share:.5} of the pixels for {settings}");
        share
    });
    assert!(shares.iter().all(|&share| share >= 0.999), "{shares:?}");
}

#[test]
fn the_boundary_is_the_same_line_however_sure_or_unsure_the_network_is() {
    // Without biases, scaling the weights of ReLU layers scales the outputs and moves no boundary.
    let inked = |scale: f64| -> Vec<bool> {
        let init = json!({ "kind": "normal", "scale": scale });
        let untrained = trained(json!({ "init": init, "hidden": layers(5, 16, "relu") }), 0);
        let [bare, lined] = [0.0, 2.0].map(|width| hard_picture(&untrained, width).pixels);
        bare.iter().zip(&lined).map(|(bare, lined)| bare[1].abs_diff(lined[1]) > 60).collect()
    };
    let usual = inked(0.5);
    let length = usual.iter().filter(|&&ink| ink).count();
    assert!(length > 500, "{length}");
    for scale in [0.001, 0.01, 0.1, 10.0] {
        let differing = inked(scale).iter().zip(&usual).filter(|(a, b)| a != b).count();
        assert!(differing < length / 20, "scale {scale}: {differing} of {length} pixels");
    }
}

#[test]
fn the_bands_of_painters_join_to_the_picture_that_one_worker_paints() {
    let neuron = Subject::Neuron { column: 1, index: 2 };
    let cases = [
        (json!({ "data": { "classes": 5 } }), Subject::Prediction),
        (
            json!({ "data": { "kind": "moons" }, "playground": { "activation": "tanh" } }),
            Subject::Prediction,
        ),
        (json!({ "data": { "kind": "hills" } }), Subject::Prediction),
        (json!({ "hidden": layers(2, 8, "tanh") }), neuron),
    ];
    let mut painter = Painter::default();
    for (settings, subject) in cases {
        let trainer = trained(settings, 200);
        for (height, bands) in [(333, 1), (333, 2), (500, 3), (40, 4)] {
            let (hard, dark, threshold) = (false, true, Some(0.3));
            let spec =
                PictureSpec { height, subject, hard, dark, threshold, ..hard_spec(&trainer, 2.0) };
            let (request, mut joined) =
                (picture_request(&trainer, spec.clone()).unwrap(), Vec::new());
            for band in 0..bands {
                painter.begin(&request, band, bands).unwrap();
                while !painter.go_on(1_000_000).unwrap().0.is_finished() {}
                joined.extend_from_slice(&painter.go_on(0).unwrap().1.pixels);
            }
            assert!(joined == Picture::finished(&trainer, spec).unwrap().pixels, "{bands} bands");
        }
    }
}
