//! A file of weights. The trainer compiles this file too.
//!
//! It holds their number, and then pieces, each after its length. A weight is a whole number of
//! steps. Its sign is folded into its lowest bit, and in a piece all low bytes come before all high
//! bytes, which are then mostly zero and deflate well.

use std::thread;

/// The steps in one unit of log-odds.
pub(crate) const STEPS: i32 = 512;
/// The weights in a piece. Each piece gets a thread, as a first hint waits for them all.
const PIECE: usize = 1 << 19;

#[allow(dead_code, reason = "the trainer packs, and the solver unpacks")]
pub(crate) fn pack(weights: &[i16]) -> Vec<u8> {
    let mut packed = (weights.len() as u32).to_le_bytes().to_vec();
    for piece in weights.chunks(PIECE) {
        let folded = piece
            .iter()
            .map(|weight| (weight << 1 ^ weight >> 15).to_le_bytes());
        let (low, high): (Vec<u8>, Vec<u8>) = folded.map(|[low, high]| (low, high)).unzip();
        let deflated = miniz_oxide::deflate::compress_to_vec(&[low, high].concat(), 9);
        packed.extend(
            (deflated.len() as u32)
                .to_le_bytes()
                .into_iter()
                .chain(deflated),
        );
    }
    packed
}

/// Not on rayon's threads: while it waited, one of those could ask for the same weights.
pub(crate) fn unpack(packed: &[u8]) -> Option<Vec<i16>> {
    let (count, mut rest) = number(packed)?;
    let mut weights = vec![0; count];
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for piece in weights.chunks_mut(PIECE) {
            let deflated;
            (deflated, rest) =
                number(rest).and_then(|(length, bytes)| bytes.split_at_checked(length))?;
            threads.push(scope.spawn(move || unpack_piece(deflated, piece)));
        }
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().ok()?)
    })?;
    Some(weights)
}

fn number(bytes: &[u8]) -> Option<(usize, &[u8])> {
    bytes
        .split_first_chunk()
        .map(|(number, rest)| (u32::from_le_bytes(*number) as usize, rest))
}

fn unpack_piece(deflated: &[u8], weights: &mut [i16]) -> Option<()> {
    let mut bytes = vec![0; 2 * weights.len()];
    miniz_oxide::inflate::decompress_slice_iter_to_slice(
        &mut bytes,
        [deflated].into_iter(),
        false,
        true,
    )
    .ok()?;
    let (low, high) = bytes.split_at(weights.len());
    for (weight, (&low, &high)) in weights.iter_mut().zip(low.iter().zip(high)) {
        let folded = u16::from_le_bytes([low, high]);
        *weight = (folded >> 1) as i16 ^ -((folded & 1) as i16);
    }
    Some(())
}
