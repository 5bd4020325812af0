use super::{Checksum, LETTERS, MAX_BYTES, Recorder, VERSION};
use crate::{Game, game::Action};

/// Longer than an 8x8 board of the largest tiles.
const MAX_FIELD: usize = 1024;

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
        let unmarked = record.strip_prefix("\u{feff}".as_bytes()).unwrap_or(record);
        let at = record.len() - unmarked.len();
        let mut reader = Reader { record, at, checksum: Checksum::default() };

        reader.version()?;
        let mut game = reader.start().ok_or(RecordError::Header)?;
        let mut offset = reader.at;
        if reader.check() != Check::Good {
            return Err(RecordError::Header);
        }
        let mut verified = reader.at;
        while let Some(symbol) = reader.peek() {
            let intact = if symbol == b'[' {
                let check = reader.check();
                if check == Check::Good {
                    verified = reader.at;
                }
                check != Check::Wrong
            } else {
                reader.take();
                offset = reader.at;
                perform(&mut game, symbol)
            };
            if !intact {
                let line = record[..verified].split(|&byte| byte == b'\n').count();
                return Err(RecordError::Damaged(line));
            }
        }
        let actions = game.actions.len();
        Ok((game, Self { checksum: reader.checksum, actions, offset }))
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

/// Sees a record in capitals and without white space.
struct Reader<'a> {
    record: &'a [u8],
    at: usize,
    checksum: Checksum,
}

impl Reader<'_> {
    fn peek(&mut self) -> Option<u8> {
        let mut rest = self.record[self.at..].trim_ascii_start();
        // Web pages and mail turn spaces into no-break ones.
        while let Some(after) = rest.strip_prefix("\u{a0}".as_bytes()) {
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

    fn version(&mut self) -> Result<(), RecordError> {
        for &expected in b"TWENTY48RECORD" {
            if self.take().ok_or(RecordError::Header)? != expected {
                return Err(RecordError::Foreign);
            }
        }
        match self.field().and_then(|version| version.parse().ok()) {
            Some(VERSION) => Ok(()),
            Some(newer) if newer > VERSION => Err(RecordError::Version(newer)),
            _ => Err(RecordError::Header),
        }
    }

    fn start(&mut self) -> Option<Game> {
        let start = self.field()?;
        let seed = self.field()?.strip_prefix("SEED")?.parse().ok()?;
        match start.strip_prefix("BOARD") {
            Some(board) => Game::from_board(board.parse().ok()?, seed).ok(),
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
