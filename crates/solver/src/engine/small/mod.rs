//! 3x3 boards. Two networks were taught by the exact solution of that game. One knows the merit of
//! a move so well that a search would add nothing; the other gives a rough risk at a glance.

mod board;
mod features;

use std::sync::LazyLock;

use twenty48_core::{Board, Direction};

use super::packing::STEPS;
use super::rating::{share, sudden_death_chance};
use super::rollout::{Step, Tally, tally};
use super::weights::{logistic, unpack};
use super::{Engine, Pass, Rating, Regret, Work};
use crate::Effort;
use crate::search::SearchBoard;
pub(super) use board::SmallBoard;
use features::{MERIT_BITS, RISK_BITS};

/// A move with this much less merit than another is clearly worse: by some 60 points of score.
const CLEARLY_WORSE: i32 = 3 * STEPS;
/// For each move that is studied.
const ROLLOUTS: u32 = 600;

static LEARNED: LazyLock<Box<[i16; (1 << MERIT_BITS) + (1 << RISK_BITS)]>> =
    LazyLock::new(|| unpack(include_bytes!("weights.bin")));

pub(super) struct SmallEngine;

impl Engine for SmallEngine {
    fn choose(&self, board: &Board, _: Effort, _: &mut Work<'_>) -> Option<Direction> {
        let goes_on = |way: Direction| sudden_death_chance(&board.after(way)) < 1.0;
        Some(
            merits(board)?
                .max_by_key(|&(way, merit)| (goes_on(way), merit))?
                .0,
        )
    }

    fn rate(&self, board: &Board, pass: Pass, _: &mut Work<'_>) -> Vec<Rating> {
        let Some(small) = SmallBoard::new(board) else {
            return Vec::new();
        };
        let rate = |way: Direction| match pass {
            Pass::Quick => Rating::estimated(way, rough_risk(small.after(way))),
            Pass::Careful => Rating::tried(way, roll_out(small.after(way))),
        };
        Rating::in_order(board, board.legal_moves().map(rate))
    }

    fn regret(&self, board: &Board, played: Direction, _: &mut Work<'_>) -> Option<Regret> {
        let merits: Vec<(Direction, i32)> = merits(board)?.collect();
        let &(_, own) = merits
            .iter()
            .find(|&&(way, _)| way == played && merits.len() > 1)?;
        let gap = merits.iter().map(|&(_, merit)| merit - own).max()?;
        Some(Regret {
            relative: f64::from(gap) / f64::from(CLEARLY_WORSE),
            absolute: 0.0,
        })
    }
}

/// Of each legal move.
fn merits(board: &Board) -> Option<impl Iterator<Item = (Direction, i32)>> {
    let small = SmallBoard::new(board)?;
    Some(
        board
            .legal_moves()
            .map(move |way| (way, sum(&LEARNED[..], MERIT_BITS, small.after(way)))),
    )
}

fn rough_risk(after: SmallBoard) -> f64 {
    share(logistic(sum(&LEARNED[1 << MERIT_BITS..], RISK_BITS, after)))
}

fn roll_out(after: SmallBoard) -> Tally {
    // Always the same way up, so that a board risks the same however it is turned.
    let upright = SmallBoard(after.symmetries().into_iter().fold(0, u64::max));
    let weights = &LEARNED[..];
    tally(upright, ROLLOUTS, u64::MAX, |board, _| {
        let afters = Direction::ALL
            .map(|way| board.after(way))
            .into_iter()
            .filter(|&it| it != board);
        afters
            .max_by_key(|&it| sum(weights, MERIT_BITS, it))
            .map_or(Step::Lost, Step::MovedTo)
    })
}

#[inline(always)]
fn sum(weights: &[i16], bits: u32, after: SmallBoard) -> i32 {
    let mut sum = 0;
    features::for_each(after, bits, |index| sum += i32::from(weights[index]));
    sum
}

impl SearchBoard for SmallBoard {
    #[inline(always)]
    fn after(self, direction: Direction) -> Self {
        self.after(direction)
    }

    #[inline(always)]
    fn spawns(self) -> impl Iterator<Item = [Self; 2]> {
        self.spawns()
    }

    #[inline(always)]
    fn count_empty(self) -> u32 {
        self.count_empty()
    }

    #[inline(always)]
    fn key(self) -> u64 {
        self.0
    }
}
