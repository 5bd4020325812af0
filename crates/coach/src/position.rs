//! A board that the player is asked about, and what the coach makes of their answer.

use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction};
use twenty48_solver::{Assessment, Effort, Level, Mistake, Solver};

/// A board from a game, with all that is needed to judge a move on it as the review did.
#[derive(Clone, Debug, PartialEq)]
pub struct CoachPosition {
    /// The board before the move.
    pub board: Board,
    /// The number of the move to be made on this board, counted from 1. It is 0 for a board that
    /// comes from no game.
    pub number: usize,
    /// The level at which moves are judged.
    pub level: Level,
    pub(crate) effort: Effort,
    /// The direction that the player hardly ever uses.
    pub(crate) avoided: Option<Direction>,
}

impl CoachPosition {
    /// Returns the position of a board that comes from no game.
    pub fn alone(board: Board, level: Level) -> Self {
        Self {
            board,
            number: 0,
            level,
            effort: Effort::Quick,
            avoided: None,
        }
    }

    /// Assesses the board, which takes a moment. Returns `None` if no move is left, or once
    /// `cancel` is set.
    pub fn assess(&self, cancel: &AtomicBool) -> Option<Assessment> {
        let mut solver = Solver::new(self.effort).with_level(self.level);
        let assessment = Assessment::of(&mut solver, &self.board, cancel)?;
        Some(assessment.avoiding(self.avoided))
    }
}

/// A move in a practice or a drill, with the verdict on it.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The move that the player chose.
    pub played: Direction,
    /// The coach's opinion of the board before the move.
    pub assessment: Assessment,
    /// What was wrong with the move, unless it was acceptable.
    pub mistake: Option<Mistake>,
}

impl Answer {
    /// Judges `played` as move `number` of a game. Returns `None` if the move changes nothing.
    pub fn new(number: usize, played: Direction, assessment: &Assessment) -> Option<Self> {
        assessment.analysis().risk(played)?;
        Some(Self {
            played,
            assessment: assessment.clone(),
            mistake: assessment.mistake(number, played),
        })
    }

    /// Returns whether the move was acceptable.
    pub fn is_correct(&self) -> bool {
        self.assessment.accepts(self.played)
    }
}
