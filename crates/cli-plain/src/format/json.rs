//! Writes replies for programs, as one JSON object on each line. Programs rely on the fields that
//! docs/protocol.md lists.
//!
//! A bot can ask for millions of replies, so each is written piece by piece and not built as a
//! value first. A key is passed as ready-made JSON with its punctuation, such as `,"score":`.

use std::io::{self, Write};
use std::sync::LazyLock;

use serde::Serialize;
use twenty48_app::coach::{self, words};
use twenty48_app::{Event, Format, View};
use twenty48_core::{Board, Direction};
use twenty48_solver::Analysis;

use super::{Reply, help};

/// The version of the protocol, which the first reply of each game states.
const PROTOCOL: u32 = 1;
/// The fields of a move that moved nothing.
const BLOCKED: &[u8] = br#","moved":false,"gained":0,"spawn":null"#;

// The two tables below exist because formatting the board and the legal moves afresh would take a
// third of each reply's time.

/// The whole `legal` field for each set of directions. The index has one bit for each direction.
static LEGAL: LazyLock<[String; 16]> = LazyLock::new(|| {
    std::array::from_fn(|set| {
        let legal = Direction::ALL
            .into_iter()
            .filter(|&direction| set & bit_of(direction) != 0);
        format!(
            r#","legal":{}"#,
            serde_json::Value::from_iter(legal.map(Direction::name))
        )
    })
});

/// Returns the bit that stands for `direction` in an index into [`LEGAL`].
fn bit_of(direction: Direction) -> usize {
    1 << direction as usize
}

/// The bytes kept for one tile's text. Any `u64` and a comma fit.
const TILE_WIDTH: usize = 24;

/// A tile's value and a comma, as JSON.
struct TileText {
    /// The text is padded, because a copy of a fixed size is the fastest.
    padded: [u8; TILE_WIDTH],
    /// The length of the text without its padding.
    length: usize,
}

/// The text of each tile, by its rank.
static TILES: LazyLock<[TileText; 64]> = LazyLock::new(|| {
    std::array::from_fn(|rank| {
        let text = format!("{},", if rank == 0 { 0 } else { 1u64 << rank });
        let mut padded = [0; TILE_WIDTH];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        TileText {
            padded,
            length: text.len(),
        }
    })
});

/// Writes one reply. The first of a run states the protocol, even if it begins no game.
pub(super) fn write(
    out: &mut impl Write,
    view: &View<'_>,
    reply: &Reply,
    is_first: bool,
) -> io::Result<()> {
    if !matches!(reply, Reply::Error(_)) {
        write_state(out, view)?;
    }
    if is_first && !matches!(reply, Reply::Event) {
        field(out, r#","protocol":"#, PROTOCOL)?;
    }
    match reply {
        Reply::Event => write_event(out, view)?,
        Reply::Show | Reply::Score | Reply::Line(..) | Reply::ReplayHelp => {}
        Reply::Record => field(out, r#","record":"#, view.game.record())?,
        Reply::Help => field(out, r#","help":"#, help(view, Format::Json))?,
        Reply::Error(refusal) => field(out, r#"{"error":"#, refusal)?,
        Reply::Coach => write_coach_reply(out, view)?,
    }
    if let Some(card) = view.coach.card() {
        field(out, r#","mode":"#, card.mode())?;
    }
    out.write_all(b"}\n")
}

/// Writes `key` as it is, and then `value` as JSON. Escaping the keys for every reply was slow
/// enough to show in a profile.
#[inline(always)]
fn field(out: &mut impl Write, key: &str, value: impl Serialize) -> io::Result<()> {
    out.write_all(key.as_bytes())?;
    Ok(serde_json::to_writer(out, &value)?)
}

/// Opens the object, and writes the fields that every reply but an error has.
fn write_state(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    let board = view.position.board();
    board_field(out, r#"{"board":"#, board)?;
    field(out, r#","score":"#, view.position.score())?;
    field(out, r#","moves":"#, view.position.moves())?;
    let legal = board
        .legal_moves()
        .fold(0, |set, direction| set | bit_of(direction));
    out.write_all(LEGAL[legal].as_bytes())?;
    field(out, r#","won":"#, board.is_won())?;
    field(out, r#","over":"#, legal == 0)
}

/// Writes the fields that tell what the last command did.
fn write_event(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    match view.event {
        Event::Moved(turn) => {
            field(out, r#","moved":true,"gained":"#, turn.gained)?;
            field(out, r#","spawn":{"row":"#, turn.spawn.row)?;
            field(out, r#","col":"#, turn.spawn.col)?;
            field(out, r#","value":"#, turn.spawn.value)?;
            out.write_all(b"}")?;
            if view.replay {
                field(out, r#","direction":"#, turn.direction.name())?;
            }
            Ok(())
        }
        Event::Blocked(_) | Event::Held(_) => out.write_all(BLOCKED),
        Event::Started | Event::Resumed => {
            field(out, r#","protocol":"#, PROTOCOL)?;
            // The seed is a string, because many JSON readers would round a number of 64 bits.
            field(out, r#","seed":"#, view.game.seed().to_string())
        }
        Event::Peeked(_, slide) => {
            board_field(out, r#","after":"#, &slide.board)?;
            field(out, r#","gained":"#, slide.gained)
        }
        Event::Hinted(hint) => write_hint(out, view.position.board(), *hint),
        Event::Analysed(analysis) => {
            write_risks(out, analysis)?;
            write_hint(out, view.position.board(), analysis.best())?;
            field(out, r#","level":"#, analysis.level().name())
        }
        Event::Autoplayed(moves) => field(out, r#","played":"#, moves),
        _ => Ok(()),
    }
}

fn write_hint(out: &mut impl Write, board: &Board, hint: Option<Direction>) -> io::Result<()> {
    field(out, r#","hint":"#, hint.map(Direction::name))?;
    let why = hint.map(|direction| words::purpose(board, direction, Format::Json));
    field(out, r#","why":"#, why)
}

fn write_risks(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let risks = analysis
        .risks()
        .map(|(direction, risk)| (direction.name().to_owned(), risk.into()));
    field(out, r#","risks":"#, serde_json::Map::from_iter(risks))?;
    field(out, r#","horizon":"#, analysis.horizon())
}

/// Writes the fields of a move in an exercise, and then the coach's own.
fn write_coach_reply(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    write_event(out, view)?;
    for (name, value) in view
        .coach
        .reply()
        .map(coach::Reply::fields)
        .unwrap_or_default()
    {
        // A value may hold a file's name, so it is written with its control characters escaped.
        write!(out, r#","{name}":{}"#, coach::json_line(&value).trim_end())?;
    }
    Ok(())
}

/// Writes `key` as it is, and then the board as an array of rows.
fn board_field(out: &mut impl Write, key: &str, board: &Board) -> io::Result<()> {
    let tiles = &*TILES;
    let mut text = [0; TILE_WIDTH * *Board::SIZES.end()];
    out.write_all(key.as_bytes())?;
    for row in 0..board.size() {
        let mut end = 0;
        for col in 0..board.size() {
            // Each tile overwrites the padding of the one before it.
            let tile = &tiles[usize::from(board.rank(row, col))];
            text[end..][..TILE_WIDTH].copy_from_slice(&tile.padded);
            end += tile.length;
        }
        out.write_all(if row == 0 { b"[[" } else { b",[" })?;
        // The bracket takes the place of the last tile's comma.
        text[end - 1] = b']';
        out.write_all(&text[..end])?;
    }
    out.write_all(b"]")
}
