//! What every twenty48 front-end shares: options, the loop, saving and the subcommands.
//!
//! A front-end implements [`Renderer`] and [`Input`], and hands itself to a [`Session`]:
//!
//! ```no_run
//! use std::{io, process::ExitCode};
//! use twenty48_app::{Command, Input, Renderer, View};
//!
//! /// Plays the first legal move until the game is over.
//! struct Eager;
//!
//! impl Renderer for Eager {
//!     fn render(&mut self, view: &View<'_>) -> io::Result<()> {
//!         println!("{}", view.position.board());
//!         Ok(())
//!     }
//! }
//!
//! impl Input for Eager {
//!     fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
//!         Ok(view.position.board().legal_moves().next().map(Command::Move))
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     twenty48_app::main(clap::Command::new("2048-eager"), |options, _| {
//!         Ok(options.session(false)?.run(&mut Eager)?)
//!     })
//! }
//! ```

mod error;
mod frontend;
mod options;
mod program;
mod report;
mod session;
mod start;
mod storage;
mod text;

pub use error::Error;
pub use frontend::{Command, Event, Input, Renderer, Saving, View};
pub use options::Options;
pub use program::main;
pub use session::Session;
pub use text::{Grid, counted, printable};
