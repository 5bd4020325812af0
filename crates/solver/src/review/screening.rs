//! How closely a review rates one board.
//!
//! Careful risks for every board would take too long, so a review stops once the move played is
//! *cleared*: too near the best to be a mistake. Stopping early may let a mistake pass unseen, but
//! it never makes one. The `misses` benchmark counts those that pass.

use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction};

use super::judge::MISTAKE_GAP;
use crate::Solver;
use crate::engine::{self, LEAST_SHOWN_RISK, Pass, ROUNDS, Rating, Rounds};

/// At a level for people, a move is cleared by a gap of at most this after each round of rollouts
/// but the last. The limits rise toward a mistake's gap as the noise falls.
const CLEARED_GAPS: [f64; ROUNDS - 1] = [0.0, 0.02, 0.04, 0.06];
/// At the solver's level, a move is cleared if the rough pass finds it less than this much worse
/// than another.
const CLEARED_BADNESS: f64 = 0.01;
/// Failing that, a move is cleared if the trial pass gives it less than this gap.
const CLEARED_TRIAL_GAP: f64 = 0.8 * MISTAKE_GAP;
/// Near the end of a game, a board whose least risk seems to be at least this is rated with care.
/// The game may have been lost there, and rough figures cannot be trusted to say so.
const PERHAPS_LOST: f64 = 0.8;

/// What decides whether a board needs careful risks.
pub(super) struct Question<'a> {
    pub(super) board: &'a Board,
    pub(super) played: Direction,
    /// Whether the solver would have played the same move.
    pub(super) is_matched: bool,
    /// Whether the board lies within the horizon of the game's end.
    pub(super) is_in_ending: bool,
}

/// The ratings of one board's moves.
pub(super) struct Screening {
    /// The first ratings, which every board gets whatever was played on it.
    pub(super) first: Vec<Rating>,
    /// The closest ratings that were made.
    pub(super) last: Vec<Rating>,
    /// Whether `last` is the careful pass, because the move was not cleared.
    pub(super) is_careful: bool,
}

impl Question<'_> {
    pub(super) fn screen(&self, solver: &mut Solver, cancel: &AtomicBool) -> Screening {
        match engine::pick(self.board, solver.level()).rounds(self.board) {
            Some(rounds) => self.screen_in_rounds(rounds, cancel),
            None => self.screen_in_passes(solver, cancel),
        }
    }

    fn screen_in_rounds(&self, mut rounds: Rounds, cancel: &AtomicBool) -> Screening {
        let first = rounds.play_until(1, cancel);
        let mut last = first.clone();
        for (next_round, cleared_gap) in (2..).zip(CLEARED_GAPS) {
            let gap = self.excess(&last, |rating| rating.risk.max(LEAST_SHOWN_RISK).sqrt());
            if gap <= cleared_gap && !self.may_be_lost(&last) {
                return Screening {
                    first,
                    last,
                    is_careful: false,
                };
            }
            last = rounds.play_until(next_round, cancel);
        }
        Screening {
            first,
            last,
            is_careful: true,
        }
    }

    /// The solver's own rollouts are too slow for every move, so its rough pass chooses.
    fn screen_in_passes(&self, solver: &mut Solver, cancel: &AtomicBool) -> Screening {
        let first = solver.rate(self.board, Pass::Rough, cancel);
        let is_careful = self.may_be_lost(&first) || self.is_suspect(&first, solver, cancel);
        let last = if is_careful {
            solver.rate(self.board, Pass::Careful, cancel)
        } else {
            first.clone()
        };
        Screening {
            first,
            last,
            is_careful,
        }
    }

    fn is_suspect(&self, rough: &[Rating], solver: &mut Solver, cancel: &AtomicBool) -> bool {
        if self.is_matched || self.excess(rough, Rating::badness) < CLEARED_BADNESS {
            return false;
        }
        let trial = solver.rate(self.board, Pass::Trial, cancel);
        self.excess(&trial, |rating| rating.risk.sqrt()) >= CLEARED_TRIAL_GAP
    }

    fn may_be_lost(&self, ratings: &[Rating]) -> bool {
        self.is_in_ending && ratings.iter().all(|it| it.risk >= PERHAPS_LOST)
    }

    /// Returns by how much the `measure` of the move played exceeds the least among `ratings`.
    fn excess(&self, ratings: &[Rating], measure: fn(&Rating) -> f64) -> f64 {
        let least = ratings.iter().map(measure).fold(f64::INFINITY, f64::min);
        let own = ratings.iter().find(|it| it.direction == self.played);
        own.map_or(0.0, |rating| measure(rating) - least)
    }
}
