//! A file of weights. The trainer compiles this file too.
//!
//! A weight is a whole number of steps. Its sign is folded into its lowest bit, and all low bytes
//! come before all high bytes, which are then mostly zero and deflate well.

/// The steps in one unit of log-odds.
pub(crate) const STEPS: i32 = 512;

#[allow(dead_code, reason = "the trainer packs, and the solver unpacks")]
pub(crate) fn pack(weights: &[i16]) -> Vec<u8> {
    let folded = weights.iter().map(|weight| (weight << 1 ^ weight >> 15).to_le_bytes());
    let (low, high): (Vec<u8>, Vec<u8>) = folded.map(|[low, high]| (low, high)).unzip();
    miniz_oxide::deflate::compress_to_vec(&[low, high].concat(), 9)
}

pub(crate) fn unpack(packed: &[u8]) -> Option<Vec<i16>> {
    let bytes = miniz_oxide::inflate::decompress_to_vec(packed).ok()?;
    let (low, high) = bytes.split_at(bytes.len() / 2);
    let folded = low.iter().zip(high).map(|(&low, &high)| u16::from_le_bytes([low, high]));
    Some(folded.map(|folded| (folded >> 1) as i16 ^ -((folded & 1) as i16)).collect())
}
