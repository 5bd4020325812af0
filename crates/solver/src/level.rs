//! The levels of play that a risk can assume.

use std::fmt;

use twenty48_core::Board;

use crate::engine;

/// The skill of the player who is assumed to make the later moves of a game. A level displays as
/// its [`name`](Self::name).
///
/// Each level but the solver's has three *simulated players*: small programs that play about as
/// well as such people do, each in its own style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Someone who misses many merges, and seldom gets past 512.
    Beginner,
    /// Someone who keeps a corner and seldom wins.
    Casual,
    /// Someone who often wins.
    Good,
    /// The solver, at [`Effort::Quick`](crate::Effort::Quick).
    #[default]
    Solver,
}

impl Level {
    /// Returns `"beginner"`, `"casual"`, `"good"` or `"solver"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Casual => "casual",
            Self::Good => "good",
            Self::Solver => "solver",
        }
    }

    /// Returns `"a beginner"`, `"a casual player"`, `"a good player"` or `"the solver"`.
    pub fn player(self) -> &'static str {
        match self {
            Self::Beginner => "a beginner",
            Self::Casual => "a casual player",
            Self::Good => "a good player",
            Self::Solver => "the solver",
        }
    }

    /// Returns the level that is really used on `board`. Only 4x4 has simulated players, so on
    /// other sizes that is always [`Solver`](Self::Solver).
    #[must_use]
    pub fn on(self, board: &Board) -> Self {
        engine::pick(board, self).level()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
