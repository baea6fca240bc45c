//! The network as an ONNX model.

use super::onnx_proto::*;
use crate::Trainer;
use crate::data::{Examples, Input, Scaling, Source, Term};
use crate::nn::Layer;
use prost::Message;

/// The first operator set that has Gelu, and the file version that came with it.
const OPSET: i64 = 20;
const IR_VERSION: i64 = 9;

/// It takes `inputs`, the number columns, and `text`, the text columns, where the data has any.
/// It gives `outputs`, as [`Trainer::predict`] does. Its metadata names the columns and classes.
pub fn onnx_model(trainer: &Trainer) -> Vec<u8> {
    let (data, schema) = (trainer.data(), &trainer.data().examples.schema);
    let (numbers, texts): (Vec<_>, Vec<_>) =
        schema.sources.iter().partition(|source| source.categories.is_empty());

    let mut graph = Graph { name: "network".into(), ..Graph::default() };
    let columns = graph.columns(&data.examples, &numbers, &texts);
    let mut values = graph.features(&columns, &data.inputs);
    for (index, layer) in trainer.model().layers().iter().enumerate() {
        values = graph.dense(&values, index, layer);
    }
    if data.target_scaling != Scaling::NONE {
        values = graph.with_numbers(
            "Mul",
            &values,
            "target_spread",
            [data.target_scaling.spread as f32],
        );
        graph.with_numbers("Add", &values, "target_mean", [data.target_scaling.mean as f32]);
    }
    graph.node.last_mut().expect("a network has a layer").output = "outputs".into();
    graph.output.push(ValueInfo::rows("outputs", FLOAT, trainer.task().outputs));

    let names = |sources: &[&Source]| sources.iter().map(|source| source.name.clone()).collect();
    let metadata: [(&str, serde_json::Value); 4] = [
        ("inputs", names(&numbers)),
        ("text", names(&texts)),
        ("target", schema.target.name.clone().into()),
        ("classes", schema.target.classes.clone().into()),
    ];
    let entry = |(key, value): (&str, serde_json::Value)| Entry {
        key: key.into(),
        value: value.to_string(),
    };
    let model = Model {
        ir_version: IR_VERSION,
        producer_name: "Spiral Lab".into(),
        graph,
        opset_import: OperatorSet { version: OPSET },
        metadata_props: metadata.map(entry).into(),
    };
    model.encode_to_vec()
}

// Each method adds to the graph, and gives the name of the value that it made.
impl Graph {
    /// The examples' columns in their own order, with text turned one-hot.
    fn columns(&mut self, examples: &Examples, numbers: &[&Source], texts: &[&Source]) -> String {
        let mut parts = Vec::new();
        if !numbers.is_empty() {
            self.input.push(ValueInfo::rows("inputs", FLOAT, numbers.len()));
            parts.push("inputs".to_owned());
        }
        if texts.is_empty() {
            return self.side_by_side(parts);
        }
        self.input.push(ValueInfo::rows("text", STRING, texts.len()));
        let repeats = texts.iter().enumerate().flat_map(|(at, source)| vec![at; source.width()]);
        let repeated = self.pick("text", repeats);
        let string_data: Vec<_> =
            texts.iter().flat_map(|source| source.categories.clone()).collect();
        let shape = [string_data.len()];
        let categories = self.constant(
            "categories",
            &shape,
            Tensor { data_type: STRING, string_data, ..Tensor::default() },
        );
        let matches = self.apply("Equal", &[&repeated, &categories]);
        parts.push(self.apply("Cast", &[&matches]));

        let numbers_first = self.side_by_side(parts);
        let (mut next, mut order) = ([0, numbers.len()], Vec::new());
        for source in &examples.schema.sources {
            let next = &mut next[usize::from(!source.categories.is_empty())];
            order.extend(*next..*next + source.width());
            *next += source.width();
        }
        self.pick(&numbers_first, order)
    }

