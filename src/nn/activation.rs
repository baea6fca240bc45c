//! Activation functions, each beside its derivative. To add one, add an entry to the table.

use super::simd::{Lanes, ZERO, constant, exp, exp_m1, sigmoid, softplus, tanh, when};
use super::{Matrix, Purpose, Signals};
use crate::{Error, Result};

/// An activation as exports and explanations write it.
pub struct Formulas {
    /// The value `a` as a NumPy expression of the sum `z`.
    pub value: &'static str,
    /// da/dz as a NumPy expression of `z` and `a`.
    pub slope: &'static str,
    /// ONNX operators to apply in turn. `Mul` multiplies by `z`.
    pub onnx: &'static [&'static str],
    /// An item of `nn.Sequential`.
    pub pytorch: &'static str,
    /// The `activation` of a Keras layer.
    pub keras: &'static str,
}

macro_rules! activations {
    ($($name:ident $label:literal $about:literal
        numpy($value:literal, $slope:literal) onnx $onnx:tt
        pytorch($pytorch:literal) keras($keras:literal) $function:expr;)*) => {
        crate::config::choices! {
            /// What a neuron does to its weighted sum.
            Activation { $($name $label $about,)* }
        }

        impl Activation {
            pub fn formulas(self) -> Formulas {
                match self {
                    $(Self::$name => Formulas {
                        value: $value, slope: $slope, onnx: &$onnx, pytorch: $pytorch, keras: $keras,
                    },)*
                }
            }

            /// Gives a layer's values from its sums and, for learning, the slope at each.
            pub(super) fn apply(self, signals: &mut Signals, purpose: Purpose) {
                match self {
                    $(Self::$name => $function(signals, purpose),)*
                }
            }
        }
    };
}

