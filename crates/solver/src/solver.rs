use std::cell::OnceCell;
use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction};

use crate::bitboard::{self, Bitboards};
use crate::effort::{Budget, Effort, crowding};
use crate::evaluate::{TUNED, Weights};
use crate::grid::{AnyGrid, Grid};
use crate::risk::{self, Risk};
use crate::search::{Search, Table};

/// Finds good moves. The same board and effort always give the same answer.
///
/// It builds its tables on first use, so keep one for many moves.
pub struct Solver {
    weights: Weights,
    budget: Budget,
    bitboards: OnceCell<Bitboards>,
    table: Option<Table>,
}

/// Evaluates `$work` with a search on the fastest grid that can hold `$board`.
/// A macro, as a closure cannot be generic over the grid.
macro_rules! with_search {
    ($solver:ident, $board:ident, $cancel:expr, |$search:ident, $start:ident| $work:expr) => {{
        let weights = $solver.weights;
        let table = $solver.table.get_or_insert_with(|| Table::new($solver.budget.table_bits));
        let stakes = weights.stakes(&$board);
        if let Some($start) = bitboard::pack(&$board) {
            let grid = $solver.bitboards.get_or_init(|| Bitboards::new(&weights));
            let $search = &mut Search::new(grid, table, stakes, $cancel);
            $work
        } else {
            let grid = &AnyGrid { weights, size: $board.size() };
            let ($search, $start) = (&mut Search::new(grid, table, stakes, $cancel), $board);
            $work
        }
    }};
}

static NEVER: AtomicBool = AtomicBool::new(false);

impl Solver {
    /// A solver that thinks this hard.
    pub fn new(effort: Effort) -> Self {
        Self::with(TUNED, effort.into())
    }

    pub(crate) fn with(weights: Weights, budget: Budget) -> Self {
        Self { weights, budget, bitboards: OnceCell::new(), table: None }
    }

    /// The best move, or `None` when the game is over.
    pub fn best_move(&mut self, board: &Board) -> Option<Direction> {
        self.best_move_until(board, &NEVER)
    }

    /// As [`best_move`](Self::best_move), but once `cancel` is set it returns the best so far.
    pub fn best_move_until(&mut self, board: &Board, cancel: &AtomicBool) -> Option<Direction> {
        self.rank_until(board, cancel).first().map(|&(_, direction)| direction)
    }

    /// The legal moves with their values, best first.
    pub(crate) fn rank(&mut self, board: &Board) -> Vec<(f32, Direction)> {
        self.rank_until(board, &NEVER)
    }

    fn rank_until(&mut self, board: &Board, cancel: &AtomicBool) -> Vec<(f32, Direction)> {
        let (board, turns) = self.weights.upright(board);
        let (mut budget, crowded) = (self.budget, crowding(&board));
        if board.size() == 4 && bitboard::pack(&board).is_none() {
            // A game that has come this far is worth as many nodes as before, though each is slower.
            budget.base *= AnyGrid { weights: self.weights, size: 4 }.node_cost() as f32;
        }
        let ranked =
            with_search!(self, board, cancel, |search, start| search.rank(start, &budget, crowded));
        let turn_back = |index| Direction::ALL[(index + 4 - turns) % 4];
        ranked.into_iter().map(|(value, index)| (value, turn_back(index))).collect()
    }

    /// The chance of losing soon after the legal move `direction`, from up to `trials` games.
    pub(crate) fn risk(&mut self, board: &Board, direction: Direction, trials: u32) -> Risk {
        let (after, _) = self.weights.upright(&board.slide(direction).board);
        with_search!(self, after, &NEVER, |search, start| risk::measure(search, start, trials))
    }
}
