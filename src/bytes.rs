//! Whole numbers in binary messages and records, as little-endian 64-bit integers.

pub fn write_counts<const N: usize>(counts: [u64; N], bytes: &mut Vec<u8>) {
    bytes.extend(counts.map(u64::to_le_bytes).as_flattened());
}

/// Takes them off the front of `bytes`. `None` if there are too few.
pub fn read_counts<const N: usize>(bytes: &mut &[u8]) -> Option<[u64; N]> {
    let counts = bytes.split_off(..8 * N)?.as_chunks().0;
    Some(std::array::from_fn(|index| u64::from_le_bytes(counts[index])))
}
