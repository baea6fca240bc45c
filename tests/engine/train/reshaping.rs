//! Live changes to the network's shape.

use crate::support::{changed, grid, layers, resized, trained};
use ndarray::s;
use serde_json::json;
use spiral_lab::data::{DataKind, DataSettings, Feature};
use spiral_lab::nn::{Activation, BiasRule, OptimizerKind};
use spiral_lab::train::Edit;
use spiral_lab::{HiddenLayer, Settings, Trainer};

fn distance(a: &Trainer, b: &Trainer) -> f32 {
    grid(a).iter().zip(grid(b)).fold(0.0, |most, (a, b)| (a - b).abs().max(most))
}

fn after(trainer: &Trainer, edit: Edit) -> Trainer {
    let mut edited = trainer.clone();
    edited.edit(&edit).unwrap();
    edited
}

#[test]
fn growing_leaves_the_picture_alone_and_the_new_neurons_learn() {
    for settings in [
        json!({ "hidden": layers(2, 3, "tanh") }),
        json!({ "hidden": layers(2, 3, "sigmoid"), "bias": "shared" }),
        json!({ "hidden": layers(1, 3, "gelu"), "init": { "kind": "zeros" } }),
        json!({ "hidden": layers(1, 3, "tanh"), "init": { "kind": "normal", "scale": 0 } }),
    ] {
        let small = trained(settings.clone(), 300);
        let mut grown = after(&small, resized(&small, 24));
        assert_eq!(grid(&grown), grid(&small), "{settings}");

        let before = grown.model().clone();
        grown.step_by(1500);
        for (layer, of_new_neurons) in [(0, s![.., 3..]), (1, s![3.., ..])] {
            let [old, new] = [&before, grown.model()].map(|model| model.layers()[layer].weights());
            let mut pairs = old.slice(of_new_neurons).into_iter().zip(new.slice(of_new_neurons));
            assert!(pairs.all(|(old, new)| old != new), "{settings}");
        }
        assert!(grown.metrics().train.loss < 0.8 * small.metrics().train.loss, "{settings}");
    }
}

#[test]
fn shrinking_drops_the_neurons_that_matter_least() {
    let mut trainer = trained(json!({ "hidden": layers(1, 8, "tanh") }), 500);
    // Nothing listens to neuron 1, and neuron 4 always says the same.
    let silence = (0..3).map(|column| (1, 1, column)).chain((0..2).map(|row| (0, row, 4)));
    for (layer, row, column) in silence {
        trainer.edit(&Edit::Weight { layer, row, column, value: 0.0 }).unwrap();
    }
    let shrunk = after(&trainer, resized(&trainer, 6));
    let kept = trainer.model().layers()[0].matrix().select(ndarray::Axis(1), &[0, 2, 3, 5, 6, 7]);
    assert_eq!(shrunk.model().layers()[0].matrix(), kept);
    assert!(distance(&shrunk, &trainer) < 1e-4);
}

#[test]
fn neurons_that_are_off_stay_off_through_a_resize() {
    let trainer = trained(json!({ "hidden": [{ "size": 6, "off": [1, 4] }] }), 50);
    let grown = after(&trainer, changed(&trainer, |settings| settings.hidden[0].size = 9));
    assert_eq!((&grown.settings().hidden[0].off[..], grid(&grown)), (&[1, 4][..], grid(&trainer)));
    let shrunk = after(&trainer, changed(&trainer, |settings| settings.hidden[0].size = 4));
    assert_eq!((&shrunk.settings().hidden[0].off[..], grid(&shrunk)), (&[][..], grid(&trainer)));
}

#[test]
fn a_layer_goes_in_and_comes_out_without_a_jump() {
    for bias in ["per_neuron", "shared"] {
        let trainer = trained(json!({ "bias": bias, "init": { "bias": 0.1 } }), 300);
        for (index, size, activation) in
            [(0, 5, Activation::Linear), (1, 16, Activation::Relu), (2, 20, Activation::Relu)]
        {
            let layer = HiddenLayer::new(size, activation);
            let deeper = after(&trainer, Edit::InsertLayer { index, layer });
            assert_eq!(deeper.model().layers()[index].neurons(), size);
            assert_eq!(grid(&deeper), grid(&trainer), "{bias} at {index}");
            assert_eq!(after(&deeper, Edit::RemoveLayer { index }).model(), trainer.model());
        }
    }
}

#[test]
fn a_linear_layer_is_folded_into_the_next() {
    let hidden =
        json!([{ "size": 6, "activation": "tanh" }, { "size": 5, "activation": "linear" }]);
    let trainer = trained(json!({ "hidden": hidden }), 200);
    assert!(distance(&after(&trainer, Edit::RemoveLayer { index: 1 }), &trainer) < 1e-5);
}

