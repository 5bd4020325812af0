//! Switches the terminal into the game's modes, and restores it however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

/// Saves mode 1007 and turns it off. In that mode, which many terminals start in, the mouse wheel
/// sends arrow keys on the alternate screen, and scrolling would play moves.
const STOP_WHEEL_ARROWS: &[u8] = b"\x1b[?1007s\x1b[?1007l";
/// Restores mode 1007. It first turns the mode on, for terminals that could not save it.
const RESTORE_WHEEL_ARROWS: &[u8] = b"\x1b[?1007h\x1b[?1007r";

/// Whether the terminal is in the game's modes. It is global because any thread may restore them.
static ENTERED: AtomicBool = AtomicBool::new(false);

/// A front-end's `enter` and `leave` functions, wrapped so that calling either twice is safe.
#[derive(Clone, Copy)]
pub(crate) struct Modes {
    pub(crate) enter: fn(bool) -> io::Result<()>,
    pub(crate) leave: fn(bool),
    /// Whether the game asks for mouse events.
    pub(crate) mouse: bool,
}

impl Modes {
    pub(crate) fn enter(self) -> io::Result<()> {
        // SIGSTOP cannot be caught, and the shell then resets the terminal. The library would still
        // believe that raw mode is on, and would not turn it on again, unless it leaves first.
        self.leave();
        ENTERED.store(true, Ordering::SeqCst);
        (self.enter)(self.mouse)?;
        io::stdout().write_all(STOP_WHEEL_ARROWS)
    }

    pub(crate) fn leave(self) {
        if ENTERED.swap(false, Ordering::SeqCst) {
            let _ = io::stdout().write_all(RESTORE_WHEEL_ARROWS);
            (self.leave)(self.mouse);
        }
    }

    /// Makes a panic on any thread restore the terminal and end the process. Without this, a
    /// panic on the input thread would leave a game that no key can quit.
    pub(crate) fn leave_on_panic(self) {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // Holding the lock keeps the main thread from drawing over the message.
            let _no_more_frames = io::stdout().lock();
            self.leave();
            report(panic);
            std::process::exit(1);
        }));
    }
}
