//! Finds the cells in text that holds a board, wherever it was copied from.

use crate::{BoardError, notation::MAX_START_TILE};

/// The words for an empty cell, beside 0 and a run of underscores.
const EMPTY: [&str; 7] = [".", "-", "·", "empty", "null", "none", "nil"];

/// What a blank between two commas, tabs or bars is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Blanks {
    /// An empty cell.
    Count,
    /// Nothing, unless it is the only way in which a drawing shows an empty cell.
    Spare,
}

/// The text with one row on each line, `|` for any bar, and no brackets.
pub(crate) fn tidy(text: &str) -> String {
    let mut text = text.replace("Row ", "row ").replace("\r\n", "\n").replace('\r', "\n");
    text = text.replace(['│', '┃', '║'], "|").replace(['"', '\'', '`', '\u{feff}'], "");
    // 1,024 is one number: 024 is no tile, nor is the end of any other of these.
    for tile in (10..20).map(|rank| 1 << rank) {
        text = text.replace(&format!("{},{:03}", tile / 1000, tile % 1000), &tile.to_string());
    }
    if text.trim().contains('\n') {
        text = text.lines().filter(|line| !is_caption(line)).collect::<Vec<_>>().join("\n");
    }
    let text = bracketed(&text).unwrap_or(text);
    let text = text.trim_matches([' ', '\n']);
    // A list of code may end in a comma.
    let text = text
        .strip_suffix(',')
        .filter(|_| !text.contains(",,") && !text.contains('\n'))
        .unwrap_or(text);
    text.replace(['/', ';'], "\n").replace("row ", "\nrow ")
}

/// A line such as `Score 12`. Leaving out a row by mistake would leave no square.
fn is_caption(line: &str) -> bool {
    let first = line.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    first.len() > 1 && first != "row" && !is_empty_word(first) && !line.contains(['[', '{'])
}

/// In code, brackets end the rows, and what stands around the outer ones is not the board.
fn bracketed(text: &str) -> Option<String> {
    let [open, close] =
        [['[', ']'], ['{', '}'], ['(', ')']].into_iter().find(|b| text.contains(b[0]))?;
    let inside = &text[text.find(open)?..];
    let packed: String = inside.split_whitespace().collect();
    let is_nested = packed[1..].starts_with(open);
    let mut depth = 0;
    let closes_outer = |c: char| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    };
    let end = if is_nested { inside.find(closes_outer) } else { inside.rfind(close) };
    let inside = inside[..=end?].replace(['\n', '\t', ','], " ");
    let blank_is_empty = |part: &str| match part.split_once(close) {
        Some((cells, rest)) if cells.trim().is_empty() => format!("0{close}{rest}"),
        _ => part.to_owned(),
    };
    Some(inside.split(open).map(blank_is_empty).collect::<Vec<_>>().join(" ").replace(close, "\n"))
}

/// The ranks in each line of [`tidy`] text that has any.
pub(crate) fn rows(text: &str, blanks: Blanks) -> Result<Vec<Vec<u8>>, BoardError> {
    let has_marks = || words(&text.replace(['|', ','], " ")).any(|word| rank(word) == Ok(0));
    let blanks_count = blanks == Blanks::Count || text.contains('|') && !has_marks();
    let mut rows = Vec::new();
    for line in text.lines().filter(|line| !line.trim_matches(' ').is_empty()) {
        let line = line.strip_prefix("row ").and_then(|l| l.split_once(':')).map_or(line, |l| l.1);
        rows.push(match line.trim_matches([' ', '.']) {
            "all empty" => None,
            _ => Some(cells(line, blanks_count)?),
        });
    }
    rows.retain(|row| row.as_ref().is_none_or(|cells| !cells.is_empty()));
    let size = rows.iter().flatten().next().map_or(rows.len(), Vec::len);
    Ok(rows.into_iter().map(|row| row.unwrap_or(vec![0; size.min(9)])).collect())
}

fn cells(line: &str, blanks_count: bool) -> Result<Vec<u8>, BoardError> {
    let fields: Vec<&str> = match line.contains('|') {
        // The outer bars are a frame.
        true => line.trim().split('|').filter(|field| !field.is_empty()).collect(),
        false => line.split([',', '\t']).collect(),
    };
    let mut cells = Vec::new();
    for field in &fields {
        if blanks_count && field.trim().is_empty() {
            cells.push(0);
        }
        for word in words(field) {
            cells.push(rank(word)?);
        }
    }
    Ok(cells)
}

/// The words of `text` that are not part of a drawn rule.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_rule = |word: &str| {
        let is_drawn = |c: char| "+-=:".contains(c) || ('─'..='▟').contains(&c);
        word != "-" && word.chars().all(is_drawn) || word.starts_with("________")
    };
    text.split(|c: char| c.is_whitespace() || c == ',').filter(move |word| !is_rule(word))
}

fn is_empty_word(word: &str) -> bool {
    EMPTY.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn rank(word: &str) -> Result<u8, BoardError> {
    // A sentence ends in a full stop, and so does a whole number in numpy.
    let bare = word.strip_suffix(".0").or(word.strip_suffix('.')).unwrap_or(word);
    // Sixteen digits are a whole board in hex.
    match bare.parse::<u64>().ok().filter(|_| bare.len() < 16) {
        Some(0) => Ok(0),
        Some(tile @ 2..=MAX_START_TILE) if tile.is_power_of_two() => Ok(tile.ilog2() as u8),
        _ if is_empty_word(bare) || bare.chars().all(|c| c == '_') => Ok(0),
        _ => Err(BoardError::Tile(word.chars().take(24).collect())),
    }
}
