//! The learned evaluation of 4x4 boards. Its cost is the *danger*: the chance that play with no
//! lookahead loses, where each move that passes first takes a 600th off.

mod features;
mod packing;

use std::sync::LazyLock;

use twenty48_core::{Bitboard, Board};

use crate::moves::scramble;
use crate::search::{Cost, Evaluation, LOST, Standing};
use features::WEIGHTS;
use packing::STEPS;

/// Past these log-odds, a board is as safe or as lost as can be told.
const SUMS: std::ops::RangeInclusive<i32> = -14 * STEPS..=7 * STEPS;
const REMEMBERED_BITS: u32 = 15;

struct Tables {
    weights: Box<[i16; WEIGHTS]>,
    /// The logistic function, for each sum of weights in `SUMS`.
    dangers: Vec<Cost>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    // e to the power of one step, and of the lowest sum, with 40 bits after the point. Integers,
    // because `exp` differs in its last digit from one system to the next.
    const STEP: u128 = 1_101_661_209_942;
    const LOWEST: u128 = 914_275;
    let odds = std::iter::successors(Some(LOWEST), |odds| Some((odds * STEP) >> 40));
    let danger = |odds: u128| (odds * u128::from(LOST) / (odds + (1 << 40))) as Cost;
    let weights = packing::unpack(include_bytes!("weights.bin"));
    Tables {
        weights: weights.try_into().expect("the weights are of this network"),
        dangers: odds.map(danger).take(SUMS.count()).collect(),
    }
});

pub(crate) struct Network {
    tables: &'static Tables,
    /// Recent answers. Many new tiles slide into the same board.
    remembered: Box<[(u64, Cost)]>,
}

impl Network {
    /// The first call unpacks the weights.
    pub(crate) fn new() -> Self {
        Self { tables: &TABLES, remembered: vec![(0, 0); 1 << REMEMBERED_BITS].into() }
    }
}

impl Evaluation for Network {
    type Board = Bitboard;

    #[inline(always)]
    fn cost(&mut self, after: Bitboard) -> Cost {
        let slot =
            &mut self.remembered[(scramble(after.bits()) >> (64 - REMEMBERED_BITS)) as usize];
        if slot.0 != after.bits() {
            *slot = (after.bits(), self.tables.danger(after));
        }
        slot.1
    }

    #[inline(always)]
    fn hopeless(&self, best: Cost) -> Cost {
        best + best / 4
    }

    /// In proportion to the danger, and less where one move is well ahead.
    fn allowance(&self, base: u64, Standing { best, second, .. }: Standing) -> u64 {
        let (best, lead) = (u64::from(best), u64::from(second - best));
        base * 20 * best / u64::from(LOST) * best / (best + 6 * lead).max(1)
    }

    fn node_cost(&self) -> u64 {
        1
    }
}

impl Tables {
    #[inline(never)]
    fn danger(&self, after: Bitboard) -> Cost {
        let mut sum = 0;
        features::for_each(after, |index| sum += i32::from(self.weights[index]));
        self.dangers[(sum.clamp(*SUMS.start(), *SUMS.end()) - SUMS.start()) as usize]
    }
}

/// The 4x4 `board` as the network can take it, unless 65536 would be within reach of a search.
///
/// Tiles that are too large are made smaller, keeping their order, as far as the ranks that the
/// board lacks allow. No merge changes by that, until a chain reaches them.
pub(crate) fn fit(board: &Board) -> Option<Bitboard> {
    const LOOKAHEAD: u64 = 256;
    let mut board = Some(*board).filter(|board| board.size() == 4)?;
    while board.cells().map(|(row, col)| board.tile(row, col)).sum::<u64>() + LOOKAHEAD >= 65536 {
        let top = board.top_tile().ilog2() as u8;
        let count = |rank: u8| board.cells().filter(|&(r, c)| board.rank(r, c) == rank).count();
        // Above 512, so that it is far from the tiles in play.
        let gap = (10..top).rev().find(|&rank| count(rank) == 0).filter(|_| count(top) == 1)?;
        let above = board.cells().filter(|&(row, col)| board.rank(row, col) > gap);
        board = above.fold(board, |b, (row, col)| b.with_rank(row, col, b.rank(row, col) - 1));
    }
    Bitboard::new(&board)
}
