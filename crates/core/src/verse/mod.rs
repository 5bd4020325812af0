//! Reads the replays of 2048verse.com.
//!
//! A replay is a header such as `4x4-1_`, followed by entries of three base-128 digits. The first
//! two entries place the opening tiles. Each later one holds a move and the tile that appeared
//! after it. docs/formats.md describes the bits. The module [`older`] reads the site's older
//! format.

mod older;

use std::borrow::Cow;

use yore::code_pages::CP1252;

use crate::{Board, Cell, Direction, Game, Position};

/// The most entries that a replay may have. No game on the site comes near it.
const MAX_ENTRIES: usize = 1_000_000;
const DIGITS_PER_ENTRY: usize = 3;
/// The size of the longest replay, at two bytes a digit and one byte of white space an entry.
const MAX_BYTES: usize = (2 * DIGITS_PER_ENTRY + 1) * MAX_ENTRIES;
/// How many bytes of other text may come before a replay. It is the same as for a record.
const MAX_PREAMBLE: usize = 16 << 10;
/// The longest file name that is recognised in a caption, in bytes.
const MAX_FILE_NAME: usize = 100;
const OPENING_TILES: usize = 2;

/// The marks that may stand around a replay, as pairs of an opening and a closing one.
const QUOTES: [(char, char); 6] = [
    ('`', '`'),
    ('"', '"'),
    ('\'', '\''),
    ('“', '”'),
    ('‘', '’'),
    ('«', '»'),
];

/// Why a replay of 2048verse.com cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The text does not begin as such a replay does.
    #[error("not a replay of 2048verse.com")]
    Foreign,
    /// The replay's header cannot be used, for this reason.
    #[error("a replay of 2048verse.com, but its header {0}")]
    Header(&'static str),
    /// The replay has more than a million entries.
    #[error("too large: the limit for a replay is {MAX_ENTRIES} moves")]
    TooLarge,
    /// This entry, counted from 1, is wrong for this reason. The first two place the opening tiles.
    #[error("entry {0} of the replay {1}")]
    Entry(usize, &'static str),
    /// The text holds more than one replay.
    #[error("more than one replay of 2048verse.com; put each in a file of its own")]
    Several,
}

impl Game {
    /// Reads a replay of 2048verse.com, in UTF-8 or Windows-1252, in the present format or the
    /// older one. The replay may follow a caption, and stand in quotes or in a code fence.
    ///
    /// The game's tiles come from the replay and not from a seed, so its [`record`](Self::record)
    /// holds only its opening board.
    ///
    /// ```
    /// let game = twenty48_core::Game::from_verse(b"4x4-1_00000g03O00B")?;
    /// assert_eq!(game.board().to_string(), "0 0 4 0/0 0 0 0/0 0 0 0/4 0 0 2");
    /// # Ok::<(), twenty48_core::ReplayError>(())
    /// ```
    pub fn from_verse(replay: &[u8]) -> Result<Self, ReplayError> {
        // The entries of an older replay can spell a header. So a text that looks like both formats
        // is read in the one whose rules it keeps.
        match Header::find(replay) {
            Ok(header) => read_after(&header, replay)
                .or_else(|error| older::read(replay).and_then(Result::ok).ok_or(error)),
            Err(error) => older::read(replay).unwrap_or(Err(error)),
        }
    }
}

/// Reads a replay in the present format, whose `header` has been found.
fn read_after(header: &Header, replay: &[u8]) -> Result<Game, ReplayError> {
    if replay.len() > MAX_BYTES {
        return Err(ReplayError::TooLarge);
    }
    let after_header = &replay[header.end..];
    if Header::first_in(after_header).is_some() {
        return Err(ReplayError::Several);
    }
    let digits = digits_of(&decode(&replay[..header.start]), &decode(after_header));
    if digits.len() > DIGITS_PER_ENTRY * MAX_ENTRIES {
        return Err(ReplayError::TooLarge);
    }
    let entries = digits.chunks(DIGITS_PER_ENTRY).map(Entry::parse);
    play_entries(empty_board(header.rows, header.columns)?, entries)
}

/// A header such as `4x4-1_`. The site's own library accepts anything between `-` and `_`.
struct Header {
    rows: u8,
    columns: u8,
    /// The offset of its first byte.
    start: usize,
    /// The offset just after its `_`.
    end: usize,
}

impl Header {
    /// Finds the header near the start of `replay`, or says what the text is instead.
    fn find(replay: &[u8]) -> Result<Self, ReplayError> {
        let beginning = &replay[..replay.len().min(MAX_PREAMBLE)];
        if let Some(header) = Self::first_in(beginning) {
            return Ok(header);
        }
        let text = String::from_utf8_lossy(beginning);
        let is_mark = |c: char| !c.is_ascii_alphanumeric();
        match text.trim_start_matches(is_mark).as_bytes() {
            [b'0'..=b'9', b'x', b'0'..=b'9', ..] => {
                Err(ReplayError::Header("is unknown: it should be like 4x4-1_"))
            }
            _ => Err(ReplayError::Foreign),
        }
    }

    /// Returns the first header in `text`. A header lies within one line.
    fn first_in(text: &[u8]) -> Option<Self> {
        let mut begun = None;
        for start in 0..text.len() {
            match text[start..] {
                [rows @ b'0'..=b'9', b'x', columns @ b'0'..=b'9', b'-', ..] => {
                    begun = Some(Self {
                        rows: rows - b'0',
                        columns: columns - b'0',
                        start,
                        end: start,
                    });
                }
                [b'\r' | b'\n', ..] => begun = None,
                [b'_', ..] if begun.is_some() && is_file_name(&text[start..]) => begun = None,
                [b'_', ..] if begun.is_some() => {
                    let end = start + 1;
                    return begun.map(|header| Self { end, ..header });
                }
                _ => {}
            }
        }
        None
    }
}

fn empty_board(rows: u8, columns: u8) -> Result<Board, ReplayError> {
    if rows != columns {
        return Err(ReplayError::Header(
            "names an oblong board, and only square ones are played here",
        ));
    }
    Board::empty(rows.into()).map_err(|_| ReplayError::Header("names a size outside 3 to 8"))
}

/// Decodes UTF-8, or else Windows-1252, which has every letter of Latin-1 in the same place.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| CP1252.decode(bytes), Cow::Borrowed)
}

