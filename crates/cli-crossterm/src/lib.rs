//! 2048 for the terminal, through crossterm.
//!
//! The pages and their drawing are in `twenty48-tui`. This crate only connects them to crossterm:
//! it switches the terminal's modes, reads keys and sends frames.

mod input;
mod renderer;
#[cfg(windows)]
mod resize_events;

use std::io::{self, Write};
use std::process::ExitCode;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, queue, style};
use twenty48_tui::{Keys, Screen, Terminal};

/// Asks a Unix terminal for clicks and drags. Crossterm's `EnableMouseCapture` would also ask for
/// every movement of the pointer, which the game has no use for.
const ENABLE_CLICKS_AND_DRAGS: &[u8] = b"\x1b[?1000h\x1b[?1002h\x1b[?1006h";
/// Makes the keypad send digits. Another program may have left it in application mode, in which
/// it sends escape sequences that crossterm does not know.
const NUMERIC_KEYPAD: &[u8] = b"\x1b>";

/// The front-end. Its `Renderer` and `Input` traits are implemented in the modules of those names.
struct Crossterm {
    screen: Screen,
}

impl Terminal for Crossterm {
    const VERSION: Option<&'static str> = Some(env!("CARGO_PKG_VERSION"));

    fn new(screen: Screen) -> Self {
        // Crossterm would obey NO_COLOR even against `--color always`. The screen has already
        // decided whether to use colour.
        style::force_color_output(true);
        Self { screen }
    }

    fn enter(mouse: bool) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        #[cfg(windows)]
        resize_events::enable()?;
        let mut out = io::stdout().lock();
        queue!(out, EnterAlternateScreen, cursor::Hide)?;
        if cfg!(unix) {
            queue!(out, EnableBracketedPaste)?;
            out.write_all(NUMERIC_KEYPAD)?;
        }
        if mouse && cfg!(unix) {
            out.write_all(ENABLE_CLICKS_AND_DRAGS)?;
        } else if mouse {
            queue!(out, EnableMouseCapture)?;
        }
        out.flush()
    }

    fn leave(mouse: bool) {
        // Errors are ignored, so that each step is tried even if the one before it failed.
        let mut out = io::stdout().lock();
        if mouse {
            let _ = queue!(out, DisableMouseCapture);
        }
        if cfg!(unix) {
            let _ = queue!(out, DisableBracketedPaste);
        }
        // The cursor goes to the last row, so that on a terminal with no alternate screen the
        // shell's prompt appears below the board.
        let _ = queue!(
            out,
            style::ResetColor,
            cursor::MoveTo(0, 999),
            cursor::Show,
            LeaveAlternateScreen
        );
        let _ = out.flush();
        #[cfg(windows)]
        let _ = resize_events::restore();
        let _ = terminal::disable_raw_mode();
    }

    fn listen(keys: &Keys) -> io::Result<()> {
        input::listen(keys)
    }
}

/// Runs the game. Both of this crate's programs call this.
pub fn main() -> ExitCode {
    twenty48_tui::main::<Crossterm>(twenty48_app::called_name())
}
