//! 2048 for the terminal, through crossterm.

mod console;
mod input;
mod renderer;

use std::io::{self, Write};
use std::process::ExitCode;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, queue, style};
use twenty48_tui::{Keys, Screen, Terminal};

/// The front-end: `Renderer` is in renderer.rs and `Input` in input.rs.
struct Crossterm {
    screen: Screen,
}

impl Terminal for Crossterm {
    const VERSION: Option<&'static str> = Some(env!("CARGO_PKG_VERSION"));

    fn new(screen: Screen) -> Self {
        // The screen has weighed NO_COLOR against --color already.
        style::force_color_output(true);
        Self { screen }
    }

    fn enter(mouse: bool) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        let mut out = io::stdout().lock();
        queue!(out, EnterAlternateScreen, cursor::Hide)?;
        if cfg!(unix) {
            queue!(out, EnableBracketedPaste)?;
        }
        if mouse {
            queue!(out, EnableMouseCapture)?;
        }
        out.flush()
    }

    fn leave(mouse: bool) {
        let mut out = io::stdout().lock();
        if mouse {
            let _ = queue!(out, DisableMouseCapture);
        }
        if cfg!(unix) {
            let _ = queue!(out, DisableBracketedPaste);
        }
        // To the last row, for a terminal with no alternate screen.
        let _ = queue!(
            out,
            style::ResetColor,
            cursor::MoveTo(0, 999),
            cursor::Show,
            LeaveAlternateScreen
        );
        let _ = out.flush();
        let _ = terminal::disable_raw_mode();
    }

    fn listen(keys: &Keys) -> io::Result<()> {
        // On Unix, crossterm's parser drops some keys, and swallows those that follow others.
        if cfg!(windows) { console::listen(keys) } else { keys.send_all(io::stdin()) }
    }
}

/// What both of this crate's programs run.
#[doc(hidden)]
pub fn main() -> ExitCode {
    twenty48_tui::main::<Crossterm>(twenty48_app::called_name())
}
