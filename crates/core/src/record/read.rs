use super::{Checksum, LETTERS, MAX_BYTES, Recorder, VERSION};
use crate::{Game, game::Action, notation};

/// Longer than an 8x8 board of the largest tiles.
const MAX_FIELD: usize = 1024;
/// Room for the headers and the greeting of a mail.
const MAX_PREAMBLE: usize = 16 << 10;
/// Beside white space, what chats, mails and web pages put around and into a record.
const WRAPPING: [&str; 5] = [">", "`", "\u{a0}", "\u{200b}", "\u{feff}"];

/// Why a record cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// It does not begin as a record does.
    #[error(
        "not a twenty48 record (those are UTF-8 text, not UTF-16, and begin \"twenty48 record\")"
    )]
    Foreign,
    /// It has this format version, which is unknown here.
    #[error("a version {0} record, which needs a newer twenty48")]
    Version(u64),
    /// It is longer than [`MAX_BYTES`].
    #[error("too large: the limit for a record is {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The start of the game is cut short or altered, so nothing is left of it.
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
    /// With its last checksum.
    #[default]
    Whole,
    /// Before that, so its last actions cannot be verified.
    CutShort,
    /// With a checksum and then other text, such as a mail's signature. A patch would replace that.
    OtherText,
}

impl Game {
    /// Rebuilds a game from its [`record`](crate::record), or from what is left of a cut one.
    pub fn from_record(record: &[u8]) -> Result<Self, RecordError> {
        Recorder::resume(record).map(|(game, _)| game)
    }
}

impl Recorder {
    /// Reads a record as [`Game::from_record`] does, ready to go on with those very bytes.
    pub fn resume(record: &[u8]) -> Result<(Game, Self), RecordError> {
        if record.len() > MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        // A power cut can leave zeros where the last write should be.
        let end = record
            .iter()
            .rposition(|&byte| byte != 0 && !byte.is_ascii_whitespace());
        let record = &record[..end.map_or(0, |last| last + 1)];
        let (mut game, mut reader) = Reader::header(record)?;
        let mut recorder = Self {
            offset: reader.at,
            ..Self::default()
        };
        if reader.check() != Check::Good {
            return Err(RecordError::Header);
        }
        let mut verified = reader.at;
        while let Some(symbol) = reader.peek() {
            if recorder.ending == Ending::Whole && reader.is_at_other_text(verified) {
                recorder.ending = Ending::OtherText;
                break;
            }
            let check = match symbol {
                b'[' => reader.check(),
                _ => reader.action(&mut game, &mut recorder),
            };
            match check {
                Check::Good => (verified, recorder.ending) = (reader.at, Ending::Whole),
                Check::CutShort => recorder.ending = Ending::CutShort,
                Check::Wrong => {
                    let line = record[..verified].split(|&byte| byte == b'\n').count();
                    return Err(RecordError::Damaged(line));
                }
            }
        }
        Ok((
            game,
            Self {
                checksum: reader.checksum,
                ..recorder
            },
        ))
    }

    /// How the record that this was [resumed](Self::resume) from ended.
    pub fn ending(&self) -> Ending {
        self.ending
    }
}

/// False if the letter is no action, or one that could not have happened here.
fn perform(game: &mut Game, letter: u8) -> bool {
    let before = game.actions.len();
    match LETTERS.iter().find(|(known, _)| *known == letter) {
        Some((_, Action::Move(direction))) => _ = game.play(*direction),
        Some((_, Action::Undo)) => _ = game.undo(),
        Some((_, Action::Redo)) => _ = game.redo(),
        Some((_, Action::Assist)) => game.mark_assisted(),
        None => {}
    }
    game.actions.len() > before
}

#[derive(PartialEq)]
enum Check {
    Good,
    CutShort,
    Wrong,
}

/// Sees a record in capitals, and without white space or `WRAPPING`.
#[derive(Clone)]
struct Reader<'a> {
    record: &'a [u8],
    at: usize,
    checksum: Checksum,
}

