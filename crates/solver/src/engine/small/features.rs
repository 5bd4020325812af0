//! The features of the two 3x3 networks: which weights a board looks up.
//!
//! Both are n-tuple networks, as on 4x4. All the tuples of a network share one hashed table.

use super::board::SmallBoard;
use crate::bits::hash;

/// The policy network has 2 to the power of this many weights.
pub const POLICY_BITS: u32 = 20;
/// The risk network has 2 to the power of this many weights.
pub const RISK_BITS: u32 = 19;

/// Masks for the two tuples: two whole rows, and the triangle of six cells at a corner.
const TUPLES: [u64; 2] = [0x0fff_0fff, 0x000f_00ff_0fff];

/// Calls `look_up` with the index of each weight that `board` uses, in a table of this many `bits`.
///
/// There is one weight for the tile sum, and one for each tuple in each of the eight symmetries.
/// Two more are for the whole board, and learn what the tuples get wrong about it.
#[inline(always)]
pub fn for_each(board: SmallBoard, bits: u32, mut look_up: impl FnMut(usize)) {
    look_up(board.tile_sum() as usize / 2);
    let whole = board.canonical().0;
    look_up(hash(whole, bits));
    look_up(hash(!whole, bits));
    for view in board.symmetries() {
        for tuple in TUPLES {
            // Setting the bits outside the tuple keeps the keys of the two tuples apart.
            look_up(hash(view & tuple | !tuple, bits));
        }
    }
}
