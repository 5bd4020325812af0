//! The full-screen interface of twenty48: its pages, keys, drawing, themes and animation.
//!
//! This crate uses no terminal library. A front-end connects it to one by implementing
//! [`Terminal`], and has two jobs. It turns the library's events into [`Key`]s, and it turns the
//! [`Paint`]s that a [`Screen`] gives it into the library's drawing commands. [`main`] does the
//! rest, from the command line to signals.
//!
//! # Reading keys
//!
//! A Unix terminal sends keys as bytes, and may split them anywhere. A [`Framer`] puts them
//! together again. Here the player presses the up arrow, pastes `wasd` and presses `q`:
//!
//! ```
//! use std::time::Instant;
//!
//! use twenty48_core::Direction;
//! use twenty48_tui::{Framer, Key};
//!
//! let input = b"\x1b[A\x1b[200~wasd\x1b[201~q";
//!
//! let mut framer = Framer::default();
//! let mut keys = Vec::new();
//! let now = Instant::now();
//! for &byte in input {
//!     if let Some(frame) = framer.push(byte, now) {
//!         keys.extend(frame.key());
//!     }
//! }
//!
//! // The `A` is not taken for a letter, and the pasted text plays no move.
//! assert_eq!(keys, [Key::Arrow(Direction::Up), Key::Char('q')]);
//! ```
//!
//! # Writing a front-end
//!
//! This is a whole front-end for Unix. It uses `stty` and escape codes in place of a library, and
//! leaves out colour and the mouse. [`Keys::send_all`] runs a framer for it.
//!
//! ```no_run
//! use std::io::{self, Write};
//! use std::process::{self, ExitCode};
//!
//! use twenty48_app::{Command, Input, Renderer, View};
//! use twenty48_tui::{Keys, Paint, Screen, Terminal};
//!
//! struct Bare(Screen);
//!
//! impl Terminal for Bare {
//!     fn new(screen: Screen) -> Self {
//!         Self(screen)
//!     }
//!
//!     fn enter(_mouse: bool) -> io::Result<()> {
//!         process::Command::new("stty").args(["raw", "-echo"]).status()?;
//!         Ok(())
//!     }
//!
//!     fn leave(_mouse: bool) {
//!         let _ = process::Command::new("stty").arg("sane").status();
//!     }
//!
//!     fn listen(keys: &Keys) -> io::Result<()> {
//!         keys.send_all(io::stdin())
//!     }
//! }
//!
//! impl Renderer for Bare {
//!     fn render(&mut self, view: &View<'_>) -> io::Result<()> {
//!         self.0.observe(view);
//!         paint(&mut self.0, view)
//!     }
//! }
//!
//! impl Input for Bare {
//!     fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
//!         self.0.read(view, paint)
//!     }
//! }
//!
//! fn paint(screen: &mut Screen, view: &View<'_>) -> io::Result<()> {
//!     let mut out = io::stdout().lock();
//!     for paint in screen.frame(view, (80, 24)) {
//!         match paint {
//!             Paint::Clear => write!(out, "\x1b[2J")?,
//!             Paint::MoveTo(column, row) => write!(out, "\x1b[{};{}H", row + 1, column + 1)?,
//!             Paint::Text(text) => write!(out, "{text}")?,
//!             _ => {}
//!         }
//!     }
//!     out.flush()
//! }
//!
//! fn main() -> ExitCode {
//!     twenty48_tui::main::<Bare>("bare")
//! }
//! ```
//!
//! # Modules
//!
//! Each module uses only the modules below it in this table.
//!
//! | Module | Holds |
//! |---|---|
//! | `program`, `options` | the command line, and the summary that is printed on quitting |
//! | `terminal` | the `Terminal` trait, signals, and the event loop |
//! | `pages` | each page, with its state, bindings and drawing |
//! | `slow` | work on another thread that a page waits for, such as a review |
//! | `widgets` | what pages are drawn with: boards, lists, plots, the header and the footer |
//! | `style`, `input` | themes and painting; keys and the actions that they are bound to |

mod input;
mod options;
mod pages;
mod program;
mod slow;
mod style;
mod terminal;
mod widgets;

pub use input::{Frame, Framer, Key};
pub use program::main;
pub use style::{Color, Paint};
pub use terminal::{Keys, Screen, Terminal};
