use super::arrays::floats;
use super::convert::{from_js, image_data, object};
use super::lab::Lab;
use crate::Result;
use crate::config::ranges::whole;
use crate::data::Plane;
use crate::inspect::neurons::{self, Maps, Wire};
use crate::inspect::{Field, Palette, Subject};
use crate::nn::Layer;
use js_sys::Array;
use wasm_bindgen::prelude::*;

const ALL: std::ops::Range<usize> = 0..usize::MAX;

#[wasm_bindgen]
impl Lab {
    /// A picture of each input, `side` pixels square, `across` to a row.
    #[wasm_bindgen(unchecked_return_type = "{ image: ImageData; side: number }")]
    pub fn input_maps(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plane")] plane: JsValue,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
        side: usize,
        dark: bool,
        across: usize,
    ) -> Result<JsValue> {
        let image = self.maps(&self.plane(&plane)?, &view, side, dark)?.inputs(across)?;
        Ok(object(&[("image", image_data(&image).into()), ("side", side.into())]))
    }

    /// For each layer: the same for its neurons, its biases, and its strongest wires as from, to
    /// and weight each.
    #[wasm_bindgen(
        unchecked_return_type = "{ image: ImageData; side: number; biases: Float32Array; wires: Float32Array }[]"
    )]
    pub fn layer_maps(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plane")] plane: JsValue,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
        side: usize,
        dark: bool,
        #[wasm_bindgen(unchecked_param_type = "number[]")] across: &[usize],
        most_wires: usize,
    ) -> Result<Array> {
        let images = self.maps(&self.plane(&plane)?, &view, side, dark)?.layers(across)?;
        let describe = |(layer, image): (&Layer, _)| {
            object(&[
                ("image", image_data(image).into()),
                ("side", side.into()),
                ("biases", floats(layer.row(layer.inputs()))),
                ("wires", flat(&neurons::strongest(layer, ALL, ALL, most_wires))),
            ])
        };
        Ok(self.lab.trainer().model().layers().iter().zip(&images).map(describe).collect())
    }

    /// One neuron's weights followed by its bias (an input has neither), and its strongest wires.
    #[wasm_bindgen(
        unchecked_return_type = "{ column: number; index: number; weights: Float32Array; incoming: Float32Array; outgoing: Float32Array }"
    )]
    pub fn neuron(&self, column: usize, index: usize, most_wires: usize) -> Result<JsValue> {
        let (mut weights, mut incoming, mut outgoing) = (Vec::new(), Vec::new(), Vec::new());
        if column > 0 {
            let layer = self.layer(column)?;
            whole(0, layer.neurons() - 1).check("index", index as f64)?;
            weights.extend((0..=layer.inputs()).map(|row| layer.row(row)[index]));
            incoming = neurons::strongest(layer, ALL, index..index + 1, most_wires);
        }
        if let Ok(next) = self.layer(column + 1) {
            outgoing = neurons::strongest(next, index..index + 1, ALL, most_wires);
        }
        Ok(object(&[
            ("column", column.into()),
            ("index", index.into()),
            ("weights", floats(&weights)),
            ("incoming", flat(&incoming)),
            ("outgoing", flat(&outgoing)),
        ]))
    }

    pub fn neuron_curve(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plane")] plane: JsValue,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
        column: usize,
        index: usize,
        count: usize,
    ) -> Result<Vec<f32>> {
        let (plane, subject) = (&self.plane(&plane)?, Subject::Neuron { column, index });
        let field = Field::new(self.lab.trainer(), plane, subject)?;
        neurons::curve(&field, self.lab.trainer().model(), from_js("view", &view)?, count)
    }

    /// Every column's sums and values at one spot.
    #[wasm_bindgen(unchecked_return_type = "{ sums: Float32Array; values: Float32Array }[]")]
    pub fn activity(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Plane")] plane: JsValue,
        x: f32,
        y: f32,
    ) -> Result<Array> {
        let columns = neurons::activity(self.lab.trainer(), &self.plane(&plane)?, [x, y])?;
        Ok(columns
            .iter()
            .map(|of| object(&[("sums", floats(&of.sums)), ("values", floats(&of.values))]))
            .collect())
    }

    #[wasm_bindgen(unchecked_return_type = "{ image: ImageData; scale: number }")]
    pub fn weight_matrix(&self, column: usize, dark: bool) -> Result<JsValue> {
        let (image, scale) = neurons::weight_matrix(self.layer(column)?, self.palette(dark));
        Ok(object(&[("image", image_data(&image).into()), ("scale", scale.into())]))
    }
}

impl Lab {
    pub(super) fn palette(&self, dark: bool) -> &'static Palette {
        Palette::of(self.lab.trainer().settings(), dark)
    }

    fn maps<'a>(
        &'a self,
        plane: &'a Plane,
        view: &JsValue,
        side: usize,
        dark: bool,
    ) -> Result<Maps<'a>> {
        let (trainer, view) = (self.lab.trainer(), from_js("view", view)?);
        Ok(Maps { trainer, plane, view, side, palette: self.palette(dark) })
    }

    fn layer(&self, column: usize) -> Result<&Layer> {
        let layers = self.lab.trainer().model().layers();
        whole(1, layers.len()).check("column", column as f64).map(|()| &layers[column - 1])
    }
}

fn flat(wires: &[Wire]) -> JsValue {
    let triples: Vec<_> =
        wires.iter().map(|wire| [wire.from as f32, wire.to as f32, wire.weight]).collect();
    floats(triples.as_flattened())
}
