//! For bots: one object a line. Fields may be added, but never changed or removed.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use twenty48_app::{Event, View};
use twenty48_core::{Board, Direction};

use super::{HELP, Reply};

const PROTOCOL: u32 = 1;

pub(super) fn write(out: &mut impl Write, view: &View<'_>, reply: &Reply) -> io::Result<()> {
    if !matches!(reply, Reply::Error(_)) {
        write_state(out, view)?;
    }
    match reply {
        Reply::Event => write_event(out, view)?,
        Reply::Show => {}
        Reply::Record => field(out, r#","record":"#, view.game.record())?,
        Reply::Help => field(out, r#","help":"#, HELP)?,
        Reply::Error(problem) => field(out, r#"{"error":"#, problem)?,
    }
    out.write_all(b"}\n")
}

/// Keys are written ready-made, as escaping them again for every reply shows in a profile.
#[inline(always)]
fn field(out: &mut impl Write, key: &str, value: impl Serialize) -> io::Result<()> {
    out.write_all(key.as_bytes())?;
    Ok(serde_json::to_writer(out, &value)?)
}

fn write_state(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    let board = view.position.board();
    field(out, r#"{"board":"#, rows(board))?;
    field(out, r#","score":"#, view.position.score())?;
    field(out, r#","moves":"#, view.position.moves())?;
    field(out, r#","legal":"#, List(|| board.legal_moves().map(Direction::name)))?;
    field(out, r#","won":"#, board.is_won())?;
    field(out, r#","over":"#, board.is_over())
}

fn write_event(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    match view.event {
        Event::Moved(turn) => {
            field(out, r#","moved":true,"gained":"#, turn.gained)?;
            field(out, r#","spawn":{"row":"#, turn.spawn.row)?;
            field(out, r#","col":"#, turn.spawn.col)?;
            field(out, r#","value":"#, turn.spawn.value)?;
            out.write_all(b"}")
        }
        Event::Blocked(_) => out.write_all(br#","moved":false,"gained":0,"spawn":null"#),
        Event::Started | Event::Resumed => {
            field(out, r#","protocol":"#, PROTOCOL)?;
            field(out, r#","seed":"#, view.game.seed().to_string())
        }
        Event::Peeked(_, slide) => {
            field(out, r#","after":"#, rows(&slide.board))?;
            field(out, r#","gained":"#, slide.gained)
        }
        Event::Hinted(hint) => field(out, r#","hint":"#, hint.map(Direction::name)),
        Event::Autoplayed(moves) => field(out, r#","played":"#, moves),
        _ => Ok(()),
    }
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
