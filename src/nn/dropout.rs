//! Dropout: for each training sample, a random share of the hidden neurons is set to 0.
//!
//! The rest are scaled up, so the expected value of each neuron is unchanged. The choice is a hash
//! of (seed, step, layer, sample, neuron), so it does not depend on how a batch is divided.

use super::Signals;
use super::simd::{Bits, LANES, Lanes, ONE, splat, when};
use crate::random::mix;
use bytemuck::cast;

#[derive(Clone, Copy, Debug)]
pub struct Dropout {
    pub share: f32,
    /// Stands for the seed and the step.
    pub key: u64,
    /// Where in the batch this tile starts.
    pub first_sample: usize,
}

impl Dropout {
    pub(super) fn apply(self, layer: usize, signals: &mut Signals) {
        let (layer_key, scale) = (mix(self.key, layer as u64), splat(1.0 / (1.0 - self.share)));
        let first_samples =
            Bits::from(std::array::from_fn::<_, LANES, _>(|k| (self.first_sample + k) as u32));
        for neuron in 0..signals.neurons() {
            let mut counter = first_samples + Bits::splat(mix(layer_key, neuron as u64) as u32);
            let slopes = signals.slopes.row_lanes_mut(neuron);
            for (value, slope) in signals.values.row_lanes_mut(neuron).iter_mut().zip(slopes) {
                let factor = when(uniform(counter).simd_ge(splat(self.share)), scale);
                *value *= factor;
                *slope *= factor;
                counter += Bits::splat(LANES as u32);
            }
        }
    }
}

/// Hashes a counter to a number in [0, 1), with the multipliers of MurmurHash3's finalizer.
#[inline(always)]
fn uniform(mut bits: Bits) -> Lanes {
    bits = (bits ^ (bits >> 16)) * Bits::splat(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)) * Bits::splat(0xc2b2_ae35);
    cast::<Bits, Lanes>((bits >> 9) | cast::<_, Bits>(ONE)) - ONE
}
