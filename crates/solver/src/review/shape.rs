//! Facts about how the tiles of one board lie.

use twenty48_core::{Board, Cell, Direction};

/// The value of the tile in a cell, or 0.
pub(super) fn tile(board: &Board, (row, col): Cell) -> u64 {
    board.tile(row, col)
}

/// The corner that holds the largest tile, if one does.
pub(super) fn corner(board: &Board) -> Option<Cell> {
    let last = board.size() - 1;
    let top = board.top_tile();
    let corners = [(0, 0), (0, last), (last, 0), (last, last)];
    corners.into_iter().find(|&cell| tile(board, cell) == top)
}

/// Whether the move takes a largest tile to another cell, and merges none.
pub(super) fn shifts_top(board: &Board, direction: Direction) -> bool {
    let top = board.top_tile();
    let after = board.slide(direction).board;
    after.top_tile() == top
        && board
            .cells()
            .any(|cell| tile(board, cell) == top && tile(&after, cell) != top)
}

/// The next cell in a direction, unless the board ends there.
pub(super) fn step(board: &Board, (row, col): Cell, direction: Direction) -> Option<Cell> {
    let (row, col) = match direction {
        Direction::Up => (row.checked_sub(1)?, col),
        Direction::Right => (row, col + 1),
        Direction::Down => (row + 1, col),
        Direction::Left => (row, col.checked_sub(1)?),
    };
    (row < board.size() && col < board.size()).then_some((row, col))
}

/// The two to four cells that share a side with this one.
pub(super) fn neighbours(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    let directions = Direction::ALL.into_iter();
    directions.filter_map(move |direction| step(board, cell, direction))
}

pub(super) fn are_neighbours(one: Cell, other: Cell) -> bool {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1
}

/// Whether the cell is on an edge. An edge is named by the direction that slides toward it.
pub(super) fn is_on_edge(board: &Board, cell: Cell, edge: Direction) -> bool {
    step(board, cell, edge).is_none()
}

pub(super) fn is_corner(board: &Board, cell: Cell) -> bool {
    neighbours(board, cell).count() == 2
}

/// Whether the cell is on no edge.
pub(super) fn is_in_middle(board: &Board, cell: Cell) -> bool {
    neighbours(board, cell).count() == 4
}

/// The cells along an edge.
pub(super) fn edge_cells(board: &Board, edge: Direction) -> impl Iterator<Item = Cell> + use<> {
    let last = board.size() - 1;
    (0..=last).map(move |index| match edge {
        Direction::Up => (0, index),
        Direction::Right => (index, last),
        Direction::Down => (last, index),
        Direction::Left => (index, 0),
    })
}

/// The cell of the nearest tile in a direction, if that tile is equal to the one in `cell`. Two such
/// tiles are *lined up*: a move along their line merges them.
pub(super) fn partner(board: &Board, cell: Cell, direction: Direction) -> Option<Cell> {
    let mut next = step(board, cell, direction)?;
    while tile(board, next) == 0 {
        next = step(board, next, direction)?;
    }
    (tile(board, next) == tile(board, cell)).then_some(next)
}

/// Whether the tiles in two cells are equal, and in one row or column with nothing between them.
pub(super) fn are_lined_up(board: &Board, one: Cell, other: Cell) -> bool {
    let mut directions = Direction::ALL.into_iter();
    directions.any(|direction| partner(board, one, direction) == Some(other))
}
