//! The solver's engine for 4x4: expectimax over an n-tuple value network.
//!
//! The network gives the *long-term risk* of an afterstate: the chance that its own greedy play
//! loses from there, with a discount factor of 599/600 for each move before the loss. That is the
//! cost which the search minimises. A risk within the horizon is a calibration of the searched
//! cost, which the careful pass corrects with rollouts.

pub(super) mod features;

use std::ops::Range;
use std::sync::LazyLock;

use twenty48_core::{Bitboard, Board, Direction};

use super::calibration::{Calibration, log_odds};
use super::rollout::{self, Rollouts, Step};
use super::weights::{logistic, probability, unpack};
use super::{Engine, Pass, Rating, Regret, Work};
use crate::Effort;
use crate::bits::tile_sum;
use crate::search::{
    Aim, Budget, Cost, Evaluation, EvaluationCache, Findings, LOST, RankedMove, Search, SearchBoard,
};
use features::WEIGHTS;

/// A board is calm below this long-term risk, which is about 8%. A rollout ends there as survived,
/// and the search spends less there.
const SAFE_COST: Cost = LOST / 12;
/// The careful pass plays at most this many rollouts for a move.
const MOST_ROLLOUTS: u32 = 64;
/// No further rollout of a move begins after this many nodes, which bounds the wait for `analyse`.
const MOST_ROLLOUT_NODES: u64 = 45_000;
/// Only a risk in this range gets rollouts. Outside it, a few dozen would nearly all end alike.
const WORTH_ROLLOUTS: Range<f64> = 0.02..0.99;

/// From a searched long-term risk to a risk, as fitted with the `risk` benchmark.
const SEARCH_CALIBRATION: Calibration = Calibration {
    slope: 1.5,
    offset: -0.7,
};
/// From the share of lost rollouts to a risk, as fitted with the `risk` benchmark. The offset is
/// negative because a rollout searches less, and so loses more, than the play that a risk assumes.
const ROLLOUT_CALIBRATION: Calibration = Calibration {
    slope: 0.72,
    offset: -0.64,
};
/// After rollouts, the log-odds of the search's own estimate still count with this weight.
const SEARCH_WEIGHT: f64 = 0.22;

/// The weights are unpacked when they are first used.
static LEARNED: LazyLock<Box<[i16; WEIGHTS]>> =
    LazyLock::new(|| unpack(include_bytes!("weights.bin")));

pub(super) struct NetworkEngine;

impl Engine for NetworkEngine {
    fn choose(&self, board: &Board, effort: Effort, work: &mut Work<'_>) -> Option<Direction> {
        let bits = to_bitboard(board)?;
        let budget = effort.budget();
        let ranking = new_search(bits, budget, work).rank(bits, budget, Aim::Choose);
        let best = ranking.first()?;
        // The network only avoids losing, so it may put off a winning merge for many moves. A
        // player expects that merge, so a new largest tile is preferred if it costs at most an
        // eighth more.
        let makes_new_top_tile = ranking
            .iter()
            .take_while(|it| it.cost - best.cost <= best.cost / 8)
            .find(|it| board.after(it.direction).top_tile() > board.top_tile());
        Some(makes_new_top_tile.unwrap_or(best).direction)
    }

    fn rate(&self, board: &Board, pass: Pass, work: &mut Work<'_>) -> Vec<Rating> {
        let Some(bits) = to_bitboard(board) else {
            return Vec::new();
        };
        let budget = match pass {
            Pass::Rough => Budget::ROUGH_RATING,
            Pass::Trial | Pass::Careful => Budget::CAREFUL_RATING,
        };
        let ranking = new_search(bits, budget, work).rank(bits, budget, Aim::Rate);
        let mut ratings = Vec::new();
        for RankedMove { direction, cost } in ranking {
            let long_term_risk = probability(cost);
            let mut risk = SEARCH_CALIBRATION.apply(long_term_risk);
            if pass == Pass::Careful && WORTH_ROLLOUTS.contains(&risk) {
                risk = corrected(risk, roll_out(bits.after(direction), work));
            }
            ratings.push(Rating {
                direction,
                risk,
                long_term_risk: Some(long_term_risk),
            });
        }
        Rating::sorted(board, ratings)
    }

    fn regret(&self, board: &Board, played: Direction, work: &mut Work<'_>) -> Option<Regret> {
        let bits = to_bitboard(board)?;
        let mut search = new_search(bits, Budget::ONE_ITERATION, work);
        let ranking = search.rank(bits, Budget::ONE_ITERATION, Aim::Rate);
        Regret::from_ranking(&ranking, played, search.evaluation())
    }
}

/// Plays rollouts from `afterstate`, choosing each move with the smallest search.
fn roll_out(afterstate: Bitboard, work: &mut Work<'_>) -> Rollouts {
    let policy = |board: Bitboard, time_spent: &mut u64| {
        let mut search = new_search(board, Budget::ONE_ITERATION, work);
        let ranking = search.rank(board, Budget::ONE_ITERATION, Aim::Choose);
        *time_spent += search.time_spent();
        match ranking.first() {
            None => Step::Lost,
            Some(best) if best.cost < SAFE_COST => Step::Safe,
            Some(best) => Step::MovedTo(board.after(best.direction)),
        }
    };
    rollout::run(afterstate, 0..MOST_ROLLOUTS, MOST_ROLLOUT_NODES, policy)
}

