//! 2048 for the terminal, through crossterm.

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

/// Crossterm's own mouse capture also asks a terminal for every movement of the pointer.
const DRAGS_ONLY: &[u8] = b"\x1b[?1000h\x1b[?1002h\x1b[?1006h";
/// Makes the keypad send digits. Another program may have left it in application mode, in which
/// it sends escape sequences that crossterm does not know.
const NUMERIC_KEYPAD: &[u8] = b"\x1b>";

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
            out.write_all(NUMERIC_KEYPAD)?;
        }
        match (mouse, cfg!(unix)) {
            (true, true) => out.write_all(DRAGS_ONLY)?,
            (true, false) => queue!(out, EnableMouseCapture)?,
            (false, _) => {}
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
        input::listen(keys)
    }
}

/// What both of this crate's programs run.
#[doc(hidden)]
pub fn main() -> ExitCode {
    twenty48_tui::main::<Crossterm>(twenty48_app::called_name())
}
