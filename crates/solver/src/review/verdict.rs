//! The judgement of one move of a game.
//!
//! Assessing every board would take too long, so a move must first be *suspected* by the value
//! networks, and then not be cleared by a few rollouts. These steps only choose which boards are
//! assessed. They may let a mistake pass unseen, but they never make one.

use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_core::{Board, Direction};

use super::habit::RuleTotals;
use super::judge::MISTAKE_GAP;
use super::{Assessment, Mistake};
use crate::engine::{Pass, Rating};
use crate::{Analysis, Effort, Level, Solver};

/// A move is suspected if the value networks find it this much worse than another. A lower figure
/// would find more mistakes, and take longer. The `misses` benchmark counts those that pass unseen.
const SUSPECTED_BADNESS: f64 = 0.01;
/// A suspected move is cleared if a few rollouts give it less than this gap.
const CLEARED_GAP: f64 = 0.8 * MISTAKE_GAP;
/// Near the end of a game, a board whose rough risk is at least this is assessed with care. The
/// game may have been lost there, and the rough figures cannot be trusted to say so.
const PERHAPS_LOST: f64 = 0.8;

/// What the review says of one move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// This is the number of the move, counted from 1.
    pub number: usize,
    /// The move played.
    pub played: Direction,
    /// This is true if the solver would have played the same move.
    pub matched: bool,
    /// This holds the risk of each legal move.
    pub analysis: Analysis,
    /// This says what was wrong with the move, or is `None` if the review found no mistake.
    pub mistake: Option<Mistake>,
    pub(super) rules: RuleTotals,
}

/// One move of a game.
#[derive(Clone, Copy)]
pub(super) struct PlayedMove {
    /// This is the number of the move, counted from 1.
    pub(super) number: usize,
    pub(super) board: Board,
    pub(super) direction: Direction,
}

/// What a verdict needs to know of the game around its move.
pub(super) struct Setting<'a> {
    /// The direction that the player hardly ever uses.
    pub(super) avoided: Option<Direction>,
    /// The number of the first move that lies within the horizon of the game's end.
    pub(super) ending_starts: usize,
    pub(super) cancel: &'a AtomicBool,
}

impl Verdict {
    /// Returns the risk after the move played.
    pub fn risk(&self) -> f64 {
        self.analysis.risk(self.played).unwrap_or_default()
    }

    /// Judges a move. Returns `None` if it is not legal, or the work was cancelled.
    pub(super) fn on(
        solver: &mut Solver,
        played: &PlayedMove,
        setting: &Setting<'_>,
    ) -> Option<Self> {
        let PlayedMove {
            number,
            ref board,
            direction,
        } = *played;
        let cancel = setting.cancel;
        if !board.legal_moves().any(|legal| legal == direction) {
            return None;
        }
        let level = solver.level().on(board);
        let matched = matches_solver(solver, played, level, cancel)?;
        let ratings = solver.rate(board, Pass::Rough, cancel);
        let mut verdict = Self {
            number,
            played: direction,
            matched,
            analysis: Analysis::new(&ratings, None, level, Pass::Rough),
            mistake: None,
            rules: RuleTotals::of_move(board, direction, &ratings),
        };

        let may_be_lost =
            number >= setting.ending_starts && verdict.analysis.least_risk() >= PERHAPS_LOST;
        let is_solvers_own = matched && level == Level::Solver;
        if may_be_lost || (!is_solvers_own && may_be_mistake(solver, played, &ratings, cancel)) {
            let assessment = Assessment::of(solver, board, cancel)?.avoiding(setting.avoided);
            verdict.mistake = assessment.mistake(number, direction);
            verdict.analysis = assessment.analysis;
        }
        (!cancel.load(Ordering::Relaxed)).then_some(verdict)
    }
}

/// Returns whether a move is suspected by its `rough` ratings, and a few rollouts do not clear it.
fn may_be_mistake(
    solver: &mut Solver,
    played: &PlayedMove,
    rough: &[Rating],
    cancel: &AtomicBool,
) -> bool {
    if excess(rough, played.direction, Rating::badness) < SUSPECTED_BADNESS {
        return false;
    }
    let trial = solver.rate(&played.board, Pass::Trial, cancel);
    excess(&trial, played.direction, |rating| rating.risk.sqrt()) >= CLEARED_GAP
}

/// Returns by how much the `measure` of `played` exceeds the least among `ratings`.
fn excess(ratings: &[Rating], played: Direction, measure: fn(&Rating) -> f64) -> f64 {
    let least = ratings.iter().map(measure).fold(f64::INFINITY, f64::min);
    let own = ratings.iter().find(|rating| rating.direction == played);
    own.map_or(0.0, |rating| measure(rating) - least)
}

/// Returns whether the solver would have played the move, or `None` if the work was cancelled.
///
/// The solver's choice at quick effort is tried first. The longer search is made only at the
/// solver's level, because for a person that search would take much of a review's time, and change
/// nothing but this count.
fn matches_solver(
    solver: &mut Solver,
    played: &PlayedMove,
    level: Level,
    cancel: &AtomicBool,
) -> Option<bool> {
    let quick = solver.own_choice(&played.board, Effort::Quick, cancel)?;
    if quick == played.direction || solver.effort() == Effort::Quick || level != Level::Solver {
        return Some(quick == played.direction);
    }
    Some(solver.own_choice(&played.board, solver.effort(), cancel)? == played.direction)
}
