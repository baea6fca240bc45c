//! The working memory for one tile of samples on its way through a network and back.

use super::layer::Scratch;
use super::simd::{Bits, LANES, Lanes, Matrix, ONE, constant};
use super::{Dropout, LARGEST_VALUE, Model};
use bytemuck::{cast, cast_slice_mut};
use ndarray::{Array2, ArrayView2, s};

/// What a forward pass is for.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Predict,
    /// Keeps the slopes for a backward pass, and applies the dropout if there is one.
    Learn(Option<Dropout>),
}

/// One layer's numbers: a row per neuron, a column per sample. Each has one spare row.
#[derive(Clone, Debug)]
pub struct Signals {
    /// Z
    pub sums: Matrix,
    /// A = f(Z). The spare row holds the ones that meet the next layer's biases.
    pub values: Matrix,
    /// f′(Z)
    pub slopes: Matrix,
    /// Δ = ∂loss/∂Z, for each sample by itself.
    pub deltas: Matrix,
}

/// Made once and reused, so that a training step allocates nothing.
#[derive(Clone, Debug)]
pub struct Pass {
    /// A row per input, then a row of ones.
    pub inputs: Matrix,
    /// A row per output, then a spare row.
    pub targets: Matrix,
    pub layers: Vec<Signals>,
    /// Working memory for whoever prepares images before they are loaded.
    pub(crate) pixel_buffer: Vec<u8>,
    pub(super) scratch: Scratch,
    most_samples: usize,
}

/// One layer's part in a prediction: a row per sample.
#[derive(Clone, Debug, PartialEq)]
pub struct LayerTrace {
    pub inputs: Array2<f32>,
    pub sums: Array2<f32>,
    pub activated: Array2<f32>,
}

impl Signals {
    /// Those of a layer that passes `values` on unchanged.
    pub(super) fn identity(values: &Matrix) -> Self {
        let (sums, mut slopes, deltas) = (values.clone(), values.zeros_like(), values.zeros_like());
        slopes.lanes_mut().fill(ONE);
        Self { sums, values: values.clone(), slopes, deltas }
    }

    /// For an image, each pixel of each channel counts.
    #[inline]
    pub fn neurons(&self) -> usize {
        self.values.rows() - 1
    }
}

impl Pass {
    pub fn new(model: &Model) -> Self {
        let tile = |rows: usize| Matrix::zeros(rows + 1, model.tile());
        let signals = |rows| Signals {
            sums: tile(rows),
            values: tile(rows),
            slopes: tile(rows),
            deltas: tile(rows),
        };
        let mut pass = Self {
            inputs: tile(model.inputs()),
            targets: tile(model.outputs()),
            layers: model.layers().iter().map(|layer| signals(layer.geometry.values())).collect(),
            pixel_buffer: Vec::new(),
            scratch: Scratch::default(),
            most_samples: model.tile(),
        };
        pass.lay_out(model.tile());
        pass
    }

    pub fn samples(&self) -> usize {
        self.inputs.columns()
    }

    /// Gets ready for a tile of 1 to [`Model::tile`] samples.
    #[inline]
    pub fn resize(&mut self, samples: usize) {
        if samples != self.samples() {
            self.lay_out(samples);
        }
    }

    fn lay_out(&mut self, samples: usize) {
        assert!((1..=self.most_samples).contains(&samples));
        let resize = |matrix: &mut Matrix| matrix.reshape(matrix.rows(), samples);
        let resize_with_ones = |matrix: &mut Matrix| {
            resize(matrix);
            matrix.row_lanes_mut(matrix.rows() - 1).fill(ONE);
        };
        resize_with_ones(&mut self.inputs);
        resize(&mut self.targets);
        for Signals { sums, values, slopes, deltas } in &mut self.layers {
            resize_with_ones(values);
            [sums, slopes, deltas].into_iter().for_each(resize);
        }
    }

    /// Loads a tile of inputs, given with a row per sample.
    pub fn load_inputs(&mut self, inputs: ArrayView2<f32>) {
        self.resize(inputs.nrows());
        load(&mut self.inputs, inputs);
    }

    pub fn load_targets(&mut self, targets: ArrayView2<f32>) {
        load(&mut self.targets, targets);
    }

