//! A move that the coach does not accept, with the better move and the reason.

use twenty48_core::{Board, Direction};

use super::criteria::Harm;
use super::{Cause, Reason, remarks};

/// In ranking mistakes, the long-term cost counts this many times beside the added risk. The advice
/// benchmark gains a little more from that order than from either figure alone.
const LONG_TERM_WEIGHT: f64 = 3.0;

/// A move that made losing clearly more likely.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// Which move, counted from 1.
    pub number: usize,
    /// The board before it.
    pub board: Board,
    /// The move played.
    pub played: Direction,
    /// The move to play instead.
    pub better: Direction,
    /// The risk after `played`.
    pub played_risk: f64,
    /// The risk after `better`.
    pub better_risk: f64,
    /// The `reason` in words, and then anything that may surprise the player about `better`.
    pub why: String,
    /// Its cause, with the tiles that it is about.
    pub reason: Reason,
    pub(super) harm: Harm,
    pub(super) remarks: Vec<String>,
}

impl Mistake {
    /// How much riskier it was than the better move.
    pub fn added_risk(&self) -> f64 {
        self.played_risk - self.better_risk
    }

    /// Whether it does its harm beyond the horizon. Both its risks are then near 0, and say nothing.
    pub fn is_long_term(&self) -> bool {
        matches!(self.harm, Harm::LongTerm { .. })
    }

    /// Whether it let the very next tile end the game.
    pub fn is_sudden_death(&self) -> bool {
        self.reason.cause() == Cause::Fatal
    }

    /// As `why`, for a screen reader: each tile comes with its row and column on `board`.
    pub fn spoken_why(&self) -> String {
        remarks::after(self.reason.spoken(), &self.remarks)
    }

    /// Whether it is an example of breaking the rule of `cause`: the move played breaks the rule,
    /// the better move keeps to it, and that is also what the reason is about.
    pub fn breaks_rule(&self, cause: Cause) -> bool {
        self.reason.cause() == cause
            && !cause.allows(&self.board, self.played)
            && cause.allows(&self.board, self.better)
    }

    /// A number for putting mistakes in order, where larger is worse. Every long-term mistake
    /// comes after every other.
    pub fn severity(&self) -> f64 {
        match self.harm {
            Harm::Soon { cost } => self.added_risk() + LONG_TERM_WEIGHT * cost,
            // A long-term cost is under 1, so this is below 0.
            Harm::LongTerm { cost } => cost - 1.0,
        }
    }
}
