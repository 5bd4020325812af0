//! The board that a move leaves before the new tile appears, and which tile went where.
//!
//! A reason says what two moves do to the same tile, so a tile needs an identity that does not
//! depend on the move. That identity is where it stood before.

use twenty48_core::{Board, Cell, Direction};

use crate::shape;

/// A tile after a move, known by where it came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tile {
    pub(super) value: u64,
    /// The tile stood in this cell before the move. If a merge made the tile, this is the earlier
    /// of the two cells in reading order, so that opposite moves give the same tile.
    pub(super) origin: Cell,
    /// If a merge made the tile, the other half stood in this cell.
    pub(super) merged_with: Option<Cell>,
}

impl Tile {
    /// Returns the tile that stands in this cell of the board before the move.
    pub(super) fn at(before: &Board, cell: Cell) -> Self {
        Self {
            value: shape::tile(before, cell),
            origin: cell,
            merged_with: None,
        }
    }

    /// Returns the one or two cells that the tile came from.
    pub(super) fn origins(&self) -> impl Iterator<Item = Cell> + use<> {
        std::iter::once(self.origin).chain(self.merged_with)
    }

    /// Returns the two tiles that this one was made from, if a merge made it.
    pub(super) fn halves(&self) -> Option<Pair> {
        let half = |origin| Self {
            value: self.value / 2,
            origin,
            merged_with: None,
        };
        Some(Pair {
            first: half(self.origin),
            second: half(self.merged_with?),
        })
    }
}

/// Two tiles of one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pair {
    pub(super) first: Tile,
    pub(super) second: Tile,
}

impl Pair {
    /// Returns the value of each of the two tiles.
    pub(super) fn value(&self) -> u64 {
        self.first.value
    }

    /// Returns whether both tiles are on the board before the move, so that no merge made either.
    pub(super) fn existed(&self) -> bool {
        self.first.merged_with.is_none() && self.second.merged_with.is_none()
    }

    pub(super) fn was_lined_up(&self, before: &Board) -> bool {
        self.existed() && shape::are_lined_up(before, self.first.origin, self.second.origin)
    }
}

/// A tile, and the cell where a move leaves it.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) tile: Tile,
    pub(super) cell: Cell,
}

/// The result of one move, before the new tile appears.
pub(super) struct Afterstate {
    pub(super) board: Board,
    /// Every tile of `board`, the largest first.
    pub(super) tiles: Vec<Placed>,
}

impl Afterstate {
    pub(super) fn new(before: &Board, direction: Direction) -> Self {
        let paths = before.paths(direction);
        let mut tiles = Vec::with_capacity(paths.len());
        for arrivals in paths.chunk_by(|one, other| one.to == other.to) {
            let tile = match arrivals {
                [one, other] => Tile {
                    value: 2 * shape::tile(before, one.from),
                    origin: one.from.min(other.from),
                    merged_with: Some(one.from.max(other.from)),
                },
                _ => Tile::at(before, arrivals[0].from),
            };
            let cell = arrivals[0].to;
            tiles.push(Placed { tile, cell });
        }
        tiles.sort_by_key(|placed| std::cmp::Reverse(placed.tile.value));
        Self {
            board: before.slide(direction).board,
            tiles,
        }
    }

    /// Returns the cell where `tile` stands, or `None` if this move merges that tile, or does not
    /// make it.
    pub(super) fn cell_of(&self, tile: Tile) -> Option<Cell> {
        let placed = self.tiles.iter().find(|placed| placed.tile == tile)?;
        Some(placed.cell)
    }

    pub(super) fn tile_in(&self, cell: Cell) -> Option<Tile> {
        let placed = self.tiles.iter().find(|placed| placed.cell == cell)?;
        Some(placed.tile)
    }

    /// Returns the largest tile, if it stands in a corner.
    pub(super) fn cornered(&self) -> Option<Placed> {
        let cell = shape::corner(&self.board)?;
        let tile = self.tile_in(cell)?;
        Some(Placed { tile, cell })
    }

    /// Returns the pairs that this move merges, the largest first.
    pub(super) fn merged(&self) -> impl Iterator<Item = Pair> {
        self.tiles.iter().filter_map(|placed| placed.tile.halves())
    }

    /// Returns the pairs that the next move could merge, the largest first.
    pub(super) fn lined_up(&self) -> Vec<Pair> {
        let pair = |(first, second): (Cell, Cell)| {
            Some(Pair {
                first: self.tile_in(first)?,
                second: self.tile_in(second)?,
            })
        };
        let cells = self.tiles.iter().map(|placed| placed.cell);
        let pairs = shape::lined_up_pairs(&self.board, cells);
        pairs.filter_map(pair).collect()
    }

    pub(super) fn empty_cells(&self) -> usize {
        self.board.size().pow(2) - self.tiles.len()
    }
}
