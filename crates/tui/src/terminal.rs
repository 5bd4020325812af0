//! Taking the terminal over, and giving it back on every way out.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use twenty48_app::{Input, Renderer};

use crate::{Keys, Screen};

/// A full-screen front-end: one terminal library.
pub trait Terminal: Renderer + Input + 'static {
    /// The front-end, which renders and reads through `screen`.
    fn new(screen: Screen) -> Self;

    /// Turns on raw mode, then the alternate screen, bracketed paste and the `mouse`; hides the cursor.
    fn enter(mouse: bool) -> io::Result<()>;

    /// Undoes as much of [`enter`](Self::enter) as it can. It may be called on any thread.
    fn leave(mouse: bool);

    /// Sends input to `keys` until it ends. It has a thread of its own.
    fn listen(keys: &Keys) -> io::Result<()>;
}

static ENTERED: AtomicBool = AtomicBool::new(false);

/// A terminal's `enter` and `leave`, made safe to repeat.
#[derive(Clone, Copy)]
pub(crate) struct Modes {
    enter: fn(bool) -> io::Result<()>,
    leave: fn(bool),
    mouse: bool,
}

impl Modes {
    pub(crate) fn of<T: Terminal>(mouse: bool) -> Self {
        Self { enter: T::enter, leave: T::leave, mouse }
    }

    pub(crate) fn enter(self) -> io::Result<()> {
        // After a stop that could not be caught, the library wrongly thinks it is still in raw mode.
        self.leave();
        ENTERED.store(true, Ordering::SeqCst);
        (self.enter)(self.mouse)
    }

    pub(crate) fn leave(self) {
        if ENTERED.swap(false, Ordering::SeqCst) {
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