/// Combines the search's estimate of a risk with rollouts.
///
/// A long-term risk does not say whether the loss comes before or after the horizon. Rollouts do,
/// but there are too few of them to be trusted alone.
fn corrected(estimate: f64, Rollouts { count, losses }: Rollouts) -> f64 {
    let calibration = Calibration {
        offset: ROLLOUT_CALIBRATION.offset + SEARCH_WEIGHT * log_odds(estimate),
        ..ROLLOUT_CALIBRATION
    };
    // Half a loss and half a survival are added, so that the log-odds are finite.
    calibration.apply((f64::from(losses) + 0.5) / f64::from(count + 1))
}

/// Sets up a search of `board`.
fn new_search<'a>(
    board: Bitboard,
    budget: Budget,
    work: &'a mut Work<'_>,
) -> Search<'a, Network<'a>> {
    let tables = work.memory.tables(budget);
    let network = Network {
        weights: &LEARNED,
        cache: tables.cache,
        stage: Stage::of(board),
    };
    Search::new(network, tables.transpositions, work.cancel)
}

/// The value network, as the evaluation of one search.
struct Network<'a> {
    weights: &'static [i16; WEIGHTS],
    cache: &'a mut EvaluationCache,
    /// The stage of the board at the root.
    stage: Stage,
}

/// The part of the game that a board is in, which decides how much search it deserves.
#[derive(Clone, Copy)]
enum Stage {
    /// The board has few large tiles. Few games are lost here, unless it is in danger already.
    Open,
    /// The board is cramped, and has no 32768 yet. Most games are lost here, with half the score
    /// that they would have reached by surviving.
    Decisive,
    /// The long-term risk is always high here, but less score is left to lose.
    Past32768,
}

impl Stage {
    fn of(board: Bitboard) -> Self {
        // The sum is a little over 32768, so that the chain of merges has had time to finish.
        if tile_sum(board) >= 33_000 {
            Self::Past32768
        } else if features::is_cramped(board) {
            Self::Decisive
        } else {
            Self::Open
        }
    }
}

impl Evaluation for Network<'_> {
    type Board = Bitboard;

    #[inline(always)]
    fn cost(&mut self, afterstate: Bitboard) -> Cost {
        self.cache
            .get_or(afterstate.bits(), || evaluate(self.weights, afterstate))
    }

    /// A move is pruned if it looks over a quarter riskier than the best.
    #[inline(always)]
    fn pruning_threshold(&self, best: Cost) -> Cost {
        best + best / 4
    }

    /// The allowance grows with the stage's stakes and the long-term risk, and shrinks when one
    /// move is well ahead. The factors were tuned on the `stages` benchmark.
    fn node_allowance(&self, base: u64, Findings { best, lead, .. }: Findings) -> u64 {
        let for_stage = match self.stage {
            Stage::Decisive => 4 * base,
            Stage::Open if best >= SAFE_COST => base,
            Stage::Open | Stage::Past32768 => base / 2,
        };
        let best = u64::from(best);
        // A long-term risk of 5% leaves the allowance as it is.
        let for_risk = for_stage * 20 * best / u64::from(LOST);
        // A lead of a sixth of the best cost halves the allowance.
        for_risk * best / (best + 6 * u64::from(lead)).max(1)
    }

    fn time_per_node(&self) -> u64 {
        1
    }
}

/// Returns the network's long-term risk for an afterstate.
///
/// The unrolled look-ups are long, so they are kept out of the search's own code.
#[inline(never)]
fn evaluate(weights: &[i16; WEIGHTS], afterstate: Bitboard) -> Cost {
    let mut sum = 0;
    features::for_each(afterstate, |index| sum += i32::from(weights[index]));
    logistic(sum)
}

/// Converts `board` to the form that the 4x4 network takes, or returns `None` if it has none.
///
/// A bitboard's largest tile is 32768, so the search must not be able to make 65536. On a board
/// that comes close, a rank that the board lacks is found, and every tile above it is halved.
/// They keep their order, so the same merges are possible until a chain of merges reaches them.
pub(super) fn to_bitboard(board: &Board) -> Option<Bitboard> {
    /// The new tiles of a search are assumed to add less than this to the tile sum.
    const SEARCH_HEADROOM: u64 = 256;
    /// The missing rank must be that of 1024 or more. Play would soon make a smaller tile, and
    /// that would then seem to merge with a halved one.
    const LOWEST_GAP: u8 = 10;

    if board.size() != 4 {
        return None;
    }
    let mut board = *board;
    while board
        .cells()
        .map(|(row, col)| board.tile(row, col))
        .sum::<u64>()
        + SEARCH_HEADROOM
        >= 65536
    {
        let top_rank = board.top_tile().ilog2() as u8;
        let count = |rank: u8| {
            board
                .cells()
                .filter(|&(row, col)| board.rank(row, col) == rank)
                .count()
        };
        if count(top_rank) > 1 {
            return None;
        }
        let gap = (LOWEST_GAP..top_rank)
            .rev()
            .find(|&rank| count(rank) == 0)?;
        for (row, col) in board.cells() {
            let rank = board.rank(row, col);
            if rank > gap {
                board = board.with_rank(row, col, rank - 1);
            }
        }
    }
    Bitboard::new(&board)
}
