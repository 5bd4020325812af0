//! The judgement of one move.

use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_core::{Board, Direction};

use super::cause;
use crate::engine::{Care, Rating};
use crate::{Analysis, Effort, Solver};

/// A mistake adds this much risk, and half as much again as there was.
const NOTABLE_RISK: f64 = 0.05;
/// A slow one, on a board with room, multiplies the risk by this much, and adds at least
/// `FAINT_RISK`. That is small because good play mends nearly anything early on, as people cannot.
const SLOW_FACTOR: f64 = 2.5;
const FAINT_RISK: f64 = 0.0003;
/// Where risks are found by playing on, the difference is this many standard errors too.
const SIGMAS: f64 = 3.0;

/// What the review says of one move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Which move, counted from 1.
    pub number: usize,
    /// The move played.
    pub played: Direction,
    /// Whether the solver would have played it.
    pub matched: bool,
    /// What each legal move risked.
    pub analysis: Analysis,
    /// What was wrong with it, if anything clearly was.
    pub mistake: Option<Mistake>,
}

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
    /// The solver's move.
    pub better: Direction,
    /// The risk after `played`.
    pub played_risk: f64,
    /// The risk after `better`.
    pub better_risk: f64,
    /// One short sentence on what was wrong with it.
    pub why: String,
}

impl Verdict {
    /// The risk after the move played.
    pub fn risk(&self) -> f64 {
        self.analysis.risk(self.played).unwrap_or_default()
    }

    pub(crate) fn added_risk(&self) -> f64 {
        self.risk() - self.analysis.risks().map(|(_, risk)| risk).fold(1.0, f64::min)
    }
}

pub(crate) struct Judge<'a> {
    solver: Solver,
    effort: Effort,
    cancel: &'a AtomicBool,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(effort: Effort, cancel: &'a AtomicBool) -> Self {
        Self { solver: Solver::new(effort), effort, cancel }
    }

    /// `None` if the move is not legal, or the work was called off.
    pub(crate) fn verdict(
        &mut self,
        number: usize,
        (board, played): (Board, Direction),
    ) -> Option<Verdict> {
        board.legal_moves().find(|&legal| legal == played)?;
        // A risk is what quick play makes of a board, so the move that it would play is no mistake.
        let mut choice = self.solver.choose(&board, Effort::Quick, self.cancel)?;
        if choice != played && self.effort != Effort::Quick {
            choice = self.solver.choose(&board, self.effort, self.cancel)?;
        }
        let mut ratings = self.solver.rate(&board, Care::Glance, self.cancel);
        let mut is_mistake = choice != played && is_clearly_worse(&ratings, played, choice, 0.0);
        if is_mistake {
            ratings = self.solver.rate(&board, Care::Study, self.cancel);
            is_mistake = is_clearly_worse(&ratings, played, choice, SIGMAS);
        }
        let analysis = Analysis::new(&ratings, Some(choice));
        let (played_risk, better_risk) = (analysis.risk(played)?, analysis.risk(choice)?);
        let mistake = is_mistake.then(|| {
            let figures = || match 100.0 * (played_risk - better_risk) {
                points @ 2.0.. => format!("It adds {points:.0} points to the chance of losing."),
                _ => "It more than doubles the chance of losing.".to_owned(),
            };
            let why = cause::why(&board, played, choice).unwrap_or_else(figures);
            Mistake { number, board, played, better: choice, played_risk, better_risk, why }
        });
        let verdict = Verdict { number, played, matched: choice == played, analysis, mistake };
        (!self.cancel.load(Ordering::Relaxed)).then_some(verdict)
    }
}

fn is_clearly_worse(ratings: &[Rating], played: Direction, better: Direction, sigmas: f64) -> bool {
    let of = |direction| ratings.iter().find(|rating| rating.direction == direction);
    let (Some(played), Some(better)) = (of(played), of(better)) else { return false };
    let added = played.risk - better.risk;
    // Near certain defeat no risk can grow by half, so there it is the hope that counts.
    let is_sudden = added >= NOTABLE_RISK.max(better.risk.min(1.0 - better.risk) / 2.0);
    let is_slow = added >= FAINT_RISK && played.risk >= SLOW_FACTOR * better.risk;
    (is_sudden || is_slow) && added >= sigmas * (played.variance + better.variance).sqrt()
}
