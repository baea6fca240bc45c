//! Seeded random numbers: NumPy's, TensorFlow Playground's, and a hash for everything else.

use rand_mt::Mt;
use rc4::{KeyInit, Rc4, StreamCipher};

/// What a derived seed is for. Separate streams mean that one use never shifts another's numbers.
#[derive(Clone, Copy)]
pub enum Stream {
    TestPoints = 1,
    WrongLabels,
    Split,
    Weights,
    Shuffle,
    Dropout,
    NewNeurons,
    ValidationPoints,
    Shift,
}

impl Stream {
    pub fn key(self, seed: u32, counter: u64) -> u64 {
        mix(mix(self as u64, seed.into()), counter)
    }

    pub fn random(self, seed: u32, counter: u64) -> Random {
        Random::numpy(self.key(seed, counter) as u32)
    }
}

/// Hashes `value` into `key`, with the SplitMix64 finalizer.
pub fn mix(key: u64, value: u64) -> u64 {
    let mut bits = key.wrapping_add(value.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A number in [0, 1) that depends on `key` and `value` alone.
pub fn uniform_hash(key: u64, value: u64) -> f64 {
    (mix(key, value) >> 11) as f64 / (1u64 << 53) as f64
}

/// A Fisher–Yates shuffle that depends on `key` alone.
pub fn shuffle<T>(items: &mut [T], key: u64) {
    shuffle_with(items, |left| (((mix(key, left as u64) >> 32) * left as u64) >> 32) as usize);
}

/// `pick(n)` gives an index below `n`.
fn shuffle_with<T>(items: &mut [T], mut pick: impl FnMut(usize) -> usize) {
    for left in (1..=items.len()).rev() {
        items.swap(left - 1, pick(left));
    }
}

#[derive(Clone)]
pub enum Random {
    NumPy { words: Box<Mt>, spare_normal: Option<f64> },
    Playground(Box<Keystream>),
}

impl Random {
    /// Gives the numbers that follow `numpy.random.seed(seed)`.
    pub fn numpy(seed: u32) -> Self {
        Self::NumPy { words: Box::new(Mt::new(seed)), spare_normal: None }
    }

    /// Gives the numbers that TensorFlow Playground draws from a seed text of 1 to 256 UTF-16 units.
    pub fn playground(seed: &str) -> Self {
        let key = seed.encode_utf16().map(|unit| unit as u8).collect();
        Self::Playground(Box::new(Keystream::new(key, 256)))
    }

    /// Uniform in [0, 1).
    pub fn uniform(&mut self) -> f64 {
        match self {
            Self::NumPy { words, .. } => {
                let (high, low) = (words.next_u32() >> 5, words.next_u32() >> 6);
                (f64::from(high) * 2f64.powi(26) + f64::from(low)) / 2f64.powi(53)
            }
            Self::Playground(bytes) => {
                let (mut bits, mut whole) = (0u64, 1.0);
                while bits < 1 << 52 {
                    bits = bits << 8 | u64::from(bytes.next());
                    whole *= 256.0;
                }
                let surplus = 11 - bits.leading_zeros();
                (bits >> surplus << surplus) as f64 / whole
            }
        }
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.uniform() * (high - low) + low
    }

    /// Standard normal, by the polar method. It yields two; NumPy uses both and Playground one.
    pub fn normal(&mut self) -> f64 {
        if let Self::NumPy { spare_normal, .. } = self
            && let Some(spare) = spare_normal.take()
        {
            return spare;
        }
        loop {
            let (a, b) = (self.between(-1.0, 1.0), self.between(-1.0, 1.0));
            let square = a * a + b * b;
            if square > 0.0 && square < 1.0 {
                let factor = (-2.0 * square.ln() / square).sqrt();
                let Self::NumPy { spare_normal, .. } = self else { return a * factor };
                *spare_normal = Some(a * factor);
                return b * factor;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        shuffle_with(items, |left| (self.uniform() * left as f64) as usize);
    }
}

/// RC4 bytes. The cipher cannot be cloned, so a copy replays it to the same place.
pub struct Keystream {
    cipher: Rc4,
    key: Vec<u8>,
    used: usize,
}

impl Keystream {
    fn new(key: Vec<u8>, used: usize) -> Self {
        let mut cipher = Rc4::new_from_slice(&key).expect("seed texts are validated");
        cipher.apply_keystream(&mut vec![0; used]);
        Self { cipher, key, used }
    }

    fn next(&mut self) -> u8 {
        let mut byte = [0];
        self.cipher.apply_keystream(&mut byte);
        self.used += 1;
        byte[0]
    }
}

impl Clone for Keystream {
    fn clone(&self) -> Self {
        Self::new(self.key.clone(), self.used)
    }
}
