//! The judgement of one move of a game.

use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_core::{Board, Direction};

use super::habit::RuleTotals;
use super::screening::Question;
use super::{Assessment, Mistake};
use crate::{Analysis, Effort, Level, Solver};

/// What the review says of one move.
#[derive(Clone)]
pub(super) struct Verdict {
    /// The number of the move, counted from 1.
    pub(super) number: usize,
    /// The move played.
    pub(super) played: Direction,
    /// Whether the solver would have played the same move.
    pub(super) matched: bool,
    /// The risk of each legal move, as closely as the screening rated it.
    pub(super) analysis: Analysis,
    /// What was wrong with the move, or `None` if the review found no mistake.
    pub(super) mistake: Option<Mistake>,
    pub(super) rules: RuleTotals,
}

/// One move of a game.
#[derive(Clone, Copy)]
pub(super) struct PlayedMove {
    /// The number of the move, counted from 1.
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
    pub(super) fn risk(&self) -> f64 {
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
        let question = Question {
            board,
            played: direction,
            is_matched: matched,
            is_in_ending: number >= setting.ending_starts,
        };
        let screening = question.screen(solver, cancel);
        let mut verdict = Self {
            number,
            played: direction,
            matched,
            analysis: Analysis::new(&screening.last, None, level),
            mistake: None,
            rules: RuleTotals::of_move(board, direction, &screening.first),
        };
        if screening.is_careful {
            let assessment = Assessment::from_ratings(solver, board, &screening.last, cancel)?
                .avoiding(setting.avoided);
            verdict.mistake = assessment.mistake(number, direction);
            verdict.analysis = assessment.analysis;
        }
        (!cancel.load(Ordering::Relaxed)).then_some(verdict)
    }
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
