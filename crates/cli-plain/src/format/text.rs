//! For people: an ASCII board.

use std::io::{self, Write};

use twenty48_app::{Event, Format, Grid, View};

use super::{headline, status};

pub(super) fn event(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    let headline = Format::Text.paragraph(&headline(view, Format::Text));
    write!(out, "\n{}", headline.trim_end())?;
    if let Event::Moved(turn) | Event::Redone(turn) = view.event {
        if turn.gained > 0 {
            write!(out, " +{} points.", turn.gained)?;
        }
        let spawn = turn.spawn;
        write!(
            out,
            " New {} at row {}, column {}.",
            spawn.value,
            spawn.row + 1,
            spawn.col + 1
        )?;
    }
    writeln!(out)?;
    match view.event {
        Event::Hinted(_) | Event::Analysed(_) => Ok(()),
        Event::Peeked(_, slide) => write!(out, "{}", Grid(&slide.board)),
        _ => state(out, view),
    }
}

pub(super) fn state(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    writeln!(out, "{}{}", Grid(view.position.board()), status(view))
}
