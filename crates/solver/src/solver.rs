use std::fmt;
use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction};

use crate::engine::{self, Care, Rating, Work, fatal_share};
use crate::search::{Memory, Moves};
use crate::{Analysis, Effort};

/// Finds good moves. The same board and effort always give the same answer, on every system.
///
/// It builds its tables on first use, so keep one for many moves.
pub struct Solver {
    effort: Effort,
    memory: Memory,
}

static NEVER: AtomicBool = AtomicBool::new(false);

impl Solver {
    /// A solver that thinks this hard.
    pub fn new(effort: Effort) -> Self {
        Self { effort, memory: Memory::default() }
    }

    /// The best move, or `None` when the game is over.
    pub fn best_move(&mut self, board: &Board) -> Option<Direction> {
        self.best_move_until(board, &NEVER)
    }

    /// As [`best_move`](Self::best_move), but once `cancel` is set it returns the best so far.
    pub fn best_move_until(&mut self, board: &Board, cancel: &AtomicBool) -> Option<Direction> {
        self.choose(board, self.effort, cancel)
    }

    /// What each legal move risks. Its best move is that of [`best_move`](Self::best_move).
    ///
    /// ```
    /// use twenty48_core::Direction;
    /// use twenty48_solver::{Effort, Solver};
    ///
    /// let board = "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128".parse()?;
    /// let analysis = Solver::new(Effort::Quick).analyse(&board);
    /// assert_eq!(analysis.risk(Direction::Left), Some(1.0)); // any new tile then ends the game
    /// assert_eq!(analysis.best(), Some(Direction::Down));
    /// # Ok::<(), twenty48_core::BoardError>(())
    /// ```
    pub fn analyse(&mut self, board: &Board) -> Analysis {
        Analysis::new(&self.rate(board, Care::Study, &NEVER), self.best_move(board))
    }

    pub(crate) fn choose(
        &mut self,
        board: &Board,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Direction> {
        engine::pick(board).choose(board, effort, &mut Work { memory: &mut self.memory, cancel })
    }

    /// Every legal move, each with the same care. No risk is less than that of the next tile alone.
    pub(crate) fn rate(&mut self, board: &Board, care: Care, cancel: &AtomicBool) -> Vec<Rating> {
        let mut work = Work { memory: &mut self.memory, cancel };
        let mut ratings = engine::pick(board).rate(board, care, &mut work);
        for rating in &mut ratings {
            rating.risk = rating.risk.max(fatal_share(&board.after(rating.direction)));
        }
        ratings
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("effort", &self.effort).finish_non_exhaustive()
    }
}
