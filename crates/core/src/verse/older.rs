//! Reads the older replays of 2048verse.com, which other sites still export.
//!
//! Such a replay is a prefix such as `replay_`, and then one character for each entry. Spaces,
//! quotes and `>` are entries too, so they cannot simply be dropped as in the present format. Words
//! often spell legal moves, so the rules alone cannot tell entries from the text around them.

use std::collections::HashSet;

use yore::code_pages::CP850;

use super::{
    Entry, MAX_BYTES, MAX_ENTRIES, MAX_PREAMBLE, ReplayError, closing_quote, decode, empty_board,
    is_file_name, play_entries,
};
use crate::{Board, Direction, Game};

/// The word that every prefix begins with.
const WORD: &str = "replay";
/// The side of the board if the prefix names none. An entry numbers its cell as on such a board,
/// whatever the size.
const SIDE: u8 = 4;
const CODE_FENCE: &str = "```";
/// The number of different characters that sets entries apart from a smiley, a ruled line or
/// initials.
const VARIETY_OF_ENTRIES: usize = 8;

/// Returns the game in `bytes` or what is wrong with it, or `None` if they hold no older replay.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Game, ReplayError>> {
    let text = decode(&bytes[..bytes.len().min(MAX_BYTES)]);
    let mut starts = replay_starts(&text).into_iter();
    let start = starts.next().filter(|&start| start < MAX_PREAMBLE)?;
    if bytes.len() > MAX_BYTES {
        return Some(Err(ReplayError::TooLarge));
    }
    if starts.next().is_some() {
        return Some(Err(ReplayError::Several));
    }
    Some(Candidate::new(&text[..start], &text[start..]).play())
}

/// Returns the offsets at which [`WORD`] begins a replay, and is not just part of a caption.
fn replay_starts(text: &str) -> Vec<usize> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let words: Vec<usize> = text
        .match_indices(WORD)
        .map(|(start, _)| start)
        .filter(|&start| !text[..start].ends_with(is_in_word))
        .collect();
    let ends = words.iter().skip(1).copied().chain([text.len()]);
    (words.iter().copied().zip(ends))
        .filter(|&(start, end)| Candidate::new(&text[..start], &text[start..end]).is_replay())
        .map(|(start, _)| start)
        .collect()
}

/// A text that begins with [`WORD`], and so may be a replay.
struct Candidate<'a> {
    /// The text before the prefix.
    before: &'a str,
    /// Whether the prefix is `replay` or `replay:`, which a sentence may hold too.
    has_ordinary_prefix: bool,
    board: Result<Board, ReplayError>,
    /// The text after the prefix, cut at its empty lines. It has at least one paragraph.
    paragraphs: Vec<String>,
}

impl<'a> Candidate<'a> {
    /// Reads the prefix as the site's library does, by the pattern `replay((:|_)(\dx\d)?)?`.
    fn new(before: &'a str, text: &str) -> Self {
        let after_word = &text[WORD.len()..];
        let (length, board) = match *after_word.as_bytes() {
            [
                b':' | b'_',
                rows @ b'0'..=b'9',
                b'x',
                columns @ b'0'..=b'9',
                ..,
            ] => ("_4x4".len(), empty_board(rows - b'0', columns - b'0')),
            [b':' | b'_', ..] => (1, empty_board(SIDE, SIDE)),
            _ => (0, empty_board(SIDE, SIDE)),
        };
        let (rest_of_prefix, entries) = after_word.split_at(length);
        Self {
            before,
            has_ordinary_prefix: matches!(rest_of_prefix, "" | ":"),
            board,
            paragraphs: paragraphs(entries),
        }
    }

    fn is_replay(&self) -> bool {
        let first = &self.paragraphs[0];
        if is_file_name(first.as_bytes()) {
            return false;
        }
        let mut line_so_far = self.before.chars().rev().take_while(|&c| c != '\n');
        if self.has_ordinary_prefix && line_so_far.any(char::is_alphanumeric) {
            return is_surely_entries(first);
        }
        !is_prose(first)
    }

    /// Plays the entries. They may have empty lines among them, and other text after them.
    fn play(self) -> Result<Game, ReplayError> {
        let board = self.board?;
        let play_through = |last: usize| {
            let text = self.paragraphs[..=last].concat();
            play_text(board, unquoted(self.before, &text))
        };
        let last_sure = self.paragraphs.iter().rposition(|it| is_surely_entries(it));
        let last_sure = last_sure.unwrap_or(0);
        let game = play_through(last_sure)?;
        let Some(next) = self.paragraphs.get(last_sure + 1) else {
            return Ok(game);
        };
        // The last few entries are hard to tell by their looks, so the rules have a say too.
        match play_through(last_sure + 1) {
            Ok(longer) if longer.board().is_over() || !is_prose(next) => Ok(longer),
            _ => Ok(game),
        }
    }
}

/// Cuts `text` at its empty lines, and joins the lines between them, as a long replay may have been
/// wrapped. A code fence ends the text.
fn paragraphs(text: &str) -> Vec<String> {
    let mut paragraphs = Vec::new();
    let mut paragraph = String::new();
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    for line in text.split(['\r', '\n']) {
        if line.trim_end() == CODE_FENCE {
            break;
        }
        if line.is_empty() && !paragraph.is_empty() {
            paragraphs.push(std::mem::take(&mut paragraph));
        }
        paragraph += line;
    }
    paragraphs.push(paragraph);
    paragraphs
}

/// Returns whether at least two thirds of `text` are spaces, digits, small letters or letters that
/// are no entries. As entries, nearly all of those are moves down, or new 4s.
fn is_prose(text: &str) -> bool {
    let is_usual = |&c: &char| match c {
        ' ' | '0'..='9' | 'a'..='z' => true,
        _ => c.is_alphabetic() && parse_entry(c).is_err(),
    };
    3 * text.chars().filter(is_usual).count() >= 2 * text.chars().count()
}

fn is_surely_entries(text: &str) -> bool {
    !is_prose(text) && text.chars().collect::<HashSet<_>>().len() >= VARIETY_OF_ENTRIES
}

/// Returns `text` without the mark that closes a quotation which `before` opens, and all after it.
fn unquoted<'a>(before: &str, text: &'a str) -> &'a str {
    // The closing mark can be an entry too, so only its last appearance ends the replay.
    let quoted = match before.chars().next_back() {
        Some('`') if before.ends_with(CODE_FENCE) => text.rsplit_once(CODE_FENCE),
        Some(last) if !last.is_whitespace() => {
            closing_quote(before).and_then(|mark| text.rsplit_once(mark))
        }
        _ => None,
    };
    quoted.map_or(text, |(entries, _)| entries)
}

/// Plays the entries in `text`. Spaces at its end count only as far as they are legal moves,
/// because an editor or a shell may have added them.
fn play_text(board: Board, text: &str) -> Result<Game, ReplayError> {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() > MAX_ENTRIES {
        return Err(ReplayError::TooLarge);
    }
    let play =
        |characters: &[char]| play_entries(board, characters.iter().copied().map(parse_entry));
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
    let byte = CP850.encode_char(character).ok_or(UNKNOWN)?;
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
    let side = usize::from(SIDE);
    Ok(Entry {
        direction,
        rank: if code % 32 < 16 { 1 } else { 2 },
        cell: (place % side, place / side),
    })
}
