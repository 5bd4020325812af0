//! The engine for 3x3: two networks that were distilled from the exact solution of that game.
//!
//! The *policy network* gives each afterstate a *preference*, and the engine plays the move with
//! the highest. That is so close to perfect play that a search would add nothing. The *risk
//! network* gives the rough pass its risks, and the careful pass uses rollouts of the policy.

mod board;
pub(super) mod features;

use std::sync::LazyLock;

use twenty48_core::{Board, Direction};

use super::packing::UNITS_PER_LOG_ODDS;
use super::rollout::{self, Step};
use super::weights::{logistic, probability, unpack};
use super::{Engine, Pass, Rating, Regret, Work};
use crate::Effort;
use crate::odds::sudden_death_chance;
use crate::search::SearchBoard;
pub use board::SmallBoard;
use features::{POLICY_BITS, RISK_BITS};

/// A move is clearly worse than another if its preference is this much lower. The trainer makes
/// this gap stand for a loss of about 60 in expected score.
const CLEARLY_WORSE: i32 = 3 * UNITS_PER_LOG_ODDS;
/// The careful pass plays this many rollouts for a move, for a standard error of at most 2
/// percentage points.
const ROLLOUTS: u32 = 600;

const POLICY_WEIGHTS: usize = 1 << POLICY_BITS;
const RISK_WEIGHTS: usize = 1 << RISK_BITS;

/// The weights of the policy network, followed by those of the risk network.
static LEARNED: LazyLock<Box<[i16; POLICY_WEIGHTS + RISK_WEIGHTS]>> =
    LazyLock::new(|| unpack(include_bytes!("weights.bin")));

pub(super) struct SmallEngine;

impl Engine for SmallEngine {
    fn choose(&self, board: &Board, _: Effort, _: &mut Work<'_>) -> Option<Direction> {
        let small = SmallBoard::new(board)?;
        // Whatever the network prefers, a move that surely ends the game comes last.
        board.legal_moves().max_by_key(|&direction| {
            let may_survive = sudden_death_chance(&board.after(direction)) < 1.0;
            (may_survive, preference(small.after(direction)))
        })
    }

    fn rate(&self, board: &Board, pass: Pass, _: &mut Work<'_>) -> Vec<Rating> {
        let Some(small) = SmallBoard::new(board) else {
            return Vec::new();
        };
        let rate = |direction: Direction| {
            let afterstate = small.after(direction);
            let risk = match pass {
                Pass::Rough => rough_risk(afterstate),
                Pass::Trial | Pass::Careful => roll_out(afterstate, pass.share_of(ROLLOUTS)),
            };
            Rating::new(direction, risk)
        };
        Rating::sorted(board, board.legal_moves().map(rate))
    }

    fn regret(&self, board: &Board, played: Direction, _: &mut Work<'_>) -> Option<Regret> {
        let small = SmallBoard::new(board)?;
        let legal: Vec<Direction> = board.legal_moves().collect();
        if legal.len() < 2 || !legal.contains(&played) {
            return None;
        }
        let best = legal
            .iter()
            .map(|&direction| preference(small.after(direction)))
            .max()?;
        let gap = best - preference(small.after(played));
        Some(Regret {
            relative: f64::from(gap) / f64::from(CLEARLY_WORSE),
            absolute: 0.0,
        })
    }
}

#[inline(always)]
fn preference(afterstate: SmallBoard) -> i32 {
    sum(&LEARNED[..POLICY_WEIGHTS], POLICY_BITS, afterstate)
}

fn rough_risk(afterstate: SmallBoard) -> f64 {
    let log_odds = sum(&LEARNED[POLICY_WEIGHTS..], RISK_BITS, afterstate);
    probability(logistic(log_odds))
}

/// Returns the share of `count` rollouts that the policy loses.
fn roll_out(afterstate: SmallBoard, count: u32) -> f64 {
    let policy = |board: SmallBoard, _: &mut u64| {
        Direction::ALL
            .map(|direction| board.after(direction))
            .into_iter()
            .filter(|&next| next != board)
            .max_by_key(|&next| preference(next))
            .map_or(Step::Lost, Step::MovedTo)
    };
    // Starting from the canonical symmetry gives a board the same risks however it is turned.
    rollout::run(afterstate.canonical(), 0..count, u64::MAX, policy).risk()
}

#[inline(always)]
fn sum(weights: &[i16], bits: u32, afterstate: SmallBoard) -> i32 {
    let mut sum = 0;
    features::for_each(afterstate, bits, |index| sum += i32::from(weights[index]));
    sum
}
