//! A line of JSON and some weights as short text: a zlib stream in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// Text that most links repeat. Every stream starts with it, and it is left out of the packed text, so
/// that repeating it costs a few bytes. It is part of the format, and must never change.
const DICTIONARY: &[u8] = include_bytes!("dictionary.txt");

/// The largest drawing, with room to spare. Parsed JSON takes many times the room of its text.
pub(super) const MAX_LINE_BYTES: usize = 1_000_000;

pub(crate) enum Problem {
    Damaged,
    TooLarge,
}

/// The weights' bytes are sorted by their place in a number, because only the last, which holds most
/// of the exponent, can be compressed. It gets a block of its own, with its own code table.
pub(crate) fn pack(json: &str, weights: &[u8]) -> String {
    let sorted: Vec<u8> =
        (0..4).flat_map(|place| weights.iter().skip(place).step_by(4)).copied().collect();
    let (fractions, exponents) = sorted.split_at(sorted.len() / 4 * 3);
    let line = format!("{json}\n");
    let mut compressor = CompressorOxide::new(create_comp_flags_from_zip_params(9, 15, 0));
    let mut compress = |block: &[u8], flush| {
        let mut packed = Vec::new();
        compress_to_output(&mut compressor, block, flush, |bytes| {
            packed.extend_from_slice(bytes);
            true
        });
        packed
    };
    compress(DICTIONARY, TDEFLFlush::Sync);
    let mut packed = Vec::new();
    for block in [line.as_bytes(), fractions].into_iter().filter(|block| !block.is_empty()) {
        packed.extend(compress(block, TDEFLFlush::Sync));
    }
    packed.extend(compress(exponents, TDEFLFlush::Finish));
    URL_SAFE_NO_PAD.encode(packed)
}

/// The JSON and the weights' bytes. Bytes that are no whole number of weights give none.
pub(crate) fn unpack(code: &str, most_bytes: usize) -> Result<(String, Vec<u8>), Problem> {
    // The zlib header, and that of a block that is stored as it is.
    let length = DICTIONARY.len() as u16;
    let start = [&[0x78, 1, 0], &length.to_le_bytes()[..], &(!length).to_le_bytes(), DICTIONARY];
    let bytes = inflate(start.concat(), code, most_bytes)?;
    let (json, sorted) = split_line(&bytes[DICTIONARY.len()..])?;
    let count = if sorted.len().is_multiple_of(4) { sorted.len() / 4 } else { 0 };
    Ok((json, (0..4 * count).map(|index| sorted[index % 4 * count + index / 4]).collect()))
}

/// Links of version 1 have no dictionary, and their bytes are not sorted.
pub(super) fn unpack_version_1(
    code: &str,
    most_bytes: usize,
) -> Result<(String, Vec<u8>), Problem> {
    let bytes = inflate(Vec::new(), code, most_bytes)?;
    split_line(&bytes).map(|(json, weights)| (json, weights.into()))
}

fn inflate(mut stream: Vec<u8>, code: &str, most_bytes: usize) -> Result<Vec<u8>, Problem> {
    URL_SAFE_NO_PAD.decode_vec(code, &mut stream).map_err(|_| Problem::Damaged)?;
    decompress_to_vec_zlib_with_limit(&stream, most_bytes).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Problem::TooLarge,
        _ => Problem::Damaged,
    })
}

fn split_line(bytes: &[u8]) -> Result<(String, &[u8]), Problem> {
    let end = bytes
        .iter()
        .take(MAX_LINE_BYTES)
        .position(|&byte| byte == b'\n')
        .ok_or(Problem::Damaged)?;
    let line = str::from_utf8(&bytes[..end]).map_err(|_| Problem::Damaged)?;
    Ok((line.into(), &bytes[end + 1..]))
}