    fn features(&mut self, columns: &str, inputs: &[Input]) -> String {
        let plain = |input: &Input| match input.term {
            Term::Column(column, scaling) => Some((column, scaling)),
            _ => None,
        };
        let runs = inputs.chunk_by(|a, b| plain(a).and(plain(b)).is_some());
        let parts = runs.map(|run| match run[0].term {
            Term::Column(..) => {
                let (picks, scalings): (Vec<_>, Vec<_>) = run.iter().filter_map(plain).unzip();
                let picked = self.pick(columns, picks);
                let centered = self.with_numbers(
                    "Sub",
                    &picked,
                    "mean",
                    scalings.iter().map(|s| s.mean as f32),
                );
                self.with_numbers(
                    "Div",
                    &centered,
                    "spread",
                    scalings.iter().map(|s| s.spread as f32),
                )
            }
            Term::Product(first, second) => {
                let [first, second] = [first, second].map(|column| self.pick(columns, [column]));
                self.apply("Mul", &[&first, &second])
            }
            Term::Sine(column, frequency) => {
                let picked = self.pick(columns, [column]);
                let angle = self.with_numbers("Mul", &picked, "frequency", [frequency]);
                self.apply("Sin", &[&angle])
            }
        });
        let parts = parts.collect();
        self.side_by_side(parts)
    }

    fn dense(&mut self, inputs: &str, index: usize, layer: &Layer) -> String {
        let (weights, biases) = (layer.weights(), layer.biases());
        let weights =
            self.floats(&format!("layer{index}_weights"), weights.shape(), weights.iter().copied());
        let biases =
            self.floats(&format!("layer{index}_biases"), biases.shape(), biases.iter().copied());
        let sums = self.apply("Gemm", &[inputs, &weights, &biases]);
        let mut values = sums.clone();
        for &operator in layer.activation.formulas().onnx {
            values = match operator {
                "Mul" => self.apply(operator, &[&values, &sums]),
                _ => self.apply(operator, &[&values]),
            };
        }
        if layer.off().is_empty() {
            return values;
        }
        let is_on = (0..layer.neurons()).map(|neuron| f32::from(!layer.off().contains(&neuron)));
        self.with_numbers("Mul", &values, "switched_on", is_on)
    }

    fn side_by_side(&mut self, mut parts: Vec<String>) -> String {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        self.apply("Concat", &parts.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn pick(&mut self, matrix: &str, columns: impl IntoIterator<Item = usize>) -> String {
        let int64_data: Vec<_> = columns.into_iter().map(|column| column as i64).collect();
        let shape = [int64_data.len()];
        let columns = self.constant(
            "columns",
            &shape,
            Tensor { data_type: INT64, int64_data, ..Tensor::default() },
        );
        self.apply("Gather", &[matrix, &columns])
    }

    /// Combines each row of `matrix` with the same numbers.
    fn with_numbers(
        &mut self,
        operator: &str,
        matrix: &str,
        name: &str,
        numbers: impl IntoIterator<Item = f32>,
    ) -> String {
        let numbers: Vec<_> = numbers.into_iter().collect();
        let numbers = self.floats(name, &[numbers.len()], numbers);
        self.apply(operator, &[matrix, &numbers])
    }

    fn floats(
        &mut self,
        name: &str,
        shape: &[usize],
        values: impl IntoIterator<Item = f32>,
    ) -> String {
        let float_data = values.into_iter().collect();
        self.constant(name, shape, Tensor { data_type: FLOAT, float_data, ..Tensor::default() })
    }

    fn constant(&mut self, name: &str, shape: &[usize], values: Tensor) -> String {
        let name = format!("{name}_{}", self.initializer.len());
        let dims = shape.iter().map(|&size| size as i64).collect();
        self.initializer.push(Tensor { name: name.clone(), dims, ..values });
        name
    }

    fn apply(&mut self, operator: &str, inputs: &[&str]) -> String {
        let attribute = match operator {
            "Concat" | "Gather" => Some(Attribute::of_int("axis", 1)),
            "Cast" => Some(Attribute::of_int("to", FLOAT.into())),
            "Gelu" => Some(Attribute::of_text("approximate", "tanh")),
            _ => None,
        };
        let output = format!("{operator}_{}", self.node.len());
        let input = inputs.iter().map(|&name| name.into()).collect();
        self.node.push(Node { input, output: output.clone(), op_type: operator.into(), attribute });
        output
    }
}
