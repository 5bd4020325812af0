//! A practice: the player goes on from one position, and every move is judged.

use twenty48_core::{BoardError, Direction, Game, Turn};
use twenty48_solver::Assessment;

use crate::{Answer, CoachPosition};

/// Play from one position, in memory and with tiles of its own. It cannot touch the real game.
///
/// The goal is to make [`MOVES`](Self::MOVES) moves with at most one mistake. Merely lasting that
/// long would prove nothing, as on most boards any keys would do.
#[derive(Clone, Debug)]
pub struct Practice {
    pub(crate) start: CoachPosition,
    pub(crate) game: Game,
    /// The number of mistakes so far. Undo does not lower it, or a practice could be passed by
    /// trial and error.
    pub(super) mistakes: usize,
    /// The verdict on the last move that was made.
    pub(super) last_answer: Option<Answer>,
}

impl Practice {
    /// The number of moves to make. The practice benchmark set it: with only 25 moves, random keys
    /// would pass a tenth of the practices that start from a beginner's mistakes.
    pub const MOVES: usize = 40;

    /// Starts from `start`, with new tiles that come from `seed`.
    pub fn new(start: CoachPosition, seed: u64) -> Result<Self, BoardError> {
        Ok(Self {
            game: Game::from_board(start.board, seed)?,
            start,
            mistakes: 0,
            last_answer: None,
        })
    }

    /// Returns the position in play. Assess it to get the argument for [`play`](Self::play).
    pub fn position(&self) -> CoachPosition {
        CoachPosition {
            board: *self.game.board(),
            number: self.start.number + self.moves(),
            ..self.start.clone()
        }
    }

    pub(super) fn moves(&self) -> usize {
        self.game.position().moves()
    }

    /// Returns whether the goal was reached, or `None` while the practice goes on.
    pub fn is_passed(&self) -> Option<bool> {
        if self.game.board().is_over() || self.mistakes > 1 {
            return Some(false);
        }
        (self.moves() >= Self::MOVES).then_some(true)
    }

    /// Plays a move, and judges it by the `assessment` of its board. Returns `None` if it is
    /// blocked.
    pub fn play(&mut self, direction: Direction, assessment: &Assessment) -> Option<Turn> {
        let answer = Answer::new(self.position().number, direction, assessment)?;
        self.mistakes += usize::from(!answer.is_correct());
        self.last_answer = Some(answer);
        self.game.play(direction)
    }
}
