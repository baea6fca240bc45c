//! A whole neural network in plain arithmetic, one number at a time. It learns the spiral:
//!
//!     cargo run --release --example plain_network
//!
//! The engine does the same five steps much faster (src/train/step.rs), and is tested against this file.

use spiral_lab::random::Random;

pub struct Layer {
    /// `weights[i][j]` leads from input i to neuron j.
    pub weights: Vec<Vec<f64>>,
    pub biases: Vec<f64>,
    /// Takes a neuron's sum z, and gives its value f(z) and the slope f′(z).
    pub activation: Box<dyn Fn(f64) -> (f64, f64)>,
}

/// What one layer did with one point.
pub struct Trace {
    pub inputs: Vec<f64>,
    /// zⱼ = Σᵢ xᵢ·wᵢⱼ + bⱼ
    pub sums: Vec<f64>,
}

/// Sends a point through the layers. The last layer's sums are the network's scores for the classes.
pub fn forward(layers: &[Layer], point: &[f64]) -> Vec<Trace> {
    let mut traces = Vec::new();
    let mut inputs = point.to_vec();
    for layer in layers {
        let mut sums = layer.biases.clone();
        for (x, weights) in inputs.iter().zip(&layer.weights) {
            for (z, w) in sums.iter_mut().zip(weights) {
                *z += x * w;
            }
        }
        let values = sums.iter().map(|&z| (layer.activation)(z).0).collect();
        traces.push(Trace { inputs, sums });
        inputs = values;
    }
    traces
}

/// Turns scores into probabilities: pⱼ = e^zⱼ / Σₖ e^zₖ.
pub fn softmax(scores: &[f64]) -> Vec<f64> {
    let total: f64 = scores.iter().map(|z| z.exp()).sum();
    scores.iter().map(|z| z.exp() / total).collect()
}

/// The cross-entropy L = −ln p of the right class, and each score's delta ∂L/∂zⱼ = pⱼ − yⱼ,
/// where yⱼ is 1 for the right class and 0 for the others.
pub fn loss(scores: &[f64], class: usize) -> (f64, Vec<f64>) {
    let mut deltas = softmax(scores);
    let loss = -deltas[class].ln();
    deltas[class] -= 1.0;
    (loss, deltas)
}

/// Backpropagation: from the last layer's deltas to every layer's, by the chain rule. A neuron's
/// sum changes the loss through each neuron of the next layer, so δᵢ = f′(zᵢ) · Σⱼ wᵢⱼ·δⱼ.
pub fn backward(layers: &[Layer], traces: &[Trace], last_deltas: Vec<f64>) -> Vec<Vec<f64>> {
    let mut all = vec![last_deltas];
    for index in (0..layers.len() - 1).rev() {
        let (layer, next, next_deltas) = (&layers[index], &layers[index + 1], &all[0]);
        let mut deltas = Vec::new();
        for (&z, outgoing) in traces[index].sums.iter().zip(&next.weights) {
            let from_next: f64 = outgoing.iter().zip(next_deltas).map(|(w, delta)| w * delta).sum();
            let (_, slope) = (layer.activation)(z);
            deltas.push(slope * from_next);
        }
        all.insert(0, deltas);
    }
    all
}

/// Gradient descent: ∂L/∂wᵢⱼ = xᵢ·δⱼ and ∂L/∂bⱼ = δⱼ, and each moves against its gradient.
pub fn update(layer: &mut Layer, inputs: &[f64], deltas: &[f64], rate: f64) {
    for (j, delta) in deltas.iter().enumerate() {
        for (i, x) in inputs.iter().enumerate() {
            layer.weights[i][j] -= rate * x * delta;
        }
        layer.biases[j] -= rate * delta;
    }
}

/// One step of training on a batch of points with their classes. Gives the mean loss before the step.
pub fn step(layers: &mut [Layer], batch: &[(Vec<f64>, usize)], learning_rate: f64) -> f64 {
    let (mut total_loss, mut results) = (0.0, Vec::new());
    // 1. Batch
    for (point, class) in batch {
        // 2. Forward
        let traces = forward(layers, point);
        // 3. Loss
        let (loss, last_deltas) = loss(&traces[layers.len() - 1].sums, *class);
        total_loss += loss;
        // 4. Backward
        let deltas = backward(layers, &traces, last_deltas);
        results.push((traces, deltas));
    }
    // 5. Update. Each point has an equal share, so the weights move by the mean gradient.
    let count = batch.len() as f64;
    for (traces, deltas) in results {
        for ((layer, trace), deltas) in layers.iter_mut().zip(traces).zip(deltas) {
            update(layer, &trace.inputs, &deltas, learning_rate / count);
        }
    }
    total_loss / count
}

/// Three arms of 100 points, each a class.
pub fn spiral(random: &mut Random) -> Vec<(Vec<f64>, usize)> {
    let point = |index: usize| {
        let (class, radius) = (index / 100, (index % 100) as f64 / 100.0);
        let angle = 2.1 * class as f64 + 5.0 * radius + 0.2 * random.normal();
        (vec![radius * angle.sin(), radius * angle.cos()], class)
    };
    (0..300).map(point).collect()
}

/// A layer of ReLUs with random weights, scaled so that its values are about as large as its inputs.
/// In the last layer, only the sums are used.
pub fn random_layer(inputs: usize, neurons: usize, random: &mut Random) -> Layer {
    let mut weight = |_| random.normal() * (2.0 / inputs as f64).sqrt();
    Layer {
        weights: (0..inputs).map(|_| (0..neurons).map(&mut weight).collect()).collect(),
        biases: vec![0.0; neurons],
        activation: Box::new(|z| if z > 0.0 { (z, 1.0) } else { (0.0, 0.0) }),
    }
}

fn main() {
    let random = &mut Random::numpy(0);
    let mut points = spiral(random);
    let mut layers = [(2, 16), (16, 16), (16, 3)].map(|(n, m)| random_layer(n, m, random));
    for epoch in 1..=200 {
        random.shuffle(&mut points);
        let losses: Vec<f64> =
            points.chunks(10).map(|batch| step(&mut layers, batch, 0.1)).collect();
        if epoch % 20 == 0 {
            println!("epoch {epoch}: loss {:.3}", losses.iter().sum::<f64>() / losses.len() as f64);
        }
    }
}
