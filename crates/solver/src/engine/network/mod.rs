//! The learned evaluation of 4x4 boards. Its cost is the *danger*: the chance that play with no
//! lookahead loses, where each move that passes first takes a 600th off.

mod features;
mod packing;

use std::sync::LazyLock;

use twenty48_core::{Bitboard, Board, Direction};

use super::trials::{Step, tally};
use super::{Care, Engine, Rating, Work};
use crate::Effort;
use crate::search::{
    Aim, Budget, Cost, Evaluation, Findings, LOST, Moves, Ranking, RecentCosts, Search,
};
use features::WEIGHTS;
use packing::STEPS;

/// Past these log-odds, a board is as safe or as lost as can be told.
const SUMS: std::ops::RangeInclusive<i32> = -14 * STEPS..=7 * STEPS;
/// A trial ends early, as safe, with less than this danger.
const CALM: Cost = LOST / 12;
/// For one move that is studied.
const MOST_TRIALS: u32 = 64;
const TRIAL_NODES: u64 = 45_000;

struct Weights {
    weights: Box<[i16; WEIGHTS]>,
    /// The logistic function, for each sum of weights in `SUMS`.
    dangers: Vec<Cost>,
}

static LEARNED: LazyLock<Weights> = LazyLock::new(|| {
    // e to the power of one step, and of the lowest sum, with 40 bits after the point. Integers,
    // because `exp` differs in its last digit from one system to the next.
    const STEP: u128 = 1_101_661_209_942;
    const LOWEST: u128 = 914_275;
    let odds = std::iter::successors(Some(LOWEST), |odds| Some((odds * STEP) >> 40));
    let danger = |odds: u128| (odds * u128::from(LOST) / (odds + (1 << 40))) as Cost;
    let weights = packing::unpack(include_bytes!("weights.bin"));
    Weights {
        weights: weights.try_into().expect("the weights are of this network"),
        dangers: odds.map(danger).take(SUMS.count()).collect(),
    }
});

pub(super) struct NetworkEngine;

impl Engine for NetworkEngine {
    fn choose(&self, board: &Board, effort: Effort, work: &mut Work<'_>) -> Option<Direction> {
        let ranking = rank(fit(board)?, effort.budget(), Aim::Choose, work).0;
        let &(least, best) = ranking.first()?;
        // The network is in no hurry to win, but a player is.
        let mut as_good = ranking.iter().take_while(|(cost, _)| cost - least <= least / 8);
        let record = as_good.find(|(_, way)| board.after(*way).top_tile() > board.top_tile());
        Some(record.map_or(best, |&(_, way)| way))
    }

    fn rate(&self, board: &Board, care: Care, work: &mut Work<'_>) -> Vec<Rating> {
        let Some(board) = fit(board) else { return Vec::new() };
        let ranking = rank(board, care.budget(), Aim::Rate, work).0;
        let mut ratings: Vec<Rating> = ranking.into_iter().map(Rating::searched).collect();
        let mut step = |board: Bitboard, spent: &mut u64| {
            let (ranking, nodes) = rank(board, Budget::ONE_PASS, Aim::Choose, work);
            *spent += nodes;
            match ranking.first() {
                None => Step::Lost,
                Some(&(danger, _)) if danger < CALM => Step::Safe,
                Some(&(_, way)) => Step::MovedTo(board.after(way)),
            }
        };
        for rating in ratings.iter_mut().filter(|r| care == Care::Study && r.is_in_doubt()) {
            rating.correct(tally(
                board.after(rating.direction),
                MOST_TRIALS,
                TRIAL_NODES,
                &mut step,
            ));
        }
        ratings
    }
}

/// The legal moves, best first, and the nodes that this took. The first call unpacks the weights.
fn rank(board: Bitboard, budget: Budget, aim: Aim, work: &mut Work<'_>) -> (Ranking, u64) {
    let (table, recent) = work.memory.for_search(budget);
    let mut network = Network { weights: &LEARNED, recent };
    let mut search = Search::new(&mut network, table, work.cancel);
    (search.rank(board, budget, aim), search.spent())
}

struct Network<'a> {
    weights: &'static Weights,
    recent: &'a mut RecentCosts,
}

impl Evaluation for Network<'_> {
    type Board = Bitboard;

    #[inline(always)]
    fn cost(&mut self, after: Bitboard) -> Cost {
        self.recent.get_or(after.bits(), || self.weights.danger(after))
    }

    #[inline(always)]
    fn hopeless(&self, best: Cost) -> Cost {
        best + best / 4
    }

    /// In proportion to the danger, and less where one move is well ahead.
    fn allowance(&self, base: u64, Findings { best, second, .. }: Findings) -> u64 {
        let (best, lead) = (u64::from(best), u64::from(second - best));
        base * 20 * best / u64::from(LOST) * best / (best + 6 * lead).max(1)
    }

    fn node_cost(&self) -> u64 {
        1
    }
}

impl Weights {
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
pub(super) fn fit(board: &Board) -> Option<Bitboard> {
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
