//! The coach's opinion of one board. The review, the practice and the drill all ask an
//! [`Assessment`], so they cannot disagree.

use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_core::{Board, Direction};

use super::{Mistake, Purpose, judge, remarks};
use crate::engine::{Pass, Rating, advice_among};
use crate::{Analysis, Level, Solver, Symmetry};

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
/// assert!(!assessment.accepts(Direction::Down)); // Down pulls the 1024 out of its corner.
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    pub(super) board: Board,
    /// The careful risks, whose best move is the advice.
    pub(super) analysis: Analysis,
    /// The direction that the player hardly ever uses. It affects the remarks, and never a verdict.
    pub(super) avoided: Option<Direction>,
}

impl Assessment {
    /// Assesses `board` at the level of `solver`. Returns `None` if the game is over, or once
    /// `cancel` is set.
    pub fn of(solver: &mut Solver, board: &Board, cancel: &AtomicBool) -> Option<Self> {
        let ratings = solver.rate(board, Pass::Careful, cancel);
        Self::from_ratings(solver, board, &ratings, cancel)
    }

    /// Assesses `board` from the `ratings` of the careful pass.
    pub(super) fn from_ratings(
        solver: &mut Solver,
        board: &Board,
        ratings: &[Rating],
        cancel: &AtomicBool,
    ) -> Option<Self> {
        let level = solver.level().on(board);
        let own_choice = match level {
            Level::Solver => solver.best_move_until(board, cancel),
            _ => None,
        };
        let advice = advice_among(board, ratings, own_choice)?;
        (!cancel.load(Ordering::Relaxed)).then(|| Self {
            board: *board,
            analysis: Analysis::new(ratings, Some(advice), level),
            avoided: None,
        })
    }

    /// Sets the direction that the player hardly ever uses, so that advice to use it comes with a
    /// word of explanation. See [`avoided_direction`](crate::avoided_direction).
    #[must_use]
    pub fn avoiding(mut self, avoided: Option<Direction>) -> Self {
        self.avoided = avoided;
        self
    }

    /// Returns the same assessment, of the board turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self {
            board: symmetry.board(&self.board),
            analysis: self.analysis.turned(|it| symmetry.direction(it)),
            // On a turned board, the direction that the player avoids would have another name.
            avoided: None,
        }
    }

    /// Returns the board that was assessed.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Returns the move to recommend, which has the least risk to the nearest percent.
    pub fn advice(&self) -> Direction {
        self.analysis.best().expect("the board has a legal move")
    }

    /// Returns what the advice does well.
    pub fn purpose(&self) -> Purpose {
        Purpose::of(&self.board, self.advice())
    }

    /// Returns the risk of each legal move, as [`Solver::analyse`] gives it. The best move is the
    /// advice.
    pub fn analysis(&self) -> Analysis {
        self.analysis.clone()
    }

    /// Returns whether a move is legal, and not clearly riskier than the safest one. This is the
    /// one verdict of the review, the practice, the drill and the lessons.
    pub fn accepts(&self, direction: Direction) -> bool {
        let risk = self.analysis.risk(direction);
        risk.is_some_and(|risk| !judge::is_mistake(risk, self.analysis.least_risk()))
    }

    /// Returns the mistake that `played` would be as move `number` of a game, or `None` if the move
    /// is acceptable or changes nothing.
    pub fn mistake(&self, number: usize, played: Direction) -> Option<Mistake> {
        if self.accepts(played) {
            return None;
        }
        Mistake::new(number, played, self)
    }

    /// Returns what may surprise the player about the advice, as whole sentences.
    pub fn remarks(&self) -> Vec<String> {
        Vec::from_iter(remarks::on_advice(&self.board, self.advice(), self.avoided))
    }
}
