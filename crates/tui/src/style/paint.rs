//! The least output that turns one frame into the next.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::style::{self, Modifier};

/// One thing for a terminal to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint<'a> {
    /// Blank the screen.
    Clear,
    /// Put the cursor at `(column, row)`, counted from 0.
    MoveTo(u16, u16),
    /// Go back to the default colours, and plain text.
    Reset,
    /// Turn on bold.
    Bold,
    /// Turn on reverse video.
    Reverse,
    /// Set the colour of text.
    Foreground(Color),
    /// Set the colour behind it.
    Background(Color),
    /// Send `ESC [ n m`. This is for the basic colours, which both libraries
    /// would send as codes that only a 256-colour terminal knows.
    Sgr(u8),
    /// Write one character.
    Text(&'a str),
}

/// A colour beyond the basic 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    /// One of the 256.
    Indexed(u8),
    /// Red, green and blue.
    Rgb(u8, u8, u8),
}

/// Starts from, and ends in, the default style.
pub(crate) fn changes<'a>(old: &Buffer, new: &'a Buffer) -> Vec<Paint<'a>> {
    let mut changed: Vec<(u16, u16, &Cell)> = Vec::new();
    for (x, y, cell) in old.diff(new) {
        changed.push((x, y, cell));
        // Some fonts' blocks spill into the next cell, and would leave specks there once they are gone.
        let was = old[(x, y)].symbol();
        if matches!(was, "▀" | "▄" | "█") && was != cell.symbol() {
            changed.extend(new.cell((x + 1, y)).map(|next| (x + 1, y, next)));
        }
    }
    changed.dedup_by_key(|&mut (x, y, _)| (x, y));
    // Setting a colour takes more bytes than moving the cursor, so paint colour by colour.
    let order = |color: style::Color| match color {
        style::Color::Rgb(r, g, b) => [2, r, g, b],
        style::Color::Indexed(index) => [1, index, 0, 0],
        _ => [0; 4],
    };
    changed.sort_by_key(|(_, _, cell)| {
        (
            order(cell.bg),
            matches!(cell.symbol(), "▀" | "▄").then(|| order(cell.fg)),
        )
    });
    let (mut paints, mut pen, mut cursor) = (Vec::new(), Cell::EMPTY, None);
    for (x, y, cell) in changed {
        if cursor != Some((x, y)) {
            paints.push(Paint::MoveTo(x, y));
        }
        restyle(&mut pen, cell, &mut paints);
        paints.push(Paint::Text(cell.symbol()));
        cursor = Some((x + 1, y));
    }
    paints.extend((pen != Cell::EMPTY).then_some(Paint::Reset));
    paints
}

fn restyle(pen: &mut Cell, cell: &Cell, paints: &mut Vec<Paint<'_>>) {
    let (fg, modifier) = match cell.symbol() {
        _ if (pen.modifier | cell.modifier).contains(Modifier::REVERSED) => {
            (cell.fg, cell.modifier)
        }
        // These look the same in bold, and a blank in any colour of text.
        " " => (pen.fg, pen.modifier),
        "▀" | "▄" => (cell.fg, pen.modifier),
        _ => (cell.fg, cell.modifier),
    };
    if !modifier.contains(pen.modifier) {
        paints.push(Paint::Reset);
        *pen = Cell::EMPTY;
    }
    let added = modifier - pen.modifier;
    paints.extend(added.contains(Modifier::BOLD).then_some(Paint::Bold));
    paints.extend(added.contains(Modifier::REVERSED).then_some(Paint::Reverse));
    paints.extend((fg != pen.fg).then(|| set_color(fg, Paint::Foreground, 30)));
    paints.extend((cell.bg != pen.bg).then(|| set_color(cell.bg, Paint::Background, 40)));
    (pen.fg, pen.bg, pen.modifier) = (fg, cell.bg, modifier);
}

fn set_color<'a>(color: style::Color, paint: fn(Color) -> Paint<'a>, first_code: u8) -> Paint<'a> {
    match color {
        style::Color::Rgb(r, g, b) => paint(Color::Rgb(r, g, b)),
        style::Color::Indexed(dark @ 0..8) => Paint::Sgr(first_code + dark),
        style::Color::Indexed(index) => paint(Color::Indexed(index)),
        _ => Paint::Sgr(first_code + 9),
    }
}
