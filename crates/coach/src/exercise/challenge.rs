//! A challenge: the player plays from a crowded board until a large tile is made or the game ends.

use twenty48_core::{Board, Game};

use crate::Lesson;

/// One try at a challenge. The try is never saved, so it does not count in the scores.
#[derive(Clone, Debug)]
pub(crate) struct Challenge {
    pub(crate) lesson: Lesson,
    pub(crate) game: Game,
}

impl Challenge {
    /// Starts from `board`, with new tiles that come from `seed`.
    pub(crate) fn new(lesson: Lesson, board: Board, seed: u64) -> Self {
        Self {
            lesson,
            game: Game::from_board(board, seed).expect("a test plays each challenge's boards"),
        }
    }

    /// Returns whether the lesson's goal tile was made, or `None` while the try goes on.
    pub(crate) fn is_passed(&self) -> Option<bool> {
        let board = self.game.board();
        let is_made = board.top_tile() >= self.lesson.goal_tile();
        (is_made || board.is_over()).then_some(is_made)
    }
}