/// Returns whether `text` begins with the rest of a file's name, such as `_2026.txt`. A caption may
/// give the name of a replay's file, and that often begins as the replay does.
fn is_file_name(text: &[u8]) -> bool {
    let start = &text[..text.len().min(MAX_FILE_NAME)];
    let word = start.split(u8::is_ascii_whitespace).next();
    (word.unwrap_or_default().windows(4)).any(|ending| matches!(ending, b".txt" | b".vrs"))
}

/// Returns the characters of the entries, given the text before and after the header.
///
/// A replay has no end mark, and ordinary words are made of its digits. So other text can follow
/// only where a quote or a code fence closes the replay.
fn digits_of(before: &str, after: &str) -> Vec<char> {
    let closing_mark = if before.contains("```") {
        Some('`')
    } else {
        closing_quote(before)
    };
    // Mails put `>` before each quoted line, and web pages put invisible marks into long words.
    let is_wrapping = |c: char| c.is_whitespace() || matches!(c, '>' | '\u{200b}' | '\u{feff}');
    after
        .chars()
        .take_while(|&c| Some(c) != closing_mark)
        .filter(|&c| !is_wrapping(c))
        .collect()
}

/// Returns the mark that closes a quotation, if `before` ends by opening one.
fn closing_quote(before: &str) -> Option<char> {
    let last = before.trim_end().chars().next_back()?;
    let &(_, closing) = QUOTES.iter().find(|(opening, _)| *opening == last)?;
    Some(closing)
}

/// Checks each entry against the rules, starting from an empty board, and builds the game.
fn play_entries(
    mut board: Board,
    entries: impl ExactSizeIterator<Item = Result<Entry, &'static str>>,
) -> Result<Game, ReplayError> {
    let count = entries.len();
    let mut opening = None;
    let mut moves = Vec::new();
    let mut new_tiles = Vec::new();
    for (entry, number) in entries.zip(1..) {
        let wrong = |reason| ReplayError::Entry(number, reason);
        let entry = entry.map_err(wrong)?;
        let is_move = number > OPENING_TILES;
        if is_move {
            let slid = board.slide(entry.direction).board;
            if slid == board {
                return Err(wrong("has a move that changes nothing"));
            }
            board = slid;
        }
        if entry.rank > 2 {
            return Err(wrong("has a new tile that is neither 2 nor 4"));
        }
        let Some(empty_index) = board.empty_cells().position(|cell| cell == entry.cell) else {
            return Err(wrong("puts its new tile on no empty cell"));
        };
        let (row, col) = entry.cell;
        board = board.with_rank(row, col, entry.rank);
        if is_move {
            moves.push(entry.direction);
            new_tiles.push((empty_index, entry.rank));
        } else if number == OPENING_TILES {
            opening = Some(board);
        }
    }
    let opening = opening.ok_or(ReplayError::Entry(count + 1, "is missing"))?;
    Ok(Game::imported(
        Position::scripted(opening, &new_tiles),
        &moves,
    ))
}

/// A move, and the tile that appeared after it.
struct Entry {
    direction: Direction,
    rank: u8,
    cell: Cell,
}

impl Entry {
    /// Reads one entry. The error completes the sentence "entry N of the replay ...".
    fn parse(digits: &[char]) -> Result<Self, &'static str> {
        let mut bits = 0;
        for &digit in digits {
            let value =
                digit_value(digit).ok_or("has a character that is no digit of the format")?;
            bits = bits << 7 | value;
        }
        if digits.len() < DIGITS_PER_ENTRY {
            return Err("is cut short");
        }
        let direction = match bits & 0b11 {
            0 => Direction::Up,
            1 => Direction::Down,
            2 => Direction::Left,
            _ => Direction::Right,
        };
        let rank = (bits >> 2 & 0b11) as u8 + 1;
        let col = bits >> 4 & 0b111;
        let row = bits >> 7 & 0b111;
        Ok(Self {
            direction,
            rank,
            cell: (row, col),
        })
    }
}

/// Returns the value of a base-128 digit.
fn digit_value(digit: char) -> Option<usize> {
    let code = digit as usize;
    match digit {
        '0'..='9' => Some(code - '0' as usize),
        'a'..='z' => Some(code - 'a' as usize + 10),
        'A'..='Z' => Some(code - 'A' as usize + 36),
        'À'..='ÿ' => Some(code - 'À' as usize + 62),
        '¤' => Some(126),
        '¾' => Some(127),
        _ => None,
    }
}
