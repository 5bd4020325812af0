//! What an engine says about one move. Its *risk* is the chance of losing within
//! [`HORIZON`](super::HORIZON) moves.

use twenty48_core::{Board, Direction};

use crate::odds::sudden_death_chance;
use crate::search::SearchBoard;

/// An engine's opinion of one legal move.
#[derive(Clone)]
pub(crate) struct Rating {
    pub(crate) direction: Direction,
    /// The chance, from 0 to 1, that the level's player loses within the horizon after this move.
    pub(crate) risk: f64,
    /// The discounted chance of ever losing, from 0 to 1, according to each value network of the
    /// level. These figures can tell moves apart early in a game, when every `risk` is 0.
    ///
    /// The solver's level has one network, and a level for people has one for each of several
    /// styles of play. Boards other than 4x4 have none.
    pub(crate) long_term_risks: Vec<f64>,
}

impl Rating {
    pub(crate) fn new(direction: Direction, risk: f64) -> Self {
        Self {
            direction,
            risk,
            long_term_risks: Vec::new(),
        }
    }

    /// Returns how bad the move is for the rest of the game: the mean square root of its long-term
    /// risks. The root lets an early move count, when all risks are small. An engine with no value
    /// network has only the risk within the horizon to offer.
    pub(crate) fn badness(&self) -> f64 {
        if self.long_term_risks.is_empty() {
            return self.risk.sqrt();
        }
        let roots = self.long_term_risks.iter().map(|risk| risk.sqrt());
        roots.sum::<f64>() / self.long_term_risks.len() as f64
    }

    /// Sorts the ratings of the moves on `board` by risk, and breaks ties by long-term risk.
    ///
    /// Each risk is first raised to the chance that the next tile ends the game, if it is lower,
    /// because that chance is known exactly.
    pub(super) fn sorted(board: &Board, ratings: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let sudden_death = |rating: &Self| sudden_death_chance(&board.after(rating.direction));
        let mut ratings: Vec<Self> = ratings.into_iter().collect();
        for rating in &mut ratings {
            rating.risk = rating.risk.max(sudden_death(rating));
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
