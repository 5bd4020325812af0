//! A move that the coach does not accept, with the better move and the reason.

use twenty48_core::{Board, Direction};

use super::{Assessment, Cause, Reason, judge, remarks};

/// A move that made losing clearly more likely.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// The number of the move, counted from 1.
    pub number: usize,
    /// The board before the move.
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
    /// The cause of the mistake, with the tiles that it is about.
    pub reason: Reason,
    pub(super) assessment: Assessment,
}

impl Mistake {
    /// Describes `played` as a mistake. Returns `None` if it is not a legal move.
    pub(super) fn new(number: usize, played: Direction, assessment: &Assessment) -> Option<Self> {
        let better = assessment.advice();
        let played_risk = assessment.analysis.risk(played)?;
        let reason = Reason::of(&assessment.board, played, better);
        Some(Self {
            number,
            board: assessment.board,
            played,
            better,
            played_risk,
            better_risk: assessment.analysis.risk(better)?,
            why: remarks::after(reason.to_string(), &assessment.remarks()),
            reason,
            assessment: assessment.clone(),
        })
    }

    /// Returns the coach's opinion of the board, so that a drill need not work it out again.
    pub fn assessment(&self) -> &Assessment {
        &self.assessment
    }

    /// Returns how much riskier the move was than the better one.
    pub fn added_risk(&self) -> f64 {
        self.played_risk - self.better_risk
    }

    /// Returns whether the move let the very next tile end the game.
    pub fn is_sudden_death(&self) -> bool {
        self.reason.cause() == Cause::Fatal
    }

    /// Returns `why` for a screen reader. Each tile comes with its row and column on `board`.
    pub fn spoken_why(&self) -> String {
        remarks::after(self.reason.spoken(), &self.assessment.remarks())
    }

    /// Returns whether this is an example of breaking the rule of `cause`: the move played breaks
    /// the rule, the better move keeps to it, and that is also what the reason is about.
    pub fn breaks_rule(&self, cause: Cause) -> bool {
        self.reason.cause() == cause
            && !cause.allows(&self.board, self.played)
            && cause.allows(&self.board, self.better)
    }

    /// Returns a number for putting mistakes in order, where larger is worse. The number comes from
    /// the two risks alone.
    pub fn severity(&self) -> f64 {
        judge::risk_gap(self.played_risk, self.better_risk)
    }
}
