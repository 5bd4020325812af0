//! The engine for the levels for people, on 4x4.
//!
//! A move's risk is the share of rollouts that are lost after it. Each level has three styles of
//! play, which take equal shares of the rollouts. With a single style, the advice would suit only
//! the people who happen to play that way.
//!
//! | Module | Job |
//! |---|---|
//! | `lanes` | the rules of the game, for 32 games at once in vectors |
//! | `styles`, `utility` | what each style looks for in a move, and how that is counted |
//! | `luck` | the new tiles and the player's errors |
//! | `player` | chooses moves, in a batch of rollouts or in a real game |
//! | `rounds` | turns batches of rollouts into risks |

mod lanes;
mod luck;
mod player;
mod rounds;
mod styles;
mod utility;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::{Board, Direction};

use super::network::NetworkEngine;
use super::{Engine, GameInPlay, Pass, Rating, Regret, Work, advice_among};
use crate::{Effort, Level};
pub(crate) use rounds::{ROUNDS, Rounds};
use styles::Styles;

/// The engine of one level.
pub(super) struct SimulatedEngine {
    level: Level,
    styles: &'static Styles,
}

pub(super) static BEGINNER: SimulatedEngine = SimulatedEngine {
    level: Level::Beginner,
    styles: &styles::BEGINNER,
};
pub(super) static CASUAL: SimulatedEngine = SimulatedEngine {
    level: Level::Casual,
    styles: &styles::CASUAL,
};
pub(super) static GOOD: SimulatedEngine = SimulatedEngine {
    level: Level::Good,
    styles: &styles::GOOD,
};

impl Engine for SimulatedEngine {
    fn level(&self) -> Level {
        self.level
    }

    fn choose(&self, board: &Board, _: Effort, work: &mut Work<'_>) -> Option<Direction> {
        advice_among(board, &self.rate(board, Pass::Careful, work), None)
    }

    fn play(
        &self,
        board: &Board,
        _: Effort,
        game: &GameInPlay,
        _: &mut Work<'_>,
    ) -> Option<Direction> {
        // The tiles are drawn from the game's seed. Inverting it makes the style and the errors
        // independent of them, and `number` gives each move a stream of its own.
        let random = |number: u64| Xoshiro256PlusPlus::seed_from_u64(!game.seed ^ number << 32);
        let style = &self.styles[random(0).random_range(0..self.styles.len())];
        let mut random = random(1 + game.moves as u64);
        let errors = Direction::ALL.map(|_| luck::draw_error(&mut random));
        player::choose(style, board, &game.home, errors)
    }

    fn rate(&self, board: &Board, pass: Pass, work: &mut Work<'_>) -> Vec<Rating> {
        let rounds = match pass {
            Pass::Rough | Pass::Trial => 1,
            Pass::Careful => ROUNDS,
        };
        Rounds::new(board, self.styles).play_until(rounds, work.cancel)
    }

    fn rounds(&self, board: &Board) -> Option<Rounds> {
        Some(Rounds::new(board, self.styles))
    }

    /// A player's accuracy comes from the regrets of their moves. A regret is always measured
    /// against the solver, so that accuracy means the same at every level.
    fn regret(&self, board: &Board, played: Direction, work: &mut Work<'_>) -> Option<Regret> {
        NetworkEngine.regret(board, played, work)
    }
}
