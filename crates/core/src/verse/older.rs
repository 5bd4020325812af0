//! Reads the older replays of 2048verse.com, which other sites still export.
//!
//! Such a replay is `replay_` and then one character for each entry, on a 4x4 board. Spaces, quotes
//! and `>` are entries too, so they cannot simply be dropped as in the present format.

use oem_cp::code_table::ENCODING_TABLE_CP850;

use super::{
    Entry, MAX_BYTES, MAX_ENTRIES, MAX_PREAMBLE, ReplayError, closing_quote, decode, play_entries,
};
use crate::{Board, Direction, Game};

const PREFIX: &str = "replay_";
const SIZE: usize = 4;
const CODE_FENCE: &str = "```";

/// Returns the game in `replay` or what is wrong with it, or `None` if it has no [`PREFIX`].
pub(super) fn read(replay: &[u8]) -> Option<Result<Game, ReplayError>> {
    let start = prefix_offset(&replay[..replay.len().min(MAX_PREAMBLE)])?;
    if replay.len() > MAX_BYTES {
        return Some(Err(ReplayError::TooLarge));
    }
    let after = decode(&replay[start + PREFIX.len()..]);
    if prefix_offset(after.as_bytes()).is_some() {
        return Some(Err(ReplayError::Several));
    }
    Some(play_text(&entries_text(&decode(&replay[..start]), &after)))
}

/// Returns where the first word of `text` that begins with [`PREFIX`] starts.
fn prefix_offset(text: &[u8]) -> Option<usize> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    (0..text.len()).find(|&start| {
        text[start..].starts_with(PREFIX.as_bytes())
            && !text[..start].last().is_some_and(is_in_word)
    })
}

/// Returns the characters of the entries, given the text before and after the prefix.
///
/// A long replay may have been wrapped, so it goes on until an empty line or a code fence.
fn entries_text(before: &str, after: &str) -> String {
    let after = after.replace("\r\n", "\n");
    let text: String = after
        .split(['\r', '\n'])
        .take_while(|line| !line.is_empty() && line.trim_end() != CODE_FENCE)
        .collect();
    // The closing mark can be an entry too, so only its last appearance ends the replay.
    let quoted = match before.chars().next_back() {
        Some('`') if before.ends_with(CODE_FENCE) => text.rsplit_once(CODE_FENCE),
        Some(last) if !last.is_whitespace() => {
            closing_quote(before).and_then(|mark| text.rsplit_once(mark))
        }
        _ => None,
    };
    quoted.map_or(&*text, |(entries, _)| entries).to_owned()
}

/// Plays the entries in `text`. Spaces at its end count only as far as they are legal moves,
/// because an editor or a shell may have added them.
fn play_text(text: &str) -> Result<Game, ReplayError> {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() > MAX_ENTRIES {
        return Err(ReplayError::TooLarge);
    }
    let play = |characters: &[char]| {
        let board = Board::empty(SIZE).expect("4x4 is a size of board");
        play_entries(board, characters.iter().copied().map(parse_entry))
    };
    match play(&characters) {
        Err(ReplayError::Entry(number, _)) if number > text.trim_end().chars().count() => {
            play(&characters[..number - 1])
        }
        result => result,
    }
}

/// Reads one entry. The error completes the sentence "entry N of the replay ...".
fn parse_entry(character: char) -> Result<Entry, &'static str> {
    const UNKNOWN: &str = "has a character that the format does not use";
    let byte = oem_cp::encode_char_checked(character, &ENCODING_TABLE_CP850).ok_or(UNKNOWN)?;
    // The format skips the byte 127, which cannot be printed.
    let code = usize::from(if byte > 127 { byte - 1 } else { byte });
    let direction = match code / 32 {
        1 => Direction::Up,
        2 => Direction::Right,
        3 => Direction::Down,
        4 => Direction::Left,
        _ => return Err(UNKNOWN),
    };
    let place = code % 16;
    Ok(Entry {
        direction,
        rank: if code % 32 < 16 { 1 } else { 2 },
        cell: (place % SIZE, place / SIZE),
    })
}
