//! Activation functions, each beside its derivative. To add one, add an entry to the table.

use super::simd::{Lanes, Matrix, ZERO, constant, exp, exp_m1, sigmoid, softplus, tanh, when};
use crate::{Error, Result};

/// An activation as exports and explanations write it.
pub struct Formulas {
    /// The value `a` as a NumPy expression of the sum `z`.
    pub value: &'static str,
    /// da/dz as a NumPy expression of `z` and `a`.
    pub slope: &'static str,
    /// ONNX operators to apply in turn. `Mul` multiplies by `z`.
    pub onnx: &'static [&'static str],
}

macro_rules! activations {
    ($($name:ident $label:literal $about:literal
        numpy($value:literal, $slope:literal) onnx $onnx:tt $function:expr;)*) => {
        crate::config::choices! {
            /// What a neuron does to its weighted sum.
            Activation { $($name $label $about,)* }
        }

        impl Activation {
            pub fn formulas(self) -> Formulas {
                match self {
                    $(Self::$name => Formulas { value: $value, slope: $slope, onnx: &$onnx },)*
                }
            }

            /// Turns sums into values in place, and notes the slope at each if asked.
            pub(super) fn apply(self, sums: &mut [Lanes], slopes: Option<&mut [Lanes]>) {
                match self {
                    $(Self::$name => apply(sums, slopes, $function),)*
                }
            }
        }
    };
}

// Each function takes the sum z and gives (value, slope).
activations! {
    Relu "ReLU" "Passes positive sums and blocks negative ones, so it bends the boundary in straight pieces."
        numpy("np.maximum(z, 0)", "1.0 * (z > 0)") onnx["Relu"]
        |z| {
            let on = z.simd_gt(ZERO);
            (when(on, z), when(on, constant!(1.0)))
        };
    Tanh "Tanh" "Squeezes every sum smoothly into the range from −1 to 1."
        numpy("np.tanh(z)", "1 - a**2") onnx["Tanh"]
        |z| {
            let a = tanh(z);
            (a, constant!(1.0) - a * a)
        };
    Sigmoid "Sigmoid" "Squeezes every sum smoothly into the range from 0 to 1."
        numpy("np.exp(-np.logaddexp(0, -z))", "a * (1 - a)") onnx["Sigmoid"]
        |z| {
            let a = sigmoid(z);
            (a, a * (constant!(1.0) - a))
        };
    Linear "Linear" "Passes the sum on unchanged. A hidden layer that does so cannot bend anything."
        numpy("z", "np.ones_like(z)") onnx["Identity"]
        |z| (z, constant!(1.0));
    LeakyRelu "Leaky ReLU" "Like ReLU, but lets 1% of a negative sum through, so a neuron cannot die."
        numpy("np.where(z >= 0, z, 0.01 * z)", "np.where(z >= 0, 1, 0.01)") onnx["LeakyRelu"]
        |z| {
            let slope = z.simd_ge(ZERO).bitselect(constant!(1.0), constant!(0.01));
            (z * slope, slope)
        };
    Elu "ELU" "Like ReLU, but negative sums level off smoothly at −1."
        numpy("np.where(z > 0, z, np.expm1(np.minimum(z, 0)))", "np.minimum(a, 0) + 1") onnx["Elu"]
        |z| {
            let below = exp_m1(z.fast_min(ZERO));
            (z.fast_max(ZERO) + below, below + constant!(1.0))
        };
    Gelu "GELU" "A smooth ReLU with a small dip below zero, common in language models."
        numpy(
            "0.5 * z * (1 + np.tanh(0.7978845608 * (z + 0.044715 * z**3)))",
            "0.5 * (1 + (t := np.tanh(0.7978845608 * (z + 0.044715 * z**3))) + z * (1 - t**2) * 0.7978845608 * (1 + 0.134145 * z**2))"
        ) onnx["Gelu"]
        |z| {
            // ½(1 + tanh u) is sigmoid(2u). Beyond ±10 the gate is fully open or shut.
            const SCALE: f32 = 2.0 * 0.797_884_6;
            const CUBIC: f32 = SCALE * 0.044_715;
            let square = (z * z).fast_min(constant!(100.0));
            let gate = sigmoid(z * (square * constant!(CUBIC) + constant!(SCALE)));
            (z * gate, gate + gate * (constant!(1.0) - gate) * z * (square * constant!(3.0 * CUBIC) + constant!(SCALE)))
        };
    Silu "SiLU" "The sum times its own sigmoid: another smooth ReLU."
        numpy("z * np.exp(-np.logaddexp(0, -z))", "a + np.exp(-np.logaddexp(0, -z)) * (1 - a)") onnx["Sigmoid", "Mul"]
        |z| {
            let gate = sigmoid(z);
            (z * gate, gate + gate * (constant!(1.0) - gate) * z)
        };
    Softplus "Softplus" "ReLU with its corner rounded off; it is always positive."
        numpy("np.logaddexp(0, z)", "np.exp(z - a)") onnx["Softplus"]
        |z| (softplus(z), sigmoid(z));
    Sine "Sine" "A wave, which suits patterns that repeat."
        numpy("np.sin(z)", "np.cos(z)") onnx["Sin"]
        |z| z.sin_cos();
    Step "Step" "Gives 1 for a positive sum and 0 otherwise. It has no gradient, so this layer and those before it cannot learn."
        numpy("1.0 * (z > 0)", "np.zeros_like(z)") onnx["Sign", "Relu"]
        |z| (when(z.simd_gt(ZERO), constant!(1.0)), ZERO);
    Softmax "Softmax" "Turns the output sums into probabilities that add up to 1."
        numpy("np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))", "np.ones_like(z)") onnx["Softmax"]
        // It needs the whole layer: `softmax` below does the work, and its loss supplies the slope.
        |z| (z, constant!(1.0));
}

