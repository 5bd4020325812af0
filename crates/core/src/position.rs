use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Board, BoardError, Direction, notation::MAX_START_TILE};

/// One moment of a game: the board, the score and the tiles to come. It keeps no history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    score: u64,
    moves: usize,
    random: Xoshiro256PlusPlus,
}

/// What a move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The board that the move was played on.
    pub before: Board,
    /// The move.
    pub direction: Direction,
    /// The points that it scored.
    pub gained: u64,
    /// The tile that appeared after it.
    pub spawn: Spawn,
}

/// A new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spawn {
    /// Counted from 0 at the top.
    pub row: usize,
    /// Counted from 0 at the left.
    pub col: usize,
    /// 2 or 4.
    pub value: u64,
}

impl Position {
    /// The usual start: two tiles, placed by `seed`.
    pub fn new(size: usize, seed: u64) -> Result<Self, BoardError> {
        let mut position = Self::at(Board::empty(size)?, seed);
        position.spawn();
        position.spawn();
        Ok(position)
    }

    /// Starts from `board` as it is. It needs a tile, and none above 2<sup>30</sup>.
    pub fn from_board(board: Board, seed: u64) -> Result<Self, BoardError> {
        match board.top_tile() {
            0 => Err(BoardError::NoTiles),
            tile if tile > MAX_START_TILE => Err(BoardError::Tile(tile.to_string())),
            _ => Ok(Self::at(board, seed)),
        }
    }

    fn at(board: Board, seed: u64) -> Self {
        Self { board, score: 0, moves: 0, random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// The tiles.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The sum of all tiles made by merging.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// How many moves led here.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Slides and adds a tile. A blocked move gives `None` and changes nothing.
    pub fn play(&mut self, direction: Direction) -> Option<Turn> {
        let before = self.board;
        let slide = before.slide(direction);
        if slide.board == before {
            return None;
        }
        self.board = slide.board;
        self.score += slide.gained;
        self.moves += 1;
        Some(Turn { before, direction, gained: slide.gained, spawn: self.spawn() })
    }

    /// Every stored game depends on these two draws and their order. Never change them.
    fn spawn(&mut self) -> Spawn {
        let place = self.draw_below(self.board.empty_cells().count());
        let rank = if self.draw_below(10) == 0 { 2 } else { 1 };
        let (row, col) = self.board.empty_cells().nth(place).expect("a slide leaves a cell empty");
        self.board.ranks[row][col] = rank;
        Spawn { row, col, value: 1 << rank }
    }

    /// Not rand's range sampling, which differs from one version to the next.
    fn draw_below(&mut self, bound: usize) -> usize {
        ((u128::from(self.random.next_u64()) * bound as u128) >> 64) as usize
    }
}
