//! A challenge: the player plays from a crowded board until a large tile is made or the game ends.

use twenty48_core::{Board, Direction, Game};

use super::Lesson;
use crate::Event;

/// One try at a challenge. The try is never saved, so it does not count in the scores.
#[derive(Clone, Debug)]
pub struct Challenge {
    /// The lesson that sets the task.
    pub lesson: Lesson,
    /// The game of this try.
    pub game: Game,
    /// What the last move did.
    pub(crate) event: Event,
}

impl Challenge {
    /// Starts from `board`, with new tiles that come from `seed`.
    pub(super) fn new(lesson: Lesson, board: Board, seed: u64) -> Self {
        Self {
            lesson,
            game: Game::from_board(board, seed).expect("a test plays each challenge's boards"),
            event: Event::Started,
        }
    }

    /// Returns whether the lesson's goal tile was made, or `None` while the try goes on.
    pub fn is_passed(&self) -> Option<bool> {
        let board = self.game.board();
        let is_made = board.top_tile() >= self.lesson.goal_tile();
        (is_made || board.is_over()).then_some(is_made)
    }

    /// Plays a move. Returns `false` if it is blocked.
    pub(super) fn play(&mut self, direction: Direction) -> bool {
        let turn = self.game.play(direction);
        self.event = turn.map_or(Event::Blocked(direction), Event::Moved);
        turn.is_some()
    }
}
