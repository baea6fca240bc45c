//! L1, L2 and weight decay: three ways to pull weights toward 0.
//!
//! L2 adds ½·λ₂·w² to the loss, and so λ₂·w to the gradient. L1 adds λ₁·|w|, and so λ₁·sign(w).

use super::optimizer::NEGLIGIBLE;
use super::simd::{Lanes, ZERO, constant, flush, splat, when};

/// A penalized gradient shrinks with its weight and then gets squared, so it becomes 0 below this.
const NEGLIGIBLE_GRADIENT: f32 = 1e-15;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Penalties {
    /// λ₁ and λ₂.
    pub l1: f32,
    pub l2: f32,
    /// AdamW's share of each weight to take off, apart from the gradient.
    pub shrink: f32,
}

impl Penalties {
    pub const NONE: Self = Self { l1: 0.0, l2: 0.0, shrink: 0.0 };

    /// w − shrink·w − change(g), where g = the data's gradient + λ₂·w + λ₁·sign(w).
    #[inline(always)]
    pub fn weight_after(
        self,
        w: Lanes,
        data_gradient: Lanes,
        change: impl FnOnce(Lanes) -> Lanes,
    ) -> Lanes {
        let (l1, is_zero) = (splat(self.l1), w.simd_eq(ZERO));
        let g = data_gradient + w * self.l2 + when(!is_zero, l1.copysign(w));

        // The rest is for L1 alone: a weight stops when it reaches 0, and stays there while the
        // data's gradient is below λ₁.
        let has_l1 = l1.simd_gt(ZERO);
        let stays = has_l1 & is_zero & data_gradient.abs().simd_le(l1);
        let g = when(!stays, flush(g, constant!(NEGLIGIBLE_GRADIENT)));
        let after = w - w * self.shrink - change(g);
        let crossed = has_l1 & !is_zero & after.flip_signs(w).simd_lt(ZERO);
        flush(when(!(stays | crossed), after), constant!(NEGLIGIBLE))
    }
}
