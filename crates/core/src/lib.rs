//! The rules of 2048, with no I/O.
//!
//! ```
//! use twenty48_core::{Direction, Game};
//!
//! let board = "2 2 4 0/0 0 0 0/0 0 0 0/0 0 0 0".parse()?;
//! let mut game = Game::from_board(board, 7)?;
//!
//! let turn = game.play(Direction::Left).expect("the twos can merge");
//! assert_eq!(turn.gained, 4);
//! assert_eq!(game.board().tile(0, 0), 4); // 4 4, never 8: a tile merges once a move
//!
//! // A record rebuilds the game exactly, and undo takes the new tile back too.
//! let mut copy = Game::from_record(game.record().as_bytes())?;
//! copy.undo();
//! assert_eq!(*copy.board(), board);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each layer adds one thing to the one before:
//!
//! | Layer | Adds |
//! |---|---|
//! | [`slide_line`] | how one line of tiles slides and merges |
//! | [`Board`] | a quarter turn, which lets that one routine serve all four moves |
//! | [`Position`] | the score, and new tiles drawn from a seed |
//! | [`Game`] | undo, redo and the [`record`] |
//!
//! # For bots
//!
//! A clone of a [`Position`] or a [`Game`] holds the real game's coming tiles, so a bot that plays
//! ahead on it cheats. Play ahead on [`Position::reseeded`] instead or, on 4x4 and several times as
//! fast, on a [`Rollout`]. [`Bitboard`] is the board for a search.

mod bitboard;
mod board;
mod direction;
mod game;
mod notation;
mod pasted;
mod position;
mod position_code;
pub mod record;
mod rollout;
mod slide;
mod tiles;
mod verse;

pub use bitboard::Bitboard;
pub use board::{Board, Cell};
pub use direction::{Direction, DirectionError};
pub use game::Game;
pub use notation::BoardError;
pub use position::{Position, Spawn, Turn};
pub use rollout::Rollout;
pub use slide::{Merge, Path, Slide, slide_line};
pub use verse::ReplayError;
