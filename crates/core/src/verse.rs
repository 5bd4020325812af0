//! The replays of 2048verse.com. docs/saving.md describes them.

use crate::{Board, Direction, Game, Position};

/// No game on the site comes near it.
const MAX_ENTRIES: usize = 1_000_000;
const MOVES: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];

/// Why a replay of 2048verse.com cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It does not begin as such a replay does.
    #[error("not a replay of 2048verse.com")]
    Foreign,
    /// Its header is of no use here, for this reason.
    #[error("a replay of 2048verse.com, but its header {0}")]
    Header(&'static str),
    /// It has more than a million entries.
    #[error("too large: the limit for a replay is {MAX_ENTRIES} moves")]
    TooLarge,
    /// This entry, counted from 1, is wrong for this reason. The first two place the opening tiles.
    #[error("entry {0} of the replay {1}")]
    Entry(usize, &'static str),
}

impl Game {
    /// Reads a replay of 2048verse.com, in UTF-8 or Latin-1.
    ///
    /// Its tiles come from the replay and not from a seed, so its [`record`](Self::record) holds
    /// only its opening board.
    ///
    /// ```
    /// let game = twenty48_core::Game::from_verse(b"4x4-1_00000g03O00B")?;
    /// assert_eq!(game.board().to_string(), "0 0 4 0/0 0 0 0/0 0 0 0/4 0 0 2");
    /// # Ok::<(), twenty48_core::ReplayError>(())
    /// ```
    pub fn from_verse(replay: &[u8]) -> Result<Self, ReplayError> {
        let replay = replay
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(replay)
            .trim_ascii();
        let (mut board, entries) = header(replay)?;
        let text = String::from_utf8(entries.to_vec())
            .unwrap_or_else(|_| entries.iter().map(|&it| char::from(it)).collect());
        let digits: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        let (mut opening, mut moves, mut tiles) = (None, Vec::new(), Vec::new());
        for (entry, number) in digits.chunks(3).zip(1..=MAX_ENTRIES) {
            let wrong = |why| ReplayError::Entry(number, why);
            let bits = entry
                .iter()
                .try_fold(0, |bits, &it| Some(bits << 7 | digit(it)?));
            let bits = bits.ok_or(wrong("has a character that is no digit of the format"))?;
            let (way, rank, cell) = (
                MOVES[bits & 3],
                (bits >> 2 & 3) as u8 + 1,
                (bits >> 7 & 7, bits >> 4 & 7),
            );
            let slid = if number > 2 {
                board.slide(way).board
            } else {
                board
            };
            let place = slid.empty_cells().position(|empty| empty == cell);
            let place = match place {
                _ if entry.len() < 3 => Err("is cut short"),
                _ if number > 2 && slid == board => Err("has a move that changes nothing"),
                _ if rank > 2 => Err("has a new tile that is neither 2 nor 4"),
                _ => place.ok_or("puts its new tile on no empty cell"),
            };
            tiles.push((place.map_err(wrong)?, rank));
            moves.push(way);
            board = slid.with_rank(cell.0, cell.1, rank);
            opening = opening.or((number == 2).then_some(board));
        }
        let opening = opening.ok_or(ReplayError::Entry(moves.len() + 1, "is missing"))?;
        match digits.len() > 3 * MAX_ENTRIES {
            true => Err(ReplayError::TooLarge),
            false => Ok(Self::imported(
                Position::scripted(opening, &tiles[2..]),
                &moves[2..],
            )),
        }
    }
}

/// The empty board that it names, and what follows it.
fn header(replay: &[u8]) -> Result<(Board, &[u8]), ReplayError> {
    let unknown = ReplayError::Header("is unknown: it should be like 4x4-1_");
    match replay {
        _ if replay.starts_with(b"replay_") => Err(unknown),
        [b'0'..=b'9', b'x', b'0'..=b'9', ..] if replay.len() > 7 * MAX_ENTRIES => {
            Err(ReplayError::TooLarge)
        }
        [rows @ b'0'..=b'9', b'x', columns @ b'0'..=b'9', rest @ ..] => {
            let entries = rest.strip_prefix(b"-1_").ok_or(unknown)?;
            if rows != columns {
                return Err(ReplayError::Header(
                    "names an oblong board, and only square ones are played here",
                ));
            }
            let board = Board::empty((rows - b'0').into());
            Ok((
                board.map_err(|_| ReplayError::Header("names a size outside 3 to 8"))?,
                entries,
            ))
        }
        _ => Err(ReplayError::Foreign),
    }
}

fn digit(character: char) -> Option<usize> {
    Some(match character {
        '0'..='9' | 'a'..='z' => character.to_digit(36)? as usize,
        'A'..='Z' => character.to_digit(36)? as usize + 26,
        'À'..='ÿ' => character as usize - 0xc0 + 62,
        '¤' => 126,
        '¾' => 127,
        _ => return None,
    })
}
