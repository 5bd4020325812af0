//! Boards as people paste them. There is one reading: find the rows, choose one separator for the
//! whole text, and demand a square.

use std::str::FromStr;

use crate::notation::{board_from_list, no_tile, rank_of, square};
use crate::{Board, BoardError, position_code};

/// The words for an empty cell, beside 0 and a run of `_`, `-` or `.`.
const EMPTY: [&str; 5] = ["·", "empty", "null", "none", "nil"];
/// What may stand between cells, each with what it stands for in a text where it does not.
const SEPARATORS: [(char, &str); 4] = [('|', "\n"), ('\t', " "), (';', "\n"), (',', " ")];
const BRACKETS: [[char; 2]; 3] = [['[', ']'], ['{', '}'], ['(', ')']];

impl FromStr for Board {
    type Err = BoardError;

    /// Takes a board as people write and paste it: from code, a spreadsheet or a screen, or as a
    /// position code of 2048verse.com.
    ///
    /// The cells are the numbers and the marks for an empty cell, in rows or in one list, and
    /// they must make a square.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        if let Some(board) = position_code::read(text) {
            return board;
        }
        let text = rows_on_lines(text);
        let rows = cells(text.clone());
        let is_list = rows.len() == 1 || rows.iter().all(|row| row.len() == 1);
        let has_marks = rows
            .iter()
            .flatten()
            .any(|cell| !cell.is_empty() && rank(cell) == Ok(0));
        if is_list && rows.len() > 1 && !has_marks && text.lines().any(str::is_empty) {
            return Err(BoardError::Ambiguous(
                "a blank line may be an empty cell: write 0 for those",
            ));
        }
        let rows = if is_list {
            rows
        } else {
            without_padding(rows, has_marks)
        };
        let ranks = |row: &Vec<String>| match row.concat().as_str() {
            "all-empty." => Ok(vec![0; rows.len()]),
            _ => row.iter().map(|cell| rank(cell)).collect(),
        };
        let ranks = rows
            .iter()
            .map(ranks)
            .collect::<Result<Vec<Vec<u8>>, _>>()?;
        if is_list && !text.contains("all-empty") {
            board_from_list(&ranks.concat())
        } else {
            square(&ranks)
        }
    }
}

/// The text with a row on each line, `|` for any bar, and no captions, labels or brackets.
fn rows_on_lines(text: &str) -> String {
    let mut text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace("all empty", "all-empty");
    text = text
        .replace(['│', '┃', '║'], "|")
        .replace(['"', '\'', '>', '\u{feff}'], "")
        .replace("Row ", "row ");
    // 1,024 is one number: 024 is no tile, nor is the end of any other of these.
    for tile in (10..20).map(|rank| 1 << rank) {
        text = text.replace(
            &format!("{},{:03}", tile / 1000, tile % 1000),
            &tile.to_string(),
        );
    }
    if text.trim().contains('\n') {
        let is_fence =
            |line: &&str| line.trim().starts_with("```") && !line.contains(char::is_numeric);
        let lines = text.lines().filter(|line| !is_fence(line));
        text = lines
            .flat_map(|line| [if is_caption(line) { "" } else { line }, "\n"])
            .collect();
    }
    let text = bracketed(&text)
        .unwrap_or(text)
        .replace('`', "")
        .replace('/', "\n");
    let unlabelled = |part: &str| match part.split_once(':') {
        Some((number, cells)) if number.parse::<u8>().is_ok() => format!("\n{cells}"),
        _ => part.to_owned(),
    };
    text.split("row ")
        .map(unlabelled)
        .collect::<String>()
        .trim_start_matches('\n')
        .to_owned()
}

/// A line such as `Score 12` or `A B C`. Leaving out a row by mistake would leave no square.
fn is_caption(line: &str) -> bool {
    let words: Vec<&str> = line
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let is_prose = |word: &&str| word.contains(char::is_alphabetic) && rank(word).is_err();
    let begins_so = match words[..] {
        [] | ["row", ..] => return false,
        [first, ..] if first.len() > 1 => is_prose(&first),
        _ => {
            words.len() > 1
                && words[..2].iter().all(is_prose)
                && !words.iter().any(|it| rank(it).is_ok())
        }
    };
    (begins_so && !line.contains(['[', '{'])) || line.trim_end().ends_with(':')
}

/// In code, brackets end the rows, and what stands around the outer ones is not the board.
fn bracketed(text: &str) -> Option<String> {
    let text = text.split_once("board:").map_or(text, |(_, value)| value);
    let [open, close] = BRACKETS.into_iter().find(|pair| text.contains(pair[0]))?;
    let inside = &text[text.find(open)?..];
    let mut depth = 0;
    let closes_outer = |c: char| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    };
    let is_nested = inside[1..].trim_start().starts_with(open);
    let end = if is_nested {
        inside.find(closes_outer)
    } else {
        inside.rfind(close)
    };
    let row = |part: &str| {
        let cells = part.split_once(close)?.0.replace(['\n', '\t'], " ");
        let cells = cells.trim();
        Some(format!(
            "{}\n",
            if cells.is_empty() {
                "0"
            } else {
                cells.strip_suffix(',').unwrap_or(cells)
            }
        ))
    };
    Some(inside[..=end?].split(open).filter_map(row).collect())
}

