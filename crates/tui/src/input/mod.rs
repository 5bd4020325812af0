//! From bytes to keys, and from keys to actions.

mod bindings;
mod framer;
mod key;
mod layouts;
mod sequences;

pub(crate) use bindings::{Action, Binding, Keymap, Table};
pub use framer::{Frame, Framer};
pub use key::Key;
pub(crate) use key::Swipe;
