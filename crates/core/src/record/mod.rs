//! Writes a game as text, and reads it back. The text is called a record.
//!
//! A record has a header that says how the game started, and then one symbol for each action:
//!
//! ```
//! use twenty48_core::{Direction, Game};
//!
//! let mut game = Game::new(4, 7)?;
//! game.play(Direction::Down);
//! game.undo();
//! assert!(game.record().starts_with("twenty48 record 1; size 4; seed 7; [e939e19a]\nDZ ["));
//! assert_eq!(Game::from_record(game.record().as_bytes())?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each line ends in a checksum of everything before it. So an edited record is refused, while one
//! that was cut short gives the part that is left. White space, letter case and what a chat or a
//! mail puts around a record make no difference.
//!
//! Format 2 adds symbols for the moves of [`Game::autoplay`]. Every game
//! without such a move is written in format 1, which older releases can read too.

mod read;
mod write;

pub use read::{Ending, RecordError};
pub use write::{Patch, Recorder, Upgrade};

use crate::{Direction, Game, game::Action};

/// The longest record that can be read, in bytes. It has room for over 50 million actions.
pub const MAX_BYTES: usize = 64 << 20;

/// The words that a record begins with. Its version follows them.
const SIGNATURE: &str = "twenty48 record ";

/// The symbol for each action. Autoplay's moves are the digits on the arrows of a numeric keypad,
/// because more letters would let ordinary words after a record pass for actions.
const SYMBOLS: [(u8, Action); 11] = [
    (b'U', Action::Move(Direction::Up)),
    (b'R', Action::Move(Direction::Right)),
    (b'D', Action::Move(Direction::Down)),
    (b'L', Action::Move(Direction::Left)),
    (b'Z', Action::Undo),
    (b'Y', Action::Redo),
    (b'H', Action::Assist),
    (b'8', Action::AutoMove(Direction::Up)),
    (b'6', Action::AutoMove(Direction::Right)),
    (b'2', Action::AutoMove(Direction::Down)),
    (b'4', Action::AutoMove(Direction::Left)),
];

/// A version of the format.
///
/// The checksums count the version's digit as `1` in both versions. A stored record therefore goes
/// from format 1 to format 2 by a change to that one byte, and is valid before and after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Version {
    #[default]
    One,
    Two,
}

impl Version {
    /// Returns the oldest version that can hold `game`.
    fn needed_by(game: &Game) -> Self {
        if game.has_auto_move {
            Self::Two
        } else {
            Self::One
        }
    }

    fn digit(self) -> u8 {
        match self {
            Self::One => b'1',
            Self::Two => b'2',
        }
    }

    /// Returns the action that `symbol` stands for, if this version has it.
    fn action_of(self, symbol: u8) -> Option<Action> {
        let &(_, action) = SYMBOLS.iter().find(|(known, _)| *known == symbol)?;
        match (self, action) {
            (Self::One, Action::AutoMove(_)) => None,
            _ => Some(action),
        }
    }
}

fn symbol_of(action: Action) -> u8 {
    let (symbol, _) = SYMBOLS
        .iter()
        .find(|(_, known)| *known == action)
        .expect("every action has a symbol");
    *symbol
}

/// The format version that a stored record's header states, and where the header lies.
#[derive(Clone, Copy, Debug, Default)]
struct Header {
    version: Version,
    /// The offset of the header's first byte. Other text may come before it.
    start: usize,
    /// The offset of the version's digit.
    version_offset: usize,
}

/// A running CRC-32 of the header and the actions, in capitals and without white space.
#[derive(Clone, Debug, Default)]
struct Checksum(crc32fast::Hasher);

impl Checksum {
    fn add(&mut self, byte: u8) {
        if !byte.is_ascii_whitespace() {
            self.0.update(&[byte.to_ascii_uppercase()]);
        }
    }

    /// Returns the checksum as a record shows it, such as `[e939e19a]`.
    fn text(&self) -> String {
        format!("[{:08x}]", self.0.clone().finalize())
    }
}
