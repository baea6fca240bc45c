//! The network as an ONNX model.

mod graph;
mod proto;
mod table;

use super::description::{Description, Inputs, Layer, Layout, Weighted, Window};
use crate::data::{Scaling, Term};
use crate::formats::export::Predictor;
use prost::Message;
use proto::{Attribute, Entry, FLOAT, Graph, Model, OperatorSet, ValueInfo};

/// The first operator set that has Gelu and RegexFullMatch, and the file version that came with it.
const OPSET: i64 = 20;
const IR_VERSION: i64 = 9;

/// It takes `inputs`, which are the number columns or the pixels, and `text`, the text columns if there
/// are any. It gives `outputs`, as [`crate::Trainer::predict`] does. Its metadata names the columns and classes.
pub fn onnx_model<'a>(predictor: impl Into<Predictor<'a>>) -> Vec<u8> {
    let network = Description::of(predictor.into());
    let mut graph = Graph { name: "network".into(), ..Graph::default() };
    let mut values = inputs(&mut graph, &network);
    for layer in &network.layers {
        values = apply_layer(&mut graph, values, layer);
    }
    let scaling = network.data.target_scaling;
    if scaling != Scaling::NONE {
        values = graph.with_number("Mul", &values, "target_spread", scaling.spread as f32);
        graph.with_number("Add", &values, "target_mean", scaling.mean as f32);
    }
    graph.node.last_mut().expect("a network has a layer").output = "outputs".into();
    graph.output.push(ValueInfo::rows("outputs", FLOAT, &[network.task.outputs]));

    let model = Model {
        ir_version: IR_VERSION,
        producer_name: "Spiral Lab".into(),
        graph,
        opset_import: OperatorSet { version: OPSET },
        metadata_props: metadata(&network),
    };
    model.encode_to_vec()
}

fn metadata(network: &Description) -> Vec<Entry> {
    let schema = &network.data.examples.schema;
    let names = |is_text: bool| {
        let sources =
            schema.sources.iter().filter(|source| source.categories.is_empty() != is_text);
        sources.map(|source| source.name.clone()).collect()
    };
    let entries: [(&str, serde_json::Value); 4] = [
        ("inputs", names(false)),
        ("text", names(true)),
        ("target", schema.target.name.clone().into()),
        ("classes", schema.target.classes.clone().into()),
    ];
    let cutoff = network.predictor.moved_threshold().and(network.predictor.cutoff());
    let entries = entries.into_iter().chain(cutoff.map(|cutoff| ("cutoff", cutoff.into())));
    entries.map(|(key, value)| Entry { key: key.into(), value: value.to_string() }).collect()
}

fn inputs(graph: &mut Graph, network: &Description) -> String {
    match &network.inputs {
        Inputs::Points(terms) => {
            let points = graph.add_input("inputs", FLOAT, &[network.data.columns()]);
            let features: Vec<_> =
                terms.iter().map(|&term| feature(graph, &points, term)).collect();
            graph.side_by_side(&features)
        }
        Inputs::Table { fills, scalings, .. } => {
            table::inputs(graph, &network.data.examples, fills, scalings)
        }
        Inputs::Images(shape) => {
            let pixels = graph.add_input("inputs", FLOAT, shape);
            graph.with_number("Div", &pixels, "brightest", 255.0)
        }
    }
}

fn feature(graph: &mut Graph, points: &str, term: Term) -> String {
    match term {
        Term::Column(column, _) => graph.pick(points, &[column]),
        Term::Product(first, second) => {
            let [first, second] = [first, second].map(|column| graph.pick(points, &[column]));
            graph.apply("Mul", &[&first, &second])
        }
        Term::Sine(column, frequency) => {
            let picked = graph.pick(points, &[column]);
            let angle = graph.with_number("Mul", &picked, "frequency", frequency);
            graph.apply("Sin", &[&angle])
        }
    }
}

fn apply_layer(graph: &mut Graph, inputs: String, layer: &Layer) -> String {
    let blocks = |kernel| window(Window { kernel, stride: kernel, padding: 0 });
    match *layer {
        Layer::Weighted(ref weighted) => apply_weighted(graph, &inputs, weighted),
        Layer::MaxPool(kernel) => graph.apply_with("MaxPool", &[&inputs], blocks(kernel)),
        Layer::AveragePool(kernel) => graph.apply_with("AveragePool", &[&inputs], blocks(kernel)),
        Layer::Dropout => inputs,
        Layer::Flatten => graph.apply("Flatten", &[&inputs]),
        Layer::Unflatten(_) => {
            let axes = graph.integers("axes", &[2, 3]);
            graph.apply("Unsqueeze", &[&inputs, &axes])
        }
    }
}

fn window(Window { kernel, stride, padding }: Window) -> Vec<Attribute> {
    vec![
        Attribute::of_sizes("kernel_shape", &[kernel; 2]),
        Attribute::of_sizes("strides", &[stride; 2]),
        Attribute::of_sizes("pads", &[padding; 4]),
    ]
}

fn apply_weighted(graph: &mut Graph, inputs: &str, layer: &Weighted) -> String {
    let (operator, layout, attributes) = match layer.window {
        Some(its) => ("Conv", Layout::NeuronsFirst, window(its)),
        None => ("Gemm", Layout::Matrix, Vec::new()),
    };
    let weights = graph.floats("weights", layer.arrange(&layer.values, layout).view());
    let biases = graph.floats("biases", layer.values.biases.view().into_dyn());
    let sums = graph.apply_with(operator, &[inputs, &weights, &biases], attributes);
    let mut values = sums.clone();
    for &operator in layer.activation.formulas().onnx {
        values = match operator {
            "Mul" => graph.apply(operator, &[&values, &sums]),
            "Gelu" => graph.apply_with(
                operator,
                &[&values],
                vec![Attribute::of_text("approximate", "tanh")],
            ),
            _ => graph.apply(operator, &[&values]),
        };
    }
    values
}
