mod input;
mod renderer;

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::sync::Mutex;

use termion::raw::{IntoRawMode, RawTerminal};
use termion::screen::{ToAlternateScreen, ToMainScreen};
use termion::{cursor, style};
use twenty48_tui::{Keys, Screen, Terminal};

// Termion has no bracketed paste, and its mouse codes are private to a wrapper type.
const PASTE: [&str; 2] = ["\x1b[?2004h", "\x1b[?2004l"];
const MOUSE: [&str; 2] = [
    "\x1b[?1000h\x1b[?1002h\x1b[?1006h",
    "\x1b[?1006l\x1b[?1002l\x1b[?1000l",
];

/// Dropping this restores the terminal's modes, which any thread may have to do.
static RAW_MODE: Mutex<Option<RawTerminal<File>>> = Mutex::new(None);

/// The front-end: `Renderer` is in renderer.rs and `Input` in input.rs.
pub(crate) struct Termion {
    screen: Screen,
}

impl Terminal for Termion {
    const VERSION: Option<&'static str> = Some(env!("CARGO_PKG_VERSION"));

    fn new(screen: Screen) -> Self {
        Self { screen }
    }

    fn enter(mouse: bool) -> io::Result<()> {
        // On stdin, as stdout may be a pipe.
        let terminal = File::from(io::stdin().as_fd().try_clone_to_owned()?);
        set_raw_mode(Some(terminal.into_raw_mode()?));
        let mouse = if mouse { MOUSE[0] } else { "" };
        send(format!("{ToAlternateScreen}{}{}{mouse}", cursor::Hide, PASTE[0]).as_bytes())
    }

    fn leave(mouse: bool) {
        let mouse = if mouse { MOUSE[1] } else { "" };
        // To the last row, for a terminal with no alternate screen.
        let cursor = format!("{}{}", cursor::Goto(1, 1000), cursor::Show);
        let _ =
            send(format!("{mouse}{}{}{cursor}{ToMainScreen}", PASTE[1], style::Reset).as_bytes());
        set_raw_mode(None);
    }

    fn listen(keys: &Keys) -> io::Result<()> {
        input::listen(keys)
    }
}

fn set_raw_mode(guard: Option<RawTerminal<File>>) {
    *RAW_MODE
        .lock()
        .unwrap_or_else(|poisoned| poisoned.into_inner()) = guard;
}

fn send(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}
