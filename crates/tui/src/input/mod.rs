//! From bytes to keys, and from keys to actions.

mod bindings;
mod frame;
mod framer;
mod key;
mod layouts;

pub(crate) use bindings::{Action, Binding, Bindings, Keymap};
pub use frame::Frame;
pub use framer::Framer;
pub use key::Key;
pub(crate) use key::Swipe;
