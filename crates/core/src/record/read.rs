//! Reads a record, even one that a chat, a mail or a crash has changed.

use super::{Checksum, Header, MAX_BYTES, Recorder, SIGNATURE, Version};
use crate::{Game, game::Action, notation};

/// The longest field of a header, in bytes. An 8x8 board of the largest tiles needs about 700.
const MAX_FIELD: usize = 1024;
/// How many bytes of other text may come before a record. This fits a mail's headers and greeting.
const MAX_PREAMBLE: usize = 16 << 10;
/// What chats, mails and web pages put around and into a record, apart from ASCII white space.
const WRAPPING: [&str; 5] = [">", "`", "\u{a0}", "\u{200b}", "\u{feff}"];

/// Why a record cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The text does not begin as a record does.
    #[error(
        "not a twenty48 record (those are UTF-8 text, not UTF-16, and begin \"twenty48 record\")"
    )]
    Foreign,
    /// The record has this format version, which this release does not know.
    #[error("a version {0} record, which needs a newer twenty48")]
    Version(u64),
    /// The record is longer than [`MAX_BYTES`].
    #[error("too large: the limit for a record is {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The header is cut short or altered, so nothing is left of the game.
    #[error("empty, cut short or damaged before the first move")]
    Header,
    /// Something is wrong after the last good checksum, which is on this line.
    #[error("damaged after the checksum on line {0}; a copy that ends there will open")]
    Damaged(usize),
}

/// How a record that could be read ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The record ends with a checksum, as it should.
    #[default]
    Whole,
    /// The record ends before its last checksum, so its last actions cannot be verified.
    CutShort,
    /// Other text, such as a mail's signature, follows the last checksum. A patch would replace
    /// that text.
    OtherText,
}

impl Game {
    /// Rebuilds a game from its [`record`](crate::record), or from what is left of a cut one.
    pub fn from_record(record: &[u8]) -> Result<Self, RecordError> {
        Recorder::resume(record).map(|(game, _)| game)
    }
}

impl Recorder {
    /// Reads a record as [`Game::from_record`] does. It also returns a recorder whose patches
    /// apply to those very bytes, however they are wrapped.
    pub fn resume(record: &[u8]) -> Result<(Game, Self), RecordError> {
        if record.len() > MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        let record = without_blank_end(record);
        let mut reader = Reader::after_version(record)?;
        let mut game = reader.starting_game().ok_or(RecordError::Header)?;
        let mut actions_end = reader.offset;
        if reader.verify_checksum() != Progress::Verified {
            return Err(RecordError::Header);
        }

        let mut verified_end = reader.offset;
        let mut ending = Ending::Whole;
        while let Some(symbol) = reader.peek() {
            if ending == Ending::Whole && reader.is_at_other_text(verified_end) {
                ending = Ending::OtherText;
                break;
            }
            let progress = if symbol == b'[' {
                reader.verify_checksum()
            } else {
                let progress = reader.perform_action(&mut game);
                actions_end = reader.offset;
                progress
            };
            match progress {
                Progress::Verified => {
                    verified_end = reader.offset;
                    ending = Ending::Whole;
                }
                Progress::Unverified => ending = Ending::CutShort,
                Progress::Wrong => {
                    let line = record[..verified_end].split(|&byte| byte == b'\n').count();
                    return Err(RecordError::Damaged(line));
                }
            }
        }
        let recorder = Self {
            header: Some(reader.header),
            checksum: reader.checksum,
            actions: game.actions.len(),
            offset: actions_end,
            ending,
        };
        Ok((game, recorder))
    }

    /// Returns the ending of the record that this recorder was [resumed](Self::resume) from.
    pub fn ending(&self) -> Ending {
        self.ending
    }
}

/// Drops white space and zero bytes from the end. A power cut can leave zeros where the last write
/// should be.
fn without_blank_end(record: &[u8]) -> &[u8] {
    let last = record
        .iter()
        .rposition(|&byte| byte != 0 && !byte.is_ascii_whitespace());
    &record[..last.map_or(0, |last| last + 1)]
}

/// Where reading stands after an action or a checksum.
#[derive(PartialEq)]
enum Progress {
    /// A checksum has confirmed everything so far.
    Verified,
    /// Nothing is wrong so far, but no whole checksum has confirmed it.
    Unverified,
    /// The record is damaged.
    Wrong,
}

/// Steps through the symbols of a record. A symbol is a byte that is neither white space nor
/// [`WRAPPING`], turned into a capital.
#[derive(Clone)]
struct Reader<'a> {
    record: &'a [u8],
    offset: usize,
    /// The checksum of the symbols taken so far.
    checksum: Checksum,
    header: Header,
}

impl<'a> Reader<'a> {
    fn at(record: &'a [u8], start: usize) -> Self {
        Self {
            record,
            offset: start,
            checksum: Checksum::default(),
            header: Header {
                start,
                ..Header::default()
            },
        }
    }

    /// Finds `twenty48 record N;`, which may follow other text, and stops just after it.
    fn after_version(record: &'a [u8]) -> Result<Self, RecordError> {
        for (start, byte) in record.iter().enumerate().take(MAX_PREAMBLE) {
            if !byte.eq_ignore_ascii_case(&SIGNATURE.as_bytes()[0]) {
                continue;
            }
            let mut reader = Self::at(record, start);
            reader.header.version = match reader.version_number() {
                Ok(1) => Version::One,
                Ok(2) => Version::Two,
                Ok(0) | Err(_) => continue,
                Ok(newer) => return Err(RecordError::Version(newer)),
            };
            return Ok(reader);
        }
        // There is no header. The first bytes tell whether this is a cut record or something else.
        let error = Self::at(record, 0).version_number().err();
        Err(error.unwrap_or(RecordError::Header))
    }

