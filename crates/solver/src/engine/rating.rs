//! What an engine says about one move. Its *risk* is the chance of losing within
//! [`HORIZON`](super::HORIZON) moves.

use twenty48_core::{Board, Direction};

use super::rollout::Tally;
use crate::odds;
use crate::search::SearchBoard;

/// An engine's opinion of one legal move.
#[derive(Clone)]
pub(crate) struct Rating {
    pub(crate) direction: Direction,
    /// The chance, from 0 to 1, that the level's player loses within the horizon after this move.
    pub(crate) risk: f64,
    /// The sampling variance of `risk` if that comes from rollouts alone, and otherwise 0.
    pub(crate) variance: f64,
    /// The discounted chance of ever losing, from 0 to 1, according to each value network of the
    /// level. It can tell moves apart early in a game, when every `risk` is 0.
    ///
    /// The solver's level has one network, and a level for people has one for each of several
    /// policies. Boards other than 4x4 have none.
    pub(crate) long_term_risks: Vec<f64>,
}

impl Rating {
    pub(crate) fn from_estimate(direction: Direction, risk: f64) -> Self {
        Self {
            direction,
            risk,
            variance: 0.0,
            long_term_risks: Vec::new(),
        }
    }

    pub(super) fn from_rollouts(direction: Direction, Tally { rollouts, losses }: Tally) -> Self {
        // Laplace smoothing keeps the variance above 0 when every rollout ends in the same way.
        let smoothed = f64::from(losses + 1) / f64::from(rollouts + 2);
        Self {
            variance: smoothed * (1.0 - smoothed) / f64::from(rollouts + 2),
            ..Self::from_estimate(direction, f64::from(losses) / f64::from(rollouts))
        }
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
        let tie_break =
            |rating: &Self| sudden_death(rating) + rating.long_term_risks.iter().sum::<f64>();
        ratings.sort_by(|a, b| {
            a.risk
                .total_cmp(&b.risk)
                .then_with(|| tie_break(a).total_cmp(&tie_break(b)))
        });
        ratings
    }
}

/// Returns the chance that the new tile on `afterstate` ends the game.
pub(crate) fn sudden_death_chance(afterstate: &Board) -> f64 {
    // A game can only end when the new tile fills the last empty cell.
    let mut spawns = afterstate.spawns();
    let (Some([with_two, with_four]), None) = (spawns.next(), spawns.next()) else {
        return 0.0;
    };
    odds::expected(with_two.is_over().into(), with_four.is_over().into())
}
