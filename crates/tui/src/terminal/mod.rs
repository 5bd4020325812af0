//! The terminal: taking it over, and the one loop that waits.

mod keys;
mod modes;
mod screen;
#[cfg(unix)]
pub(crate) mod unix;

use std::io;

use twenty48_app::{Input, Renderer};

pub use keys::Keys;
pub(crate) use keys::Message;
pub(crate) use modes::Modes;
pub use screen::{Screen, Step};

/// A full-screen front-end: one terminal library.
pub trait Terminal: Renderer + Input + 'static {
    /// What `--version` prints. A front-end sets it to its own.
    const VERSION: Option<&'static str> = None;

    /// The front-end, which renders and reads through `screen`.
    fn new(screen: Screen) -> Self;

    /// Turns on raw mode, then the alternate screen, bracketed paste and the `mouse`; hides the cursor.
    fn enter(mouse: bool) -> io::Result<()>;

    /// Undoes as much of [`enter`](Self::enter) as it can. It may be called on any thread.
    fn leave(mouse: bool);

    /// Sends input to `keys` until it ends. It has a thread of its own.
    fn listen(keys: &Keys) -> io::Result<()>;
}