// `each` applies a function to each neuron by itself. It takes the sum z and gives (value, slope).
activations! {
    Relu "ReLU" "Passes positive sums and blocks negative ones, so it bends the boundary in straight pieces."
        numpy("np.maximum(z, 0)", "1.0 * (z > 0)") onnx["Relu"]
        pytorch("nn.ReLU()") keras(r#""relu""#)
        each(|z| {
            let on = z.simd_gt(ZERO);
            (when(on, z), when(on, constant!(1.0)))
        });
    Tanh "Tanh" "Maps every sum smoothly into the range from −1 to 1."
        numpy("np.tanh(z)", "1 - a**2") onnx["Tanh"]
        pytorch("nn.Tanh()") keras(r#""tanh""#)
        each(|z| {
            let a = tanh(z);
            (a, constant!(1.0) - a * a)
        });
    Sigmoid "Sigmoid" "Maps every sum smoothly into the range from 0 to 1."
        numpy("np.exp(-np.logaddexp(0, -z))", "a * (1 - a)") onnx["Sigmoid"]
        pytorch("nn.Sigmoid()") keras(r#""sigmoid""#)
        each(|z| {
            let a = sigmoid(z);
            (a, a * (constant!(1.0) - a))
        });
    Linear "Linear" "Passes the sum on unchanged. A hidden layer that does so cannot bend anything."
        numpy("z", "np.ones_like(z)") onnx["Identity"]
        pytorch("nn.Identity()") keras(r#""linear""#)
        each(|z| (z, constant!(1.0)));
    LeakyRelu "Leaky ReLU" "Like ReLU, but lets 1% of a negative sum through, so a neuron cannot die."
        numpy("np.where(z >= 0, z, 0.01 * z)", "np.where(z >= 0, 1, 0.01)") onnx["LeakyRelu"]
        pytorch("nn.LeakyReLU(0.01)") keras("layers.LeakyReLU(0.01)")
        each(|z| {
            let slope = z.simd_ge(ZERO).bitselect(constant!(1.0), constant!(0.01));
            (z * slope, slope)
        });
    Elu "ELU" "Like ReLU, but negative sums give values that smoothly approach −1."
        numpy("np.where(z > 0, z, np.expm1(np.minimum(z, 0)))", "np.minimum(a, 0) + 1") onnx["Elu"]
        pytorch("nn.ELU()") keras(r#""elu""#)
        each(|z| {
            let below = exp_m1(z.fast_min(ZERO));
            (z.fast_max(ZERO) + below, below + constant!(1.0))
        });
    Gelu "GELU" "A smooth ReLU with a small dip below zero, common in language models."
        numpy(
            "0.5 * z * (1 + np.tanh(0.7978845608 * (z + 0.044715 * z**3)))",
            "0.5 * (1 + (t := np.tanh(0.7978845608 * (z + 0.044715 * z**3))) + z * (1 - t**2) * 0.7978845608 * (1 + 0.134145 * z**2))"
        ) onnx["Gelu"]
        pytorch(r#"nn.GELU(approximate="tanh")"#) keras("lambda z: keras.ops.gelu(z, approximate=True)")
        each(|z| {
            // ½(1 + tanh u) is sigmoid(2u). Beyond ±10 the gate is fully open or shut.
            const SCALE: f32 = 2.0 * 0.797_884_6;
            const CUBIC: f32 = SCALE * 0.044_715;
            let square = (z * z).fast_min(constant!(100.0));
            let gate = sigmoid(z * (square * constant!(CUBIC) + constant!(SCALE)));
            (z * gate, gate + gate * (constant!(1.0) - gate) * z * (square * constant!(3.0 * CUBIC) + constant!(SCALE)))
        });
    Silu "SiLU" "The sum times its own sigmoid: another smooth ReLU."
        numpy("z * np.exp(-np.logaddexp(0, -z))", "a + np.exp(-np.logaddexp(0, -z)) * (1 - a)") onnx["Sigmoid", "Mul"]
        pytorch("nn.SiLU()") keras(r#""silu""#)
        each(|z| {
            let gate = sigmoid(z);
            (z * gate, gate + gate * (constant!(1.0) - gate) * z)
        });
    Softplus "Softplus" "ReLU with its corner rounded off; it is always positive."
        numpy("np.logaddexp(0, z)", "np.exp(z - a)") onnx["Softplus"]
        pytorch("nn.Softplus()") keras(r#""softplus""#)
        each(|z| (softplus(z), sigmoid(z)));
    Sine "Sine" "A wave, which suits patterns that repeat."
        numpy("np.sin(z)", "np.cos(z)") onnx["Sin"]
        pytorch("Apply(torch.sin)") keras("keras.ops.sin")
        each(|z| z.sin_cos());
    Step "Step" "Gives 1 for a positive sum and 0 otherwise. It has no gradient, so this layer and those before it cannot learn."
        numpy("1.0 * (z > 0)", "np.zeros_like(z)") onnx["Sign", "Relu"]
        pytorch("Apply(lambda z: z.sign().relu())") keras("lambda z: keras.ops.relu(keras.ops.sign(z))")
        each(|z| (when(z.simd_gt(ZERO), constant!(1.0)), ZERO));
    Softmax "Softmax" "Turns the output sums into probabilities that add up to 1."
        numpy("np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))", "np.ones_like(z)") onnx["Softmax"]
        pytorch("nn.Softmax(dim=1)") keras(r#""softmax""#)
        softmax;
}

#[inline(always)]
fn each(function: impl Fn(Lanes) -> (Lanes, Lanes)) -> impl Fn(&mut Signals, Purpose) {
    #[inline(always)]
    move |signals, purpose| {
        let count = signals.neurons() * signals.sums.stride();
        let (sums, values) =
            (&signals.sums.lanes()[..count], &mut signals.values.lanes_mut()[..count]);
        // A few at a time, so that the processor has other work while one waits for a result.
        let done = if matches!(purpose, Purpose::Predict) {
            for (&[w, x, y, z], values) in sums.as_chunks().0.iter().zip(values.as_chunks_mut().0) {
                *values = [function(w).0, function(x).0, function(y).0, function(z).0];
            }
            count / 4 * 4
        } else {
            let pairs = sums.as_chunks().0.iter().zip(values.as_chunks_mut().0);
            for ((&[y, z], [a, b]), [da, db]) in
                pairs.zip(signals.slopes.lanes_mut().as_chunks_mut().0)
            {
                ((*a, *da), (*b, *db)) = (function(y), function(z));
            }
            count / 2 * 2
        };
        for at in done..count {
            (values[at], signals.slopes.lanes_mut()[at]) = function(sums[at]);
        }
    }
}

/// aⱼ = e^zⱼ / Σₖ e^zₖ. Subtracting the largest z first avoids overflow.
/// It gives no slopes: those cancel against its loss's (see `loss.rs`).
fn softmax(signals: &mut Signals, _: Purpose) {
    let (neurons, width, stride) = (signals.neurons(), signals.sums.width(), signals.sums.stride());
    let sums = &signals.sums.lanes()[..neurons * stride];
    let values = &mut signals.values.lanes_mut()[..neurons * stride];
    for lane in 0..width {
        let column = || (0..neurons).map(|neuron| neuron * stride + lane);
        let largest = column().fold(sums[lane], |most, at| most.fast_max(sums[at]));
        let mut total = ZERO;
        for at in column() {
            values[at] = exp(sums[at] - largest);
            total += values[at];
        }
        column().for_each(|at| values[at] /= total);
    }
}

impl Activation {
    /// The value and the slope at one sum.
    pub fn at(self, sum: f32) -> (f32, f32) {
        let mut signals = Signals::identity(&Matrix::zeros(2, 1));
        signals.sums.row_mut(0)[0] = sum;
        self.apply(&mut signals, Purpose::Learn(None));
        (signals.values.row(0)[0], signals.slopes.row(0)[0])
    }

    pub(crate) fn check_hidden(self, field: &str) -> Result<()> {
        match self {
            Self::Softmax => Err(Error::invalid(field, "softmax is for the last layer only")),
            _ => Ok(()),
        }
    }
}
