//! Draws the screen's frames with termion's escape codes.

use std::io::{self, Write};

use termion::color::{AnsiValue, Rgb};
use termion::{clear, cursor, style};
use twenty48_app::{Renderer, View};
use twenty48_tui::{Color, Paint, Screen};

use super::{Termion, send};

impl Renderer for Termion {
    fn render(&mut self, view: &View<'_>) -> io::Result<()> {
        self.screen.observe(view);
        paint(&mut self.screen, view)
    }
}

/// Sends the next frame to the terminal in one write, so that the screen cannot flicker.
pub(super) fn paint(screen: &mut Screen, view: &View<'_>) -> io::Result<()> {
    let window = termion::terminal_size_fd(&io::stdin()).unwrap_or_default();
    let mut frame = Vec::new();
    for paint in screen.frame(view, window) {
        match paint {
            Paint::Clear => write!(frame, "{}", clear::All),
            Paint::MoveTo(column, row) => {
                // Termion counts columns and rows from 1.
                write!(frame, "{}", cursor::Goto(column + 1, row + 1))
            }
            Paint::Reset => write!(frame, "{}", style::Reset),
            Paint::Bold => write!(frame, "{}", style::Bold),
            Paint::Reverse => write!(frame, "{}", style::Invert),
            Paint::Foreground(color) => write!(frame, "{}", foreground(color)),
            Paint::Background(color) => write!(frame, "{}", background(color)),
            Paint::Sgr(code) => write!(frame, "\x1b[{code}m"),
            Paint::Text(text) => write!(frame, "{text}"),
        }?;
    }
    send(&frame)
}

/// Returns the escape code that sets the colour of text. This and [`background`] avoid termion's
/// `Fg` and `Bg`, which obey NO_COLOR even against `--color always`.
fn foreground(color: Color) -> String {
    match color {
        Color::Indexed(index) => AnsiValue(index).fg_string(),
        Color::Rgb(r, g, b) => Rgb(r, g, b).fg_string(),
    }
}

fn background(color: Color) -> String {
    match color {
        Color::Indexed(index) => AnsiValue(index).bg_string(),
        Color::Rgb(r, g, b) => Rgb(r, g, b).bg_string(),
    }
}