fn is_rule(line: &str) -> bool {
    let is_box = |c: char| ('─'..='▟').contains(&c);
    line.chars().all(|c| "+-=:|_ ".contains(c) || is_box(c))
        && (line.contains(is_box)
            || ["--", "==", ":-", "+-", "________"]
                .iter()
                .any(|it| line.contains(it)))
}

/// Splits each line by the first separator that leaves one cell in each part. A blank part stays.
fn cells(mut text: String) -> Vec<Vec<String>> {
    // Markdown's shortest rule, unless dashes mark empty cells here.
    if text.lines().filter(|line| line.contains('-')).count() == 1
        && text
            .lines()
            .any(|line| line.contains("-|-") && is_rule(&line.replace('-', "--")))
    {
        text = text.replace('-', "--");
    }
    let lines = |text: &str| -> Vec<String> {
        let rows = text
            .lines()
            .filter(|line| !line.trim_matches(' ').is_empty());
        rows.filter(|line| !is_rule(line))
            .map(String::from)
            .collect()
    };
    for (separator, otherwise) in SEPARATORS {
        let split = |line: &String| {
            line.split(separator)
                .map(|part| part.trim().to_owned())
                .collect()
        };
        let mut rows: Vec<Vec<String>> = lines(&text).iter().map(split).collect();
        let is_several =
            |part: &String| part.contains(|c: char| c.is_whitespace() || ";,".contains(c));
        if rows.iter().any(|row| row.len() > 1) && !rows.iter().flatten().any(is_several) {
            if separator == '|' {
                unframe(
                    &mut rows,
                    text.lines()
                        .filter(|line| line.contains('|'))
                        .nth(1)
                        .is_some_and(is_rule),
                );
            } else if separator != '\t' {
                drop_closing_commas(&mut rows);
            }
            return rows;
        }
        text = text.replace(separator, otherwise);
    }
    lines(&text)
        .iter()
        .map(|line| line.split_whitespace().map(String::from).collect())
        .collect()
}

/// Takes the outer bars off a table, and its header if that is one row too many.
fn unframe(rows: &mut Vec<Vec<String>>, has_header: bool) {
    let is_framed =
        |row: &Vec<String>| row.len() > 2 && row[0].is_empty() && row[row.len() - 1].is_empty();
    if rows.iter().all(is_framed) {
        rows.iter_mut()
            .for_each(|row| *row = row[1..row.len() - 1].to_vec());
    }
    if has_header && rows.len() == rows[0].len() + 1 {
        rows.remove(0);
    }
}

/// As in code: after the only blank of a list, or after every row but the last.
fn drop_closing_commas(rows: &mut [Vec<String>]) {
    let blanks = |row: &Vec<String>| row.iter().filter(|cell| cell.is_empty()).count();
    let is_closed =
        |row: &Vec<String>| blanks(row) == 1 && row.last().is_some_and(String::is_empty);
    let count = (rows.len() - 1).max(1);
    let is_square = rows.iter().all(|row| row.len() == rows.len());
    if rows[..count].iter().all(is_closed)
        && rows[count..].iter().all(|row| blanks(row) == 0)
        && !is_square
    {
        rows[..count].iter_mut().for_each(|row| _ = row.pop());
    }
}

/// Where empty cells have a mark, blanks that spoil the square are only padding.
fn without_padding(mut rows: Vec<Vec<String>>, has_marks: bool) -> Vec<Vec<String>> {
    if has_marks && rows.iter().any(|row| row.len() != rows.len()) {
        rows.iter_mut()
            .for_each(|row| row.retain(|cell| !cell.is_empty()));
        rows.retain(|row| !row.is_empty());
    }
    rows
}

fn rank(cell: &str) -> Result<u8, BoardError> {
    // Markdown's bold, or our mark on a tile. A sentence ends in a full stop, as do numpy's numbers.
    let bare = cell.trim_matches(['*', '•']);
    let bare = bare
        .strip_suffix(".0")
        .or(bare.strip_suffix('.'))
        .unwrap_or(bare);
    if bare.chars().all(|c| "_-.".contains(c))
        || EMPTY.iter().any(|word| word.eq_ignore_ascii_case(bare))
    {
        return Ok(0);
    }
    // A small window shows 131072 as 128k.
    let (digits, unit) = [("k", 10), ("M", 20), ("G", 30), ("", 0)]
        .into_iter()
        .find_map(|(suffix, shift)| Some((bare.strip_suffix(suffix)?, 1_u64 << shift)))
        .unwrap_or_default();
    digits
        .parse::<u64>()
        .ok()
        .and_then(|number| rank_of(number.checked_mul(unit)?))
        .ok_or_else(|| no_tile(cell))
}
