//! Draws the screen's frames with crossterm's commands.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{
    self, Attribute, Print, SetAttribute, SetBackgroundColor, SetForegroundColor,
};
use crossterm::terminal::{self, Clear, ClearType};
use twenty48_app::{Renderer, View};
use twenty48_tui::{Color, Paint, Screen};

use crate::Crossterm;

impl Renderer for Crossterm {
    fn render(&mut self, view: &View<'_>) -> io::Result<()> {
        self.screen.observe(view);
        paint(&mut self.screen, view)
    }
}

/// Sends the next frame to the terminal in one write, so that the screen cannot flicker.
pub(crate) fn paint(screen: &mut Screen, view: &View<'_>) -> io::Result<()> {
    let window = terminal::size().unwrap_or_default();
    let mut frame = Vec::new();
    for paint in screen.frame(view, window) {
        match paint {
            Paint::Clear => queue!(frame, Clear(ClearType::All)),
            Paint::MoveTo(column, row) => queue!(frame, MoveTo(column, row)),
            Paint::Reset => queue!(frame, SetAttribute(Attribute::Reset)),
            Paint::Bold => queue!(frame, SetAttribute(Attribute::Bold)),
            Paint::Reverse => queue!(frame, SetAttribute(Attribute::Reverse)),
            Paint::Foreground(color) => queue!(frame, SetForegroundColor(crossterm_color(color))),
            Paint::Background(color) => queue!(frame, SetBackgroundColor(crossterm_color(color))),
            Paint::Sgr(code) => write!(frame, "\x1b[{code}m"),
            Paint::Text(text) => queue!(frame, Print(text)),
        }?;
    }
    let mut out = io::stdout().lock();
    out.write_all(&frame)?;
    out.flush()
}

fn crossterm_color(color: Color) -> style::Color {
    match color {
        Color::Indexed(index) => style::Color::AnsiValue(index),
        Color::Rgb(r, g, b) => style::Color::Rgb { r, g, b },
    }
}
