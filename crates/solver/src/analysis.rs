use twenty48_core::Direction;

use crate::engine::{HORIZON, Rating};

/// Risks are kept in ten-thousandths, which is finer than any of them is known.
const PARTS: f64 = 10_000.0;

/// What each legal move risks: the result of [`Solver::analyse`](crate::Solver::analyse).
///
/// A *risk* is the chance, from 0 to 1, of losing within [`horizon`](Self::horizon) moves when
/// good play follows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// Best first.
    risks: Vec<(Direction, u16)>,
}

impl Analysis {
    /// The solver's `choice` comes first. Its own search is the deeper one, so where the ratings
    /// put another move ahead, it is at least as good as that.
    pub(crate) fn new(ratings: &[Rating], choice: Option<Direction>) -> Self {
        let least = ratings.iter().map(|rating| rating.risk).fold(1.0, f64::min);
        let mut ratings = ratings.to_vec();
        ratings.sort_by(|a, b| a.risk.total_cmp(&b.risk));
        ratings.sort_by_key(|rating| Some(rating.direction) != choice);
        ratings.iter_mut().take(1).for_each(|best| best.risk = least);
        Self {
            risks: ratings.iter().map(|r| (r.direction, (r.risk * PARTS).round() as u16)).collect(),
        }
    }

    /// The best move, or `None` when the game is over.
    pub fn best(&self) -> Option<Direction> {
        self.risks.first().map(|&(direction, _)| direction)
    }

    /// Each legal move with its risk, best first.
    pub fn risks(&self) -> impl Iterator<Item = (Direction, f64)> {
        self.risks.iter().map(|&(direction, parts)| (direction, f64::from(parts) / PARTS))
    }

    /// The risk of one move, if it is legal.
    pub fn risk(&self, direction: Direction) -> Option<f64> {
        self.risks().find(|&(rated, _)| rated == direction).map(|(_, risk)| risk)
    }

    /// How many moves ahead the risks look.
    pub fn horizon(&self) -> u32 {
        HORIZON
    }
}
