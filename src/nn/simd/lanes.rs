//! [`Lanes`] is a handful of numbers that the processor works on at once. Read it as one number.

#[cfg(not(target_feature = "avx2"))]
pub use wide::{f32x4 as Lanes, u32x4 as Bits};
#[cfg(all(target_feature = "avx2", not(target_feature = "avx512f")))]
pub use wide::{f32x8 as Lanes, u32x8 as Bits};
#[cfg(target_feature = "avx512f")]
pub use wide::{f32x16 as Lanes, u32x16 as Bits};

use super::Matrix;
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
pub fn flush(value: Lanes, below: Lanes) -> Lanes {
    when(value.abs().simd_ge(below), value)
}

/// `value` held within ±`limit`, with 0 for NaN.
#[inline(always)]
pub fn saturate(value: Lanes, limit: f32) -> Lanes {
    when(value.simd_eq(value), value).fast_max(splat(-limit)).fast_min(splat(limit))
}

/// Whether every number of some matrices is within ±`limit`. NaN is not.
#[inline]
pub fn all_within<'a>(matrices: impl Iterator<Item = &'a Matrix>, limit: f32) -> bool {
    // Sizes of floats order as their bits do, and NaN has the largest bits of all.
    let mut largest = Bits::splat(0);
    let sign = constant!(-0.0);
    let size = |value: Lanes| cast::<_, Bits>(value & !sign);
    for matrix in matrices {
        let (fours, rest) = matrix.lanes().as_chunks();
        for &[a, b, c, d] in fours {
            largest = largest.max(size(a).max(size(b)).max(size(c).max(size(d))));
        }
        for &value in rest {
            largest = largest.max(size(value));
        }
    }
    cast::<_, Lanes>(largest).simd_le(splat(limit)).all()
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

/// x·P(x²) / Q(x²), a minimax fit on ±9, beyond which tanh rounds to ±1. Within 4e-7 of the truth.
#[inline(always)]
pub fn tanh(x: Lanes) -> Lanes {
    let x = x.fast_max(constant!(-9.0)).fast_min(constant!(9.0));
    let (s, one) = (x * x, constant!(1.0));
    let p = s.mul_add(constant!(1.341_982_4e-8), constant!(2.066_126_4e-5));
    let p =
        p.mul_add(s, constant!(0.003_498_996_1)).mul_add(s, constant!(0.133_839_8)).mul_add(s, one);
    let q = s.mul_add(constant!(7.804_730_4e-7), constant!(0.000_329_103_84));
    let q = q.mul_add(s, constant!(0.025_890_207)).mul_add(s, constant!(0.467_173)).mul_add(s, one);
    (x * p / q).fast_max(-one).fast_min(one)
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
    // ln(1 + e) is 2·(t + t³/3 + t⁵/5 + …) with t = e / (2 + e), and here t is at most a third.
    let e = exp(-x.abs());
    let t = e / (e + constant!(2.0));
    let s = t * t;
    let high =
        s.mul_add(constant!(2.0 / 13.0), constant!(2.0 / 11.0)).mul_add(s, constant!(2.0 / 9.0));
    let low =
        s.mul_add(constant!(2.0 / 7.0), constant!(2.0 / 5.0)).mul_add(s, constant!(2.0 / 3.0));
    x.fast_max(ZERO) + t * high.mul_add(s * s * s, low).mul_add(s, constant!(2.0))
}
