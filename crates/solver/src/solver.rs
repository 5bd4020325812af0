use std::fmt;
use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction};

use crate::Analysis;
use crate::effort::{Care, Effort, TRIAL_NODES};
use crate::handmade::{HandMade, upright};
use crate::moves::Moves;
use crate::network::{Network, fit};
use crate::risk::{Rating, fatal_share};
use crate::search::{Aim, Search};
use crate::table::Table;
use crate::trials::Trials;

/// Finds good moves. The same board and effort always give the same answer, on every system.
///
/// It builds its tables on first use, so keep one for many moves.
pub struct Solver {
    effort: Effort,
    network: Option<Network>,
    /// One for each size in use, as the size of a table has a say in the answer.
    tables: [Option<Table>; 2],
}

static NEVER: AtomicBool = AtomicBool::new(false);

impl Solver {
    /// A solver that thinks this hard.
    pub fn new(effort: Effort) -> Self {
        Self { effort, network: None, tables: [None, None] }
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
        let (table, budget) = (table_for(&mut self.tables, effort), effort.budget());
        if let Some(bits) = fit(board) {
            let network = self.network.get_or_insert_with(Network::new);
            let ranking = Search::new(network, table, cancel).rank(bits, budget, Aim::Choose);
            let &(least, best) = ranking.first()?;
            // The network is in no hurry to win, but a player is.
            let mut as_good = ranking.iter().take_while(|(cost, _)| cost - least <= least / 8);
            let record = as_good.find(|(_, way)| board.after(*way).top_tile() > board.top_tile());
            return Some(record.map_or(best, |&(_, way)| way));
        }
        let (board, turns) = upright(board);
        let ranking = Search::new(&mut HandMade::around(&board), table, cancel).rank(
            board,
            budget,
            Aim::Choose,
        );
        Some(Direction::ALL[(ranking.first()?.1 as usize + 4 - turns) % 4])
    }

    /// Every legal move, each with the same care. No risk is less than that of the next tile alone.
    pub(crate) fn rate(&mut self, board: &Board, care: Care, cancel: &AtomicBool) -> Vec<Rating> {
        let mut ratings = self.estimate(board, care, cancel);
        for rating in &mut ratings {
            rating.risk = rating.risk.max(fatal_share(&board.after(rating.direction)));
        }
        ratings
    }

    fn estimate(&mut self, board: &Board, care: Care, cancel: &AtomicBool) -> Vec<Rating> {
        let (table, budget) = (table_for(&mut self.tables, Effort::Quick), care.budget());
        let Some(board) = fit(board) else {
            let mut trials = Trials { table, cancel, nodes: care.handmade_nodes() };
            let rate = |way| Rating::tried(way, trials.by_hand(&board.after(way)));
            return board.legal_moves().map(rate).collect();
        };
        let network = self.network.get_or_insert_with(Network::new);
        let ranking = Search::new(network, table, cancel).rank(board, budget, Aim::Rate);
        let mut ratings: Vec<Rating> = ranking.into_iter().map(Rating::searched).collect();
        let mut trials = Trials { table, cancel, nodes: TRIAL_NODES };
        for rating in ratings.iter_mut().filter(|r| care == Care::Study && r.is_in_doubt()) {
            rating.correct(trials.by_network(board.after(rating.direction), network));
        }
        ratings
    }
}

fn table_for(tables: &mut [Option<Table>; 2], effort: Effort) -> &mut Table {
    let is_deep = effort == Effort::Deep;
    tables[usize::from(is_deep)].get_or_insert_with(|| Table::new(if is_deep { 18 } else { 15 }))
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("effort", &self.effort).finish_non_exhaustive()
    }
}
