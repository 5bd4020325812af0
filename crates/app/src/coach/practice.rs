//! A practice: the player goes on from one position, and every move is judged.

use twenty48_core::{BoardError, Direction, Game};
use twenty48_solver::Assessment;

use super::{Answer, CoachPosition};
use crate::{Command, Event, Session, View};

/// How a practice ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The player reached the goal.
    Passed,
    /// The player made one mistake too many.
    TooManyMistakes,
    /// No move was left.
    GameOver,
}

/// Play from one position, in memory and with tiles of its own. It cannot touch the real game.
///
/// The goal is to make [`MOVES`](Self::MOVES) moves with at most one mistake. Merely lasting that
/// long would prove nothing, as on most boards any keys would do.
#[derive(Debug)]
pub struct Practice {
    start: CoachPosition,
    session: Session,
    /// Undo does not lower this, or a practice could be passed by trial and error.
    mistakes: usize,
    last_answer: Option<Answer>,
}

impl Practice {
    /// The number of moves to make. The practice benchmark set it: with only 25 moves, random keys
    /// would pass a tenth of the practices that start from a beginner's mistakes.
    pub const MOVES: usize = 40;
    /// The practice is failed at this many mistakes.
    pub const FAILING_MISTAKES: usize = 2;

    /// Starts from `start`, with new tiles that come from `seed`.
    pub fn new(start: CoachPosition, seed: u64) -> Result<Self, BoardError> {
        Ok(Self {
            session: Session::new(Game::from_board(start.board, seed)?),
            start,
            mistakes: 0,
            last_answer: None,
        })
    }

    /// Where it began.
    pub fn start(&self) -> &CoachPosition {
        &self.start
    }

    /// The practice's own game, for drawing it.
    pub fn view(&self) -> View<'_> {
        self.session.view()
    }

    /// The board in play. Its assessment is what [`play`](Self::play) needs.
    pub fn position(&self) -> CoachPosition {
        CoachPosition {
            board: *self.view().position.board(),
            number: self.start.number + self.moves(),
            ..self.start.clone()
        }
    }

    /// The moves made so far.
    pub fn moves(&self) -> usize {
        self.view().position.moves()
    }

    /// The mistakes made so far, also any that were undone.
    pub fn mistakes(&self) -> usize {
        self.mistakes
    }

    /// The verdict on the move that led to the board in play.
    pub fn last_answer(&self) -> Option<&Answer> {
        self.last_answer.as_ref()
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        if self.view().position.board().is_over() {
            return Some(Ending::GameOver);
        }
        if self.mistakes >= Self::FAILING_MISTAKES {
            return Some(Ending::TooManyMistakes);
        }
        (self.moves() >= Self::MOVES).then_some(Ending::Passed)
    }

    /// Plays and judges a move. It gives `None`, and plays nothing, if the move is blocked, if the
    /// practice has ended, or if `assessment` is not of the board in play.
    pub fn play(&mut self, direction: Direction, assessment: &Assessment) -> Option<&Answer> {
        let position = self.position();
        if self.ending().is_some() || *assessment.board() != position.board {
            return None;
        }
        self.session.step(Command::Move(direction));
        let answer = Answer::new(position.number, direction, assessment)?;
        self.mistakes += usize::from(!answer.is_correct());
        Some(self.last_answer.insert(answer))
    }

    /// Takes the last move back. It gives `false` if there is none, or if the practice has ended.
    pub fn undo(&mut self) -> bool {
        if self.ending().is_some() {
            return false;
        }
        self.last_answer = None;
        matches!(self.session.step(Command::Undo), Event::Undone(_))
    }
}
