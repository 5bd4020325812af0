//! The format of a `weights.bin` file.
//!
//! The file holds the number of weights, and then deflated chunks, each after its length in bytes.
//! Both kinds of number are little-endian `u32`s. A weight is an `i16` in zigzag encoding, which
//! puts the sign in the lowest bit. Within a chunk, all the low bytes come before all the high
//! bytes, because the high bytes are mostly zero and so deflate well together.

use std::thread;

/// A weight of this size adds 1 to the log-odds.
pub const UNITS_PER_LOG_ODDS: i32 = 512;
/// A chunk holds this many weights. Each chunk is unpacked on a thread of its own, because the
/// first hint has to wait for all of them.
const WEIGHTS_A_CHUNK: usize = 1 << 19;

/// Returns the contents of a file that holds these `weights`.
#[cfg(feature = "training")]
pub fn pack(weights: &[i16]) -> Vec<u8> {
    let mut packed = (weights.len() as u32).to_le_bytes().to_vec();
    for chunk in weights.chunks(WEIGHTS_A_CHUNK) {
        let zigzag = chunk
            .iter()
            .map(|weight| (weight << 1 ^ weight >> 15).to_le_bytes());
        let (low, high): (Vec<u8>, Vec<u8>) = zigzag.map(|[low, high]| (low, high)).unzip();
        let deflated = miniz_oxide::deflate::compress_to_vec(&[low, high].concat(), 9);
        packed.extend((deflated.len() as u32).to_le_bytes());
        packed.extend(deflated);
    }
    packed
}

/// Returns the weights in a file, or `None` if it is not in this format.
pub fn unpack(packed: &[u8]) -> Option<Vec<i16>> {
    let (count, mut rest) = split_number(packed)?;
    let mut weights = vec![0; count];
    // Rayon could deadlock here. A rayon thread that waits takes on other jobs, and one of those
    // could ask for the very weights that the thread is unpacking.
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for chunk in weights.chunks_mut(WEIGHTS_A_CHUNK) {
            let (length, bytes) = split_number(rest)?;
            let (deflated, later_chunks) = bytes.split_at_checked(length)?;
            rest = later_chunks;
            threads.push(scope.spawn(move || unpack_chunk(deflated, chunk)));
        }
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().ok()?)
    })?;
    Some(weights)
}

/// Returns the number at the start of `bytes`, and the bytes after it.
fn split_number(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (number, rest) = bytes.split_first_chunk()?;
    Some((u32::from_le_bytes(*number) as usize, rest))
}

fn unpack_chunk(deflated: &[u8], weights: &mut [i16]) -> Option<()> {
    let mut bytes = vec![0; 2 * weights.len()];
    let has_zlib_header = false;
    let ignores_checksum = true;
    miniz_oxide::inflate::decompress_slice_iter_to_slice(
        &mut bytes,
        [deflated].into_iter(),
        has_zlib_header,
        ignores_checksum,
    )
    .ok()?;
    let (low, high) = bytes.split_at(weights.len());
    for (weight, (&low, &high)) in weights.iter_mut().zip(low.iter().zip(high)) {
        let zigzag = u16::from_le_bytes([low, high]);
        *weight = (zigzag >> 1) as i16 ^ -((zigzag & 1) as i16);
    }
    Some(())
}
