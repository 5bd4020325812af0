//! The learned evaluation of 4x4 boards. Its cost is the *danger*: the chance that play with no
//! lookahead loses, where each move that passes first takes a 600th off.

mod features;

use std::sync::LazyLock;

use twenty48_core::{Bitboard, Board, Direction};

use super::rating::{Calibration, log_odds, share};
use super::rollout::{Step, Tally, tally};
use super::weights::{logistic, unpack};
use super::{Engine, Pass, Rating, Regret, Work};
use crate::Effort;
use crate::bits::tile_sum;
use crate::search::{
    Aim, Budget, Cost, Evaluation, EvaluationCache, Findings, LOST, Search, SearchBoard,
};
use features::WEIGHTS;

/// A trial ends early, as safe, with less than this danger.
const CALM: Cost = LOST / 12;
/// For one move that is studied.
const MOST_ROLLOUTS: u32 = 64;
const ROLLOUT_NODES: u64 = 45_000;

/// From the searched danger to the risk.
const RISK: Calibration = Calibration {
    slope: 1.5,
    offset: -0.7,
};
/// A few dozen trials can add something to a risk in this range.
const IN_DOUBT: std::ops::Range<f64> = 0.02..0.99;
/// From the share of trials lost to the risk; and how much the first figure still counts. The
/// offset is negative because trials are played worse than a risk assumes.
const TRIED: Calibration = Calibration {
    slope: 0.72,
    offset: -0.64,
};
const FIRST_FIGURE: f64 = 0.22;

static LEARNED: LazyLock<Box<[i16; WEIGHTS]>> =
    LazyLock::new(|| unpack(include_bytes!("weights.bin")));

pub(super) struct NetworkEngine;

impl Engine for NetworkEngine {
    fn choose(&self, board: &Board, effort: Effort, work: &mut Work<'_>) -> Option<Direction> {
        let (bits, budget) = (fit(board)?, effort.budget());
        let ranking = searching(bits, budget, work, |search| {
            search.rank(bits, budget, Aim::Choose)
        });
        let &(least, best) = ranking.first()?;
        // The network is in no hurry to win, but a player is.
        let mut as_good = ranking
            .iter()
            .take_while(|(cost, _)| cost - least <= least / 8);
        let record = as_good.find(|(_, way)| board.after(*way).top_tile() > board.top_tile());
        Some(record.map_or(best, |&(_, way)| way))
    }

    fn rate(&self, board: &Board, pass: Pass, work: &mut Work<'_>) -> Vec<Rating> {
        let Some(bits) = fit(board) else {
            return Vec::new();
        };
        let ranking = searching(bits, pass.budget(), work, |it| {
            it.rank(bits, pass.budget(), Aim::Rate)
        });
        let rate = |(danger, way): (Cost, Direction)| {
            let mut risk = RISK.of(share(danger));
            if pass == Pass::Careful && IN_DOUBT.contains(&risk) {
                risk = corrected(risk, roll_out(bits.after(way), work));
            }
            Rating {
                long_term_risks: vec![share(danger)],
                ..Rating::estimated(way, risk)
            }
        };
        Rating::in_order(board, ranking.into_iter().map(rate))
    }

    fn regret(&self, board: &Board, played: Direction, work: &mut Work<'_>) -> Option<Regret> {
        let bits = fit(board)?;
        searching(bits, Budget::ONE_ITERATION, work, |search| {
            let ranking = search.rank(bits, Budget::ONE_ITERATION, Aim::Rate);
            Regret::from_ranking(&ranking, played, search.evaluation())
        })
    }
}

fn roll_out(after: Bitboard, work: &mut Work<'_>) -> Tally {
    tally(after, MOST_ROLLOUTS, ROLLOUT_NODES, |board, spent| {
        searching(board, Budget::ONE_ITERATION, work, |search| {
            let ranking = search.rank(board, Budget::ONE_ITERATION, Aim::Choose);
            *spent += search.spent();
            match ranking.first() {
                None => Step::Lost,
                Some(&(danger, _)) if danger < CALM => Step::Safe,
                Some(&(_, way)) => Step::MovedTo(board.after(way)),
            }
        })
    })
}

