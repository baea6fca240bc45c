//! Teaches a network XOR, one sample at a time.

use spiral_lab::Network;
use spiral_lab::ndarray::array;
use spiral_lab::nn::Activation;
use spiral_lab::train::{LayerSpec, NetworkSpec, TrainOptions};

fn main() -> spiral_lab::Result<()> {
    let inputs = array![[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
    let targets = array![[0.0], [1.0], [1.0], [0.0]];
    let layers =
        vec![LayerSpec::random(4, Activation::Tanh), LayerSpec::random(1, Activation::Sigmoid)];
    let mut network = Network::new(&NetworkSpec { inputs: Some(2), layers, ..Default::default() })?;

    let options = TrainOptions {
        learning_rate: 0.5,
        batch_size: Some(1),
        epochs: 2000,
        ..Default::default()
    };
    network.train(inputs.view(), targets.view(), &options)?;

    let outputs = network.predict(inputs.view())?;
    println!("{outputs:.3}");
    assert_eq!(outputs.round(), targets);
    Ok(())
}
