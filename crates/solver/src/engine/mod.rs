//! The ways of knowing a board, behind one door.

mod handmade;
mod network;
mod rating;
mod trials;

use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction};

pub(crate) use rating::{Rating, fatal_share};
pub(crate) use trials::HORIZON;

use crate::Effort;
use crate::search::{Budget, Memory};

pub(crate) trait Engine {
    /// The best move, or `None` when the game is over.
    fn choose(&self, board: &Board, effort: Effort, work: &mut Work<'_>) -> Option<Direction>;

    /// Every legal move, each with the same care.
    fn rate(&self, board: &Board, care: Care, work: &mut Work<'_>) -> Vec<Rating>;
}

pub(crate) fn pick(board: &Board) -> &'static dyn Engine {
    match network::fit(board) {
        Some(_) => &network::NetworkEngine,
        None => &handmade::HandMadeEngine,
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
pub(crate) enum Care {
    /// For every move of a game.
    Glance,
    /// For a move that may be a mistake, and for `analyse`.
    Study,
}

impl Care {
    fn budget(self) -> Budget {
        match self {
            Self::Glance => Budget::GLANCE,
            Self::Study => Budget::STUDY,
        }
    }
}
