//! A game as text: how it started, then one letter for each action.
//!
//! ```
//! use twenty48_core::{Direction, Game};
//!
//! let mut game = Game::new(4, 7)?;
//! game.play(Direction::Down);
//! game.undo();
//! assert!(game.record().starts_with("twenty48 record 1; size 4; seed 7; ["));
//! assert_eq!(Game::from_record(game.record().as_bytes())?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each line ends in a checksum of all that came before, so an edited record is
//! refused, while one that was cut short gives the part that is left. White space,
//! letter case and what a chat or a mail puts around a record make no difference.

mod read;
mod write;

pub use read::{Ending, RecordError};
pub use write::{Patch, Recorder};

use crate::{Direction, game::Action};

/// The longest record that can be read, in bytes: room for over 50 million actions.
pub const MAX_BYTES: usize = 64 << 20;

const VERSION: u64 = 1;

const LETTERS: [(u8, Action); 7] = [
    (b'U', Action::Move(Direction::Up)),
    (b'R', Action::Move(Direction::Right)),
    (b'D', Action::Move(Direction::Down)),
    (b'L', Action::Move(Direction::Left)),
    (b'Z', Action::Undo),
    (b'Y', Action::Redo),
    (b'H', Action::Assist),
];

/// A running CRC-32 of the header and the actions, in capitals and without white space.
#[derive(Clone, Debug, Default)]
struct Checksum(crc32fast::Hasher);

impl Checksum {
    fn add(&mut self, byte: u8) {
        if !byte.is_ascii_whitespace() {
            self.0.update(&[byte.to_ascii_uppercase()]);
        }
    }

    fn text(&self) -> String {
        format!("[{:08x}]", self.0.clone().finalize())
    }
}
