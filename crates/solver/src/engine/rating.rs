//! From what a search and trials find to a *risk*: the chance of losing soon.

use twenty48_core::{Board, Direction};

use super::rollout::Tally;
use crate::search::{Cost, LOST, SearchBoard};

#[derive(Clone)]
pub(crate) struct Rating {
    pub(crate) direction: Direction,
    pub(crate) risk: f64,
    /// Of the sampling, where the risk was found by trials alone.
    pub(crate) variance: f64,
    /// At a level of people: how dangerous the move is in the long run, for each of several styles.
    pub(crate) long_term_risks: Vec<f64>,
}

impl Rating {
    pub(super) fn estimated(direction: Direction, risk: f64) -> Self {
        Self {
            direction,
            risk,
            variance: 0.0,
            long_term_risks: Vec::new(),
        }
    }

    pub(super) fn tried(direction: Direction, Tally { rollouts, losses }: Tally) -> Self {
        // One made-up loss and one survival keep the variance above 0.
        let cautious = f64::from(losses + 1) / f64::from(rollouts + 2);
        let variance = cautious * (1.0 - cautious) / f64::from(rollouts + 2);
        Self {
            variance,
            ..Self::estimated(direction, f64::from(losses) / f64::from(rollouts))
        }
    }

    /// The least risk first, and of equal ones the least dangerous. No risk is less than the
    /// chance that the next tile alone ends the game, which is known exactly.
    pub(super) fn in_order(board: &Board, ratings: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let fatal = |rating: &Self| sudden_death_chance(&board.after(rating.direction));
        let bounded = |rating: Self| Self {
            risk: rating.risk.max(fatal(&rating)),
            ..rating
        };
        let mut ratings: Vec<Self> = ratings.into_iter().map(bounded).collect();
        let danger = |rating: &Self| fatal(rating) + rating.long_term_risks.iter().sum::<f64>();
        ratings.sort_by(|a, b| {
            a.risk
                .total_cmp(&b.risk)
                .then_with(|| danger(a).total_cmp(&danger(b)))
        });
        ratings
    }
}

/// A straight line over log-odds, which the risk benchmark fits.
pub(super) struct Calibration {
    pub(super) slope: f64,
    pub(super) offset: f64,
}

impl Calibration {
    pub(super) fn of(&self, chance: f64) -> f64 {
        1.0 / (1.0 + (-self.slope * log_odds(chance) - self.offset).exp())
    }
}

pub(super) fn log_odds(chance: f64) -> f64 {
    (chance / (1.0 - chance)).ln()
}

/// From 0 to 1.
pub(super) fn share(cost: Cost) -> f64 {
    f64::from(cost) / f64::from(LOST)
}

/// The chance that the new tile ends the game.
pub(crate) fn sudden_death_chance(after: &Board) -> f64 {
    let mut spawns = after.spawns();
    match (spawns.next(), spawns.next()) {
        (Some([two, four]), None) => {
            f64::from(9 * u8::from(two.is_over()) + u8::from(four.is_over())) / 10.0
        }
        _ => 0.0,
    }
}