#[test]
fn inputs_and_classes_keep_their_own_weights() {
    let trainer = trained(json!({}), 200);
    let with = |features: &[Feature]| {
        after(&trainer, changed(&trainer, |s| s.features = features.to_vec()))
    };
    assert!(distance(&with(&[Feature::SinX, Feature::Y, Feature::X]), &trainer) < 1e-5);
    let first_layer = |trainer: &Trainer| trainer.model().layers()[0].matrix().to_owned();
    assert_eq!(first_layer(&with(&[Feature::Y])), first_layer(&trainer).slice(s![1.., ..]));

    let mut five = after(&trainer, changed(&trainer, |s| s.data.classes = Some(5)));
    let outputs = five.model().output_layer().matrix();
    assert_eq!(outputs.slice(s![.., ..3]), trainer.model().output_layer().matrix());
    five.step_by(1500);
    assert!(five.metrics().train.accuracy > Some(0.7));

    let mut curve =
        after(&trainer, changed(&trainer, |s| s.data = DataSettings::of(DataKind::Sine)));
    curve.step_by(1500);
    assert!(curve.metrics().train.r2 > Some(0.9));
}

#[test]
fn a_drawing_is_kept_while_other_data_is_in_use() {
    let points = json!([[0.1, 0.2, 0, false], [0.5, 0.5, 2, false]]);
    let drawn = trained(json!({ "data": { "kind": "drawn", "drawn": { "points": points } } }), 5);
    let moons = after(&drawn, changed(&drawn, |s| s.data.kind = DataKind::Moons));
    assert_eq!(
        after(&moons, changed(&moons, |s| s.data.kind = DataKind::Drawn)).data().train.len(),
        2
    );
}

#[test]
fn a_network_learns_after_all_its_inputs_are_replaced() {
    for steps in [0, 300] {
        let circle = trained(json!({ "data": { "kind": "circle" } }), steps);
        let squares = [Feature::XSquared, Feature::YSquared];
        let at_once = after(&circle, changed(&circle, |it| it.features = squares.into()));
        let both = after(&circle, changed(&circle, |it| it.features.extend(squares)));
        let in_turn = after(&both, changed(&both, |it| it.features = squares.into()));
        for mut trainer in [at_once, in_turn] {
            trainer.step_by(300);
            assert!(trainer.metrics().test.accuracy > Some(0.95), "{:?}", trainer.metrics());
        }
    }
}

#[test]
fn a_neuron_that_is_switched_off_stands_still_under_every_rule() {
    for optimizer in OptimizerKind::ALL {
        let start =
            trained(json!({ "optimizer": { "kind": optimizer }, "l2": 0.05, "l1": 0.001 }), 20);
        let mut off = after(&start, changed(&start, |it| it.hidden[0].off = vec![3]));
        off.step_by(50);
        let [old, new] = [&start, &off].map(|trainer| trainer.model().layers());
        assert_eq!(new[0].matrix().column(3), old[0].matrix().column(3));
        assert_eq!(new[1].row(3), old[1].row(3));
        assert_ne!(new[0].matrix(), old[0].matrix());
    }
}

#[test]
fn removing_a_layer_leaves_its_switched_off_neurons_out() {
    let hidden = json!([{ "size": 8 }, { "size": 8, "activation": "linear", "off": [1, 5] }]);
    let before = trained(json!({ "hidden": hidden }), 100);
    assert!(distance(&before, &after(&before, Edit::RemoveLayer { index: 1 })) < 1e-4);
}

#[test]
fn weights_that_join_a_long_run_move_by_no_more_than_the_rate() {
    let changes: [(_, fn(&mut Settings)); 5] = [
        (json!({ "hidden": [{ "frozen": true }, {}] }), |it| it.hidden[0].frozen = false),
        (json!({ "hidden": [{ "off": [0, 1, 2] }, {}] }), |it| it.hidden[0].off.clear()),
        (json!({ "bias": "frozen" }), |it| it.bias = BiasRule::PerNeuron),
        (json!({}), |it| it.hidden[1].size = 24),
        (json!({}), |it| it.hidden.push(HiddenLayer::default())),
    ];
    for (settings, change) in changes {
        let long = trained(&settings, 5000);
        let mut joined = after(&long, changed(&long, change));
        let before = joined.model().clone();
        joined.step();
        let moves = joined.model().layers().iter().zip(before.layers());
        let largest =
            moves.flat_map(|(new, old)| (&new.matrix() - &old.matrix()).abs()).fold(0.0, f32::max);
        assert!((0.005..=0.0101).contains(&largest), "{settings}: {largest}");
    }
}
