//! A practice: the player goes on from one position, and every move is judged.

use twenty48_core::{BoardError, Direction, Game};
use twenty48_solver::Assessment;

use super::{Answer, CoachPosition};
use crate::Event;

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
#[derive(Clone, Debug)]
pub struct Practice {
    start: CoachPosition,
    pub(crate) game: Game,
    /// What the last move or undo did.
    pub(crate) event: Event,
    /// The number of mistakes so far. Undo does not lower it, or a practice could be passed by
    /// trial and error.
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
            game: Game::from_board(start.board, seed)?,
            event: Event::Started,
            start,
            mistakes: 0,
            last_answer: None,
        })
    }

    /// Returns the position that the practice began from.
    pub fn start(&self) -> &CoachPosition {
        &self.start
    }

    /// Returns the position in play. Assess it to get the argument for [`play`](Self::play).
    pub fn position(&self) -> CoachPosition {
        CoachPosition {
            board: *self.game.board(),
            number: self.start.number + self.moves(),
            ..self.start.clone()
        }
    }

    /// Returns the number of moves made so far.
    pub fn moves(&self) -> usize {
        self.game.position().moves()
    }

    /// Returns the number of mistakes made so far, including any that were undone.
    pub fn mistakes(&self) -> usize {
        self.mistakes
    }

    /// Returns the verdict on the move that led to the board in play.
    pub fn last_answer(&self) -> Option<&Answer> {
        self.last_answer.as_ref()
    }

    /// Returns how the practice ended, or `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        if self.game.board().is_over() {
            return Some(Ending::GameOver);
        }
        if self.mistakes >= Self::FAILING_MISTAKES {
            return Some(Ending::TooManyMistakes);
        }
        (self.moves() >= Self::MOVES).then_some(Ending::Passed)
    }

    /// Plays and judges a move. Returns `None`, and plays nothing, if the move is blocked, if the
    /// practice has ended, or if `assessment` is not of the board in play.
    pub fn play(&mut self, direction: Direction, assessment: &Assessment) -> Option<&Answer> {
        let position = self.position();
        if self.ending().is_some() || *assessment.board() != position.board {
            return None;
        }
        self.event = (self.game.play(direction)).map_or(Event::Blocked(direction), Event::Moved);
        let answer = Answer::new(position.number, direction, assessment)?;
        self.mistakes += usize::from(!answer.is_correct());
        Some(self.last_answer.insert(answer))
    }

    /// Takes the last move back. Returns `false` if there is none, or if the practice has ended.
    pub fn undo(&mut self) -> bool {
        if self.ending().is_some() {
            return false;
        }
        self.last_answer = None;
        self.event = self.game.undo().map_or(Event::NothingToUndo, Event::Undone);
        self.event != Event::NothingToUndo
    }
}
