//! A fast 4x4 game with no history, for bots that judge a position by playing it out many times.

use crate::{Bitboard, Direction, tiles::Tiles};

/// A 4x4 game played on a [`Bitboard`], several times as fast as a [`Position`](crate::Position).
///
/// A rollout takes a seed of its own, so it cannot know the tiles that the real game will bring.
/// From the same board and seed, it plays the same game as
/// [`Position::from_board`](crate::Position::from_board).
///
/// ```
/// use twenty48_core::{Bitboard, Direction, Game, Rollout};
///
/// let game = Game::new(4, 7)?;
/// let mut rollout = Rollout::new(Bitboard::new(game.board()).expect("it is 4x4"), 1);
/// while Direction::ALL.into_iter().any(|direction| rollout.play(direction).is_some()) {}
/// assert!(rollout.board().is_over() && rollout.score() > 0);
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rollout {
    board: Bitboard,
    score: u64,
    tiles: Tiles,
}

impl Rollout {
    /// Starts from `board` with no points, and draws its new tiles from `seed`.
    #[inline]
    pub fn new(board: Bitboard, seed: u64) -> Self {
        Self {
            board,
            score: 0,
            tiles: Tiles::new(seed),
        }
    }

    /// Returns the current board.
    #[inline]
    pub fn board(&self) -> Bitboard {
        self.board
    }

    /// Returns the points scored since the start.
    #[inline]
    pub fn score(&self) -> u64 {
        self.score
    }

    /// Slides the tiles, adds a new one and returns the points scored. A blocked move returns
    /// `None` and changes nothing.
    #[inline]
    pub fn play(&mut self, direction: Direction) -> Option<u64> {
        let (after, gained) = self.board.slide(direction);
        if after == self.board {
            return None;
        }
        let (place, rank) = self.tiles.draw(after.count_empty() as usize);
        let spawned = after
            .spawns()
            .nth(place)
            .expect("a slide leaves a cell empty");
        self.board = spawned[usize::from(rank - 1)];
        self.score += gained;
        Some(gained)
    }
}
