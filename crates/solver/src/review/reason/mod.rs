//! Explains moves in everyday words: why one is worse than another, and what one does well.
//!
//! An explanation is found as data, and only then put into words, so that the written sentence,
//! the spoken one and the marks on the board always agree.
//!
//! | Module | Job |
//! |---|---|
//! | `afterstate` | the board that a move leaves, and which tile went where |
//! | `difference` | the kinds of thing that can make one move worse than another |
//! | `choice` | looks for each kind, and picks the one that matters most |
//! | `names`, `sentences` | put tiles and differences into words |
//! | `idea` | which lesson a reason belongs to |
//! | `purpose` | what one move does well, for a hint |

mod afterstate;
mod choice;
mod difference;
mod idea;
mod names;
mod purpose;
mod sentences;

use std::fmt;

use twenty48_core::{Board, Cell, Direction};

use crate::{Cause, Symmetry};
use choice::Choice;
use difference::Difference;
pub use idea::Idea;
use names::{Medium, Names};
pub use purpose::Purpose;

/// What a move does to a board that a better one does not. A reason displays as two short
/// sentences.
///
/// ```
/// use twenty48_core::Direction::{Down, Left};
/// use twenty48_solver::Reason;
///
/// let board = "1024 256 128 32/2 8 4 16/0 0 0 2/0 0 0 0".parse()?;
/// assert_eq!(
///     Reason::of(&board, Down, Left).to_string(),
///     "Sliding down pulls the 1024 out of its corner. Sliding left keeps it there."
/// );
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    board: Board,
    played: Direction,
    better: Direction,
    /// `difference` was found on a turned board. This turns its cells and edges back.
    turn_back: Symmetry,
    difference: Difference,
}

impl Reason {
    /// Compares two moves that are legal on `board`. The caller vouches that `better` is better.
    pub fn of(board: &Board, played: Direction, better: Direction) -> Self {
        let turn = standard_turn(board, played, better);
        let choice = Choice::new(
            turn.board(board),
            turn.direction(played),
            turn.direction(better),
        );
        Self {
            board: *board,
            played,
            better,
            turn_back: turn.inverse(),
            difference: choice.main_difference(),
        }
    }

    /// Returns the kind of mistake that the reason describes.
    pub fn cause(&self) -> Cause {
        self.difference.cause()
    }

    /// Returns the cells of the tiles that the reason names. With `None`, these are their cells
    /// before the move. With a direction, they are their cells after that move.
    pub fn tiles(&self, after: Option<Direction>) -> Vec<Cell> {
        let tiles = self.difference.tiles();
        let origins = tiles.iter().flat_map(|tile| tile.origins());
        let mut cells: Vec<Cell> = origins
            .map(|cell| self.turn_back.cell(&self.board, cell))
            .collect();
        if let Some(direction) = after {
            let paths = self.board.paths(direction).into_iter();
            let followed = paths.filter(|path| cells.contains(&path.from));
            cells = followed.map(|path| path.to).collect();
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Returns the same two sentences for a screen reader. Each tile is given with its place on the
    /// board before the move, counted from 1: "the 64 now at row 1, column 2".
    pub fn spoken(&self) -> String {
        self.sentences(Medium::Spoken)
    }

    fn sentences(&self, medium: Medium) -> String {
        let names = Names::new(&self.board, self.turn_back, medium);
        sentences::explain(self.difference, self.played, self.better, &names)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentences(Medium::Written))
    }
}

/// Returns the turn that makes all mirror images of this board and these moves the same. After it,
/// `played` goes left, and `better` goes up or right.
///
/// Two tiles often explain a mistake equally well, and the one that is found first wins. This turn
/// makes that the same tile in every mirror image.
fn standard_turn(board: &Board, played: Direction, better: Direction) -> Symmetry {
    // Opposite moves leave two turns, and then the tiles decide.
    let ranks = |turn: &Symmetry| -> Vec<u8> {
        let turned = turn.board(board);
        let cells = turned.cells();
        cells.map(|(row, col)| turned.rank(row, col)).collect()
    };
    (Symmetry::all().into_iter())
        .filter(|turn| turn.direction(played) == Direction::Left)
        .filter(|turn| turn.direction(better) != Direction::Down)
        .max_by_key(ranks)
        .expect("some symmetry turns any move to the left")
}
