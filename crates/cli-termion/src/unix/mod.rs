//! The front-end itself, which exists only on Unix because termion does.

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

// Termion has no codes for bracketed paste, and keeps its mouse codes private.
const ENABLE_BRACKETED_PASTE: &str = "\x1b[?2004h";
const DISABLE_BRACKETED_PASTE: &str = "\x1b[?2004l";
const ENABLE_CLICKS_AND_DRAGS: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const DISABLE_CLICKS_AND_DRAGS: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";

/// Termion's guard, which ends raw mode when it is dropped. It is global because any thread may
/// have to restore the terminal.
static RAW_MODE: Mutex<Option<RawTerminal<File>>> = Mutex::new(None);

/// The front-end. Its `Renderer` and `Input` traits are implemented in the modules of those names.
pub(crate) struct Termion {
    screen: Screen,
}

impl Terminal for Termion {
    const VERSION: Option<&'static str> = Some(env!("CARGO_PKG_VERSION"));

    fn new(screen: Screen) -> Self {
        Self { screen }
    }

    fn enter(mouse: bool) -> io::Result<()> {
        // Raw mode is set through stdin, because stdout may be a pipe.
        let terminal = File::from(io::stdin().as_fd().try_clone_to_owned()?);
        set_raw_mode(Some(terminal.into_raw_mode()?));

        let mut codes = format!("{ToAlternateScreen}{}", cursor::Hide);
        codes += ENABLE_BRACKETED_PASTE;
        if mouse {
            codes += ENABLE_CLICKS_AND_DRAGS;
        }
        send(codes.as_bytes())
    }

    fn leave(mouse: bool) {
        let mut codes = String::new();
        if mouse {
            codes += DISABLE_CLICKS_AND_DRAGS;
        }
        codes += DISABLE_BRACKETED_PASTE;
        // The cursor goes to the last row, so that on a terminal with no alternate screen the
        // shell's prompt appears below the board.
        let last_row = cursor::Goto(1, 1000);
        codes += &format!("{}{last_row}{}{ToMainScreen}", style::Reset, cursor::Show);
        // Raw mode must end even if the codes cannot be written.
        let _ = send(codes.as_bytes());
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
