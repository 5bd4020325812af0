//! The judgement of one move.

use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_core::{Board, Direction};

use super::people::Case;
use super::shape::corner;
use super::{Cause, Objection, Reason};
use crate::engine::{Pass, Rating, sudden_death_chance};
use crate::search::SearchBoard;
use crate::{Analysis, Effort, Level, Solver};

/// For the solver, a mistake adds at least this much risk.
const NOTABLE_RISK: f64 = 0.05;
/// Where the solver's risks are found by playing on, the difference is this many standard errors.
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
    pub(super) lapse: Option<Lapse>,
    /// Whether the largest tile stood in a corner before the move.
    pub(super) had_corner: bool,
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
    /// The move to play instead.
    pub better: Direction,
    /// The risk after `played`.
    pub played_risk: f64,
    /// The risk after `better`.
    pub better_risk: f64,
    /// What was wrong with it, and what `better` does: the `reason` in words.
    pub why: String,
    /// Its cause, with the tiles that it is about.
    pub reason: Reason,
}

/// A move that cost something, whether or not it is a mistake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lapse {
    pub(super) number: usize,
    pub(super) cause: Cause,
    pub(super) cost: f64,
}

impl Mistake {
    /// What it cost.
    pub fn added_risk(&self) -> f64 {
        self.played_risk - self.better_risk
    }
}

impl Verdict {
    /// The risk after the move played.
    pub fn risk(&self) -> f64 {
        self.analysis.risk(self.played).unwrap_or_default()
    }

    pub(super) fn added_risk(&self) -> f64 {
        self.analysis
            .risks()
            .next()
            .map_or(0.0, |(_, least)| self.risk() - least)
    }

    /// `None` if the move is not legal, or the work was called off.
    pub(super) fn on(
        solver: &mut Solver,
        number: usize,
        (board, played): (Board, Direction),
        cancel: &AtomicBool,
    ) -> Option<Self> {
        board.legal_moves().find(|&legal| legal == played)?;
        // The solver's risks are what quick play makes of a board, so its move is no mistake.
        let mut choice = solver.own_choice(&board, Effort::Quick, cancel)?;
        if choice != played && solver.effort() != Effort::Quick {
            choice = solver.own_choice(&board, solver.effort(), cancel)?;
        }
        let level = solver.level().on(&board);
        let solvers = (level != Level::Solver)
            .then(|| solver.rate(&board, Level::Solver, Pass::Quick, cancel));
        let mut look = |pass: Pass| {
            let ratings = solver.rate(&board, level, pass, cancel);
            let own = ratings.iter().find(|rating| rating.direction == played)?;
            let objection = needless_defeat(&board, own, &ratings).or_else(|| match &solvers {
                None => for_the_solver(own, &ratings, choice, pass),
                Some(solvers) => Case {
                    board: &board,
                    played: own,
                    ratings: &ratings,
                    solvers,
                    pass,
                }
                .objection(),
            });
            Some((
                Analysis::new(&ratings, Some(choice), level, pass),
                objection,
            ))
        };
        let (analysis, objection) = match look(Pass::Quick)? {
            (
                _,
                Some(Objection {
                    is_mistake: true, ..
                }),
            ) => look(Pass::Careful)?,
            glance => glance,
        };
        let (matched, had_corner) = (choice == played, corner(&board).is_some());
        let mut verdict = Self {
            number,
            played,
            matched,
            analysis,
            mistake: None,
            lapse: None,
            had_corner,
        };
        if let Some(Objection {
            better,
            cost,
            is_mistake,
        }) = objection
        {
            let reason = Reason::of(&board, played, better);
            let (played_risk, better_risk) = (verdict.risk(), verdict.analysis.risk(better)?);
            verdict.lapse = Some(Lapse {
                number,
                cause: reason.cause(),
                cost,
            });
            verdict.mistake = is_mistake.then(|| {
                let why = reason.to_string();
                Mistake {
                    number,
                    board,
                    played,
                    better,
                    played_risk,
                    better_risk,
                    why,
                    reason,
                }
            });
        }
        (!cancel.load(Ordering::Relaxed)).then_some(verdict)
    }
}

/// However bad the other moves look, one that keeps the game going is better than one after which
/// a new 2 ends it.
fn needless_defeat(board: &Board, played: &Rating, ratings: &[Rating]) -> Option<Objection> {
    let fatal = |rating: &Rating| sudden_death_chance(&board.after(rating.direction));
    let is_way_out = |other: &&Rating| {
        fatal(other) < fatal(played) && (fatal(played) == 1.0 || other.risk < played.risk)
    };
    let way_out = ratings
        .iter()
        .find(is_way_out)
        .filter(|_| fatal(played) > 0.5)?;
    Some(Objection {
        better: way_out.direction,
        cost: played.risk - way_out.risk,
        is_mistake: true,
    })
}

fn for_the_solver(
    played: &Rating,
    ratings: &[Rating],
    choice: Direction,
    pass: Pass,
) -> Option<Objection> {
    let better = ratings.iter().find(|rating| rating.direction == choice)?;
    let cost = played.risk - better.risk;
    let noise = (played.variance + better.variance).sqrt();
    // It adds half as much risk again. Near certain defeat none can, so it is the hope that counts.
    let is_clear = cost >= NOTABLE_RISK.max(better.risk.min(1.0 - better.risk) / 2.0)
        && (pass == Pass::Quick || cost >= SIGMAS * noise);
    is_clear.then_some(Objection {
        better: choice,
        cost,
        is_mistake: true,
    })
}
