//! Makes a Windows console report resizes. Crossterm asks for them only together with the mouse.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm_winapi::{ConsoleMode, Handle};

/// The flag of the console's input mode that turns resize events on.
const ENABLE_WINDOW_INPUT: u32 = 0x0008;

/// Whether the game set the flag, and so must clear it. This is global because any thread may have
/// to restore the console.
static IS_SET_BY_GAME: AtomicBool = AtomicBool::new(false);

pub(crate) fn enable() -> io::Result<()> {
    let console = ConsoleMode::from(Handle::current_in_handle()?);
    let mode = console.mode()?;
    IS_SET_BY_GAME.store(mode & ENABLE_WINDOW_INPUT == 0, Ordering::SeqCst);
    console.set_mode(mode | ENABLE_WINDOW_INPUT)
}

/// Puts the flag back as it was before [`enable`].
pub(crate) fn restore() -> io::Result<()> {
    if !IS_SET_BY_GAME.swap(false, Ordering::SeqCst) {
        return Ok(());
    }
    let console = ConsoleMode::from(Handle::current_in_handle()?);
    console.set_mode(console.mode()? & !ENABLE_WINDOW_INPUT)
}
