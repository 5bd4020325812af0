//! The ways of knowing a board, behind one door.

mod heuristic;
mod network;
mod packing;
mod rating;
mod regret;
mod rollout;
mod simulated;
mod small;
mod weights;

use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction};

pub(crate) use rating::{Rating, sudden_death_chance};
pub(crate) use regret::Regret;
pub(crate) use rollout::HORIZON;

use crate::search::{Budget, Memory};
use crate::{Effort, Level};

pub(crate) trait Engine {
    /// Who its risks assume to play on.
    fn level(&self) -> Level {
        Level::Solver
    }

    /// The best move, or `None` when the game is over.
    fn choose(&self, board: &Board, effort: Effort, work: &mut Work<'_>) -> Option<Direction>;

    /// The move that it makes itself. If it has slips, they come from `luck`.
    fn play(
        &self,
        board: &Board,
        effort: Effort,
        _luck: u64,
        work: &mut Work<'_>,
    ) -> Option<Direction> {
        self.choose(board, effort, work)
    }

    /// Every legal move, each rated as closely as `pass` says, and the least risk first.
    fn rate(&self, board: &Board, pass: Pass, work: &mut Work<'_>) -> Vec<Rating>;

    /// Compares `played` with the best move. Returns `None` if the move was forced or not legal.
    fn regret(&self, board: &Board, played: Direction, work: &mut Work<'_>) -> Option<Regret>;
}

pub(crate) fn pick(board: &Board, level: Level) -> &'static dyn Engine {
    match (network::fit(board), level) {
        (Some(_), Level::Beginner) => &simulated::BEGINNER,
        (Some(_), Level::Casual) => &simulated::CASUAL,
        (Some(_), Level::Good) => &simulated::GOOD,
        (Some(_), Level::Solver) => &network::NetworkEngine,
        (None, _) if small::SmallBoard::new(board).is_some() => &small::SmallEngine,
        (None, _) => &heuristic::HeuristicEngine,
    }
}

/// What an engine works with.
pub(crate) struct Work<'a> {
    pub(crate) memory: &'a mut Memory,
    /// Once this is set, any answer will do.
    pub(crate) cancel: &'a AtomicBool,
}

/// How closely the moves of a board are rated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pass {
    /// For every move of a game.
    Quick,
    /// For a move that may be a mistake, and for `analyse`.
    Careful,
}

impl Pass {
    fn budget(self) -> Budget {
        match self {
            Self::Quick => Budget::QUICK_RATING,
            Self::Careful => Budget::CAREFUL_RATING,
        }
    }
}
