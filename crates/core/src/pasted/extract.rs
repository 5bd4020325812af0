//! Finds the board in a pasted text, and drops what surrounds it: captions, code fences, brackets
//! and the labels of rows.

use super::{ALL_EMPTY, cell};
use crate::{Board, BoardError, position_code};

/// The kinds of bracket that code puts around rows. The first kind that a text has is used.
const BRACKETS: [(char, char); 3] = [('[', ']'), ('{', '}'), ('(', ')')];

/// How the key `"board"` of a JSON object reads, once its quotes are gone.
const BOARD_KEY: &str = "board:";

/// A text, divided into the part that is kept and everything else.
struct Divided {
    kept: String,
    dropped: String,
}

/// Returns the board's text with one row on each line, and `|` for every kind of upright bar.
/// Returns an error if the dropped text holds another board.
pub(super) fn rows_on_lines(text: &str) -> Result<String, BoardError> {
    let Divided { kept, mut dropped } = without_captions(&normalised(text));

    // A JSON object says which of its values is the board, so its other values do not matter.
    if let Some(rows) = value_of_board_key(&kept).and_then(bracketed_rows) {
        return Ok(with_line_ends(&rows.kept));
    }

    let label_end = kept.find(BOARD_KEY).map_or(0, |at| at + BOARD_KEY.len());
    let (label, after_label) = kept.split_at(label_end);
    let rows = match bracketed_rows(after_label) {
        Some(rows) => {
            dropped.extend([label, &rows.dropped]);
            rows.kept
        }
        None => kept,
    };
    if holds_a_board(&dropped) && rows.contains(char::is_numeric) {
        return Err(BoardError::Ambiguous(
            "the text holds more than one board: paste only one",
        ));
    }
    Ok(with_line_ends(&rows))
}

/// Unifies the spellings of line ends, bars, labels and numbers. Also drops quotes and the `>` of a
/// quoted mail.
fn normalised(text: &str) -> String {
    let mut text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace("all empty", ALL_EMPTY)
        .replace(['│', '┃', '║'], "|")
        .replace(['"', '\'', '>', '\u{feff}'], "")
        .replace("Row ", "row ");
    // `1,024` cannot be two cells, because 024 is no tile. The same holds up to `524,288`.
    for rank in 10..20 {
        let tile = 1_u32 << rank;
        let with_comma = format!("{},{:03}", tile / 1000, tile % 1000);
        text = text.replace(&with_comma, &tile.to_string());
    }
    text
}

/// Drops code fences, and turns each caption into a blank line. A text of one line stays whole.
fn without_captions(text: &str) -> Divided {
    let mut kept = String::new();
    let mut dropped = String::new();
    if !text.trim().contains('\n') {
        kept.push_str(text);
        return Divided { kept, dropped };
    }
    for line in text.lines().filter(|line| !is_code_fence(line)) {
        if is_caption(line) {
            dropped.extend([line, "\n"]);
        } else {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    Divided { kept, dropped }
}

fn is_code_fence(line: &str) -> bool {
    line.trim().starts_with("```") && !line.contains(char::is_numeric)
}

/// Returns whether `line` is text about the board, such as `Score 12`, `Move 5:` or `A B C`.
fn is_caption(line: &str) -> bool {
    let words: Vec<&str> = line
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let is_prose = |word: &str| word.contains(char::is_alphabetic) && !cell::is_cell(word);
    let begins_with_prose = match words[..] {
        [] | ["row", ..] => return false,
        [first, ..] if first.len() > 1 => is_prose(first),
        // A single letter may be a typo in a row, so the rest of the line must be prose too.
        [first, second, ..] => {
            is_prose(first) && is_prose(second) && !words.iter().any(|it| cell::is_cell(it))
        }
        [_] => false,
    };
    // Code such as `grid = [[2, 4` begins with prose too.
    let is_code = line.contains(['[', '{']);
    (begins_with_prose && !is_code) || line.trim_end().ends_with(':')
}

/// Returns the text from the value of the key `board` on, if `text` is an object with exactly one
/// such key at its top level, and the value is a list.
fn value_of_board_key(text: &str) -> Option<&str> {
    let mut values = Vec::new();
    for (start, key) in text.match_indices(BOARD_KEY) {
        let before = text[..start].trim_end();
        let value = text[start + key.len()..].trim_start();
        // This rules out `previous_board`, and a `board` inside another object.
        let is_whole_key = before.ends_with(['{', ',']);
        if is_whole_key && before.matches('{').count() == before.matches('}').count() + 1 {
            values.push(value);
        }
    }
    match values[..] {
        [value] if value.trim_start_matches("array(").starts_with('[') => Some(value),
        _ => None,
    }
}

/// Reads rows that are written as in code, such as `[[2, 4], [0, 8]]` or `[2 4] [0 8]`, and puts
/// each on a line. Returns `None` if `text` has no pair of brackets.
fn bracketed_rows(text: &str) -> Option<Divided> {
    let (open, close) = BRACKETS
        .into_iter()
        .find(|&(open, _)| text.contains(open))?;
    let (before, rest) = text.split_at(text.find(open)?);
    let is_nested = rest[1..].trim_start().starts_with(open);
    let end = if is_nested {
        matching_bracket(rest, open, close)?
    } else {
        rest.rfind(close)?
    };
    let (rows, after) = rest.split_at(end + 1);

    let mut kept = String::new();
    for part in rows.split(open) {
        let Some((cells, _)) = part.split_once(close) else {
            continue;
        };
        let cells = cells.replace(['\n', '\t'], " ");
        match cells.trim() {
            // A drawing may put each cell in brackets of its own, as in `[2][ ][4]`.
            "" => kept.push('0'),
            cells => kept.push_str(cells.strip_suffix(',').unwrap_or(cells)),
        }
        kept.push('\n');
    }
    let dropped = format!("{before}\n{after}");
    Some(Divided { kept, dropped })
}

/// Returns the offset of the bracket that closes the one at the start of `text`.
fn matching_bracket(text: &str, open: char, close: char) -> Option<usize> {
    let mut depth = 0;
    for (offset, character) in text.char_indices() {
        if character == open {
            depth += 1;
        } else if character == close {
            depth -= 1;
            if depth == 0 {
                return Some(offset);
            }
        }
    }
    None
}

/// Returns whether `text` has a link to a position, or enough cells in a run to be a board.
fn holds_a_board(text: &str) -> bool {
    if text.split_whitespace().any(position_code::is_position_link) {
        return true;
    }
    let fewest_cells = Board::SIZES.start().pow(2);
    let is_punctuation = |c: char| c.is_whitespace() || ",;:=/|`[]{}()".contains(c);
    let words: Vec<&str> = text
        .split(is_punctuation)
        .filter(|word| !word.is_empty())
        .collect();
    let is_tile = |word: &&str| !cell::is_empty_mark(word);
    words
        .split(|word| !cell::is_cell(word))
        .any(|run| run.len() >= fewest_cells && run.iter().any(is_tile))
}

/// Starts a new line at each `/` and at each label such as `row 2:`, and drops the labels.
fn with_line_ends(text: &str) -> String {
    let text = text.replace('`', "").replace('/', "\n");
    let mut lines = String::new();
    for part in text.split("row ") {
        match part.split_once(':') {
            Some((number, cells)) if number.parse::<u8>().is_ok() => lines.extend(["\n", cells]),
            _ => lines.push_str(part),
        }
    }
    lines.trim_start_matches('\n').to_owned()
}
