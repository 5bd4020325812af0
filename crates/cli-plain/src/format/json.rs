//! For bots: one object a line. Fields may be added, but never changed or removed.

use std::io::{self, Write};
use std::sync::LazyLock;

use serde::Serialize;
use twenty48_app::{Event, View};
use twenty48_core::{Board, Direction};

use super::{Reply, help};

const PROTOCOL: u32 = 1;

// Formatting the board and the legal moves anew took a third of each reply's time.

/// The `legal` field for each set of directions, one bit to a direction.
static LEGAL: LazyLock<[String; 16]> = LazyLock::new(|| {
    std::array::from_fn(|set| {
        let legal = Direction::ALL
            .into_iter()
            .filter(|&direction| set >> direction as usize & 1 == 1);
        format!(
            r#","legal":{}"#,
            serde_json::Value::from_iter(legal.map(Direction::name))
        )
    })
});

/// Room for any `u64` and a comma.
const TILE_WIDTH: usize = 24;

/// Each rank's tile and a comma, with their length. Padded, as a copy of fixed size is fastest.
static TILES: LazyLock<[([u8; TILE_WIDTH], usize); 64]> = LazyLock::new(|| {
    std::array::from_fn(|rank| {
        let text = format!("{},", if rank == 0 { 0 } else { 1u64 << rank });
        let mut padded = [0; TILE_WIDTH];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        (padded, text.len())
    })
});

pub(super) fn write(out: &mut impl Write, view: &View<'_>, reply: &Reply) -> io::Result<()> {
    if !matches!(reply, Reply::Error(_)) {
        write_state(out, view)?;
    }
    match reply {
        Reply::Event => write_event(out, view)?,
        Reply::Show | Reply::Score | Reply::Line(..) | Reply::ReplayHelp => {}
        Reply::Record => field(out, r#","record":"#, view.game.record())?,
        Reply::Help => field(out, r#","help":"#, help())?,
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
    board_field(out, r#"{"board":"#, board)?;
    field(out, r#","score":"#, view.position.score())?;
    field(out, r#","moves":"#, view.position.moves())?;
    let legal = board
        .legal_moves()
        .fold(0, |set, direction| set | 1 << direction as usize);
    out.write_all(LEGAL[legal].as_bytes())?;
    field(out, r#","won":"#, board.is_won())?;
    field(out, r#","over":"#, legal == 0)
}

fn write_event(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    match view.event {
        Event::Moved(turn) => {
            field(out, r#","moved":true,"gained":"#, turn.gained)?;
            field(out, r#","spawn":{"row":"#, turn.spawn.row)?;
            field(out, r#","col":"#, turn.spawn.col)?;
            field(out, r#","value":"#, turn.spawn.value)?;
            out.write_all(b"}")?;
            if view.replay {
                field(out, r#","direction":"#, turn.direction.name())
            } else {
                Ok(())
            }
        }
        Event::Blocked(_) => out.write_all(br#","moved":false,"gained":0,"spawn":null"#),
        Event::Started | Event::Resumed => {
            field(out, r#","protocol":"#, PROTOCOL)?;
            field(out, r#","seed":"#, view.game.seed().to_string())
        }
        Event::Peeked(_, slide) => {
            board_field(out, r#","after":"#, &slide.board)?;
            field(out, r#","gained":"#, slide.gained)
        }
        Event::Hinted(hint) => field(out, r#","hint":"#, hint.map(Direction::name)),
        Event::Analysed(analysis) => {
            let risks = analysis
                .risks()
                .map(|(way, risk)| (way.name().to_owned(), risk.into()));
            field(out, r#","risks":"#, serde_json::Map::from_iter(risks))?;
            field(out, r#","horizon":"#, analysis.horizon())?;
            field(out, r#","hint":"#, analysis.best().map(Direction::name))?;
            field(out, r#","level":"#, analysis.level().name())
        }
        Event::Autoplayed(moves) => field(out, r#","played":"#, moves),
        _ => Ok(()),
    }
}

fn board_field(out: &mut impl Write, key: &str, board: &Board) -> io::Result<()> {
    let tiles = &*TILES;
    let mut text = [0; TILE_WIDTH * *Board::SIZES.end()];
    out.write_all(key.as_bytes())?;
    for row in 0..board.size() {
        let mut end = 0;
        for col in 0..board.size() {
            let (tile, length) = &tiles[usize::from(board.rank(row, col))];
            text[end..][..TILE_WIDTH].copy_from_slice(tile);
            end += length;
        }
        out.write_all(if row == 0 { b"[[" } else { b",[" })?;
        text[end - 1] = b']';
        out.write_all(&text[..end])?;
    }
    out.write_all(b"]")
}
