//! The coach's opinion of one board. The review, the practice and the drill all ask it, so they
//! cannot disagree.

use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_core::{Board, Direction};

use super::criteria::{self, Criteria, Harm, SolverOpinion};
use super::mistake::Mistake;
use super::remarks;
use super::{Purpose, Reason, Symmetry};
use crate::engine::{Pass, Rating};
use crate::{Analysis, Effort, Level, Solver};

/// The move to advise on a board, and which other moves are acceptable.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use twenty48_core::Direction;
/// use twenty48_solver::{Assessment, Effort, Level, Solver};
///
/// let board = "1024 256 128 32/2 8 4 16/0 0 0 2/0 0 0 0".parse()?;
/// let mut solver = Solver::new(Effort::Quick).with_level(Level::Casual);
/// let assessment = Assessment::of(&mut solver, &board, &AtomicBool::new(false)).unwrap();
/// assert!(assessment.accepts(assessment.advice()));
/// assert!(!assessment.accepts(Direction::Down)); // It pulls the 1024 out of its corner.
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Assessment {
    board: Board,
    level: Level,
    advice: Direction,
    /// Every legal move, with the least risk first.
    moves: Vec<AssessedMove>,
    avoided: Option<Direction>,
    /// Whether the board is a turned or mirrored one, and not the one from the player's game.
    is_transformed: bool,
}

#[derive(Clone, Debug)]
struct AssessedMove {
    direction: Direction,
    risk: f64,
    harm: Option<Harm>,
}

/// The quick pass over a board. It is cheap enough for every move of a game.
pub(super) struct QuickPass {
    board: Board,
    pub(super) level: Level,
    pub(super) ratings: Vec<Rating>,
    solver: SolverOpinion,
}

impl QuickPass {
    /// `None` if the game is over.
    pub(super) fn at(solver: &mut Solver, board: &Board, cancel: &AtomicBool) -> Option<Self> {
        if board.is_over() {
            return None;
        }
        let level = solver.level().on(board);
        let opinion = if level == Level::Solver {
            SolverOpinion::Choices {
                asked: solver.own_choice(board, solver.effort(), cancel)?,
                quick: solver.own_choice(board, Effort::Quick, cancel)?,
            }
        } else {
            SolverOpinion::Ratings(solver.rate(board, Level::Solver, Pass::Quick, cancel))
        };
        Some(Self {
            board: *board,
            level,
            ratings: solver.rate(board, level, Pass::Quick, cancel),
            solver: opinion,
        })
    }

    /// Whether a move may be wrong. A move that is not suspected is always acceptable, so the
    /// review can skip the rollouts for it and still agree with [`Assessment::accepts`].
    pub(super) fn suspects(&self, direction: Direction) -> bool {
        let played = criteria::find(&self.ratings, direction);
        played.is_some_and(|played| {
            self.criteria(&self.ratings, Pass::Quick)
                .harm(played)
                .is_some()
        })
    }

    /// The careful pass, which runs the rollouts. `None` if the work was cancelled.
    pub(super) fn assess(&self, solver: &mut Solver, cancel: &AtomicBool) -> Option<Assessment> {
        let ratings = solver.rate(&self.board, self.level, Pass::Careful, cancel);
        if cancel.load(Ordering::Relaxed) {
            return None;
        }
        let criteria = self.criteria(&ratings, Pass::Careful);
        let advice = criteria.advice().direction;
        // The figures are rounded as `analyse` rounds them, so that a board has one risk everywhere.
        let analysis = Analysis::new(&ratings, Some(advice), self.level, Pass::Careful);
        let mut moves = Vec::new();
        for (direction, risk) in analysis.risks() {
            let mut harm = None;
            if self.suspects(direction) {
                harm = criteria.harm(criteria::find(&ratings, direction)?);
            }
            moves.push(AssessedMove {
                direction,
                risk,
                harm,
            });
        }
        Some(Assessment {
            board: self.board,
            level: self.level,
            advice,
            moves,
            avoided: None,
            is_transformed: false,
        })
    }

    fn criteria<'a>(&'a self, ratings: &'a [Rating], pass: Pass) -> Criteria<'a> {
        Criteria {
            board: &self.board,
            ratings,
            pass,
            solver: &self.solver,
        }
    }
}