impl<'a> Reader<'a> {
    /// Finds the header, and reads up to its checksum.
    fn header(record: &'a [u8]) -> Result<(Game, Self), RecordError> {
        let at = |at: usize| Reader {
            record,
            at,
            checksum: Checksum::default(),
        };
        let begins = |&at: &usize| record[at].eq_ignore_ascii_case(&b't');
        for mut reader in (0..record.len().min(MAX_PREAMBLE)).filter(begins).map(at) {
            match reader.version() {
                Ok(VERSION) => return Ok((reader.start().ok_or(RecordError::Header)?, reader)),
                Ok(newer) if newer > VERSION => return Err(RecordError::Version(newer)),
                _ => {}
            }
        }
        Err(at(0).version().err().unwrap_or(RecordError::Header))
    }

    /// Performs one letter, which no checksum has verified yet.
    fn action(&mut self, game: &mut Game, recorder: &mut Recorder) -> Check {
        let is_done = self.take().is_some_and(|letter| perform(game, letter));
        (recorder.actions, recorder.offset) = (game.actions.len(), self.at);
        if is_done {
            Check::CutShort
        } else {
            Check::Wrong
        }
    }

    /// Whether the record ended with the checksum at `verified`, and words follow on a later line.
    /// Where anything like a checksum follows, it is damage instead.
    fn is_at_other_text(&self, verified: usize) -> bool {
        let mut ahead = self.clone();
        let is_action = |symbol: &u8| LETTERS.iter().any(|(letter, _)| letter == symbol);
        let other = std::iter::from_fn(|| ahead.take()).find(|symbol| !is_action(symbol));
        let is_hex = |bytes: &[u8]| bytes.iter().all(u8::is_ascii_hexdigit);
        let is_checksum =
            |w: &[u8]| w[0] == b'[' && is_hex(&w[1..]) || w[4] == b']' && is_hex(&w[..4]);
        other.is_some_and(|symbol| symbol != b'[')
            && self.record[verified..self.at]
                .iter()
                .any(|byte| b"\r\n`".contains(byte))
            && !self.record[self.at..].windows(5).any(is_checksum)
    }

    fn peek(&mut self) -> Option<u8> {
        let mut rest = self.record[self.at..].trim_ascii_start();
        while !rest.first().is_none_or(u8::is_ascii_alphanumeric)
            && let Some(after) = WRAPPING
                .iter()
                .find_map(|mark| rest.strip_prefix(mark.as_bytes()))
        {
            rest = after.trim_ascii_start();
        }
        self.at = self.record.len() - rest.len();
        rest.first().map(u8::to_ascii_uppercase)
    }

    fn take(&mut self) -> Option<u8> {
        let symbol = self.peek()?;
        self.at += 1;
        self.checksum.add(symbol);
        Some(symbol)
    }

    /// The text up to the next `;`.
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

    fn version(&mut self) -> Result<u64, RecordError> {
        for &expected in b"TWENTY48RECORD" {
            if self.take().ok_or(RecordError::Header)? != expected {
                return Err(RecordError::Foreign);
            }
        }
        self.field()
            .and_then(|version| version.parse().ok())
            .ok_or(RecordError::Header)
    }

    fn start(&mut self) -> Option<Game> {
        let start = self.field()?;
        let seed = self.field()?.strip_prefix("SEED")?.parse().ok()?;
        match start.strip_prefix("BOARD") {
            // Records that others wrote by hand may spell a board in any way.
            Some(board) => Game::from_board(
                notation::read(board, ',').or_else(|_| board.parse()).ok()?,
                seed,
            )
            .ok(),
            None => Game::new(start.strip_prefix("SIZE")?.parse().ok()?, seed).ok(),
        }
    }

    fn check(&mut self) -> Check {
        for expected in self.checksum.text().bytes() {
            match self.peek() {
                Some(symbol) if symbol.eq_ignore_ascii_case(&expected) => self.at += 1,
                Some(_) => return Check::Wrong,
                None => return Check::CutShort,
            }
        }
        Check::Good
    }
}
