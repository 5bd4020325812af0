//! The heart of the game: slide one line, and rotate so that this serves every move.

use crate::{Board, Cell, Direction};

/// Slides one line toward index 0 and returns the points scored.
///
/// A cell holds a *rank*: 0 when empty, else `n` for the tile 2<sup>n</sup>.
/// `travelled(from, to)` is called for every tile, including one that stays put.
///
/// ```
/// let mut line = [1, 1, 2, 0]; // 2 2 4 .
/// let points = twenty48_core::slide_line(&mut line, |_, _| {});
/// assert_eq!((line, points), ([2, 2, 0, 0], 4)); // 4 4 . .
/// ```
pub fn slide_line(line: &mut [u8], mut travelled: impl FnMut(usize, usize)) -> u64 {
    let mut points = 0;
    // No tile may enter a cell before `stop`. Each merge moves `stop` past the merged tile, so that
    // the tile cannot merge again in this move.
    let mut stop = 0;
    for from in 0..line.len() {
        let rank = std::mem::take(&mut line[from]);
        if rank == 0 {
            continue;
        }
        let mut to = from;
        while to > stop && line[to - 1] == 0 {
            to -= 1;
        }
        if to > stop && line[to - 1] == rank {
            to -= 1;
            line[to] = rank + 1;
            points += 1 << line[to];
            stop = to + 1;
        } else {
            line[to] = rank;
        }
        travelled(from, to);
    }
    points
}

impl Board {
    /// Returns the board after a quarter turn clockwise: the bottom row becomes the left column.
    #[must_use]
    pub fn rotate(&self) -> Self {
        let size = self.size();
        let mut turned = *self;
        for row in 0..size {
            for col in 0..size {
                turned.ranks[row][col] = self.ranks[size - 1 - col][row];
            }
        }
        turned
    }

    /// Slides every tile toward `direction`. No new tile appears.
    #[must_use]
    pub fn slide(&self, direction: Direction) -> Slide {
        self.slide_rows(direction, |_, _, _| {})
    }

    /// Rotates the board until `direction` points left, slides each row, and rotates the board
    /// back.
    fn slide_rows(
        &self,
        direction: Direction,
        mut travelled: impl FnMut(usize, usize, usize),
    ) -> Slide {
        let (size, turns) = (self.size(), turns_to_face_left(direction));
        let mut board = *self;
        let mut gained = 0;
        for _ in 0..turns {
            board = board.rotate();
        }
        for (row, line) in board.ranks[..size].iter_mut().enumerate() {
            gained += slide_line(&mut line[..size], |from, to| travelled(row, from, to));
        }
        for _ in 0..(4 - turns) % 4 {
            board = board.rotate();
        }
        Slide { board, gained }
    }

    /// Returns where each tile goes in [`slide`](Self::slide). Two paths that end in the same cell
    /// are a merge.
    pub fn paths(&self, direction: Direction) -> Vec<Path> {
        let last = self.size() - 1;
        let turn_back = |cell: Cell| {
            (0..turns_to_face_left(direction)).fold(cell, |(row, col), _| (last - col, row))
        };
        let mut paths = Vec::new();
        self.slide_rows(direction, |row, from, to| {
            paths.push(Path {
                from: turn_back((row, from)),
                to: turn_back((row, to)),
            });
        });
        paths
    }

    /// Returns the pairs of tiles that merge in [`slide`](Self::slide).
    pub fn merges(&self, direction: Direction) -> Vec<Merge> {
        let paths = self.paths(direction);
        // Paths are listed line by line from the wall, so the two paths of a merge are neighbours.
        let pairs = paths.windows(2).filter(|pair| pair[0].to == pair[1].to);
        let merges = pairs.map(|pair| {
            let (row, col) = pair[0].from;
            Merge {
                from: [pair[0].from, pair[1].from],
                to: pair[0].to,
                value: 2 * self.tile(row, col),
            }
        });
        merges.collect()
    }
}

fn turns_to_face_left(direction: Direction) -> usize {
    match direction {
        Direction::Left => 0,
        Direction::Down => 1,
        Direction::Right => 2,
        Direction::Up => 3,
    }
}

/// The result of [`Board::slide`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slide {
    /// The board before its new tile.
    pub board: Board,
    /// The sum of the tiles that merges made.
    pub gained: u64,
}

/// One tile's journey in a slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// Where the tile stood.
    pub from: Cell,
    /// Where the tile came to rest, or merged.
    pub to: Cell,
}

/// Two tiles that became one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merge {
    /// Where the two tiles stood.
    pub from: [Cell; 2],
    /// Where the merged tile stands.
    pub to: Cell,
    /// The value of the merged tile.
    pub value: u64,
}
