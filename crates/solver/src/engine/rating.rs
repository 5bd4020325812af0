//! From what a search and trials find to a *risk*: the chance of losing soon, when good play
//! follows. See docs/solver.md for how the figures here are fitted.

use twenty48_core::{Board, Direction};

use super::trials::Tally;
use crate::search::{Cost, LOST, Moves};

/// The log-odds of the risk, as a line over those of the danger.
const SLOPE: f64 = 1.5;
const OFFSET: f64 = -0.7;
/// The same after trials, over that first figure and the share of trials lost. The offset is
/// negative because trials are played worse than a risk assumes.
const SEARCH_SLOPE: f64 = 0.22;
const TRIAL_SLOPE: f64 = 0.72;
const TRIAL_OFFSET: f64 = -0.64;

#[derive(Clone, Copy)]
pub(crate) struct Rating {
    pub(crate) direction: Direction,
    pub(crate) risk: f64,
    /// Of the sampling, where the risk was found by trials alone.
    pub(crate) variance: f64,
}

impl Rating {
    /// From the network's danger, as a search found it.
    pub(super) fn searched((danger, direction): (Cost, Direction)) -> Self {
        let log_odds = SLOPE * log_odds(f64::from(danger) / f64::from(LOST)) + OFFSET;
        Self { direction, risk: logistic(log_odds), variance: 0.0 }
    }

    pub(super) fn tried(direction: Direction, Tally { trials, losses }: Tally) -> Self {
        // One made-up loss and one survival keep the variance above 0.
        let cautious = f64::from(losses + 1) / f64::from(trials + 2);
        let variance = cautious * (1.0 - cautious) / f64::from(trials + 2);
        Self { direction, risk: f64::from(losses) / f64::from(trials), variance }
    }

    /// Whether a few dozen trials can add anything.
    pub(super) fn is_in_doubt(&self) -> bool {
        (0.02..0.99).contains(&self.risk)
    }

    /// The danger looks far ahead and blurs *when* a game is lost. Trials put that right.
    pub(super) fn correct(&mut self, Tally { trials, losses }: Tally) {
        let tried = log_odds((f64::from(losses) + 0.5) / f64::from(trials + 1));
        self.risk =
            logistic(SEARCH_SLOPE * log_odds(self.risk) + TRIAL_SLOPE * tried + TRIAL_OFFSET);
    }
}

/// The chance that the new tile ends the game.
pub(crate) fn fatal_share(after: &Board) -> f64 {
    let tenths =
        after.spawns().map(|[two, four]| 9 * u32::from(two.is_over()) + u32::from(four.is_over()));
    f64::from(tenths.sum::<u32>()) / f64::from(10 * after.count_empty())
}

fn log_odds(chance: f64) -> f64 {
    (chance / (1.0 - chance)).ln()
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