impl Assessment {
    /// Assesses `board` at the level of `solver`. `None` if the game is over, or once `cancel` is set.
    pub fn of(solver: &mut Solver, board: &Board, cancel: &AtomicBool) -> Option<Self> {
        QuickPass::at(solver, board, cancel)?.assess(solver, cancel)
    }

    /// Tells it which direction the player hardly ever uses, so that advice to use it comes with a
    /// word of explanation. See [`avoided_direction`](crate::avoided_direction).
    #[must_use]
    pub fn avoiding(self, avoided: Option<Direction>) -> Self {
        Self { avoided, ..self }
    }

    /// The same assessment, of the board turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let transform = |assessed: &AssessedMove| AssessedMove {
            direction: symmetry.direction(assessed.direction),
            ..*assessed
        };
        Self {
            board: symmetry.board(&self.board),
            level: self.level,
            advice: symmetry.direction(self.advice),
            moves: self.moves.iter().map(transform).collect(),
            // On a turned board, the direction that the player avoids has another name.
            avoided: self.avoided.map(|avoided| symmetry.direction(avoided)),
            is_transformed: true,
        }
    }

    /// The board that was assessed.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The move to recommend. It is always acceptable.
    pub fn advice(&self) -> Direction {
        self.advice
    }

    /// What the advice does well.
    pub fn purpose(&self) -> Purpose {
        Purpose::of(&self.board, self.advice)
    }

    /// The risk of each legal move, as [`Solver::analyse`] gives it.
    pub fn analysis(&self) -> Analysis {
        let rating =
            |assessed: &AssessedMove| Rating::from_estimate(assessed.direction, assessed.risk);
        let ratings: Vec<Rating> = self.moves.iter().map(rating).collect();
        Analysis::new(&ratings, Some(self.advice), self.level, Pass::Careful)
    }

    /// Whether a move is acceptable. This is the one verdict of the review, the practice and the drill.
    ///
    /// A legal move is acceptable unless it is clearly worse than the advice. A move with less risk
    /// than the advice always is. So is one with the same risk, except where that risk is under
    /// 5%. There a move can still be [wrong in the long term](Mistake::is_long_term).
    pub fn accepts(&self, direction: Direction) -> bool {
        self.find(direction)
            .is_some_and(|assessed| assessed.harm.is_none())
    }

    /// Whether even the safest move loses 95% of the time or more. No move is a mistake then.
    pub fn is_lost(&self) -> bool {
        self.moves[0].risk >= criteria::LOST_RISK
    }

    /// The mistake that `played` would be as move `number` of a game, or `None` if it is acceptable
    /// or changes nothing.
    pub fn mistake(&self, number: usize, played: Direction) -> Option<Mistake> {
        let assessed = self.find(played)?;
        let harm = assessed.harm?;
        let reason = Reason::of(&self.board, played, self.advice);
        let remarks = self.remarks();
        Some(Mistake {
            number,
            board: self.board,
            played,
            better: self.advice,
            played_risk: assessed.risk,
            better_risk: self.find(self.advice)?.risk,
            why: remarks::after(reason.to_string(), &remarks),
            reason,
            harm,
            remarks,
        })
    }

    /// What may surprise the player about the advice, as whole sentences.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        let safest = &self.moves[0];
        let advice_risk = self.find(self.advice).map_or(0.0, |advice| advice.risk);
        if advice_risk - safest.risk >= criteria::RISK_TIE {
            remarks.push(remarks::on_safer_move(
                &self.board,
                safest.direction,
                self.level,
            ));
        }
        if self.avoided == Some(self.advice) && self.moves.len() > 1 {
            remarks.push(remarks::on_exception(
                &self.board,
                self.advice,
                self.is_transformed,
            ));
        }
        remarks
    }

    fn find(&self, direction: Direction) -> Option<&AssessedMove> {
        self.moves
            .iter()
            .find(|assessed| assessed.direction == direction)
    }
}

impl Analysis {
    /// Whether no legal move has a risk worth naming, which is 5% or more.
    pub fn is_calm(&self) -> bool {
        self.risks().all(|(_, risk)| risk < criteria::CALM_RISK)
    }
}
