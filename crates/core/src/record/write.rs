//! Writes a record, either whole or as a patch after each action.

use super::{Checksum, Ending, Header, SIGNATURE, Version, symbol_of};
use crate::Game;

/// With its checksum, a line of this many actions fits in 80 columns.
const ACTIONS_PER_LINE: usize = 64;

/// Keeps a stored record in step with one game, at a cost that does not grow with the game.
///
/// ```
/// use twenty48_core::{Direction, Game, record::Recorder};
///
/// let mut game = Game::new(4, 7)?;
/// let mut recorder = Recorder::default();
/// let mut stored = String::new();
/// for direction in Direction::ALL {
///     game.play(direction);
///     let patch = recorder.catch_up(&game);
///     stored.replace_range(patch.offset.., &patch.text);
///     assert_eq!(stored, game.record());
/// }
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    /// The stored record's header, or `None` until one is written.
    pub(super) header: Option<Header>,
    /// The checksum of everything that is stored.
    pub(super) checksum: Checksum,
    /// How many of the game's actions are stored.
    pub(super) actions: usize,
    /// Where the next action goes. It overwrites the closing checksum.
    pub(super) offset: usize,
    pub(super) ending: Ending,
}

/// A change to a stored record: from byte `offset` on, it now reads `text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// How many bytes stay as they are.
    pub offset: usize,
    /// The text that replaces the rest.
    pub text: String,
}

/// A change to one byte of a stored record, which moves it to a newer format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Upgrade {
    /// Where the byte is.
    pub offset: usize,
    /// The byte's new value.
    pub byte: u8,
}

impl Recorder {
    /// Returns whether the patches so far hold all of `game`.
    pub fn has_all_of(&self, game: &Game) -> bool {
        self.header.is_some() && self.actions == game.actions.len()
    }

    /// Returns the patch for what has happened in `game` since the last call. Every call must pass
    /// the same game.
    ///
    /// A game's first move by autoplay needs a newer format, so that one patch replaces the whole
    /// record. To avoid that, call [`upgrade`](Self::upgrade) first.
    pub fn catch_up(&mut self, game: &Game) -> Patch {
        if let Some(header) = self.header
            && header.version < Version::needed_by(game)
        {
            *self = Self {
                offset: header.start,
                ending: self.ending,
                ..Self::default()
            };
        }
        let offset = self.offset;
        let mut text = String::new();
        if self.header.is_none() {
            self.write_header(game, &mut text);
        }
        for &action in game.actions.iter().skip(self.actions) {
            if self.actions.is_multiple_of(ACTIONS_PER_LINE) {
                self.end_line(&mut text);
            }
            let symbol = symbol_of(action);
            text.push(char::from(symbol));
            self.checksum.add(symbol);
            self.actions += 1;
        }
        self.offset += text.len();
        self.end_line(&mut text);
        Patch { offset, text }
    }

    /// Returns the byte to overwrite, if `game` needs a newer format than the stored record has.
    /// Write it before the next patch from [`catch_up`](Self::catch_up), which then only appends.
    ///
    /// The record is valid both before and after that write, so a crash cannot lose the game.
    pub fn upgrade(&mut self, game: &Game) -> Option<Upgrade> {
        let header = self.header.as_mut()?;
        let needed = Version::needed_by(game);
        if header.version >= needed {
            return None;
        }
        header.version = needed;
        Some(Upgrade {
            offset: header.version_offset,
            byte: needed.digit(),
        })
    }

    fn write_header(&mut self, game: &Game, text: &mut String) {
        let version = Version::needed_by(game);
        text.push_str(&header_text(game, version));
        for byte in header_text(game, Version::One).bytes() {
            self.checksum.add(byte);
        }
        self.header = Some(Header {
            version,
            start: self.offset,
            version_offset: self.offset + SIGNATURE.len(),
        });
    }

    fn end_line(&self, text: &mut String) {
        text.extend([" ", &self.checksum.text(), "\n"]);
    }
}

fn header_text(game: &Game, version: Version) -> String {
    let version = char::from(version.digit());
    let start = match game.set_board() {
        Some(board) => format!("board {}", board.to_string().replace(' ', ",")),
        None => format!("size {}", game.board().size()),
    };
    format!("{SIGNATURE}{version}; {start}; seed {};", game.seed())
}

impl Game {
    /// Returns the whole game as a [`record`](crate::record).
    pub fn record(&self) -> String {
        Recorder::default().catch_up(self).text
    }
}
