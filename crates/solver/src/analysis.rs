use twenty48_core::Direction;

use crate::Level;
use crate::engine::{HORIZON, Pass, Rating};

/// Risks are kept in ten-thousandths, which is finer than any of them is known.
const PARTS: f64 = 10_000.0;

/// What each legal move risks: the result of [`Solver::analyse`](crate::Solver::analyse).
///
/// A *risk* is the chance, from 0 to 1, of losing within [`horizon`](Self::horizon) moves when
/// a player of its [`level`](Self::level) plays on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The least first.
    risks: Vec<(Direction, u16)>,
    best: Option<Direction>,
    level: Level,
    is_rough: bool,
}

impl Analysis {
    /// At the solver's level, its `choice` is the best move. Otherwise the first of `ratings` is.
    pub(crate) fn new(
        ratings: &[Rating],
        choice: Option<Direction>,
        level: Level,
        pass: Pass,
    ) -> Self {
        let best = choice
            .filter(|_| level == Level::Solver)
            .or(ratings.first().map(|it| it.direction));
        let parts = |rating: &Rating| (rating.direction, (rating.risk * PARTS).round() as u16);
        let mut risks: Vec<(Direction, u16)> = ratings.iter().map(parts).collect();
        risks.sort_by_key(|&(direction, parts)| (parts, Some(direction) != best));
        Self {
            risks,
            best,
            level,
            is_rough: pass == Pass::Quick,
        }
    }

    /// The hint, or `None` when the game is over.
    ///
    /// At a level of people it has the least risk. The solver also weighs what comes after the
    /// horizon, so its own choice may risk a little more than another.
    pub fn best(&self) -> Option<Direction> {
        self.best
    }

    /// Each legal move with its risk, the least first.
    pub fn risks(&self) -> impl Iterator<Item = (Direction, f64)> {
        self.risks
            .iter()
            .map(|&(direction, parts)| (direction, f64::from(parts) / PARTS))
    }

    /// The risk of one move, if it is legal.
    pub fn risk(&self, direction: Direction) -> Option<f64> {
        self.risks()
            .find(|&(rated, _)| rated == direction)
            .map(|(_, risk)| risk)
    }

    /// How many moves ahead the risks look.
    pub fn horizon(&self) -> u32 {
        HORIZON
    }

    /// Who is assumed to play on.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Whether these are the quick figures that a review gives to a move that it does not suspect.
    /// [`Solver::analyse`](crate::Solver::analyse) has the real ones.
    pub fn is_rough(&self) -> bool {
        self.is_rough
    }
}
