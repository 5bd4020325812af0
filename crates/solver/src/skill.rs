//! How well someone plays, from their moves alone: their accuracy, and the level that fits them.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use twenty48_core::{Board, Direction};

use crate::Level;
use crate::engine::{self, Regret, Work};
use crate::search::{Memory, SearchBoard};

/// Of more moves than this, an even sample is taken, so that a long history takes no more time.
const MOST_SAMPLED_MOVES: usize = 2000;
/// Each thread gets at least this many moves, because it must first allocate its own tables.
const LEAST_MOVES_A_THREAD: usize = 250;

/// A move that throws a safe game away loses the credit of this many good moves.
const LOST_GAME_PENALTY: f64 = 20.0;

/// The accuracies, from 0 to 1, from which a player's level is `Solver` and `Good`. The `advice`
/// benchmark shows where the test players fall.
const SOLVER_ACCURACY: f64 = 0.93;
const GOOD_ACCURACY: f64 = 0.78;
/// Whoever builds this tile is far beyond `Good`, whose players seldom make a quarter of it. An
/// expert's accuracy may not show that, as experts arrange their tiles in ways of their own.
const EXPERT_TILE: u64 = 16384;
/// A few moves prove little, so the level counts 30 more at an accuracy of 50%.
const ACCURACY_PRIOR: Prior = Prior {
    moves: 30.0,
    mean: 0.5,
};

/// A player whose boards have more [`clutter`] than this on average, in tiles, is a beginner.
/// Programs that play like people cross this limit at a mean score of 4,500 to 6,000, and the
/// `risk` benchmark checks the limit.
const BEGINNER_CLUTTER: f64 = -2.3;
/// Everyone's first moves look alike, so the level counts 50 more with a casual player's clutter.
const CLUTTER_PRIOR: Prior = Prior {
    moves: 50.0,
    mean: -3.5,
};

/// How well some moves were played. A skill does not depend on the [`Effort`](crate::Effort).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    /// The mean credit of the moves, from 0 to 1. A move as good as the solver's counts 1, one that
    /// is clearly worse counts 0, and one that risks the game counts less than 0. Forced moves are
    /// left out.
    pub accuracy: f64,
    /// The level that fits the moves. Too few moves to tell give [`Level::Casual`].
    pub level: Level,
}

impl Skill {
    /// Measures the skill in one game or in several, given as each board and the move played on it.
    pub fn of(moves: &[(Board, Direction)]) -> Self {
        let step = moves.len().div_ceil(MOST_SAMPLED_MOVES).max(1);
        let sample: Vec<(Board, Direction)> = moves.iter().copied().step_by(step).collect();
        let credits = credits(&sample);
        let clutters: Vec<f64> = sample
            .iter()
            .filter_map(|&(board, played)| clutter(board.after(played)))
            .collect();

        let level = match ACCURACY_PRIOR.mean_with(&credits) {
            _ if builds_expert_tile(moves) => Level::Solver,
            SOLVER_ACCURACY.. => Level::Solver,
            GOOD_ACCURACY.. => Level::Good,
            _ if CLUTTER_PRIOR.mean_with(&clutters) > BEGINNER_CLUTTER => Level::Beginner,
            _ => Level::Casual,
        };
        let accuracy = if credits.is_empty() {
            1.0
        } else {
            credits.iter().sum::<f64>() / credits.len() as f64
        };
        Self {
            accuracy: accuracy.max(0.0),
            level: moves.first().map_or(level, |(board, _)| level.on(board)),
        }
    }
}

/// Returns whether `moves` reach the expert's tile, and did not begin near it on a set board.
fn builds_expert_tile(moves: &[(Board, Direction)]) -> bool {
    let mut top_tiles = moves.iter().map(|(board, _)| board.top_tile());
    top_tiles.any(|tile| tile <= EXPERT_TILE / 8) && top_tiles.any(|tile| tile >= EXPERT_TILE)
}

/// Imagined moves that are averaged with the real ones, and so decide when the real ones are few.
struct Prior {
    moves: f64,
    mean: f64,
}

impl Prior {
    fn mean_with(&self, values: &[f64]) -> f64 {
        let sum = values.iter().sum::<f64>() + self.moves * self.mean;
        sum / (values.len() as f64 + self.moves)
    }
}

/// Returns the credit of each move that was one of several legal moves.
fn credits(moves: &[(Board, Direction)]) -> Vec<f64> {
    let regret = |memory: &mut Memory, (board, played): &(Board, Direction)| {
        let mut work = Work {
            memory,
            cancel: &AtomicBool::new(false),
        };
        engine::pick(board, Level::Solver).regret(board, *played, &mut work)
    };
    moves
        .par_iter()
        .with_min_len(LEAST_MOVES_A_THREAD)
        .map_init(Memory::default, regret)
        .flatten()
        .map(credit)
        .collect()
}

/// Returns what a move adds to the accuracy: 1 at best, and 0 or less if it is clearly worse.
fn credit(regret: Regret) -> f64 {
    1.0 - regret.relative.min(1.0) - LOST_GAME_PENALTY * regret.absolute
}

/// Measures how crowded a board is for its tile sum, unless the board is empty.
///
/// A tile is *surplus* if the board would not have it with every possible merge made. For example,
/// 64, 32, 32 and 4 could be 128 and 4, so two tiles are surplus. Any player's surplus grows as the
/// game goes on, so the clutter is the surplus less the base-2 logarithm of the tile sum.
///
/// Clutter tells who loses early, and accuracy does not: a player who merges well but keeps no
/// order is as inaccurate as a beginner, and lasts twice as long.
fn clutter(board: Board) -> Option<f64> {
    let tile_sum: u64 = board.cells().map(|(row, col)| board.tile(row, col)).sum();
    if tile_sum == 0 {
        return None;
    }
    let tiles = board.size().pow(2) as u32 - board.count_empty();
    let surplus = tiles - tile_sum.count_ones();
    Some(f64::from(surplus) - (tile_sum as f64).log2())
}
