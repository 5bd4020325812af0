//! The judgement of one move of a game.

use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_core::{Board, Direction};

use super::Mistake;
use super::assessment::QuickPass;
use super::habit::RuleTallies;
use crate::engine::{Pass, Rating};
use crate::{Analysis, Effort, Level, Solver};

/// Near the end of a game, a board whose rough risk is at least this is assessed with care. It may
/// be where the game was lost, and the rough figures cannot be trusted to say so.
const PERHAPS_LOST: f64 = 0.8;

/// What the review says of one move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Which move, counted from 1.
    pub number: usize,
    /// The move played.
    pub played: Direction,
    /// Whether the solver would have played it.
    pub matched: bool,
    /// What each legal move risked.
    pub analysis: Analysis,
    /// What was wrong with it, if anything clearly was.
    pub mistake: Option<Mistake>,
    pub(super) rules: RuleTallies,
}

/// One move of a game.
#[derive(Clone, Copy)]
pub(super) struct PlayedMove {
    /// Which move, counted from 1.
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
    /// The risk after the move played.
    pub fn risk(&self) -> f64 {
        self.analysis.risk(self.played).unwrap_or_default()
    }

    /// The risk of the safest move.
    pub(super) fn least_risk(&self) -> f64 {
        self.analysis.risks().next().map_or(0.0, |(_, risk)| risk)
    }

    /// `None` if the move is not legal, or the work was cancelled.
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
        let choice = solver_choice(solver, played, cancel)?;
        let matched = choice == direction;
        let level = solver.level().on(board);

        // At the solver's level its own choice is never wrong, so that needs no second opinion.
        let mut quick_pass = None;
        if level != Level::Solver || !matched {
            quick_pass = QuickPass::at(solver, board, cancel);
        }
        let ratings: Vec<Rating> = match &quick_pass {
            Some(quick_pass) => quick_pass.ratings.clone(),
            None => solver.rate(board, level, Pass::Quick, cancel),
        };
        let mut verdict = Self {
            number,
            played: direction,
            matched,
            analysis: Analysis::new(&ratings, Some(choice), level, Pass::Quick),
            mistake: None,
            rules: RuleTallies::of_move(board, direction, &ratings),
        };

        if let Some(quick_pass) = quick_pass.filter(|quick_pass| quick_pass.suspects(direction)) {
            let assessment = quick_pass.assess(solver, cancel)?.avoiding(setting.avoided);
            verdict.analysis = assessment.analysis();
            verdict.mistake = assessment.mistake(number, direction);
        } else if number >= setting.ending_starts && verdict.least_risk() >= PERHAPS_LOST {
            let ratings = solver.rate(board, level, Pass::Careful, cancel);
            verdict.analysis = Analysis::new(&ratings, Some(choice), level, Pass::Careful);
        }
        (!cancel.load(Ordering::Relaxed)).then_some(verdict)
    }
}

/// The solver's own move. Most moves match its quick choice, which saves the longer search.
fn solver_choice(
    solver: &mut Solver,
    played: &PlayedMove,
    cancel: &AtomicBool,
) -> Option<Direction> {
    let quick = solver.own_choice(&played.board, Effort::Quick, cancel)?;
    if quick == played.direction || solver.effort() == Effort::Quick {
        return Some(quick);
    }
    solver.own_choice(&played.board, solver.effort(), cancel)
}
