//! What twenty48's full-screen front-ends share: keys, layout, drawing, themes and animation.
//!
//! A front-end is a [`Terminal`]: it turns its library's events into [`Key`]s, and a
//! [`Screen`]'s [`Paint`]s into its library's commands. Nothing here uses such a library.

mod animation;
mod draw;
mod framer;
mod keymap;
mod layout;
mod look;
mod options;
mod paint;
mod palette;
mod program;
mod screen;
mod terminal;
mod theme;
mod thinker;
mod ui;
#[cfg(unix)]
mod unix;

pub use framer::{Frame, Framer};
pub use keymap::Key;
pub use paint::{Color, Paint};
pub use program::main;
pub use screen::{Keys, Screen, Step};
pub use terminal::Terminal;
