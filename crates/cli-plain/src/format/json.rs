//! For bots: one object a line. Fields may be added, but never changed or removed.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use twenty48_app::{Event, View};
use twenty48_core::{Board, Direction};

use super::{HELP, Reply};

const PROTOCOL: u32 = 1;

pub(super) fn write(out: &mut impl Write, view: &View<'_>, reply: &Reply) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::new(&mut *out);
    let mut object = serializer.serialize_map(None)?;
    if !matches!(reply, Reply::Error(_)) {
        add_state(&mut object, view)?;
    }
    match reply {
        Reply::Event => add_event(&mut object, view)?,
        Reply::Show => {}
        Reply::Record => object.serialize_entry("record", &view.game.record())?,
        Reply::Help => object.serialize_entry("help", HELP)?,
        Reply::Error(problem) => object.serialize_entry("error", problem)?,
    }
    object.end()?;
    out.write_all(b"\n")
}

fn add_state<M: SerializeMap>(object: &mut M, view: &View<'_>) -> Result<(), M::Error> {
    let board = view.position.board();
    object.serialize_entry("board", &rows(board))?;
    object.serialize_entry("score", &view.position.score())?;
    object.serialize_entry("moves", &view.position.moves())?;
    object.serialize_entry("legal", &List(|| board.legal_moves().map(Direction::name)))?;
    object.serialize_entry("won", &board.is_won())?;
    object.serialize_entry("over", &board.is_over())
}

fn add_event<M: SerializeMap>(object: &mut M, view: &View<'_>) -> Result<(), M::Error> {
    let mut add_move = |gained: u64, spawn: Option<Spawn>| {
        object.serialize_entry("moved", &spawn.is_some())?;
        object.serialize_entry("gained", &gained)?;
        object.serialize_entry("spawn", &spawn)
    };
    match view.event {
        Event::Moved(turn) => {
            let twenty48_core::Spawn { row, col, value, .. } = turn.spawn;
            add_move(turn.gained, Some(Spawn { row, col, value }))
        }
        Event::Blocked(_) => add_move(0, None),
        Event::Started | Event::Resumed => {
            object.serialize_entry("protocol", &PROTOCOL)?;
            object.serialize_entry("seed", &view.game.seed().to_string())
        }
        Event::Peeked(_, slide) => {
            object.serialize_entry("after", &rows(&slide.board))?;
            object.serialize_entry("gained", &slide.gained)
        }
        Event::Hinted(hint) => object.serialize_entry("hint", &hint.map(Direction::name)),
        Event::Autoplayed(moves) => object.serialize_entry("played", moves),
        _ => Ok(()),
    }
}

#[derive(serde::Serialize)]
struct Spawn {
    row: usize,
    col: usize,
    value: u64,
}

fn rows(board: &Board) -> impl Serialize {
    let size = board.size();
    List(move || {
        (0..size).map(move |row| List(move || (0..size).map(move |col| board.tile(row, col))))
    })
}

/// An array straight from an iterator, so that a reply allocates nothing.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
