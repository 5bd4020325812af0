//! Taking the terminal over, and giving it back on every way out.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

/// Many terminals turn the wheel into arrows on the alternate screen. The first saves that mode and
/// turns it off. The second turns it on, for those that cannot save it, and restores it.
const WHEEL: [&str; 2] = ["\x1b[?1007s\x1b[?1007l", "\x1b[?1007h\x1b[?1007r"];

static ENTERED: AtomicBool = AtomicBool::new(false);

/// A terminal's `enter` and `leave`, made safe to repeat.
#[derive(Clone, Copy)]
pub(crate) struct Modes {
    pub(crate) enter: fn(bool) -> io::Result<()>,
    pub(crate) leave: fn(bool),
    pub(crate) mouse: bool,
}

impl Modes {
    pub(crate) fn enter(self) -> io::Result<()> {
        // After a stop that could not be caught, the library wrongly thinks it is still in raw mode.
        self.leave();
        ENTERED.store(true, Ordering::SeqCst);
        (self.enter)(self.mouse)?;
        io::stdout().write_all(WHEEL[0].as_bytes())
    }

    pub(crate) fn leave(self) {
        if ENTERED.swap(false, Ordering::SeqCst) {
            let _ = io::stdout().write_all(WHEEL[1].as_bytes());
            (self.leave)(self.mouse);
        }
    }

    /// Makes a panic on any thread restore the terminal and end the process,
    /// which might otherwise live on with no input.
    pub(crate) fn leave_on_panic(self) {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let _no_more_frames = io::stdout().lock();
            self.leave();
            report(panic);
            std::process::exit(1);
        }));
    }
}
