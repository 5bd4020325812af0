//! What an engine says about one move. Its *risk* is the chance of losing within
//! [`HORIZON`](super::HORIZON) moves.

use twenty48_core::{Board, Direction};

use crate::odds::sudden_death_chance;
use crate::search::SearchBoard;

/// Risks are rounded to whole ten-thousandths. No risk is known more closely than that.
pub(crate) const RISK_PARTS: f64 = 10_000.0;

/// An engine's opinion of one legal move.
#[derive(Clone)]
pub(crate) struct Rating {
    pub(crate) direction: Direction,
    /// The chance, from 0 to 1, that the level's player loses within the horizon after this move.
    pub(crate) risk: f64,
    /// The discounted chance of ever losing, from 0 to 1, which only the 4x4 network gives.
    /// It can tell moves apart early in a game, when every `risk` is 0.
    pub(crate) long_term_risk: Option<f64>,
}

impl Rating {
    pub(crate) fn new(direction: Direction, risk: f64) -> Self {
        Self {
            direction,
            risk,
            long_term_risk: None,
        }
    }

    /// Returns how bad the move is for the rest of the game: the square root of its long-term risk
    /// or, failing that, of its risk. The root lets an early move count, when all risks are small.
    pub(crate) fn badness(&self) -> f64 {
        self.long_term_risk.unwrap_or(self.risk).sqrt()
    }

    /// Sorts the ratings of the moves on `board` by risk, and breaks ties by long-term risk.
    ///
    /// Each risk is first raised to the chance that the next tile ends the game, if it is lower,
    /// because that chance is known exactly.
    pub(super) fn sorted(board: &Board, ratings: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let sudden_death = |rating: &Self| sudden_death_chance(&board.after(rating.direction));
        let mut ratings: Vec<Self> = ratings.into_iter().collect();
        for rating in &mut ratings {
            let risk = rating.risk.max(sudden_death(rating));
            rating.risk = (risk * RISK_PARTS).round() / RISK_PARTS;
        }
        let tie_break = |rating: &Self| sudden_death(rating) + rating.badness();
        ratings.sort_by(|a, b| {
            a.risk
                .total_cmp(&b.risk)
                .then_with(|| tie_break(a).total_cmp(&tie_break(b)))
        });
        ratings
    }
}
