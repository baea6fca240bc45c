//! [`Lanes`] is a handful of numbers that the processor works on at once. Read it as one number.

#[cfg(not(target_feature = "avx2"))]
pub use wide::{f32x4 as Lanes, u32x4 as Bits};
#[cfg(all(target_feature = "avx2", not(target_feature = "avx512f")))]
pub use wide::{f32x8 as Lanes, u32x8 as Bits};
#[cfg(target_feature = "avx512f")]
pub use wide::{f32x16 as Lanes, u32x16 as Bits};

use bytemuck::cast;
use std::f32::consts::LOG2_E;

pub const LANES: usize = size_of::<Lanes>() / size_of::<f32>();
pub const ZERO: Lanes = Lanes::ZERO;
pub const ONE: Lanes = Lanes::ONE;

#[inline(always)]
pub fn splat(value: f32) -> Lanes {
    Lanes::splat(value)
}

/// A fixed number in every lane, for use inside a hot loop.
macro_rules! constant {
    ($value:expr) => {
        $crate::nn::simd::load_constant(&const { $crate::nn::simd::Lanes::splat($value) })
    };
}
pub(crate) use constant;

/// `value` where `condition` holds, and 0 elsewhere.
#[inline(always)]
pub fn when(condition: Lanes, value: Lanes) -> Lanes {
    condition & value
}

/// Zero in place of what is too small to matter. Arithmetic on subnormal numbers can be
/// a hundred times slower, and WebAssembly cannot switch them off.
#[inline(always)]
pub fn flush(value: Lanes, below: f32) -> Lanes {
    when(value.abs().simd_ge(splat(below)), value)
}

/// `value` held within ±`limit`, with 0 for NaN.
#[inline(always)]
pub fn saturate(value: Lanes, limit: f32) -> Lanes {
    when(value.simd_eq(value), value).fast_max(splat(-limit)).fast_min(splat(limit))
}

/// Whether every number is within ±`limit`. NaN is not.
pub fn all_within(values: &[Lanes], limit: f32) -> bool {
    // Sizes of floats order as their bits do, and NaN has the largest bits of all.
    let largest = values.iter().fold(Bits::splat(0), |most, value| most.max(cast(value.abs())));
    largest.to_array().iter().all(|&bits| bits <= limit.to_bits())
}

/// 2ⁿ and eʳ − 1, where x = n·ln 2 + r. For x within ±80.
#[inline(always)]
fn exp_parts(x: Lanes) -> (Lanes, Lanes) {
    // Adding 1.5·2²³ rounds to a whole number and leaves it in the low bits; 127 is the exponent's offset.
    const ROUNDER: f32 = 12_582_912.0 + 127.0;
    // ln 2 in two parts, the first short enough that n times it is exact.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    let rounded = x.mul_add(constant!(LOG2_E), constant!(ROUNDER));
    let n = rounded - constant!(ROUNDER);
    let r = n.mul_neg_add(constant!(LN_2[1]), n.mul_neg_add(constant!(LN_2[0]), x));
    // Taylor's series to r⁷, in pairs so that the terms do not wait for one another.
    let r2 = r * r;
    let high = r.mul_add(constant!(1.0 / 5040.0), constant!(1.0 / 720.0));
    let middle = r.mul_add(constant!(1.0 / 120.0), constant!(1.0 / 24.0));
    let low = r.mul_add(constant!(1.0 / 6.0), constant!(0.5));
    let tail = high.mul_add(r2, middle).mul_add(r2, low);
    (cast(cast::<_, Bits>(rounded) << 23), tail.mul_add(r2, r))
}

/// eˣ for x ≤ 0, which is all that stable formulas need. Below e⁻⁴⁰ it gives 0.
#[inline(always)]
pub fn exp(x: Lanes) -> Lanes {
    let floor = constant!(-40.0);
    let (power, rest) = exp_parts(x.fast_max(floor));
    when(x.simd_gt(floor), power.mul_add(rest, power))
}

/// eˣ − 1 for x ≤ 0, accurate near 0 too.
#[inline(always)]
pub fn exp_m1(x: Lanes) -> Lanes {
    let (power, rest) = exp_parts(x.fast_max(constant!(-40.0)));
    power.mul_add(rest, power - constant!(1.0))
}

#[inline(always)]
pub fn tanh(x: Lanes) -> Lanes {
    let e = exp_m1(x.abs() * constant!(-2.0));
    // tanh |x|, and then the sign bit of x.
    (e / (constant!(-2.0) - e)) | (x & constant!(-0.0))
}

/// 1 / (1 + e⁻ˣ)
#[inline(always)]
pub fn sigmoid(x: Lanes) -> Lanes {
    let e = exp(-x.abs());
    x.simd_lt(ZERO).bitselect(e, constant!(1.0)) / (constant!(1.0) + e)
}

/// ln(1 + eˣ)
#[inline(always)]
pub fn softplus(x: Lanes) -> Lanes {
    x.fast_max(ZERO) + exp(-x.abs()).ln_1p()
}
