//! The coach's opinion of one board. The review, the practice and the drill all ask an
//! [`Assessment`], so they cannot disagree.

use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_core::{Board, Direction};

use super::judge::{self, LOST_RISK};
use super::remarks::{self, PlayerTraits};
use super::{Cause, Mistake, Purpose, Symmetry};
use crate::engine::{Pass, Rating};
use crate::{Analysis, Level, Solver};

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
    /// These are the careful risks, and their best move is the advice.
    pub(super) analysis: Analysis,
    pub(super) player: PlayerTraits,
}

impl Assessment {
    /// Assesses `board` at the level of `solver`. Returns `None` if the game is over, or once
    /// `cancel` is set.
    pub fn of(solver: &mut Solver, board: &Board, cancel: &AtomicBool) -> Option<Self> {
        let level = solver.level().on(board);
        let ratings = solver.rate(board, Pass::Careful, cancel);
        let own_choice = match level {
            Level::Solver => solver.best_move_until(board, cancel),
            _ => None,
        };
        let advice = advice_among(&ratings, own_choice)?;
        (!cancel.load(Ordering::Relaxed)).then(|| Self {
            board: *board,
            analysis: Analysis::new(&ratings, Some(advice), level, Pass::Careful),
            player: PlayerTraits::default(),
        })
    }

    /// Sets the direction that the player hardly ever uses, so that advice to use it comes with a
    /// word of explanation. See [`avoided_direction`](crate::avoided_direction).
    #[must_use]
    pub fn avoiding(mut self, avoided: Option<Direction>) -> Self {
        self.player.avoided = avoided;
        self
    }

    /// Sets the player's habit, so that advice which breaks its rule is called an exception.
    #[doc(hidden)]
    #[must_use]
    pub fn with_habit(mut self, habit: Option<Cause>) -> Self {
        self.player.habit = habit;
        self
    }

    /// Returns the same assessment, of the board turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self {
            board: symmetry.board(&self.board),
            analysis: self.analysis.turned(|it| symmetry.direction(it)),
            // On a turned board, the direction that the player avoids would have another name.
            player: PlayerTraits {
                avoided: None,
                ..self.player
            },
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

    /// Returns whether even the safest move loses 95% of the time or more.
    pub fn is_lost(&self) -> bool {
        self.analysis.least_risk() >= LOST_RISK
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
        remarks::on_advice(&self.board, self.advice(), self.player)
    }
}

/// Returns the move with the least risk. That move comes first in `ratings`.
///
/// Of moves whose risks are shown as the same number, the solver's `own_choice` wins if it is
/// given. Otherwise the value networks decide, as they can tell moves apart even when every risk is
/// 0.
fn advice_among(ratings: &[Rating], own_choice: Option<Direction>) -> Option<Direction> {
    let shown = |rating: &Rating| judge::shown_percent(Analysis::rounded(rating.risk));
    let least = shown(ratings.first()?);
    let mut safest = ratings.iter().filter(|rating| shown(rating) == least);
    let by_networks = (safest.clone()).min_by(|a, b| a.badness().total_cmp(&b.badness()));
    let chosen = safest.find(|rating| Some(rating.direction) == own_choice);
    Some(chosen.or(by_networks)?.direction)
}
