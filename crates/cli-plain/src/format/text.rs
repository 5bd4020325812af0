//! Writes replies for people who look at the screen, with the board drawn in ASCII.

use std::io::{self, Write};

use twenty48_app::{Event, Format, Grid, View};

use super::{headline, status};

/// Writes what the last command did, and then the board if the command may have changed it.
pub(super) fn event(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    let headline = Format::Text.paragraph(&headline(view));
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
        Event::Peeked(_, slide) => write!(out, "{}", Grid(&slide.board)),
        _ => state(out, view),
    }
}

/// Writes the board, with the score below it.
pub(super) fn state(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    writeln!(out, "{}{}", Grid(view.position.board()), status(view))
}
