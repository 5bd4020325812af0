//! Defines [`Event`], which tells a front-end what the last command did.

use twenty48_core::{Direction, Slide, Turn};
use twenty48_solver::Analysis;

/// What the last command did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A new game or a replay began.
    Started,
    /// A stored game was taken up again.
    Resumed,
    /// A move was played.
    Moved(Turn),
    /// Nothing could move that way.
    Blocked(Direction),
    /// The guard held this move back, and the coach has a warning to
    /// [say](crate::coach::Tutor::say).
    Held(Direction),
    /// This move was taken back.
    Undone(Direction),
    /// An undone move was played again.
    Redone(Turn),
    /// Undo was asked for at the start of the game.
    NothingToUndo,
    /// Redo was asked for with no undone move.
    NothingToRedo,
    /// The board for a new game was refused.
    BadBoard(twenty48_core::BoardError),
    /// A move was worked out but not played. The slide is what it would do.
    Peeked(Direction, Slide),
    /// The solver chose this move. It is `None` if the game is over.
    Hinted(Option<Direction>),
    /// The solver played this many moves.
    Autoplayed(u64),
    /// A replay went somewhere other than the next move.
    Jumped,
    /// The position is as it was.
    Unchanged,
    /// The solver worked out the risk of each legal move.
    Analysed(Analysis),
    /// An exercise was closed, and the player is back in their game.
    Returned,
    /// The coach has replied, and no tile has moved.
    Coached,
}
