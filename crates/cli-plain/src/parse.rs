//! Works out what a line of input asks for.
//!
//! The whole line is parsed before any of it is carried out, so a line with an error plays no move.

use twenty48_app::Command;
use twenty48_app::coach::{Ask, Refusal};
use twenty48_core::Direction::{self, Down, Left, Right, Up};

use crate::lines::{Line, MAX_LINE};

/// The most moves that one `auto` may ask for. It is meant as "to the end of the game".
const MAX_AUTO: u64 = 1_000_000_000;
/// The most characters of the player's text that an error repeats, so that it stays short.
const MAX_QUOTED: usize = 32;

/// What one line asks for.
pub(crate) enum Request {
    /// Any number of commands that have no argument.
    Words(Vec<Word>),
    /// A command that takes an argument, and so has the line to itself.
    Command(Command),
    /// `board`, with what follows it on the line.
    Board(String),
    /// `row N` or `column N`.
    Line(Axis, usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Axis {
    Row,
    Column,
}

/// A command without an argument. It is kept to one byte, as a line may hold a million of them.
#[derive(Clone, Copy)]
pub(crate) enum Word {
    Move(Direction),
    Undo,
    Redo,
    Hint,
    Analyse,
    Show,
    Score,
    Record,
    Help,
    Quit,
    Review,
    Practise,
    Drill,
    Next,
    Back,
}

/// The name of each [`Word`]. They are searched in order, so the moves come first.
const WORDS: [(&str, Word); 22] = [
    ("up", Word::Move(Up)),
    ("right", Word::Move(Right)),
    ("down", Word::Move(Down)),
    ("left", Word::Move(Left)),
    ("undo", Word::Undo),
    ("redo", Word::Redo),
    ("hint", Word::Hint),
    ("show", Word::Show),
    ("record", Word::Record),
    ("help", Word::Help),
    ("quit", Word::Quit),
    ("analyse", Word::Analyse),
    ("analyze", Word::Analyse),
    ("score", Word::Score),
    ("?", Word::Help),
    ("exit", Word::Quit),
    ("review", Word::Review),
    ("practise", Word::Practise),
    ("practice", Word::Practise),
    ("drill", Word::Drill),
    ("next", Word::Next),
    ("back", Word::Back),
];

/// Parses one line of input.
pub(crate) fn line(line: Line<'_>) -> Result<Request, Refusal> {
    let whole = decode(line)?;
    let text = whole.trim_matches(is_gap);
    let (first, rest) = text.split_once(is_gap).unwrap_or((text, ""));
    if first.eq_ignore_ascii_case("board") {
        // The board's text is not trimmed, as a tab or a comma at its end may mark an empty cell.
        let after = &whole.trim_start_matches(is_gap)[first.len()..];
        return Ok(Request::Board(
            after.strip_prefix(is_gap).unwrap_or(after).to_owned(),
        ));
    }
    let argument = rest.trim_matches(is_gap);
    if let Some(request) = with_argument(first, argument) {
        return request;
    }
    let mut words = Vec::new();
    for token in text.split(is_gap).filter(|token| !token.is_empty()) {
        if push_words(token, &mut words).is_none() {
            return coach_command(first, argument)?.ok_or_else(|| unknown(token));
        }
    }
    Ok(Request::Words(words))
}

/// Parses a command to the coach that has the line to itself. Returns `None` for any other line.
fn coach_command(name: &str, argument: &str) -> Result<Option<Request>, Refusal> {
    let ask = Ask::parse(&format!("{name} {argument}"));
    let refuse = |wanted| {
        Refusal::new(
            "bad_argument",
            format!("{wanted} (got {})", quoted(argument)),
        )
    };
    Ok(ask
        .map_err(refuse)?
        .map(|ask| Request::Command(Command::Coach(ask))))
}

/// Returns the line as text, without its comment.
pub(crate) fn decode(line: Line<'_>) -> Result<&str, Refusal> {
    let Line::Bytes(bytes) = line else {
        let message = format!("a line may be at most 1 MiB ({MAX_LINE} bytes) long");
        return Err(Refusal::new("line_too_long", message));
    };
    let bytes = without_comment(bytes);
    let cause = match str::from_utf8(bytes) {
        _ if bytes.contains(&0) => "has NUL bytes, as UTF-16 text does",
        Err(_) => "is not valid UTF-8 (it may be UTF-16 or Latin-1)",
        Ok(text) => return Ok(text),
    };
    Err(Refusal::new(
        "bad_encoding",
        format!("the line {cause}; send UTF-8"),
    ))
}

/// Removes the comment, which starts at `#`. A `#` inside a link is part of the link.
fn without_comment(line: &[u8]) -> &[u8] {
    let before_hash = line.split(|&byte| byte == b'#').next().unwrap_or_default();
    let last_word = before_hash
        .rsplit(|&byte| byte == b' ')
        .next()
        .unwrap_or_default();
    if last_word.starts_with(b"http") {
        line
    } else {
        before_hash
    }
}

/// Returns whether `c` separates words. White space and commas do. So do two characters that
/// editors add unseen: the byte-order mark, and the Ctrl-Z that ends some DOS files.
pub(crate) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\u{feff}' | '\x1a')
}

/// Parses a command that takes an argument. Returns `None` if `name` is not such a command.
fn with_argument(name: &str, argument: &str) -> Option<Result<Request, Refusal>> {
    let is = |command: &str| name.eq_ignore_ascii_case(command);
    let refuse = |wanted: &str| bad_argument(name, wanted, argument);
    let request = if is("row") {
        row_or_column(Axis::Row, argument).ok_or_else(|| refuse("a number"))
    } else if is("column") {
        row_or_column(Axis::Column, argument).ok_or_else(|| refuse("a number"))
    } else if is("new") {
        new_game(argument)
            .ok_or_else(|| refuse(&format!("a seed, a number from 0 to {}", u64::MAX)))
    } else if is("auto") {
        autoplay(argument).ok_or_else(|| refuse(&format!("a number from 1 to {MAX_AUTO}")))
    } else if is("peek") {
        peek(argument).ok_or_else(|| refuse("one direction: up, right, down or left"))
    } else {
        return None;
    };
    Some(request)
}

fn row_or_column(axis: Axis, argument: &str) -> Option<Request> {
    let number = argument.parse().ok()?;
    Some(Request::Line(axis, number))
}

fn new_game(argument: &str) -> Option<Request> {
    let seed = if argument.is_empty() {
        None
    } else {
        Some(argument.parse().ok()?)
    };
    Some(Request::Command(Command::New(seed)))
}

fn autoplay(argument: &str) -> Option<Request> {
    let moves = if argument.is_empty() {
        1
    } else {
        argument.parse().ok()?
    };
    (1..=MAX_AUTO)
        .contains(&moves)
        .then_some(Request::Command(Command::Auto(moves)))
}

fn peek(argument: &str) -> Option<Request> {
    let mut words = Vec::new();
    push_words(argument, &mut words)?;
    match words[..] {
        [Word::Move(direction)] => Some(Request::Command(Command::Peek(direction))),
        _ => None,
    }
}

fn bad_argument(name: &str, wanted: &str, argument: &str) -> Refusal {
    let found = if argument.is_empty() {
        "nothing".into()
    } else {
        quoted(argument)
    };
    let name = name.to_ascii_lowercase();
    Refusal::new(
        "bad_argument",
        format!("{name} takes {wanted}, but got {found}"),
    )
}

/// Adds the commands in `token` to `words`. A token is one whole word, or a run of `w`, `a`, `s`,
/// `d` and the escape sequences of the arrow keys. Returns `None` for any other token.
fn push_words(token: &str, words: &mut Vec<Word>) -> Option<()> {
    if let Some(&(_, word)) = WORDS
        .iter()
        .find(|(name, _)| token.eq_ignore_ascii_case(name))
    {
        words.push(word);
        return Some(());
    }
    let mut keys = token.as_bytes();
    while !keys.is_empty() {
        let (direction, rest) = match keys {
            [b'w' | b'W', rest @ ..] | [0x1b, b'[' | b'O', b'A', rest @ ..] => (Up, rest),
            [b's' | b'S', rest @ ..] | [0x1b, b'[' | b'O', b'B', rest @ ..] => (Down, rest),
            [b'd' | b'D', rest @ ..] | [0x1b, b'[' | b'O', b'C', rest @ ..] => (Right, rest),
            [b'a' | b'A', rest @ ..] | [0x1b, b'[' | b'O', b'D', rest @ ..] => (Left, rest),
            _ => return None,
        };
        words.push(Word::Move(direction));
        keys = rest;
    }
    Some(())
}

/// Returns the error for a token that is not a command, with the advice that fits it best.
fn unknown(token: &str) -> Refusal {
    let shown = quoted(token);
    // Other tools move with digits, `uldr` or `hjkl`, and do not agree on what those mean.
    let is_other_key = |c: char| c.is_ascii_digit() || "ulrdhjk".contains(c.to_ascii_lowercase());
    if token.chars().all(is_other_key) {
        let advice = "type up, right, down or left (or w, d, s, a), or undo";
        Refusal::new(
            "ambiguous_command",
            format!("{shown} means different moves in different tools: {advice}"),
        )
    } else if with_argument(token, "").is_some()
        || token.eq_ignore_ascii_case("board")
        || matches!(Ask::parse(token), Ok(Some(_)))
    {
        Refusal::new(
            "unknown_command",
            format!("{shown} needs a line of its own"),
        )
    } else {
        Refusal::new(
            "unknown_command",
            format!("{shown} is not a command: type help for the list"),
        )
    }
}

/// Returns the start of the player's text in quotes, escaped so that it cannot control a terminal.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{ellipsis}'", start.escape_default())
}
