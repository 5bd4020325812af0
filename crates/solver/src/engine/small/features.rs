//! Which weights the two 3x3 networks look up. The trainer compiles this file too.

use super::board::SmallBoard;
use crate::bits::hash;

/// The tuples are hashed, into tables with indices of these many bits.
pub(crate) const MERIT_BITS: u32 = 20;
pub(crate) const RISK_BITS: u32 = 19;

/// Two rows, and the six cells around a corner.
const TUPLES: [u64; 2] = [0x0fff_0fff, 0x000f_00ff_0fff];

/// Calls `look_up` with the index of each weight: one for the sum of the tiles, each tuple in all
/// eight symmetries, and two for the whole board, which hold what the tuples get wrong about it.
#[inline(always)]
pub(crate) fn for_each(board: SmallBoard, bits: u32, mut look_up: impl FnMut(usize)) {
    look_up(board.tile_sum() as usize / 2);
    let symmetries = board.symmetries();
    let whole = symmetries.into_iter().fold(0, u64::max);
    look_up(hash(whole, bits));
    look_up(hash(!whole, bits));
    for view in symmetries {
        for tuple in TUPLES {
            look_up(hash(view & tuple | !tuple, bits));
        }
    }
}
