//! Building an ONNX graph. Each method adds to it, and gives the name of the value that it made.

use super::proto::{Attribute, DOUBLE, FLOAT, Graph, INT64, Node, Tensor, ValueInfo, sizes};
use ndarray::{ArrayViewD, aview1};

impl Graph {
    pub fn add_input(&mut self, name: &str, data_type: i32, shape: &[usize]) -> String {
        self.input.push(ValueInfo::rows(name, data_type, shape));
        name.into()
    }

    pub fn apply(&mut self, operator: &str, inputs: &[&str]) -> String {
        self.apply_with(operator, inputs, Vec::new())
    }

    pub fn apply_with(
        &mut self,
        operator: &str,
        inputs: &[&str],
        attribute: Vec<Attribute>,
    ) -> String {
        let output = format!("{operator}_{}", self.node.len());
        let input = inputs.iter().map(|&name| name.into()).collect();
        self.node.push(Node { input, output: output.clone(), op_type: operator.into(), attribute });
        output
    }

    /// Combines every value with one number.
    pub fn with_number(&mut self, operator: &str, values: &str, name: &str, number: f32) -> String {
        let number = self.floats(name, aview1(&[number]).into_dyn());
        self.apply(operator, &[values, &number])
    }

    pub fn cast(&mut self, values: &str, data_type: i32) -> String {
        self.apply_with("Cast", &[values], vec![Attribute::of_int("to", data_type.into())])
    }

    pub fn side_by_side(&mut self, parts: &[String]) -> String {
        let parts: Vec<_> = parts.iter().map(String::as_str).collect();
        self.apply_with("Concat", &parts, vec![Attribute::of_int("axis", 1)])
    }

    pub fn pick(&mut self, matrix: &str, columns: &[usize]) -> String {
        let columns = self.integers("columns", columns);
        self.apply_with("Gather", &[matrix, &columns], vec![Attribute::of_int("axis", 1)])
    }

    pub fn floats(&mut self, name: &str, values: ArrayViewD<f32>) -> String {
        let float_data = values.iter().copied().collect();
        self.constant(
            name,
            values.shape(),
            Tensor { data_type: FLOAT, float_data, ..Tensor::default() },
        )
    }

    pub fn doubles(&mut self, name: &str, double_data: Vec<f64>) -> String {
        let shape = [double_data.len()];
        self.constant(name, &shape, Tensor { data_type: DOUBLE, double_data, ..Tensor::default() })
    }

    pub fn integers(&mut self, name: &str, values: &[usize]) -> String {
        let tensor = Tensor { data_type: INT64, int64_data: sizes(values), ..Tensor::default() };
        self.constant(name, &[values.len()], tensor)
    }

    fn constant(&mut self, name: &str, shape: &[usize], values: Tensor) -> String {
        let name = format!("{name}_{}", self.initializer.len());
        self.initializer.push(Tensor { name: name.clone(), dims: sizes(shape), ..values });
        name
    }
}
