//! The risks of the legal moves on one board, as callers of the library see them.

use twenty48_core::Direction;

use crate::Level;
use crate::engine::{HORIZON, RISK_PARTS, Rating};

/// A risk below this is not worth naming.
const CALM_RISK: f64 = 0.05;

/// What each legal move risks: the result of [`Solver::analyse`](crate::Solver::analyse).
///
/// A *risk* is the chance, from 0 to 1, of losing within [`horizon`](Self::horizon) moves when
/// a player of its [`level`](Self::level) makes those moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The least risk comes first.
    risks: Vec<MoveRisk>,
    best: Option<Direction>,
    level: Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct MoveRisk {
    direction: Direction,
    /// The risk as a whole number, so that an analysis can be `Eq`.
    parts: u16,
}

impl Analysis {
    /// Builds an analysis from sorted `ratings`. With no `best` move given, the first is the best.
    pub(crate) fn new(ratings: &[Rating], best: Option<Direction>, level: Level) -> Self {
        let best = best.or(ratings.first().map(|it| it.direction));
        let mut risks: Vec<MoveRisk> = ratings
            .iter()
            .map(|rating| MoveRisk {
                direction: rating.direction,
                parts: (rating.risk * RISK_PARTS).round() as u16,
            })
            .collect();
        // Among equal risks, the best move comes first.
        risks.sort_by_key(|it| (it.parts, Some(it.direction) != best));
        Self { risks, best, level }
    }

    /// Returns the same analysis with each move replaced by its image under `turn`.
    pub(crate) fn turned(&self, turn: impl Fn(Direction) -> Direction) -> Self {
        let mut turned = self.clone();
        turned.best = self.best.map(&turn);
        for risk in &mut turned.risks {
            risk.direction = turn(risk.direction);
        }
        turned
    }

    /// Returns the move to advise, or `None` when the game is over.
    ///
    /// At a level for people, that move has the least risk to the nearest percent, and of several
    /// such moves it is the one that keeps the player's corner. The solver also weighs what comes
    /// after the horizon, so its own choice may risk a little more than another.
    pub fn best(&self) -> Option<Direction> {
        self.best
    }

    /// Returns each legal move with its risk, the least risk first.
    pub fn risks(&self) -> impl Iterator<Item = (Direction, f64)> {
        self.risks
            .iter()
            .map(|it| (it.direction, f64::from(it.parts) / RISK_PARTS))
    }

    /// Returns the risk of one move, if it is legal.
    pub fn risk(&self, direction: Direction) -> Option<f64> {
        self.risks()
            .find(|&(rated, _)| rated == direction)
            .map(|(_, risk)| risk)
    }

    /// Returns whether no legal move has a risk worth naming, which is 5% or more.
    pub fn is_calm(&self) -> bool {
        self.risks().all(|(_, risk)| risk < CALM_RISK)
    }

    /// Returns the risk of the safest move, or 1 when the game is over.
    pub(crate) fn least_risk(&self) -> f64 {
        self.risks().next().map_or(1.0, |(_, risk)| risk)
    }

    /// Returns how many moves ahead the risks look.
    pub fn horizon(&self) -> u32 {
        HORIZON
    }

    /// Returns the level of the player who is assumed to make the later moves.
    pub fn level(&self) -> Level {
        self.level
    }
}