#[inline(always)]
fn apply(
    sums: &mut [Lanes],
    slopes: Option<&mut [Lanes]>,
    function: impl Fn(Lanes) -> (Lanes, Lanes),
) {
    // Two at a time, so that the processor always has something to do that is not waiting.
    let (pairs, odd) = sums.as_chunks_mut();
    let Some(slopes) = slopes else {
        pairs.iter_mut().for_each(|[y, z]| (*y, *z) = (function(*y).0, function(*z).0));
        return odd.iter_mut().for_each(|z| *z = function(*z).0);
    };
    let (slope_pairs, odd_slope) = slopes.split_at_mut(2 * pairs.len());
    for ([y, z], [y_slope, z_slope]) in pairs.iter_mut().zip(slope_pairs.as_chunks_mut().0) {
        ((*y, *y_slope), (*z, *z_slope)) = (function(*y), function(*z));
    }
    odd.iter_mut().zip(odd_slope).for_each(|(z, slope)| (*z, *slope) = function(*z));
}

/// aⱼ = e^zⱼ / Σₖ e^zₖ over the first `neurons` rows. Subtracting the largest z first avoids overflow.
pub(super) fn softmax(values: &mut Matrix, neurons: usize) {
    let (width, stride) = (values.width(), values.stride());
    let values = &mut values.lanes_mut()[..neurons * stride];
    for lane in 0..width {
        let column = || (0..neurons).map(|neuron| neuron * stride + lane);
        let largest = column().fold(values[lane], |most, at| most.fast_max(values[at]));
        let mut total = ZERO;
        for at in column() {
            values[at] = exp(values[at] - largest);
            total += values[at];
        }
        column().for_each(|at| values[at] /= total);
    }
}

impl Activation {
    pub(crate) fn check_hidden(self, field: &str) -> Result<()> {
        match self {
            Self::Softmax => Err(Error::invalid(field, "softmax is for the last layer only")),
            _ => Ok(()),
        }
    }
}
