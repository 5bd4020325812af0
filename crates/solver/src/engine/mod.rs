//! The engines. Each chooses and rates moves for one kind of board and one level.
//!
//! | Engine | Serves | Method |
//! |---|---|---|
//! | [`network`] | 4x4, at the solver's level | expectimax over an n-tuple value network |
//! | [`simulated`] | 4x4, at the levels for people | rollouts of simulated players |
//! | [`small`] | 3x3 | a policy network that learned from the exact solution |
//! | [`heuristic`] | every other board | expectimax over a heuristic |
//!
//! The rest of the crate calls [`pick`], and sees only the [`Engine`] trait.

mod advice;
mod calibration;
mod heuristic;
mod network;
mod packing;
mod rating;
mod regret;
mod rollout;
mod simulated;
mod small;
#[cfg(feature = "training")]
pub mod training;
mod weights;

use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction};

pub(crate) use advice::{LEAST_SHOWN_RISK, advice_among, shown_percent};
pub(crate) use rating::{RISK_PARTS, Rating};
pub(crate) use regret::Regret;
pub(crate) use rollout::HORIZON;
pub(crate) use simulated::{ROUNDS, Rounds};

use crate::search::Memory;
use crate::{Effort, Level};

/// A way to choose and rate moves. An engine is given only the boards for which [`pick`] chose it.
pub(crate) trait Engine {
    /// Returns the level of the player who is assumed to make the later moves.
    fn level(&self) -> Level {
        Level::Solver
    }

    /// Returns the move to advise, or `None` when the game is over.
    fn choose(&self, board: &Board, effort: Effort, work: &mut Work<'_>) -> Option<Direction>;

    /// Returns the move that the level's own player makes. For a simulated player that is not
    /// always the move to advise.
    fn play(
        &self,
        board: &Board,
        effort: Effort,
        _game: &GameInPlay,
        work: &mut Work<'_>,
    ) -> Option<Direction> {
        self.choose(board, effort, work)
    }

    /// Rates every legal move, as closely as `pass` says. The least risk comes first.
    fn rate(&self, board: &Board, pass: Pass, work: &mut Work<'_>) -> Vec<Rating>;

    /// Returns the careful pass in a form that can be played a part at a time, if its rollouts are
    /// fast enough for every move of a game.
    fn rounds(&self, _board: &Board) -> Option<Rounds> {
        None
    }

    /// Compares `played` with the best move. Returns `None` if the move was forced or not legal.
    fn regret(&self, board: &Board, played: Direction, work: &mut Work<'_>) -> Option<Regret>;
}

/// Returns the engine for `board` at `level`. Where that level has no simulated player for the
/// board, it returns the solver's own engine.
pub(crate) fn pick(board: &Board, level: Level) -> &'static dyn Engine {
    if network::to_bitboard(board).is_some() {
        return match level {
            Level::Beginner => &simulated::BEGINNER,
            Level::Casual => &simulated::CASUAL,
            Level::Good => &simulated::GOOD,
            Level::Solver => &network::NetworkEngine,
        };
    }
    if small::SmallBoard::new(board).is_some() {
        return &small::SmallEngine;
    }
    &heuristic::HeuristicEngine
}

/// What an engine borrows from its caller for one question. The engines themselves hold no state.
pub(crate) struct Work<'a> {
    pub(crate) memory: &'a mut Memory,
    /// Once this is set, the engine returns as soon as it can, and its risks mean nothing.
    pub(crate) cancel: &'a AtomicBool,
}

/// What a simulated player knows of its game, beside the board.
#[derive(Clone, Copy)]
pub(crate) struct GameInPlay {
    /// The seed decides the player's style and, with `moves`, its random errors.
    pub(crate) seed: u64,
    /// How many moves have been made.
    pub(crate) moves: usize,
    /// A player with a fixed corner keeps the one that this board has.
    pub(crate) home: Board,
}

/// How closely the moves of a board are rated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pass {
    /// This pass gives rough risks, and is fast enough for every move of a game.
    Rough,
    /// This pass plays a part of the careful pass's rollouts, which is enough to clear most moves
    /// that the rough pass suspects.
    Trial,
    /// This pass gives the risks that moves are judged by. They come mostly from rollouts.
    Careful,
}

impl Pass {
    /// Returns how many rollouts this pass plays, where the careful pass plays `careful`.
    fn share_of(self, careful: u32) -> u32 {
        match self {
            Self::Careful => careful,
            Self::Rough | Self::Trial => careful / 8,
        }
    }
}