    /// Reads `twenty48 record N;` and returns N.
    fn version_number(&mut self) -> Result<u64, RecordError> {
        for expected in SIGNATURE.bytes().filter(|&byte| byte != b' ') {
            if self.take().ok_or(RecordError::Header)? != expected.to_ascii_uppercase() {
                return Err(RecordError::Foreign);
            }
        }
        let mut digits = String::new();
        while digits.len() < MAX_FIELD {
            let symbol = self.peek().ok_or(RecordError::Header)?;
            if symbol == b';' {
                self.take();
                return digits.parse().map_err(|_| RecordError::Header);
            }
            digits.push(symbol.into());
            self.header.version_offset = self.offset;
            self.offset += 1;
            // Both versions have the same checksums. `Version` gives the reason.
            self.checksum.add(if symbol == Version::Two.digit() {
                Version::One.digit()
            } else {
                symbol
            });
        }
        Err(RecordError::Header)
    }

    /// Reads the rest of the header, and returns the game before its first action.
    fn starting_game(&mut self) -> Option<Game> {
        let start = self.field()?;
        let seed = self.field()?.strip_prefix("SEED")?.parse().ok()?;
        if let Some(rows) = start.strip_prefix("BOARD") {
            // A record that another program wrote may spell its board in any way that parses.
            let board = notation::read(rows, ',').or_else(|_| rows.parse()).ok()?;
            return Game::from_board(board, seed).ok();
        }
        let size = start.strip_prefix("SIZE")?.parse().ok()?;
        Game::new(size, seed).ok()
    }

    /// Reads the text up to the next `;`.
    fn field(&mut self) -> Option<String> {
        let mut field = String::new();
        while field.len() < MAX_FIELD {
            match self.take()? {
                b';' => return Some(field),
                symbol => field.push(symbol.into()),
            }
        }
        None
    }

    /// Reads one action and performs it in `game`. Returns [`Progress::Wrong`] if the symbol is
    /// unknown, or if the action is impossible at this point of the game.
    fn perform_action(&mut self, game: &mut Game) -> Progress {
        let actions_before = game.actions.len();
        let symbol = self.take();
        match symbol.and_then(|symbol| self.header.version.action_of(symbol)) {
            Some(Action::Move(direction)) => _ = game.play(direction),
            Some(Action::AutoMove(direction)) => _ = game.autoplay(direction),
            Some(Action::Undo) => _ = game.undo(),
            Some(Action::Redo) => _ = game.redo(),
            Some(Action::Assist) => game.mark_assisted(),
            None => {}
        }
        if game.actions.len() > actions_before {
            Progress::Unverified
        } else {
            Progress::Wrong
        }
    }

    /// Reads a checksum, and compares it with that of the symbols before it.
    fn verify_checksum(&mut self) -> Progress {
        for expected in self.checksum.text().bytes() {
            match self.peek() {
                Some(symbol) if symbol.eq_ignore_ascii_case(&expected) => self.offset += 1,
                Some(_) => return Progress::Wrong,
                None => return Progress::Unverified,
            }
        }
        Progress::Verified
    }

    /// Returns whether the record ended at `verified_end`, and what follows is other text.
    ///
    /// Such text starts on a later line or after a backtick, and is not just actions. If anything
    /// like a checksum comes later, the text is a damaged part of the record instead.
    fn is_at_other_text(&self, verified_end: usize) -> bool {
        let gap = &self.record[verified_end..self.offset];
        gap.iter().any(|byte| b"\r\n`".contains(byte))
            && !self.is_at_line_of_actions()
            && !has_part_of_checksum(&self.record[self.offset..])
    }

    /// Returns whether only actions come before the next checksum or the end.
    fn is_at_line_of_actions(&self) -> bool {
        let mut ahead = self.clone();
        while let Some(symbol) = ahead.take() {
            if self.header.version.action_of(symbol).is_none() {
                return symbol == b'[';
            }
        }
        true
    }

    /// Skips to the next symbol, and returns it without taking it.
    fn peek(&mut self) -> Option<u8> {
        let mut rest = self.record[self.offset..].trim_ascii_start();
        // Nearly every byte is a letter or a digit, and testing for that first saves the search.
        while !rest.first().is_none_or(u8::is_ascii_alphanumeric)
            && let Some(after) = WRAPPING
                .iter()
                .find_map(|mark| rest.strip_prefix(mark.as_bytes()))
        {
            rest = after.trim_ascii_start();
        }
        self.offset = self.record.len() - rest.len();
        rest.first().map(u8::to_ascii_uppercase)
    }

    /// Returns the next symbol, and adds it to the checksum.
    fn take(&mut self) -> Option<u8> {
        let symbol = self.peek()?;
        self.offset += 1;
        self.checksum.add(symbol);
        Some(symbol)
    }
}

/// Returns whether `text` holds either half of a checksum, such as `[e939` or `e19a]`.
fn has_part_of_checksum(text: &[u8]) -> bool {
    text.windows(5).any(|window| match window {
        [b'[', digits @ ..] | [digits @ .., b']'] => digits.iter().all(u8::is_ascii_hexdigit),
        _ => false,
    })
}
