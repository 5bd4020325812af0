//! Facts about how the tiles of one board lie.

use twenty48_core::{Board, Cell, Direction};

/// A tile is large from this value up. Smaller ones come and go, wherever they stand.
pub(crate) const LARGE: u64 = 32;
/// Merging tiles of this value or more builds toward a large tile. Merging smaller ones only makes
/// room, and they merge soon enough anyway.
pub(crate) const LEAST_USEFUL_PAIR: u64 = 8;

/// Returns the value of the tile in a cell, or 0.
pub(crate) fn tile(board: &Board, (row, col): Cell) -> u64 {
    board.tile(row, col)
}

/// Returns the corner that holds the largest tile, if one does.
pub(crate) fn corner(board: &Board) -> Option<Cell> {
    let last = board.size() - 1;
    let top = board.top_tile();
    let corners = [(0, 0), (0, last), (last, 0), (last, last)];
    corners.into_iter().find(|&cell| tile(board, cell) == top)
}

/// Returns the sum of the tiles, each counted more the nearer it is to the top left corner. A step
/// down costs more than a step to the right, so the top row is worth more than the left column.
pub(crate) fn top_left_weight(board: &Board) -> u64 {
    let last = board.size() - 1;
    let weight = |(row, col): Cell| {
        board.tile(row, col) * 3_u64.pow((last - row) as u32) * 2_u64.pow((last - col) as u32)
    };
    board.cells().map(weight).sum()
}

/// Returns the *main edge*: of the edges that hold the largest tile, the one whose tiles add up to
/// most. There is none until that tile is large.
pub(crate) fn main_edge(board: &Board) -> Option<Direction> {
    let top = board.top_tile();
    if top < LARGE {
        return None;
    }
    Direction::ALL
        .into_iter()
        .filter(|&edge| edge_values(board, edge).any(|value| value == top))
        .max_by_key(|&edge| edge_values(board, edge).sum::<u64>())
}

pub(crate) fn edge_values(board: &Board, edge: Direction) -> impl Iterator<Item = u64> {
    edge_cells(board, edge).map(|cell| tile(board, cell))
}

/// Returns "top row", "right column", "bottom row" or "left column".
pub(crate) fn edge_name(edge: Direction) -> &'static str {
    match edge {
        Direction::Up => "top row",
        Direction::Right => "right column",
        Direction::Down => "bottom row",
        Direction::Left => "left column",
    }
}

pub(crate) fn opposite(direction: Direction) -> Direction {
    Direction::ALL[(direction as usize + 2) % 4]
}

/// Returns the value of the `n`th largest tile, counted from 1, or 0 if the board has fewer tiles.
pub(crate) fn nth_largest(board: &Board, n: usize) -> u64 {
    let mut values: Vec<u64> = board.cells().map(|cell| tile(board, cell)).collect();
    values.sort_unstable();
    values[values.len() - n]
}

/// Returns the value of the largest tile that a move shifts, or 0 if it shifts none.
pub(crate) fn largest_shifted(board: &Board, direction: Direction) -> u64 {
    let paths = board.paths(direction).into_iter();
    let shifted = paths.filter(|path| path.from != path.to);
    shifted.map(|path| tile(board, path.from)).fold(0, u64::max)
}

/// Returns the next cell in a direction, unless the board ends there.
pub(crate) fn step(board: &Board, (row, col): Cell, direction: Direction) -> Option<Cell> {
    let (row, col) = match direction {
        Direction::Up => (row.checked_sub(1)?, col),
        Direction::Right => (row, col + 1),
        Direction::Down => (row + 1, col),
        Direction::Left => (row, col.checked_sub(1)?),
    };
    (row < board.size() && col < board.size()).then_some((row, col))
}

/// Returns the two to four cells that share a side with this one.
pub(crate) fn neighbours(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    let directions = Direction::ALL.into_iter();
    directions.filter_map(move |direction| step(board, cell, direction))
}

pub(crate) fn are_neighbours(one: Cell, other: Cell) -> bool {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1
}

/// Returns whether the cell is on an edge. An edge is named by the direction that slides toward it.
pub(crate) fn is_on_edge(board: &Board, cell: Cell, edge: Direction) -> bool {
    step(board, cell, edge).is_none()
}

pub(crate) fn is_corner(board: &Board, cell: Cell) -> bool {
    neighbours(board, cell).count() == 2
}

/// Returns whether the cell is on no edge.
pub(crate) fn is_in_middle(board: &Board, cell: Cell) -> bool {
    neighbours(board, cell).count() == 4
}

/// Returns the cells along an edge.
fn edge_cells(board: &Board, edge: Direction) -> impl Iterator<Item = Cell> + use<> {
    let last = board.size() - 1;
    (0..=last).map(move |index| match edge {
        Direction::Up => (0, index),
        Direction::Right => (index, last),
        Direction::Down => (last, index),
        Direction::Left => (index, 0),
    })
}

/// Returns the cell of the nearest tile in a direction, if that tile is equal to the one in `cell`.
/// Two such tiles are *lined up*: a move along their line merges them.
pub(crate) fn partner(board: &Board, cell: Cell, direction: Direction) -> Option<Cell> {
    let mut next = step(board, cell, direction)?;
    while tile(board, next) == 0 {
        next = step(board, next, direction)?;
    }
    (tile(board, next) == tile(board, cell)).then_some(next)
}

/// Returns whether the tiles in two cells are equal, and in one row or column with nothing between
/// them.
pub(crate) fn are_lined_up(board: &Board, one: Cell, other: Cell) -> bool {
    let mut directions = Direction::ALL.into_iter();
    directions.any(|direction| partner(board, one, direction) == Some(other))
}

/// Returns the two cells of each pair that is lined up, in the order in which `cells` has the
/// first.
pub(crate) fn lined_up_pairs(
    board: &Board,
    cells: impl Iterator<Item = Cell>,
) -> impl Iterator<Item = (Cell, Cell)> {
    // Looking only two ways finds each pair once.
    let pairs_from = move |cell: Cell| {
        let directions = [Direction::Right, Direction::Down].into_iter();
        directions.filter_map(move |direction| Some((cell, partner(board, cell, direction)?)))
    };
    cells.flat_map(pairs_from)
}
