//! From what a search and trials find to a *risk*: the chance of losing soon, when good play
//! follows. See docs/solver.md for how the figures here are fitted.

use twenty48_core::{Board, Direction};

use crate::moves::Moves;
use crate::search::{Cost, LOST};
use crate::trials::Tally;

/// The log-odds of the risk, as a line over those of the danger.
const SLOPE: f64 = 1.47;
const OFFSET: f64 = -1.49;
/// Trials are played worse than a risk assumes: its log-odds are less than theirs by this much.
const CLUMSINESS: f64 = 0.7;
/// What the search found is worth this many trials.
const SEARCH_WORTH: f64 = 30.0;

#[derive(Clone, Copy)]
pub(crate) struct Rating {
    pub(crate) direction: Direction,
    pub(crate) risk: f64,
    /// Of the sampling, where the risk was found by trials alone.
    pub(crate) variance: f64,
}

impl Rating {
    /// From the network's danger, as a search found it.
    pub(crate) fn searched((danger, direction): (Cost, Direction)) -> Self {
        let log_odds = SLOPE * log_odds(f64::from(danger) / f64::from(LOST)) + OFFSET;
        Self { direction, risk: logistic(log_odds), variance: 0.0 }
    }

    pub(crate) fn tried(direction: Direction, Tally { trials, losses }: Tally) -> Self {
        // One made-up loss and one survival keep the variance above 0.
        let cautious = f64::from(losses + 1) / f64::from(trials + 2);
        let variance = cautious * (1.0 - cautious) / f64::from(trials + 2);
        Self { direction, risk: f64::from(losses) / f64::from(trials), variance }
    }

    /// Whether a few dozen trials can add anything.
    pub(crate) fn is_in_doubt(&self) -> bool {
        (0.02..1.0).contains(&self.risk)
    }

    /// The danger looks far ahead and blurs *when* a game is lost. Trials put that right.
    pub(crate) fn correct(&mut self, Tally { trials, losses }: Tally) {
        let (trials, losses) = (f64::from(trials), f64::from(losses));
        let tried = log_odds((losses + 0.5) / (trials + 1.0)) - CLUMSINESS;
        let sum = SEARCH_WORTH * log_odds(self.risk) + trials * tried;
        self.risk = logistic(sum / (SEARCH_WORTH + trials));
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
