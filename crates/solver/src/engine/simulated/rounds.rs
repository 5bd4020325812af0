//! The rollouts of one board, played in rounds, so that a review can stop once it knows enough.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level as InstructionSet;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::{Board, Direction};

use super::lanes::LANES;
use super::luck::Luck;
use super::player;
use super::styles::{STYLES_A_LEVEL, Styles};
use crate::Symmetry;
use crate::engine::{HORIZON, Rating};
use crate::search::SearchBoard;

/// The rounds of the careful pass. Their 480 rollouts give a standard error of at most 2.3
/// percentage points.
pub(crate) const ROUNDS: usize = 5;
/// In a round, each style plays one batch of rollouts after each move.
const ROLLOUTS_A_ROUND: usize = STYLES_A_LEVEL * LANES;

/// The turns of one batch for each style, in each round.
static LUCK: LazyLock<Vec<[Vec<Luck>; STYLES_A_LEVEL]>> = LazyLock::new(|| {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut batch = || Vec::from_iter((0..HORIZON).map(|_| Luck::draw(&mut random)));
    Vec::from_iter((0..ROUNDS).map(|_| std::array::from_fn(|_| batch())))
});

/// The rollouts that have been played so far for each legal move of a board.
pub(crate) struct Rounds {
    board: Board,
    styles: &'static Styles,
    tallies: Vec<Tally>,
    played: usize,
}

struct Tally {
    direction: Direction,
    /// The move's afterstate, turned so that the player's corner is the top left one.
    afterstate: Board,
    losses: u32,
}

impl Rounds {
    pub(super) fn new(board: &Board, styles: &'static Styles) -> Self {
        // The view comes from the board before the move, so that a player with a fixed corner
        // keeps the one that it had. A board also gets the same risks however it is turned.
        let view = Symmetry::to_top_left(board);
        let tally = |direction: Direction| Tally {
            direction,
            afterstate: view.board(&board.after(direction)),
            losses: 0,
        };
        Self {
            board: *board,
            styles,
            tallies: board.legal_moves().map(tally).collect(),
            played: 0,
        }
    }

    /// Plays on until `rounds` have been played, at most [`ROUNDS`], and rates each move by all its
    /// rollouts. Once `cancel` is set, the risks mean nothing.
    pub(crate) fn play_until(&mut self, rounds: usize, cancel: &AtomicBool) -> Vec<Rating> {
        for round in &LUCK[self.played..rounds] {
            for (style, turns) in self.styles.iter().zip(round) {
                for tally in &mut self.tallies {
                    if cancel.load(Ordering::Relaxed) {
                        break;
                    }
                    tally.losses += player::count_losses(
                        InstructionSet::new(),
                        style,
                        &tally.afterstate,
                        turns,
                    );
                }
            }
        }
        self.played = rounds;
        let rollouts = (rounds * ROLLOUTS_A_ROUND) as f64;
        let rating = |it: &Tally| Rating::new(it.direction, f64::from(it.losses) / rollouts);
        Rating::sorted(&self.board, self.tallies.iter().map(rating))
    }
}
