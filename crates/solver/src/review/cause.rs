//! The kinds of mistake. Each has a rule that avoids it, given here in words and in `rules` as
//! code.

use twenty48_core::{Board, Direction};

use super::rules;

/// The kind of thing that goes wrong in a mistake.
///
/// Each cause has a *rule* that a person can follow. [`advice`](Self::advice) states it, and
/// [`allows`](Self::allows) applies it:
///
/// ```
/// use twenty48_core::{Board, Direction};
/// use twenty48_solver::Cause;
///
/// let board: Board = "512 64 8 0/4 2 0 0/0 0 0 0/0 0 0 2".parse()?;
/// assert!(Cause::Corner.allows(&board, Direction::Up));
/// assert!(!Cause::Corner.allows(&board, Direction::Down));
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The largest tile leaves its corner, or is exposed.
    Corner,
    /// Tiles get out of order, or a small one is buried.
    Order,
    /// A merge is missed, or not prepared.
    Merge,
    /// Room is given away.
    Space,
    /// The next tile can end the game.
    Fatal,
    /// Nothing on the board explains the mistake. This cause's rule allows every legal move.
    Other,
}

impl Cause {
    /// Returns `"corner"`, `"order"`, `"merge"`, `"space"`, `"fatal"` or `"other"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Corner => "corner",
            Self::Order => "order",
            Self::Merge => "merge",
            Self::Space => "space",
            Self::Fatal => "fatal",
            Self::Other => "other",
        }
    }

    /// Returns a few words for breaking the rule often, such as `"missing chances to merge"`.
    pub fn as_habit(self) -> &'static str {
        match self {
            Self::Corner => "moving your largest tile out of its corner",
            Self::Order => "separating your two largest tiles",
            Self::Merge => "missing chances to merge",
            Self::Space => "filling the board with no merge ready",
            Self::Fatal => "letting one new tile end the game",
            Self::Other => "moves that leave a harder board",
        }
    }

    /// Returns the rule in words. [`allows`](Self::allows) is the same rule as code.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Corner => {
                "When your largest tile is in a corner, keep it in a corner if you can."
            }
            Self::Order => {
                "When your two largest tiles touch, keep them touching or merge them, if you can."
            }
            Self::Merge => {
                "Merge or line up your largest pair of 8s or more, if that moves no larger tile."
            }
            Self::Space => {
                "Do not let the new tile fill the board, unless a pair is ready to merge or you \
                 have no choice."
            }
            Self::Fatal => {
                "Choose a move after which the new tile cannot end the game or, failing that, is \
                 least likely to."
            }
            Self::Other => "Compare the boards that two moves would leave.",
        }
    }

    /// Returns whether a move keeps to this cause's rule. A move that changes nothing never does.
    ///
    /// On every board with a legal move, each rule allows at least one.
    pub fn allows(self, board: &Board, direction: Direction) -> bool {
        rules::allowed_moves(self, board).contains(&direction)
    }
}