    /// Loads the chosen rows of `inputs`, which is in standard layout.
    #[inline]
    pub fn gather_inputs(&mut self, inputs: &Array2<f32>, rows: &[u32]) {
        self.resize(rows.len());
        let (count, stride) = (inputs.ncols(), self.inputs.stride() * LANES);
        let source = inputs.as_slice().expect("standard layout");
        let tile: &mut [f32] = cast_slice_mut(self.inputs.lanes_mut());
        for (input, tile) in tile.chunks_exact_mut(stride).take(count).enumerate() {
            for (value, &row) in tile.iter_mut().zip(rows) {
                *value = source[row as usize * count + input];
            }
        }
    }

    /// Loads a tile of images, each pixel divided by 255.
    #[inline(never)]
    pub fn gather_pixels<'a>(&mut self, samples: usize, image: &dyn Fn(usize) -> &'a [u8]) {
        self.resize(samples);
        let (pixels, stride) = (self.inputs.rows() - 1, self.inputs.stride());
        // A whole number below 2²³ in the low bits of 2²³ makes a float of their sum.
        const SHIFT: f32 = (1 << 23) as f32;
        let value = |bytes: Bits| {
            let shifted = (bytes & cast::<_, Bits>(constant!(f32::from_bits(255))))
                | cast::<_, Bits>(constant!(SHIFT));
            (cast::<_, Lanes>(shifted) - constant!(SHIFT)) / constant!(255.0)
        };
        for lane in 0..self.inputs.width() {
            let images: [_; LANES] =
                std::array::from_fn(|k| &image((lane * LANES + k).min(samples - 1))[..pixels]);
            let (fours, tile) = (images.map(|image| image.as_chunks().0), self.inputs.lanes_mut());
            for (index, rows) in tile.chunks_exact_mut(4 * stride).take(pixels / 4).enumerate() {
                let mut words = [0; LANES];
                (0..LANES).for_each(|k| words[k] = u32::from_le_bytes(fours[k][index]));
                let bytes = Bits::new(words);
                rows[lane] = value(bytes);
                rows[stride + lane] = value(bytes >> 8);
                rows[2 * stride + lane] = value(bytes >> 16);
                rows[3 * stride + lane] = value(bytes >> 24);
            }
            for pixel in pixels / 4 * 4..pixels {
                tile[pixel * stride + lane] = value(Bits::new(images.map(|it| it[pixel].into())));
            }
        }
    }

    /// What layer `index` is fed: the inputs, or the values of the layer before.
    pub fn inputs_of(&self, index: usize) -> &Matrix {
        index.checked_sub(1).map_or(&self.inputs, |before| &self.layers[before].values)
    }

    pub fn output(&self) -> &Signals {
        self.layers.last().expect("a model has a layer")
    }

    /// The last layer's values, with a row per sample.
    pub fn outputs(&self) -> ArrayView2<'_, f32> {
        self.output().values.view().slice_move(s![..-1, ..]).reversed_axes()
    }

    /// A copy of one of this pass's matrices for people to read: a row per sample, no spare row,
    /// and nothing infinite.
    pub fn read(signal: &Matrix) -> Array2<f32> {
        let mut copy = signal.clone();
        copy.saturate(LARGEST_VALUE);
        let copy = copy.view();
        Array2::from_shape_fn((signal.columns(), signal.rows() - 1), |(sample, row)| {
            copy[[row, sample]]
        })
    }

    /// Each layer's inputs, sums and values after a forward pass.
    pub fn trace(&self) -> Vec<LayerTrace> {
        let trace = |(index, layer): (usize, &Signals)| LayerTrace {
            inputs: Self::read(self.inputs_of(index)),
            sums: Self::read(&layer.sums),
            activated: Self::read(&layer.values),
        };
        self.layers.iter().enumerate().map(trace).collect()
    }
}

fn load(tile: &mut Matrix, samples: ArrayView2<f32>) {
    for (row, values) in samples.columns().into_iter().enumerate() {
        tile.row_mut(row).iter_mut().zip(values).for_each(|(to, from)| *to = *from);
    }
}

impl LayerTrace {
    /// Adds the samples of a later tile.
    pub(crate) fn append(&mut self, more: &Self) {
        let parts = [&mut self.inputs, &mut self.sums, &mut self.activated];
        for (whole, more) in parts.into_iter().zip([&more.inputs, &more.sums, &more.activated]) {
            whole
                .append(ndarray::Axis(0), more.view())
                .expect("tiles of one layer are equally wide");
        }
    }
}
