//! Works out what to send to the terminal to turn one frame into the next.
//!
//! Only the cells that changed are painted, with few changes of style between them. That keeps
//! animation smooth on a slow link.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::style::{self, Modifier};

/// One drawing instruction. A front-end turns each into a command of its terminal library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint<'a> {
    /// Blank the screen.
    Clear,
    /// Put the cursor at `(column, row)`, counted from 0.
    MoveTo(u16, u16),
    /// Go back to the default colours, and turn off bold and reverse video.
    Reset,
    /// Turn on bold.
    Bold,
    /// Turn on reverse video.
    Reverse,
    /// Set the colour of text.
    Foreground(Color),
    /// Set the colour behind the text.
    Background(Color),
    /// Send `ESC [ n m` (Select Graphic Rendition) with this number as `n`.
    ///
    /// It sets one of the eight basic colours, or the default. Crossterm and termion would send
    /// the basic colours as codes that only a 256-colour terminal knows.
    Sgr(u8),
    /// Write one character.
    Text(&'a str),
}

/// A colour that needs a terminal with 256 colours, or with true colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    /// A colour of the 256-colour palette, by its index.
    Indexed(u8),
    /// Red, green and blue.
    Rgb(u8, u8, u8),
}

/// The SGR code of the first basic text colour. The eight colours have consecutive codes.
const FIRST_FOREGROUND_CODE: u8 = 30;
/// The SGR code of the first basic background colour.
const FIRST_BACKGROUND_CODE: u8 = 40;
/// Added to either first code, this gives the code of the terminal's default colour.
const DEFAULT_COLOR_OFFSET: u8 = 9;

/// Returns the paints that turn a terminal that shows `old` into one that shows `new`.
///
/// They assume that the terminal is in its default style, and they leave it so.
pub(crate) fn changes<'a>(old: &Buffer, new: &'a Buffer) -> Vec<Paint<'a>> {
    let mut changed = changed_cells(old, new);
    // Setting a colour takes more bytes than moving the cursor, so cells are grouped by colour.
    changed.sort_by_key(|&(_, _, cell)| color_group(cell));

    let mut paints = Vec::new();
    let mut pen = Pen::default();
    let mut cursor = None;
    for (x, y, cell) in changed {
        if cursor != Some((x, y)) {
            paints.push(Paint::MoveTo(x, y));
        }
        pen.switch_to(pen.needed_for(cell), &mut paints);
        paints.push(Paint::Text(cell.symbol()));
        cursor = Some((x + 1, y));
    }
    if pen != Pen::default() {
        paints.push(Paint::Reset);
    }
    paints
}

/// Returns each cell of `new` that has to be painted, with its column and row, in reading order.
fn changed_cells<'a>(old: &Buffer, new: &'a Buffer) -> Vec<(u16, u16, &'a Cell)> {
    let mut changed = Vec::new();
    for (x, y, cell) in old.diff(new) {
        changed.push((x, y, cell));
        // In some fonts a block spills into the next cell. When the block goes, that cell is
        // painted again too, or specks would be left in it.
        let old_symbol = old[(x, y)].symbol();
        let was_block = is_half_block(old_symbol) || old_symbol == "█";
        if was_block
            && old_symbol != cell.symbol()
            && let Some(cell) = new.cell((x + 1, y))
        {
            changed.push((x + 1, y, cell));
        }
    }
    changed.dedup_by_key(|&mut (x, y, _)| (x, y));
    changed
}

fn is_half_block(symbol: &str) -> bool {
    matches!(symbol, "▀" | "▄")
}

/// Returns a sort key that brings together the cells that can be painted with the same colours.
///
/// The background comes first. The text colour counts only for half blocks, which draw the edges
/// of tiles in many colours on one background.
fn color_group(cell: &Cell) -> impl Ord + use<> {
    // Ratatui's colours cannot be sorted, so each is turned into bytes that can.
    let sortable = |color| match color {
        style::Color::Rgb(r, g, b) => [2, r, g, b],
        style::Color::Indexed(index) => [1, index, 0, 0],
        _ => [0; 4],
    };
    let text_color = is_half_block(cell.symbol()).then(|| sortable(cell.fg));
    (sortable(cell.bg), text_color)
}

/// The style in which the terminal will write the next character.
#[derive(Clone, Copy, Default, PartialEq)]
struct Pen {
    foreground: style::Color,
    background: style::Color,
    modifier: Modifier,
}

impl Pen {
    /// Returns a pen that draws `cell` correctly, and differs from this one as little as it can.
    fn needed_for(self, cell: &Cell) -> Self {
        let exact = Self {
            foreground: cell.fg,
            background: cell.bg,
            modifier: cell.modifier,
        };
        // In reverse video even a blank shows the text colour, so nothing can be left as it is.
        if (self.modifier | cell.modifier).contains(Modifier::REVERSED) {
            return exact;
        }
        match cell.symbol() {
            // A blank shows only its background.
            " " => Self {
                background: cell.bg,
                ..self
            },
            // A half block looks the same in bold.
            symbol if is_half_block(symbol) => Self {
                modifier: self.modifier,
                ..exact
            },
            _ => exact,
        }
    }

    /// Changes this pen to `wanted`, and adds the paints that make the same change in the terminal.
    fn switch_to(&mut self, wanted: Self, paints: &mut Vec<Paint<'_>>) {
        // The only paint that turns a modifier off is the one that resets everything.
        if !wanted.modifier.contains(self.modifier) {
            paints.push(Paint::Reset);
            *self = Self::default();
        }
        let added = wanted.modifier - self.modifier;
        if added.contains(Modifier::BOLD) {
            paints.push(Paint::Bold);
        }
        if added.contains(Modifier::REVERSED) {
            paints.push(Paint::Reverse);
        }
        if wanted.foreground != self.foreground {
            paints.push(set_color(
                wanted.foreground,
                Paint::Foreground,
                FIRST_FOREGROUND_CODE,
            ));
        }
        if wanted.background != self.background {
            paints.push(set_color(
                wanted.background,
                Paint::Background,
                FIRST_BACKGROUND_CODE,
            ));
        }
        *self = wanted;
    }
}

/// Returns the paint that sets `color`. The eight basic colours and the default are SGR codes
/// counted from `first_code`, and any other colour is wrapped in `paint`.
fn set_color<'a>(color: style::Color, paint: fn(Color) -> Paint<'a>, first_code: u8) -> Paint<'a> {
    match color {
        style::Color::Rgb(r, g, b) => paint(Color::Rgb(r, g, b)),
        style::Color::Indexed(basic @ 0..8) => Paint::Sgr(first_code + basic),
        style::Color::Indexed(index) => paint(Color::Indexed(index)),
        _ => Paint::Sgr(first_code + DEFAULT_COLOR_OFFSET),
    }
}
