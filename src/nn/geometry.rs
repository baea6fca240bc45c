//! The sizes of a layer, and of what goes in and comes out.

use super::LayerKind;
use super::layer::Operation;
use crate::config::ranges::range_of;
use crate::{Error, Result};
use serde::Serialize;
use std::ops::Range;

/// Channels, height and width. Its values are in that order too. A list of n numbers is `[n, 1, 1]`.
pub type Shape = [usize; 3];

/// The square that a convolution or a pool moves over an image. What is left out has the kind's default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Window {
    pub kernel: Option<usize>,
    pub stride: Option<usize>,
    pub padding: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Geometry {
    pub input: [usize; 3],
    pub output: [usize; 3],
    /// The weights of each neuron or filter, and how many of those there are.
    pub weights: [usize; 2],
    /// The side of the window, how far it moves, and the border of zeros around the image.
    pub kernel: usize,
    pub stride: usize,
    pub padding: usize,
}

impl Geometry {
    /// `size` counts neurons or filters. `name` is what errors call the layer.
    pub fn new(
        name: &str,
        kind: LayerKind,
        input: Shape,
        size: usize,
        window: Window,
    ) -> Result<Self> {
        window.validate(name)?;
        kind.geometry(name, input, size, window)
    }

    /// A window that moves over `input`, with no weights. Rows and columns left over are dropped.
    pub(super) fn sliding(
        name: &str,
        input @ [channels, height, width]: Shape,
        [kernel, stride, padding]: [usize; 3],
    ) -> Result<Self> {
        if kernel > height.min(width) + 2 * padding {
            let padded = if padding > 0 { format!(" with padding {padding}") } else { "".into() };
            let problem = format!(
                "a {kernel} × {kernel} kernel does not fit its {height} × {width} input{padded}"
            );
            return Err(Error::invalid(name, problem));
        }
        let positions = |side: usize| (side + 2 * padding - kernel) / stride + 1;
        let output = [channels, positions(height), positions(width)];
        Ok(Self { input, output, weights: [0, 0], kernel, stride, padding })
    }

    /// The size of one channel of the output: 1 for a dense layer.
    pub fn positions(&self) -> usize {
        self.output[1] * self.output[2]
    }

    /// How many values come out for one sample.
    pub fn values(&self) -> usize {
        self.output[0] * self.positions()
    }

    /// Which of those values belong to one neuron or channel.
    pub fn rows_of(&self, channel: usize) -> Range<usize> {
        channel * self.positions()..(channel + 1) * self.positions()
    }

    /// Roughly the multiplications in a forward pass of one sample.
    pub fn work(&self) -> u64 {
        let per_value = if self.weights[0] == 0 { self.kernel.pow(2) } else { self.weights[0] + 1 };
        self.values() as u64 * per_value as u64
    }
}

impl Window {
    fn given(self) -> impl Iterator<Item = (&'static str, usize)> {
        let parts = [("kernel", self.kernel), ("stride", self.stride), ("padding", self.padding)];
        parts.into_iter().filter_map(|(part, value)| Some((part, value?)))
    }

    fn validate(self, name: &str) -> Result<()> {
        self.given().try_for_each(|(part, value)| {
            let range = range_of(&format!("hidden.{part}")).expect("every part has a range");
            range.check(&format!("{name}.{part}"), value as f64)
        })
    }

    /// For the parts that a kind of layer has no use for.
    pub(super) fn must_be_empty(self, name: &str, kind: &str) -> Result<()> {
        self.given().next().map_or(Ok(()), |(part, _)| {
            Err(Error::invalid(format!("{name}.{part}"), format!("must be left out for {kind}")))
        })
    }
}
