//! Takes the terminal over, runs the loop that waits for input, and gives the terminal back.
//!
//! The main thread draws and plays, and waits in [`Screen::read`] whenever it has nothing to do.
//! Other threads read keys, catch signals and run the solver. Each of them wakes the main thread
//! by sending a [`Message`] through [`Keys`].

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
pub use screen::Screen;

/// A full-screen front-end, which connects the game to one terminal library.
///
/// Pass an implementation to [`main`](crate::main). The crate's documentation has
/// [an example](crate#writing-a-front-end).
pub trait Terminal: Renderer + Input + 'static {
    /// The version that `--version` prints. A front-end sets this to its own crate's version.
    const VERSION: Option<&'static str> = None;

    /// Makes the front-end. It keeps `screen`, and implements [`Renderer`] and [`Input`] with it.
    fn new(screen: Screen) -> Self;

    /// Takes the terminal over. This turns on raw mode, the alternate screen and bracketed paste,
    /// and hides the cursor. If `mouse` is true, it also asks for mouse events.
    fn enter(mouse: bool) -> io::Result<()>;

    /// Undoes as much of [`enter`](Self::enter) as it can. It may be called on any thread.
    fn leave(mouse: bool);

    /// Sends the player's input to `keys` until the input ends. It runs on a thread of its own,
    /// so it may block.
    fn listen(keys: &Keys) -> io::Result<()>;
}
