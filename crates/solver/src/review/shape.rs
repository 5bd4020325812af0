//! Facts about how the tiles of one board lie.

use twenty48_core::{Board, Cell, Direction};

use crate::search::SearchBoard;

pub(super) fn tile(board: &Board, (row, col): Cell) -> u64 {
    board.tile(row, col)
}

pub(super) fn neighbours(board: &Board, (row, col): Cell) -> impl Iterator<Item = Cell> + use<> {
    board
        .cells()
        .filter(move |&(r, c)| r.abs_diff(row) + c.abs_diff(col) == 1)
}

/// Each two tiles that stand side by side, the larger first.
pub(super) fn touching(board: &Board) -> impl Iterator<Item = [Cell; 2]> {
    let pairs = board
        .cells()
        .flat_map(|one| neighbours(board, one).map(move |other| [one, other]));
    pairs.filter(|&[one, other]| (1..=tile(board, one)).contains(&tile(board, other)))
}

/// The corner that holds the largest tile, if one does.
pub(super) fn corner(board: &Board) -> Option<Cell> {
    let last = board.size() - 1;
    let corners = [(0, 0), (0, last), (last, 0), (last, last)];
    corners
        .into_iter()
        .find(|&cell| tile(board, cell) == board.top_tile())
}

/// Whether the move takes a largest tile to another cell, and merges none.
pub(super) fn shifts_top(board: &Board, direction: Direction) -> bool {
    let (top, after) = (board.top_tile(), board.after(direction));
    after.top_tile() == top
        && board
            .cells()
            .any(|cell| tile(board, cell) == top && tile(&after, cell) != top)
}

/// The chance that after the new tile, every move takes the largest tile out of its corner.
pub(super) fn forced_out(after: &Board) -> f64 {
    let is_forced = |board: Board| {
        !board.is_over()
            && board
                .legal_moves()
                .all(|way| corner(&board.after(way)).is_none())
    };
    let tenths = after
        .spawns()
        .map(|[two, four]| 9 * u32::from(is_forced(two)) + u32::from(is_forced(four)));
    f64::from(tenths.sum::<u32>()) / f64::from(10 * after.count_empty())
}

/// The rows and columns along the edge, each as its cells.
pub(super) fn edges(board: &Board) -> [Vec<Cell>; 4] {
    let (side, last) = (|| 0..board.size(), board.size() - 1);
    let row = |row| side().map(|col| (row, col)).collect();
    let column = |col| side().map(|row| (row, col)).collect();
    [row(0), row(last), column(0), column(last)]
}

/// The two cells of each merge that a move makes, the largest merge first.
pub(super) fn merges(board: &Board, direction: Direction) -> Vec<[Cell; 2]> {
    let mut merges: Vec<[Cell; 2]> = board.merges(direction).iter().map(|it| it.from).collect();
    merges.sort_by_key(|&[cell, _]| std::cmp::Reverse(tile(board, cell)));
    merges
}

/// The largest two tiles that the next move could merge.
pub(super) fn best_pair(board: &Board) -> Option<[Cell; 2]> {
    let pairs = [Direction::Left, Direction::Up]
        .into_iter()
        .flat_map(|way| merges(board, way));
    pairs.max_by_key(|&[cell, _]| tile(board, cell))
}

/// The small tiles that have only tiles around them that are at least four times as large.
pub(super) fn buried(board: &Board) -> Vec<Cell> {
    let is_buried = |&cell: &Cell| {
        let own = tile(board, cell);
        (2..=16).contains(&own) && neighbours(board, cell).all(|next| tile(board, next) >= 4 * own)
    };
    board.cells().filter(is_buried).collect()
}