/// The danger looks far ahead and blurs *when* a game is lost. Trials put that right.
fn corrected(risk: f64, Tally { rollouts, losses }: Tally) -> f64 {
    let line = Calibration {
        offset: TRIED.offset + FIRST_FIGURE * log_odds(risk),
        ..TRIED
    };
    line.of((f64::from(losses) + 0.5) / f64::from(rollouts + 1))
}

/// The first call unpacks the weights.
fn searching<T>(
    board: Bitboard,
    budget: Budget,
    work: &mut Work<'_>,
    ask: impl FnOnce(&mut Search<'_, Network<'_>>) -> T,
) -> T {
    let (table, recent) = work.memory.for_search(budget);
    ask(&mut Search::new(
        &mut Network {
            weights: &LEARNED,
            recent,
            stage: Stage::of(board),
        },
        table,
        work.cancel,
    ))
}

struct Network<'a> {
    weights: &'static [i16; WEIGHTS],
    recent: &'a mut EvaluationCache,
    stage: Stage,
}

/// Where a search pays, as the stages benchmark shows.
#[derive(Clone, Copy)]
enum Stage {
    /// Few games are lost here, unless the board is in danger already.
    Open,
    /// Cramped, and before 32768: most games are lost here, and with them half their score.
    Decisive,
    /// The danger is always high here, but less is left to lose.
    Past32768,
}

impl Stage {
    fn of(board: Bitboard) -> Self {
        match tile_sum(board) {
            33_000.. => Self::Past32768,
            _ if features::is_cramped(board) => Self::Decisive,
            _ => Self::Open,
        }
    }
}

impl Evaluation for Network<'_> {
    type Board = Bitboard;

    #[inline(always)]
    fn cost(&mut self, after: Bitboard) -> Cost {
        self.recent
            .get_or(after.bits(), || danger(self.weights, after))
    }

    #[inline(always)]
    fn pruning_threshold(&self, best: Cost) -> Cost {
        best + best / 4
    }

    /// In proportion to the danger and the stakes, and less where one move is well ahead.
    fn allowance(&self, base: u64, Findings { best, second, .. }: Findings) -> u64 {
        let eighths = match self.stage {
            Stage::Decisive => 32,
            Stage::Open if best >= CALM => 8,
            Stage::Open | Stage::Past32768 => 4,
        };
        let base = base * eighths / 8;
        let (best, lead) = (u64::from(best), u64::from(second - best));
        base * 20 * best / u64::from(LOST) * best / (best + 6 * lead).max(1)
    }

    fn node_cost(&self) -> u64 {
        1
    }
}

#[inline(never)]
fn danger(weights: &[i16; WEIGHTS], after: Bitboard) -> Cost {
    let mut sum = 0;
    features::for_each(after, |index| sum += i32::from(weights[index]));
    logistic(sum)
}

/// The 4x4 `board` as the network can take it, unless 65536 would be within reach of a search.
///
/// Tiles that are too large are made smaller, keeping their order, as far as the ranks that the
/// board lacks allow. No merge changes by that, until a chain reaches them.
pub(super) fn fit(board: &Board) -> Option<Bitboard> {
    const LOOKAHEAD: u64 = 256;
    let mut board = Some(*board).filter(|board| board.size() == 4)?;
    while board
        .cells()
        .map(|(row, col)| board.tile(row, col))
        .sum::<u64>()
        + LOOKAHEAD
        >= 65536
    {
        let top = board.top_tile().ilog2() as u8;
        let count = |rank: u8| {
            board
                .cells()
                .filter(|&(r, c)| board.rank(r, c) == rank)
                .count()
        };
        // Above 512, so that it is far from the tiles in play.
        let gap = (10..top)
            .rev()
            .find(|&rank| count(rank) == 0)
            .filter(|_| count(top) == 1)?;
        let above = board
            .cells()
            .filter(|&(row, col)| board.rank(row, col) > gap);
        board = above.fold(board, |b, (row, col)| {
            b.with_rank(row, col, b.rank(row, col) - 1)
        });
    }
    Bitboard::new(&board)
}
