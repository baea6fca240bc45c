use crate::support::{layers, trained};
use serde_json::json;
use spiral_lab::Trainer;
use spiral_lab::inspect::{Image, Palette, Picture, PictureSpec, Subject};

fn hard_picture(trainer: &Trainer, line_width: f32) -> Image {
    let spec = PictureSpec {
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
    };
    Picture::finished(trainer, spec).unwrap()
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
