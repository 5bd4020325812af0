//! Reads position codes, such as `120030001`, alone or in a link to 2048verse.com.
//!
//! A code has one base-36 digit for each cell: `0` is an empty cell, `1` is a 2, `2` is a 4 and `b`
//! is a 2048. A link lists the cells column by column. A bare code lists them row by row, as other
//! tools write it.

use crate::notation::{MAX_START_TILE, board_from_list, size_for};
use crate::{Board, BoardError};

const SITE: &str = "2048verse.com";

/// Returns the board in a code or a link, or the reason to refuse it. Returns `None` if `text` is
/// neither, so that it can be read as tile values.
pub(crate) fn read(text: &str) -> Option<Result<Board, BoardError>> {
    if let Some(link) = link_in(text) {
        return Some(read_link(link));
    }
    let text = unquoted(text);
    if is_hex_word(text) {
        return Some(Err(BoardError::Ambiguous(
            "programs disagree on the order of the cells in a hex word: tile values are wanted",
        )));
    }
    let ranks = ranks_in(text)?;
    if text.chars().all(|digit| "0248".contains(digit)) {
        return Some(Err(BoardError::Ambiguous(
            "these digits may be exponents or tiles: tile values are wanted, with spaces between, \
             or the whole link",
        )));
    }
    Some(board_by_rows(&ranks))
}

/// Returns whether `word` is a link that holds a board.
pub(crate) fn is_position_link(word: &str) -> bool {
    link_in(word).is_some_and(|link| read_link(link).is_ok())
}

impl Board {
    /// Returns a warning to show if `text` parses as a board, but its writer may have meant another
    /// one. A bare position code gets the warning, because tools order its cells in different ways.
    ///
    /// ```
    /// use twenty48_core::Board;
    ///
    /// assert!(Board::parse_warning("120030001").is_some());
    /// assert!(Board::parse_warning("2 4 0/0 8 0/0 0 2").is_none());
    /// ```
    pub fn parse_warning(text: &str) -> Option<&'static str> {
        if link_in(text).is_some() || read(text)?.is_err() {
            return None;
        }
        Some("the code was read by rows; a 2048verse position needs its whole link")
    }
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'`<>\u{feff}".contains(c))
}

/// Returns `text` without the brackets and punctuation that prose puts around a link, or `None` if
/// `text` is not a link.
fn link_in(text: &str) -> Option<&str> {
    let text = unquoted(text);
    // Markdown writes a link as `[label](link)`.
    let text = match text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((_label, target)) if target.starts_with('(') => target,
        _ => text,
    };
    let link = text.trim_matches(|c: char| !c.is_alphanumeric() && c != '/');
    let is_link = link.contains("://") || link.contains(".com/");
    (is_link && !link.contains(char::is_whitespace)).then_some(link)
}

/// Returns whether `text` begins like the 64-bit word in which many bots keep a board.
fn is_hex_word(text: &str) -> bool {
    let has_prefix = text.starts_with("0x") || text.starts_with("0X");
    has_prefix && text.len() > 2 && text.chars().all(|c| c.is_ascii_alphanumeric())
}

fn read_link(link: &str) -> Result<Board, BoardError> {
    let link = link.to_ascii_lowercase();
    let address = link.split_once("://").map_or(&*link, |(_, rest)| rest);
    let host = address.split(['/', '?', '#']).next().unwrap_or_default();
    if host != SITE && !host.ends_with(&format!(".{SITE}")) {
        return Err(BoardError::Ambiguous(
            "only a link to 2048verse.com can be read as a board",
        ));
    }
    let path = address.trim_end_matches('/');
    let code = match path.split_once("/p/") {
        Some((_, rest)) => rest
            .split(['?', '#'])
            .next()
            .unwrap_or_default()
            .trim_end_matches('/'),
        None => path.rsplit(['/', '=', '#', '?']).next().unwrap_or_default(),
    };
    let ranks = ranks_in(code).ok_or(BoardError::Ambiguous(
        "the link does not end in a position code of 9, 16, 25, 36, 49 or 64 digits",
    ))?;
    Ok(transposed(&board_by_rows(&ranks)?))
}

/// Returns the value of each digit, if `code` has one base-36 digit for each cell of some board.
fn ranks_in(code: &str) -> Option<Vec<u8>> {
    size_for(code.len())?;
    code.chars()
        .map(|digit| digit.to_digit(36).map(|rank| rank as u8))
        .collect()
}

fn board_by_rows(ranks: &[u8]) -> Result<Board, BoardError> {
    if looks_like_a_word(ranks) {
        return Err(BoardError::Ambiguous(
            "this looks like a word and not a position code: tile values are wanted",
        ));
    }
    if ranks.iter().any(|&rank| 1_u64 << rank > MAX_START_TILE) {
        return Err(BoardError::Ambiguous(
            "a position code has a digit for each exponent, from 0 to u, and this has a larger one",
        ));
    }
    board_from_list(ranks)
}

/// Returns whether `ranks` are only letters, or hold several tiles that no game could make. Every
/// letter is a base-36 digit, so `clipboard` and `game12345` would otherwise pass for codes.
fn looks_like_a_word(ranks: &[u8]) -> bool {
    let has_only_letters = ranks.iter().all(|&rank| rank >= 10);
    // A board of n cells has room to make the tile 2^(n + 1), and no larger one.
    let highest_rank_in_play = ranks.len() + 1;
    let impossible_tiles = ranks
        .iter()
        .filter(|&&rank| usize::from(rank) > highest_rank_in_play);
    has_only_letters || impossible_tiles.count() > 1
}

/// Returns `board` with its rows as columns.
fn transposed(board: &Board) -> Board {
    let mut transposed = *board;
    for (row, col) in board.cells() {
        transposed = transposed.with_rank(col, row, board.rank(row, col));
    }
    transposed
}
