use std::sync::Arc;

use crate::{Board, BoardError, Direction, Merge, notation::MAX_START_TILE, tiles::Tiles};

/// One moment of a game: the board, the score and the tiles to come. It keeps no history.
///
/// A clone gets the same new tiles as the original. To play ahead without seeing those tiles, use
/// [`reseeded`](Self::reseeded).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    score: u64,
    moves: usize,
    tiles: Tiles,
    /// The new tiles of an imported game. Each move has the index of the empty cell that got a
    /// tile, and that tile's rank.
    script: Option<Arc<[(usize, u8)]>>,
}

/// What a move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The board that the move was played on.
    pub before: Board,
    /// The move.
    pub direction: Direction,
    /// The points that the move scored.
    pub gained: u64,
    /// The tile that appeared after the move.
    pub spawn: Spawn,
}

impl Turn {
    /// Returns the pairs of tiles that merged.
    pub fn merges(&self) -> Vec<Merge> {
        self.before.merges(self.direction)
    }
}

/// A new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spawn {
    /// The row, counted from 0 at the top.
    pub row: usize,
    /// The column, counted from 0 at the left.
    pub col: usize,
    /// The tile's value, which is 2 or 4.
    pub value: u64,
}

impl Spawn {
    /// The odds of a new tile: one in this many is a 4, and the others are 2s.
    pub const TILES_PER_FOUR: u32 = crate::tiles::TILES_PER_FOUR;
}

impl Position {
    /// Returns the usual start of a game: two tiles, placed by `seed`.
    pub fn new(size: usize, seed: u64) -> Result<Self, BoardError> {
        let mut position = Self::at(Board::empty(size)?, seed);
        position.spawn();
        position.spawn();
        Ok(position)
    }

    /// Starts from `board` as it is. Returns an error if the board has no tile, or has one above
    /// 2<sup>30</sup>.
    pub fn from_board(board: Board, seed: u64) -> Result<Self, BoardError> {
        match board.top_tile() {
            0 => Err(BoardError::NoTiles),
            tile if tile > MAX_START_TILE => Err(BoardError::Tile(tile.to_string())),
            _ => Ok(Self::at(board, seed)),
        }
    }

    fn at(board: Board, seed: u64) -> Self {
        Self {
            board,
            score: 0,
            moves: 0,
            tiles: Tiles::new(seed),
            script: None,
        }
    }

    pub(crate) fn scripted(board: Board, tiles: &[(usize, u8)]) -> Self {
        Self {
            script: Some(tiles.into()),
            ..Self::at(board, 0)
        }
    }

    pub(crate) fn is_scripted(&self) -> bool {
        self.script.is_some()
    }

    /// Returns a position with the same board, score and moves, whose new tiles come from `seed`.
    ///
    /// ```
    /// use twenty48_core::{Direction, Position};
    ///
    /// let real = Position::new(4, 7)?;
    /// let spawn = |mut position: Position| position.play(Direction::Down).map(|turn| turn.spawn);
    /// assert_eq!(spawn(real.clone()), spawn(real.clone()));
    /// assert!((0..9).any(|seed| spawn(real.reseeded(seed)) != spawn(real.clone())));
    /// # Ok::<(), twenty48_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn reseeded(&self, seed: u64) -> Self {
        Self {
            tiles: Tiles::new(seed),
            script: None,
            ..*self
        }
    }

    /// Returns the board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Returns the score, which is the sum of all tiles made by merging.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// Returns how many moves led to this position.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Slides the tiles and adds a new one. A blocked move returns `None` and changes nothing.
    pub fn play(&mut self, direction: Direction) -> Option<Turn> {
        let before = self.board;
        let slide = before.slide(direction);
        if slide.board == before {
            return None;
        }
        self.board = slide.board;
        self.score += slide.gained;
        self.moves += 1;
        Some(Turn {
            before,
            direction,
            gained: slide.gained,
            spawn: self.spawn(),
        })
    }

    fn spawn(&mut self) -> Spawn {
        let empty_cells = self.board.empty_cells().count();
        let (place, rank) = match self
            .script
            .as_ref()
            .and_then(|script| script.get(self.moves - 1))
        {
            // After an undo and a different move, there may be fewer empty cells than the script
            // expects, so the index wraps around.
            Some(&(place, rank)) => (place % empty_cells, rank),
            None => self.tiles.draw(empty_cells),
        };
        let (row, col) = self
            .board
            .empty_cells()
            .nth(place)
            .expect("a slide leaves a cell empty");
        self.board.ranks[row][col] = rank;
        Spawn {
            row,
            col,
            value: 1 << rank,
        }
    }
}
