//! Turns what the player types into actions, in three steps.
//!
//! 1. A [`Framer`] cuts a Unix terminal's bytes into whole characters and escape sequences.
//! 2. Each of those is a [`Frame`], which stands for a [`Key`]. A front-end whose library reads
//!    the terminal itself skips both steps, and converts the library's events into keys.
//! 3. The [`Keymap`] looks the key up in the open page's [`Bindings`], and gives an [`Action`].

mod bindings;
mod decoder;
mod frame;
mod framer;
mod intent;
mod key;
mod layouts;

pub(crate) use bindings::{Action, Binding, Bindings, Keymap};
pub(crate) use decoder::Decoder;
pub use frame::Frame;
pub use framer::Framer;
pub(crate) use intent::{Intent, REPEAT_INTERVAL};
pub use key::Key;
pub(crate) use key::{Press, Swipe};
